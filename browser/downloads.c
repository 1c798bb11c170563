#include "browser/downloads.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#include "base/text.h"
#include "browser/browser.h"
#include "browser/navigation.h"

#define LONGEST_URL 2000

static char *arrival_path(const struct download *download, const char *suffix)
{
    return g_strconcat(download->context->options.download_folder, "/", download->handle, suffix, NULL);
}

static void remove_parts(const struct download *download)
{
    g_autofree char *whole = arrival_path(download, ""), *part = arrival_path(download, ".crdownload");

    unlink(whole);
    unlink(part);
}

bool download_await(const struct download *download, const struct deadline *deadline, struct failure *failure)
{
    g_autofree char *awaited = g_strdup_printf("the download of %s to finish", download->name);
    struct deadline named = {deadline->at, deadline->cancellation, awaited};

    while (download->state == DOWNLOAD_IN_PROGRESS)
        if (!wait_for_change(&named, failure))
            return false;
    return download->state == DOWNLOAD_COMPLETED ||
           fail(failure, "download_failed", "the download of %s broke off after %" PRId64 " bytes",
                download->name, download->received);
}

json_t *download_describe(const struct download *download)
{
    static const char *const states[] = {"in_progress", "completed", "failed"};

    return json_pack("{ss ss ss sI sI so*}", "url", download->url, "filename", download->name, "state",
                     states[download->state], "received_bytes", download->received, "total_bytes",
                     download->total, "path", download->path ? json_text(download->path) : NULL);
}

void downloads_clear(struct context *context)
{
    while (context->downloads->len) {
        struct download *download = g_ptr_array_steal_index(context->downloads, context->downloads->len - 1);

        if (download->state != DOWNLOAD_COMPLETED)
            remove_parts(download);
        g_hash_table_remove(context->browser->downloads, download->handle);
        g_free(download->handle);
        g_free(download->url);
        g_free(download->name);
        g_free(download->path);
        g_free(download);
    }
}

/* A tab that was opened only to download has nothing to show, and a full browser closes it itself. */
static void leave_empty_popup(struct tab *tab)
{
    if (!tab->opener || tab->arrivals)
        return;
    if (tab->context->current == tab && tab->opener->main)
        tab->context->current = tab->opener;
    reply_release(DRIVE(tab->context->browser, tab_close, tab->handle));
}

void on_download_began(void *browser, const char *frame_handle, const char *handle, const char *url,
                       const char *name)
{
    struct tab *tab = browser_tab(browser, frame_handle);

    if (!tab)
        return;
    on_loading_stopped(browser, frame_handle);
    leave_empty_popup(tab);
    if (!tab->context->options.download_folder)
        return;
    struct download *download = g_new(struct download, 1);
    *download =
        (struct download){g_strdup(handle), tab->context, text_shortened(url, LONGEST_URL), g_strdup(name)};
    g_ptr_array_add(tab->context->downloads, download);
    g_hash_table_insert(tab->context->browser->downloads, download->handle, download);
}

void on_download_moved(void *browser, const char *handle, int64_t received, int64_t total)
{
    struct download *download = g_hash_table_lookup(((struct browser *)browser)->downloads, handle);

    if (download) {
        download->received = received;
        download->total = total;
    }
}

void on_download_ended(void *browser, const char *handle, bool whole)
{
    struct download *download = g_hash_table_lookup(((struct browser *)browser)->downloads, handle);

    if (!download || download->state != DOWNLOAD_IN_PROGRESS)
        return;
    const struct context_options *options = &download->context->options;
    g_autofree char *arrived = arrival_path(download, "");
    g_autofree char *path = whole ? options->place_download(options->owner, download->name) : NULL;
    download->state = path && rename(arrived, path) == 0 ? DOWNLOAD_COMPLETED : DOWNLOAD_FAILED;
    if (download->state == DOWNLOAD_COMPLETED)
        download->path = g_steal_pointer(&path);
    model_changed();
}
