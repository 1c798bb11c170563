/* Downloading by address. */
#include "actions/address.h"
#include "actions/record.h"
#include "actions/saving.h"
#include "browser/downloads.h"
#include "browser/settle.h"

#define auto_carrier __attribute__((cleanup(download_carrier_end))) struct tab

static struct download *start(struct step *step, struct tab **carrier, struct download_order order,
                              struct failure *failure)
{
    g_autofree char *url = address_resolve(step->stage, order.url, failure);

    order.url = url;
    return url ? download_start(&step->errand, carrier, &order, failure) : NULL;
}

/* A name that a server gives replaces nothing. */
static bool copy_into_folder(struct step *step, const struct download *download, const char *folder,
                             struct failure *failure)
{
    struct output *place = output_open_to_keep(folder, failure);
    g_autofree char *path = place ? output_claim_file(place, output_path(place), download->name) : NULL;

    output_free(place);
    return path ? save_copy(step, download->path, path, failure)
                : fail(failure, "output_error", "%s cannot be used as a folder", folder);
}

static bool download(struct step *step, struct failure *failure)
{
    const json_t *urls = json_object_get(step->params, "url"),
                 *copies = json_object_get(step->params, "save_as");
    const char *folder = member_text(step->params, "folder");
    int64_t timeout_ms = deadline_left_ms(&step->errand.deadline);
    auto_carrier *carrier = NULL;

    if (copies && json_array_size(copies) != json_array_size(urls))
        return fail(failure, "invalid_value", "there are %zu addresses, and %zu names to save them as",
                    json_array_size(urls), json_array_size(copies));
    /* The page may still be signing in. */
    if (!settle(&step->errand, SETTLE_TO_READ, failure))
        return false;
    for (size_t index = 0; index < json_array_size(urls); index++) {
        errand_renew(&step->errand, timeout_ms);
        struct download *file =
            start(step, &carrier, (struct download_order){item_text(urls, index)}, failure);
        if (file)
            file->taken = true;
        if (!file || !download_await(file, &step->errand.deadline, failure))
            return false;
        record_file(step, file->name, file->path, "download");
        if (step->result)
            json_array_append_new(member_list(step->result, "downloads"), download_describe(file));
        if ((copies && !save_copy(step, file->path, item_text(copies, index), failure)) ||
            (folder && !copy_into_folder(step, file, folder, failure)))
            return false;
    }
    return true;
}

static char *download_complaint(const json_t *params)
{
    const json_t *urls = json_object_get(params, "url"), *copies = json_object_get(params, "save_as");
    bool may_spread = strstr(item_text(urls, 0) ?: "", "${") || strstr(item_text(copies, 0) ?: "", "${");

    if (copies && json_object_get(params, "folder"))
        return g_strdup(
            "\"save_as\" names each file and \"folder\" keeps the server's names: give one of them");
    if (copies && !may_spread && json_array_size(copies) != json_array_size(urls))
        return g_strdup("\"save_as\" needs one name for each address");
    return NULL;
}

static const struct option download_options[] = {
    {"save_as", TYPE_PATH,
     "Where to keep a copy of each, from the playbook's folder. A file that is there is replaced.",
     OPTION_LIST},
    {"folder", TYPE_PATH, "A folder for copies under the server's names. No file that is there is replaced."},
    {0},
};

const struct action action_download = {
    .verb = "download",
    .family = FILES_FAMILY,
    .summary = "Download addresses with the page's cookies, and wait until they are whole. Each gets the "
               "whole timeout.",
    .example = "- download: /invoices/7.pdf\n  save_as: invoice.pdf",
    .gives = "`downloads`, as `list_downloads` has them.",
    .value = {"url", TYPE_TEXT, "The address, which may be relative to base_url.",
              OPTION_REQUIRED | OPTION_LIST | OPTION_ADDRESS, .complain = relative_address_complaint},
    .options = {download_options},
    .needs = NEED_DOWNLOADS,
    .complain = download_complaint,
    .run = download,
};

static json_t *start_one(struct step *step, struct tab **carrier, const struct download_order *order)
{
    auto_failure failure = {0};
    const struct download *file = start(step, carrier, *order, &failure);

    if (file)
        return json_pack("{ss sI sb}", "url", order->url, "download_id", file->id, "success", true);
    return json_pack("{ss sb ss ss}", "url", order->url, "success", false, "error", failure.message, "code",
                     failure.code);
}

static bool download_files(struct step *step, struct failure *failure)
{
    const json_t *urls = json_object_get(step->params, "urls") ?: json_object_get(step->params, "url");
    const json_t *names =
        json_object_get(step->params, "filenames") ?: json_object_get(step->params, "filename");
    int64_t timeout_ms = deadline_left_ms(&step->errand.deadline);
    auto_carrier *carrier = NULL;
    int total = (int)json_array_size(urls), started = 0;
    bool asks = member_flag(step->params, "save_as");

    if (asks && !step->stage->context->browser->driver->operations->download_asking)
        return fail(failure, "unsupported",
                    "this browser cannot be made to ask where to save a file\nleave save_as out, and move "
                    "the file once wait_download gives its path");
    json_t *results = json_array();
    for (int index = 0; index < total; index++) {
        errand_renew(&step->errand, timeout_ms);
        json_t *result = start_one(step, &carrier,
                                   &(struct download_order){item_text(urls, index),
                                                            member_text(step->params, "suggested_dir"),
                                                            item_text(names, index), asks});
        started += member_flag(result, "success");
        json_array_append_new(results, result);
    }
    if (started)
        return step_give(step, json_pack("{si si si sb so}", "total", total, "succeeded", started, "failed",
                                         total - started, "partial", started < total, "results", results));
    fail(failure, "download_failed", "no download began: %s",
         member_text(json_array_get(results, 0), "error"));
    return failure_add_detail(failure, "results", results);
}

static char *folder_complaint(const char *text)
{
    g_auto(GStrv) parts = g_strsplit(text, "/", -1);

    return *text == '/' || g_strv_contains((const char *const *)parts, "..")
               ? g_strdup("\"suggested_dir\" has to stay inside the download folder")
               : NULL;
}

static char *needs_addresses(const json_t *params)
{
    const json_t *one = json_object_get(params, "url"), *list = json_object_get(params, "urls");

    return (one && list) || !json_array_size(one ?: list) ? g_strdup("give \"url\" or \"urls\"") : NULL;
}

static const struct option download_files_options[] = {
    {"url", TYPE_TEXT, "The address.", OPTION_LIST},
    {"urls", TYPE_TEXT, "Several addresses.", OPTION_LIST},
    {"filename", TYPE_TEXT, "Its name, in place of the server's.", OPTION_LIST},
    {"filenames", TYPE_TEXT, "A name for each address.", OPTION_LIST},
    {"suggested_dir", TYPE_TEXT, "A folder inside the download folder.", .complain = folder_complaint},
    {"save_as", TYPE_BOOLEAN, "Ask the person where to save it. Only the extension can."},
    {0},
};

const struct action action_download_files = {
    .command = "download_files",
    .family = FILES_FAMILY,
    .summary = "Begin to download addresses with a tab's cookies, without waiting for them to finish.",
    .example = "{\"command_type\": \"download_files\", \"target\": {\"tab_id\": 1}, \"params\": {\"url\": "
               "\"https://shop.example/7.pdf\"}}",
    .gives =
        "`total`, `succeeded`, `failed`, `partial`, and `results` of `url`, `download_id`, `success` and "
        "`error`. Errors: `download_failed` if none began, with `results` in its details; `unsupported`.",
    .options = {download_files_options},
    .needs = NEED_DOWNLOADS,
    .complain = needs_addresses,
    .run = download_files,
};
