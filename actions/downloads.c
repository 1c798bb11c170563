/* Files that the browser downloads. */
#include "browser/downloads.h"
#include "actions/record.h"
#include "actions/saving.h"
#include "base/pattern.h"
#include "browser/tabs.h"

/* A download may be announced just after its tab has closed. */
#define LATE_START_MS 1000

static bool is_in_view(const struct step *step, const struct download *download)
{
    return member_flag(step->params, "any_tab") || tab_descends_from(download->tab, step->errand.tab);
}

static bool fits(const char *glob, const char *name)
{
    g_autofree char *pattern = g_utf8_casefold(glob, -1), *folded = g_utf8_casefold(name, -1);

    return g_pattern_match_simple(pattern, folded);
}

/* A second report.csv answers to that, and to the name that it was saved under. */
static bool is_wanted(const struct step *step, const struct download *download)
{
    const char *glob = member_text_or(step->params, "glob", "*"),
               *part = member_text(step->params, "url_contains");

    return is_in_view(step, download) && !(download->taken && member_flag(step->params, "take")) &&
           (fits(glob, download->name) || (download->path && fits(glob, strrchr(download->path, '/') + 1))) &&
           (!part || strstr(download->url, part));
}

/* Those that are taken go in order. Otherwise one that is whole comes first, and one that has failed last. */
static struct download *oldest_wanted(const struct step *step)
{
    static const int preference[] = {
        [DOWNLOAD_COMPLETED] = 0, [DOWNLOAD_IN_PROGRESS] = 1, [DOWNLOAD_FAILED] = 2};
    const GPtrArray *downloads = step->stage->context->downloads;
    struct download *best = NULL;

    for (unsigned index = 0; index < downloads->len && !(best && member_flag(step->params, "take"));
         index++) {
        struct download *download = downloads->pdata[index];

        if (is_wanted(step, download) && (!best || preference[download->state] < preference[best->state]))
            best = download;
    }
    return best;
}

static const char *why_passed_over(const struct download *download)
{
    if (download->state != DOWNLOAD_COMPLETED)
        return download->state == DOWNLOAD_FAILED ? "has failed" : "is on its way, but does not fit";
    return download->taken ? "was downloaded, and has been taken already"
                           : "was downloaded, which does not fit";
}

static void list_others(const struct step *step, struct failure *failure)
{
    const GPtrArray *downloads = step->stage->context->downloads;
    const unsigned most = 5;

    for (unsigned index = downloads->len - MIN(downloads->len, most); index < downloads->len; index++) {
        const struct download *download = downloads->pdata[index];

        if (is_in_view(step, download))
            failure_add_line(failure, "%s %s", download->name, why_passed_over(download));
    }
}

static bool has_tab_in_view(const struct step *step)
{
    const GPtrArray *tabs = step->stage->context->tabs;

    for (unsigned index = 0; index < tabs->len; index++)
        if (tab_descends_from(tabs->pdata[index], step->errand.tab))
            return true;
    return member_flag(step->params, "any_tab");
}

static struct download *await_download(struct step *step, struct failure *failure)
{
    struct deadline deadline = step->errand.deadline;
    struct download *download;

    deadline.awaited = "a download to begin";
    while (!(download = oldest_wanted(step)) || download->state == DOWNLOAD_IN_PROGRESS) {
        bool is_deserted = !download && !has_tab_in_view(step);

        if (download)
            download->is_wanted = true;
        deadline.at = is_deserted ? MIN(deadline.at, clock_ms() + LATE_START_MS) : step->errand.deadline.at;
        if (wait_for_change(&deadline, failure))
            continue;
        if (is_deserted && failure_is(failure, "timeout"))
            fail(failure, "missing_target", "the tab has been closed, and no such download had begun");
        if (!download && failure_is(failure, "timeout"))
            list_others(step, failure);
        if (!download)
            return NULL;
        break;
    }
    download->taken |= member_flag(step->params, "take") && download->state != DOWNLOAD_IN_PROGRESS;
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
    const char *copy = member_text(step->params, "save_as");

    if (!download)
        return false;
    record_file(step, download->name, download->path, "download");
    if (!check_content(download, step->params, failure) ||
        (copy && !save_copy(step, download->path, copy, failure)))
        return false;
    step_store(step, "as", download_describe(download));
    return step_give(step, download_describe(download));
}

static json_t *compile_wait_download(json_t *params)
{
    json_object_update_new(params, json_pack("{sb sb}", "take", true, "any_tab", true));
    return as_one_command("wait_download", params);
}

static const struct option wait_download_options[] = {
    {"url_contains", TYPE_TEXT, "A part of its address."},
    {"contains", TYPE_TEXT, "A text that the file must contain."},
    {"matches", TYPE_TEXT, "A regular expression that the file must match.", .complain = pattern_complaint},
    SAVE_AS_OPTION,
    {"as", TYPE_VARIABLE, "A variable for its filename, path, url and received_bytes."},
    {"take", TYPE_BOOLEAN, "Pass over those that were taken before, and take this one.", OPTION_COMMAND_ONLY},
    {"any_tab", TYPE_BOOLEAN, "Of any tab, not only of this one and its popups.", OPTION_COMMAND_ONLY},
    {0},
};

const struct action action_wait_download = {
    .verb = "wait_download",
    .family = FILES_FAMILY,
    .summary = "Take the oldest download that no step has taken yet, and wait until it is whole.",
    .example = "- click: Export\n- wait_download: \"*.csv\"\n  contains: Fern",
    .value = {"glob", TYPE_TEXT, "Its name, in which * stands for anything."},
    .options = {wait_download_options},
    .needs = NEED_DOWNLOADS,
    .gives = "one whole download, as `list_downloads` has it. Errors: `timeout`, `download_failed`.",
    .compile = compile_wait_download,
    .run = wait_download,
};

static bool list_downloads(struct step *step, struct failure *failure G_GNUC_UNUSED)
{
    const GPtrArray *downloads = step->stage->context->downloads;
    json_t *list = json_array();

    for (unsigned index = 0; index < downloads->len; index++)
        if (is_in_view(step, downloads->pdata[index]))
            json_array_append_new(list, download_describe(downloads->pdata[index]));
    step_store(step, "variable", json_incref(list));
    return step_give(step, json_pack("{so}", "downloads", list));
}

const struct action action_list_downloads = {
    .verb = "list_downloads",
    .family = FILES_FAMILY,
    .summary = "Put the list of the downloads of this tab and its popups in a variable.",
    .example = "- list_downloads: files",
    .gives = "`downloads`, each with `download_id`, `url`, `filename`, `state` (`in_progress`, `completed` "
             "or `failed`), `received_bytes`, `total_bytes`, and `path` once it is whole.",
    .value = {"variable", TYPE_VARIABLE, "The variable.", OPTION_REQUIRED | OPTION_STEP_ONLY},
    .needs = NEED_DOWNLOADS,
    .run = list_downloads,
};
