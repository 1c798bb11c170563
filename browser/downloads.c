#include "browser/downloads.h"

#include <inttypes.h>
#include <stdio.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "base/text.h"
#include "browser/browser.h"
#include "browser/context.h"
#include "browser/enforcement.h"
#include "browser/navigation.h"
#include "browser/tabs.h"

#define LONGEST_URL 2000
/* Or endless empty files would count for nothing. */
#define LEAST_ROOM_BYTES 16384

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
    if (download->is_too_large)
        return fail(failure, "download_failed",
                    "%s was stopped, as the page's downloads were filling the disk\nmake room, or wait for "
                    "each download as soon as it begins",
                    download->name);
    if (download->crossing_failure.code)
        return fail(failure, "download_failed", "%s could not be brought from the browser's machine: %s",
                    download->name, download->crossing_failure.message);
    if (download->state == DOWNLOAD_FAILED && download->total && download->received == download->total)
        return fail(failure, "download_failed", "%s arrived, but could not be put in its folder",
                    download->name);
    return download->state == DOWNLOAD_COMPLETED ||
           fail(failure, "download_failed", "the download of %s broke off after %" PRId64 " bytes",
                download->name, download->received);
}

json_t *download_describe(const struct download *download)
{
    static const char *const states[] = {"in_progress", "completed", "failed"};
    const char *name = download->path ? strrchr(download->path, '/') + 1 : download->name;

    return json_pack("{sI ss so ss sI sI so*}", "download_id", download->id, "url", download->url, "filename",
                     json_text(name), "state", states[download->state], "received_bytes", download->received,
                     "total_bytes", download->total, "path",
                     download->path ? json_text(download->path) : NULL);
}

static struct tab *open_carrier(struct errand *errand, struct failure *failure)
{
    struct tab *tab = tab_open_unready(errand->context, errand->tab->window, &errand->deadline, failure);

    if (!tab)
        return NULL;
    tab->opener = tab_hold(errand->tab);
    tab->opening = true;
    g_clear_pointer(&tab->policy, json_decref);
    reply_release(enforcement_confine(tab));
    return tab_hold(tab);
}

static struct download *newest_of(const struct tab *tab)
{
    const GPtrArray *downloads = tab->context->downloads;
    unsigned index = downloads->len - 1;

    while (((struct download *)downloads->pdata[index])->tab != tab)
        index--;
    return downloads->pdata[index];
}

static struct reply *send_order(const struct tab *carrier, const struct download_order *order,
                                const char *referrer)
{
    const struct browser *browser = carrier->context->browser;
    g_autofree char *name = order->name ? g_path_get_basename(order->name) : NULL;

    return order->asks ? DRIVE(browser, download_asking, carrier->handle, order->url, name)
                       : DRIVE(browser, download, carrier->handle, order->url, referrer);
}

struct download *download_start(struct errand *errand, struct tab **carrier,
                                const struct download_order *order, struct failure *failure)
{
    g_autofree char *awaited = g_strconcat(order->url, " to answer", NULL);

    if (!policy_lets_open(errand->context, errand->tab, order->url, failure) ||
        (!*carrier && !(*carrier = open_carrier(errand, failure))))
        return NULL;
    struct tab *tab = *carrier;
    struct deadline deadline = {errand->deadline.at, errand->deadline.cancellation, awaited};
    tab->order = order;
    bool sent = reply_finish(send_order(tab, order, errand->tab->url), &deadline, failure);
    while (sent && tab->order)
        sent = wait_for_change(&deadline, failure);
    tab->order = NULL;
    if (sent)
        return newest_of(tab);
    if (failure_is(failure, "navigation_failed") && navigation_succeeded(tab, failure))
        fail(failure, "download_failed", "%s could not be downloaded: %s", order->url, failure->message);
    download_carrier_end(carrier);
    return NULL;
}

void download_carrier_end(struct tab **carrier)
{
    if (*carrier && (*carrier)->main)
        reply_release(DRIVE((*carrier)->context->browser, tab_close, (*carrier)->handle));
    g_clear_pointer(carrier, tab_release);
}

static void end_crossing(struct download *download)
{
    const struct deadline never = deadline_after(FOREVER_MS, NULL);
    auto_failure failure = {0};

    cancel(&download->crossing, "interrupted", "the test has ended");
    while (download->is_crossing)
        wait_for_change(&never, &failure);
    failure_clear(&download->crossing.reason);
    failure_clear(&download->crossing_failure);
}

void downloads_clear(struct context *context)
{
    while (context->downloads->len) {
        struct download *download = g_ptr_array_steal_index(context->downloads, context->downloads->len - 1);

        g_hash_table_remove(context->browser->downloads, download->handle);
        end_crossing(download);
        if (download->state != DOWNLOAD_COMPLETED)
            remove_parts(download);
        tab_release(download->tab);
        g_free(download->folder);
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
    if (!tab->opener || tab->arrivals || !tab->id || !tab->main)
        return;
    if (tab->context->current == tab && tab->opener->main)
        tab->context->current = tab->opener;
    reply_release(DRIVE(tab->context->browser, tab_close, tab->handle));
}

void on_download_began(void *browser, const char *frame_handle, const char *handle, const char *url,
                       const char *name)
{
    struct tab *tab = tab_of_frame(browser, frame_handle);

    if (!tab)
        return;
    on_loading_stopped(browser, frame_handle);
    leave_empty_popup(tab);
    if (!tab->context->options.download_folder)
        return;
    struct download *download = g_new(struct download, 1);
    *download = (struct download){
        tab->context->downloads->len + 1, g_strdup(handle), tab->context, tab_hold(tab), NULL,
        text_shortened(url, LONGEST_URL), g_strdup(name)};
    g_ptr_array_add(tab->context->downloads, download);
    g_hash_table_insert(tab->context->browser->downloads, download->handle, download);
    if (tab->order) {
        download->is_wanted = true;
        download->folder = g_strdup(tab->order->folder);
        if (tab->order->name) {
            g_free(download->name);
            download->name = g_path_get_basename(tab->order->name);
        }
        tab->order = NULL;
    }
    model_changed();
}

/* Those that no step wants may take as much room as they leave, so that tests side by side leave some too. */
static bool unwanted_fill_disk(const struct context *context)
{
    struct statvfs disk;
    uint64_t taken = 0;

    for (unsigned index = 0; index < context->downloads->len; index++) {
        const struct download *download = context->downloads->pdata[index];

        if (!download->is_wanted && download->state != DOWNLOAD_FAILED)
            taken += MAX(download->received, LEAST_ROOM_BYTES);
    }
    return statvfs(context->options.download_folder, &disk) == 0 &&
           taken > (uint64_t)disk.f_bavail * disk.f_frsize;
}

void on_download_moved(void *data, const char *handle, int64_t received, int64_t total)
{
    struct browser *browser = data;
    struct download *download = g_hash_table_lookup(browser->downloads, handle);

    if (!download)
        return;
    download->received = received;
    download->total = total;
    if (download->is_wanted || download->is_too_large || !unwanted_fill_disk(download->context))
        return;
    download->is_too_large = true;
    context_note(download->context,
                 "downloads that no step waited for were stopped, as they were filling the disk");
    DRIVE(browser, download_stop, tab_context_handle(download->context, download->tab), handle);
}

static void put_in_place(struct download *download, bool whole)
{
    const struct context_options *options = &download->context->options;
    g_autofree char *arrived = arrival_path(download, "");
    g_autofree char *folder = g_build_filename(options->download_folder, download->folder, NULL);
    g_autofree char *path = whole && g_mkdir_with_parents(folder, 0777) == 0
                                ? options->place_download(options->owner, folder, download->name)
                                : NULL;
    download->state = path && rename(arrived, path) == 0 ? DOWNLOAD_COMPLETED : DOWNLOAD_FAILED;
    if (download->state == DOWNLOAD_COMPLETED)
        download->path = g_steal_pointer(&path);
    /* The name was claimed with an empty file, which would pass for the download. */
    if (path)
        unlink(path);
    model_changed();
}

static void *cross(void *data)
{
    struct download *download = data;
    const struct deadline deadline = deadline_after(FOREVER_MS, &download->crossing);

    model_lock();
    g_autofree char *path = arrival_path(download, "");
    put_in_place(download, DRIVE(download->context->browser, download_fetch, download->handle,
                                 download->received, path, &deadline, &download->crossing_failure));
    download->is_crossing = false;
    model_unlock();
    return NULL;
}

void on_download_ended(void *data, const char *handle, bool whole)
{
    struct browser *browser = data;
    struct download *download = g_hash_table_lookup(browser->downloads, handle);

    if (!download || download->state != DOWNLOAD_IN_PROGRESS || download->is_crossing)
        return;
    if (download->is_too_large) {
        remove_parts(download);
        whole = false;
    }
    download->crossing.parent = &browser->life;
    download->is_crossing = whole && (browser->driver->apart.files || browser->driver->apart.downloads) &&
                            thread_start(cross, download) == 0;
    if (!download->is_crossing)
        put_in_place(download, whole);
}
