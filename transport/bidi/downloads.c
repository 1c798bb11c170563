/* Downloads, to which Firefox gives no handles, and turning any address into one. */
#include <glib/gstdio.h>
#include <unistd.h>

#include "transport/answers.h"
#include "transport/bidi/bidi.h"

#define NAME_TAKEN_MS 1000

static void look_soon(struct bidi *bidi);

char *bidi_arrival_folder(const struct bidi_context *context)
{
    return context->download_folder
               ? g_strconcat(context->download_folder, "/.arriving-", context->handle, NULL)
               : NULL;
}

void bidi_remove_arrivals(const struct bidi_context *context)
{
    g_autofree char *path = bidi_arrival_folder(context);
    g_autoptr(GDir) folder = path ? g_dir_open(path, 0, NULL) : NULL;

    if (!folder)
        return;
    for (const char *name; (name = g_dir_read_name(folder));) {
        g_autofree char *file = g_build_filename(path, name, NULL);

        g_unlink(file);
    }
    g_rmdir(path);
}

static bool is_arriving(const struct bidi_context *context, const char *name)
{
    for (size_t index = 0; index < json_array_size(context->arrivals); index++)
        if (member_is(json_array_get(context->arrivals, index), "name", name))
            return true;
    return false;
}

/* `source` is an address or a header, or NULL. */
static bool spells_out(const char *source, const char *name)
{
    g_autofree char *plain = g_uri_unescape_string(source, NULL);

    return source && strstr(plain ?: source, name);
}

/* Firefox makes "a(1).csv" of "a.csv" if it has a file of that name in the folder. */
static char *name_as_given(const struct bidi_context *context, const char *name)
{
    g_autoptr(GRegex) number = g_regex_new("\\(\\d+\\)(?=(\\.\\w+){0,2}$)", 0, 0, NULL);
    g_autofree char *plain = g_regex_replace_literal(number, name, -1, 0, "", 0, NULL);
    bool was_taken =
        is_arriving(context, plain) ||
        clock_ms() - member_integer_or(context->recent_names, plain, -NAME_TAKEN_MS) < NAME_TAKEN_MS;

    return g_strdup(was_taken ? plain : name);
}

void bidi_on_download_began(struct bidi *bidi, struct page *page, json_t *params)
{
    const char *name = member_text_or(params, "suggestedFilename", ""),
               *url = member_text_or(params, "url", "");
    bool is_as_given = spells_out(page->disposition, name) || spells_out(url, name);
    g_autofree char *handle = g_uuid_string_random(),
                    *given = is_as_given ? g_strdup(name) : name_as_given(page->context, name);

    if (page->context->download_folder)
        json_array_append_new(page->context->arrivals, json_pack("{ss ss ss ss}", "handle", handle, "name",
                                                                 name, "url", url, "frame", page->handle));
    if (member_text(params, "navigation")) {
        g_clear_pointer(&page->request, g_free);
        EMIT(bidi, navigation_dropped, page->handle);
    }
    EMIT(bidi, download_began, page->handle, handle, url, given);
    look_soon(bidi);
}

static char *path_of(const struct bidi_context *context, const json_t *arrival)
{
    g_autofree char *folder = bidi_arrival_folder(context);

    return g_build_filename(folder, member_text(arrival, "name"), NULL);
}

static void end_arrival(struct bidi *bidi, struct bidi_context *context, size_t index, bool is_complete)
{
    json_auto_t *arrival = json_incref(json_array_get(context->arrivals, index));
    const char *handle = member_text(arrival, "handle");
    g_autofree char *path = path_of(context, arrival),
                    *place = g_build_filename(context->download_folder, handle, NULL);
    GStatBuf facts;
    bool is_stopped = member_flag(arrival, "is_stopped");
    bool whole = is_complete && !is_stopped && g_stat(path, &facts) == 0 && g_rename(path, place) == 0;

    if (is_stopped)
        g_unlink(path);
    json_array_remove(context->arrivals, index);
    json_object_set_new(context->recent_names, member_text(arrival, "name"), json_integer(clock_ms()));
    if (whole)
        EMIT(bidi, download_moved, handle, facts.st_size, facts.st_size);
    EMIT(bidi, download_ended, handle, whole);
}

/* Its tab may have closed by now. */
void bidi_on_download_ended(struct bidi *bidi, struct page *page G_GNUC_UNUSED, json_t *params)
{
    const char *path = member_text(params, "filepath");
    g_autofree char *name = path ? g_path_get_basename(path) : NULL;
    GHashTableIter contexts;
    struct bidi_context *context;

    g_hash_table_iter_init(&contexts, bidi->contexts);
    while (g_hash_table_iter_next(&contexts, NULL, (void **)&context)) {
        for (size_t index = 0; index < json_array_size(context->arrivals); index++) {
            const json_t *arrival = json_array_get(context->arrivals, index);

            if (member_is(arrival, "frame", member_text_or(params, "context", "")) &&
                (name ? member_is(arrival, "name", name)
                      : member_is(arrival, "url", member_text_or(params, "url", "")))) {
                end_arrival(bidi, context, index, name != NULL);
                return;
            }
        }
    }
}

/* Firefox writes "a.csv" as "a.", eight letters by chance, and ".csv.part". NULL if there is no such file. */
static char *part_of(const struct bidi_context *context, const json_t *arrival)
{
    const char *name = member_text(arrival, "name");
    size_t stem = strcspn(name, ".");
    g_autofree char *path = bidi_arrival_folder(context), *ending = g_strconcat(name + stem, ".part", NULL);
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);

    for (const char *file; folder && (file = g_dir_read_name(folder));)
        if (strlen(file) == stem + strlen(".12345678") + strlen(ending) && strncmp(file, name, stem) == 0 &&
            file[stem] == '.' && g_str_has_suffix(file, ending))
            return g_build_filename(path, file, NULL);
    return NULL;
}

/* Nothing in the protocol stops a download, so what has come of one that is to stop is thrown away each time.
 */
static void measure(struct bidi *bidi, const struct bidi_context *context, const json_t *arrival)
{
    g_autofree char *part = part_of(context, arrival);
    GStatBuf facts;

    if (!part)
        return;
    if (!member_flag(arrival, "is_stopped") && g_stat(part, &facts) == 0)
        EMIT(bidi, download_moved, member_text(arrival, "handle"), facts.st_size, 0);
    if (member_flag(arrival, "is_stopped") && truncate(part, 0) == 0)
        EMIT(bidi, download_ended, member_text(arrival, "handle"), false);
}

void bidi_download_stop(struct driver *driver, const char *handle, const char *download)
{
    const struct bidi_context *context = g_hash_table_lookup(bidi_of(driver)->contexts, handle);
    json_t *arrival;
    size_t index;

    json_array_foreach(context ? context->arrivals : NULL, index, arrival)
        if (member_is(arrival, "handle", download))
            json_object_set_new(arrival, "is_stopped", json_true());
}

/*
 * Firefox tells of no progress, nor of the end of a download whose frame has gone. A file stays empty until
 * the whole takes its place.
 */
static void look_at_arrivals(struct bidi *bidi, struct bidi_context *context)
{
    for (size_t index = json_array_size(context->arrivals); index-- > 0;) {
        const json_t *arrival = json_array_get(context->arrivals, index);
        g_autofree char *path = path_of(context, arrival);
        GStatBuf facts;
        bool is_there = g_stat(path, &facts) == 0;

        if (bidi_page(bidi, member_text(arrival, "frame")) || (is_there && !facts.st_size))
            measure(bidi, context, arrival);
        else
            end_arrival(bidi, context, index, is_there);
    }
}

static void look_again(void *data, const struct reply *reply)
{
    struct bidi *bidi = data;
    GHashTableIter contexts;
    struct bidi_context *context;

    bidi->watches_arrivals = false;
    if (reply->failure.code)
        return;
    g_hash_table_iter_init(&contexts, bidi->contexts);
    while (g_hash_table_iter_next(&contexts, NULL, (void **)&context)) {
        look_at_arrivals(bidi, context);
        if (json_array_size(context->arrivals))
            look_soon(bidi);
    }
}

static void look_soon(struct bidi *bidi)
{
    if (bidi->watches_arrivals || !bidi->own_tab)
        return;
    struct call pause =
        bidi_sandbox_call(bidi->own_tab, "() => new Promise(resolve => setTimeout(resolve, 100))", NULL);
    pause.then = look_again;
    pause.data = bidi;
    bidi->watches_arrivals = true;
    reply_release(bidi_ask(bidi, pause));
}

void bidi_attach_answer(struct bidi *bidi, struct page *tab, json_t *params)
{
    const json_t *response = json_object_get(params, "response");
    json_auto_t *headers = bidi_plain_headers(json_object_get(response, "headers"));
    json_t *hold = json_pack("{ss}", "request", bidi_request_handle(params));
    int status = (int)member_integer(response, "status");

    if (status / 100 == 3 || !tab->download) {
        bidi_tell(bidi, "network.continueResponse", hold);
    } else if (!attachment_make(status, headers, &tab->download->failure)) {
        bidi_tell(bidi, "network.failRequest", hold);
    } else {
        json_object_set(hold, "headers", bidi_typed_headers(headers));
        bidi_tell(bidi, "network.continueResponse", hold);
    }
}

/* A navigation that turns into a download counts as aborted. */
static void forgive_abort(void *data, const struct reply *answered G_GNUC_UNUSED)
{
    struct failure *failure = &((struct reply *)data)->failure;

    if (failure->code && strstr(failure->message, "NS_BINDING_ABORTED"))
        failure_clear(failure);
}

/* As a navigation, it is sent every cookie that the person's own would be, and streams to disk. */
struct reply *bidi_download(struct driver *driver, const char *tab, const char *url, const char *referrer)
{
    struct bidi *bidi = bidi_of(driver);
    struct page *page = bidi_page(bidi, tab);

    if (!page)
        return reply_refusal("document_gone", "the tab has closed");
    if (!page->download)
        bidi_tell(
            bidi, "network.addIntercept",
            json_pack("{s[s s] s[s]}", "phases", "beforeRequestSent", "responseStarted", "contexts", tab));
    reply_release(page->download);
    page->download = reply_new();
    g_free(page->referrer);
    page->referrer = g_strdup(referrer);
    struct call call = bidi_navigation(tab, url);
    call.then = forgive_abort;
    call.data = page->download;
    return bidi_send(bidi, reply_hold(page->download), call);
}
