/* Files that the browser downloads. */
#include "browser/downloads.h"
#include "actions/record.h"
#include "actions/saving.h"
#include "base/pattern.h"

static bool is_wanted(const struct download *download, const json_t *params)
{
    const char *glob = member_text(params, "glob"), *part = member_text(params, "url_contains");
    g_autofree char *pattern = g_utf8_casefold(glob ?: "*", -1), *name = g_utf8_casefold(download->name, -1);

    return !download->taken && g_pattern_match_simple(pattern, name) &&
           (!part || strstr(download->url, part));
}

static struct download *oldest_wanted(const struct step *step)
{
    const GPtrArray *downloads = step->stage->context->downloads;

    for (unsigned index = 0; index < downloads->len; index++)
        if (is_wanted(downloads->pdata[index], step->params))
            return downloads->pdata[index];
    return NULL;
}

static void list_others(const struct context *context, struct failure *failure)
{
    const unsigned most = 5;

    for (unsigned index = 0; index < MIN(context->downloads->len, most) && failure_is(failure, "timeout");
         index++) {
        const struct download *download = context->downloads->pdata[index];

        failure_add_line(failure, "%s was downloaded, %s", download->name,
                         download->taken ? "and an earlier step has taken it" : "which does not fit");
    }
}

static struct download *await_download(struct step *step, struct failure *failure)
{
    struct deadline deadline = step->errand.deadline;
    struct download *download;

    deadline.awaited = "a download to begin";
    while (!(download = oldest_wanted(step))) {
        if (!wait_for_change(&deadline, failure)) {
            list_others(step->stage->context, failure);
            return NULL;
        }
    }
    download->taken = true;
    return download_await(download, &deadline, failure) ? download : NULL;
}

static bool search(const char *content, size_t length, const json_t *params, const char *name,
                   struct failure *failure)
{
    const char *part = member_text(params, "contains"), *pattern = member_text(params, "matches");
    g_autofree char *found = NULL;

    if (part && !memmem(content, length, part, strlen(part)))
        return fail(failure, "check_failed", "%s does not contain \"%s\"", name, part);
    if (pattern && !pattern_search(pattern, content, length, &found, failure))
        return false;
    return !pattern || found || fail(failure, "check_failed", "nothing in %s matches \"%s\"", name, pattern);
}

static bool check_content(const struct download *download, const json_t *params, struct failure *failure)
{
    g_autoptr(GError) error = NULL;

    if (!member_text(params, "contains") && !member_text(params, "matches"))
        return true;
    g_autoptr(GMappedFile) file = g_mapped_file_new(download->path, false, &error);
    if (!file)
        return fail(failure, "download_failed", "%s", error->message);
    model_unlock();
    bool holds = search(g_mapped_file_get_contents(file) ?: "", g_mapped_file_get_length(file), params,
                        download->name, failure);
    model_lock();
    return holds;
}

static bool wait_download(struct step *step, struct failure *failure)
{
    const struct download *download = await_download(step, failure);
    const char *copy = member_text(step->params, "save_as"), *variable = member_text(step->params, "as");

    if (!download)
        return false;
    record_file(step, download->name, download->path, "download");
    if (!check_content(download, step->params, failure) ||
        (copy && !save_copy(step, download->path, copy, failure)))
        return false;
    if (variable)
        variables_store(step->stage->variables, variable, download_describe(download));
    return true;
}

static const struct option wait_download_options[] = {
    {"url_contains", TYPE_TEXT, "A part of its address."},
    {"contains", TYPE_TEXT, "A text that the file must contain."},
    {"matches", TYPE_TEXT, "A regular expression that the file must match.", .complain = pattern_complaint},
    SAVE_AS_OPTION,
    {"as", TYPE_VARIABLE, "A variable for its filename, path, url and received_bytes."},
    {0},
};

const struct action action_wait_download = {
    .verb = "wait_download",
    .family = "Files and pictures",
    .summary = "Take the oldest download that no step has taken yet, and wait until it is whole.",
    .example = "- click: Export\n- wait_download: \"*.csv\"\n  contains: Fern",
    .value = {"glob", TYPE_TEXT, "Its name, in which * stands for anything."},
    .options = {wait_download_options},
    .needs = NEED_DOWNLOADS,
    .run = wait_download,
};
