/*
 * Files to and from a browser that has another disk. They cross in parts over its own connection, which works
 * on any Grid and any debugging port, and takes callsheet no more memory for a large file than for a small
 * one.
 */
#include <stdio.h>
#include <sys/stat.h>

#include "base/embed.h"
#include "transport/cdp/remote.h"

#define PART_BYTES ((int64_t)384 * 1024)
#define PARTS_UNDER_WAY 4
/* The browser keeps an upload in memory, and has room for 2 GB of such in all. */
#define MOST_UPLOAD_MB 1024

EMBED(ferry_script, "transport/cdp/ferry.js");
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)

struct ferry {
    struct cdp *cdp;
    char *session;
    char *holder;   /* the object that `this` is in ferry.js */
    GQueue replies; /* oldest first */
    const struct deadline *deadline;
    struct failure *failure;
};

static void ferry_clear(struct ferry *ferry)
{
    if (ferry->holder)
        cdp_tell(ferry->cdp, ferry->session, "Runtime.releaseObject",
                 json_pack("{ss}", "objectId", ferry->holder));
    g_queue_clear_full(&ferry->replies, (GDestroyNotify)reply_release);
    g_free(ferry->session);
    g_free(ferry->holder);
}

#define auto_ferry __attribute__((cleanup(ferry_clear))) struct ferry

/* Takes `arguments`, of which the first names the task. */
static void start_task(struct ferry *ferry, const char *object, json_t *arguments)
{
    json_t *params = json_pack("{ss ss so sb sb}", "functionDeclaration", ferry_script, "objectId", object,
                               "arguments", arguments, "awaitPromise", true, "userGesture", true);

    g_queue_push_tail(&ferry->replies,
                      cdp_ask(ferry->cdp, (struct call){ferry->session, "Runtime.callFunctionOn", params,
                                                        read_remote_object, "document_gone"}));
}

static json_t *take_oldest(struct ferry *ferry)
{
    return reply_take(g_queue_pop_head(&ferry->replies), ferry->deadline, ferry->failure);
}

static bool await_all_but(struct ferry *ferry, unsigned left)
{
    while (ferry->replies.length > left)
        if (!reply_finish(g_queue_pop_head(&ferry->replies), ferry->deadline, ferry->failure))
            return false;
    return true;
}

/* Makes a holder in the world of `beside`, and gives it files by their paths on the browser's machine. */
static bool hold(struct ferry *ferry, const char *beside, const json_t *paths)
{
    start_task(ferry, beside, json_pack("[{ss}]", "value", "begin"));
    json_auto_t *holder = take_oldest(ferry);
    if (!holder)
        return false;
    ferry->holder = g_strdup(member_text_or(holder, "objectId", ""));
    cdp_tell(ferry->cdp, ferry->session, "DOM.setFileInputFiles",
             json_pack("{sO ss}", "files", paths, "objectId", ferry->holder));
    return true;
}

static bool send_file(struct ferry *ferry, size_t index, const char *path)
{
    g_autoptr(FILE) file = fopen(path, "rbe");
    g_autofree unsigned char *bytes = g_malloc(PART_BYTES);

    for (size_t count; file && (count = fread(bytes, 1, PART_BYTES, file));) {
        g_autofree char *encoded = g_base64_encode(bytes, count);

        start_task(
            ferry, ferry->holder,
            json_pack("[{ss} {sI} {ss}]", "value", "add", "value", (json_int_t)index, "value", encoded));
        if (!await_all_but(ferry, PARTS_UNDER_WAY))
            return false;
    }
    return (file && !ferror(file)) ||
           fail(ferry->failure, "file_not_found", "%s cannot be read: %s", path, g_strerror(errno));
}

/*
 * The files are named where there are none, so that the browser gives each the type that it would here. One
 * that was started with no locale drops a path outside ASCII, so the true names go separately.
 */
static bool list_files(const json_t *paths, json_t *names, json_t *facts, struct failure *failure)
{
    int64_t total = 0;

    for (size_t index = 0; index < json_array_size(paths); index++) {
        g_autofree char *name = g_path_get_basename(item_text(paths, index)),
                        *plain = g_str_to_ascii(name, "C");
        struct stat status = {0};

        stat(item_text(paths, index), &status);
        total += status.st_size;
        json_array_append_new(names, json_sprintf("/nowhere/%s", plain));
        json_array_append_new(
            facts, json_pack("{ss sI}", "name", name, "lastModified",
                             (json_int_t)status.st_mtim.tv_sec * 1000 + status.st_mtim.tv_nsec / 1000000));
    }
    return total <= (int64_t)MOST_UPLOAD_MB * 1024 * 1024 ||
           fail(failure, "unsupported", "a browser on another machine takes at most %d MB in one upload",
                MOST_UPLOAD_MB);
}

bool ferry_upload(struct cdp *cdp, const char *session, const char *field, const json_t *paths,
                  const struct deadline *deadline, struct failure *failure)
{
    const struct deadline named = {
        deadline->at, deadline->cancellation,
        "the file to reach the browser's machine\ngive a large one a longer timeout"};
    auto_ferry ferry = {cdp, g_strdup(session), .deadline = &named, .failure = failure};
    json_auto_t *names = json_array(), *facts = json_array();

    if (!list_files(paths, names, facts, failure) || !hold(&ferry, field, names))
        return false;
    for (size_t index = 0; index < json_array_size(paths); index++)
        if (!send_file(&ferry, index, item_text(paths, index)))
            return false;
    /* The page must not be given a file that has lost a part. */
    if (!await_all_but(&ferry, 0))
        return false;
    start_task(&ferry, ferry.holder,
               json_pack("[{ss} {ss} {sO}]", "value", "give", "objectId", field, "value", facts));
    json_auto_t *given = take_oldest(&ferry);
    return given && (member_flag(given, "value") ||
                     fail(failure, "target_not_usable",
                          "the page took the field away while the file was on its way to the browser's "
                          "machine\nwait for the page to finish drawing its form first"));
}

static bool hold_in_own_tab(struct ferry *ferry, const char *path)
{
    json_auto_t *paths = json_pack("[o]", json_text(path));
    json_auto_t *window = reply_take(
        cdp_ask(ferry->cdp, (struct call){ferry->session, "Runtime.evaluate",
                                          json_pack("{ss}", "expression", "document"), read_remote_object}),
        ferry->deadline, ferry->failure);

    return window && hold(ferry, member_text_or(window, "objectId", ""), paths);
}

static void ask_for_part(struct ferry *ferry, int64_t start)
{
    start_task(ferry, ferry->holder,
               json_pack("[{ss} {sI} {sI}]", "value", "read", "value", (json_int_t)start, "value",
                         (json_int_t)PART_BYTES));
}

static GBytes *take_part(struct ferry *ferry)
{
    json_auto_t *part = take_oldest(ferry);
    size_t length = 0;
    unsigned char *bytes = part ? g_base64_decode(member_text_or(part, "value", ""), &length) : NULL;

    return part ? g_bytes_new_take(bytes, length) : NULL;
}

bool ferry_reads(struct cdp *cdp, const char *path, const char *text, const struct deadline *deadline)
{
    auto_failure failure = {0};
    auto_ferry ferry = {cdp, g_strdup(cdp->remote->own_session), .deadline = deadline, .failure = &failure};

    if (!hold_in_own_tab(&ferry, path))
        return false;
    ask_for_part(&ferry, 0);
    g_autoptr(GBytes) found = take_part(&ferry), wanted = g_bytes_new_static(text, strlen(text));
    return found && g_bytes_equal(found, wanted);
}

static bool receive_file(struct ferry *ferry, int64_t size, FILE *file)
{
    for (int64_t asked = 0, written = 0; written < size;) {
        for (; asked < size && ferry->replies.length < PARTS_UNDER_WAY; asked += PART_BYTES)
            ask_for_part(ferry, asked);
        g_autoptr(GBytes) part = take_part(ferry);
        if (!part)
            return false;
        size_t length = g_bytes_get_size(part);
        if ((int64_t)length != MIN(PART_BYTES, size - written))
            return fail(ferry->failure, "download_failed", "the browser's copy is not whole");
        if (fwrite(g_bytes_get_data(part, NULL), 1, length, file) != length)
            break;
        written += (int64_t)length;
    }
    return (!ferror(file) && fflush(file) == 0) ||
           fail(ferry->failure, "download_failed", "%s", g_strerror(errno));
}

static void empty_browsers_copy(struct ferry *ferry)
{
    const struct remote *remote = ferry->cdp->remote;
    auto_failure failure = {0};

    cdp_tell(ferry->cdp, NULL, "Browser.setDownloadBehavior",
             json_pack("{ss ss ss sb}", "browserContextId", remote->own_context, "behavior", "allow",
                       "downloadPath", remote->folder, "eventsEnabled", true));
    start_task(ferry, ferry->holder, json_pack("[{ss}]", "value", "empty"));
    reply_finish(g_queue_pop_tail(&ferry->replies), ferry->deadline, &failure);
}

bool cdp_download_fetch(struct driver *driver, const char *download, int64_t size, const char *path,
                        const struct deadline *deadline, struct failure *failure)
{
    const struct remote *remote = cdp_of(driver)->remote;
    auto_ferry ferry = {cdp_of(driver), g_strdup(remote->own_session), .deadline = deadline,
                        .failure = failure};
    g_autofree char *source = g_strconcat(remote->folder, "/", download, NULL),
                    *folder = g_path_get_dirname(path);
    g_autoptr(FILE) file = g_mkdir_with_parents(folder, 0777) == 0 ? fopen(path, "wbe") : NULL;

    if (!file)
        return fail(failure, "download_failed", "%s", g_strerror(errno));
    if (!hold_in_own_tab(&ferry, source))
        return false;
    bool whole = receive_file(&ferry, size, file);
    if (remote->folder_stays)
        empty_browsers_copy(&ferry);
    return whole;
}
