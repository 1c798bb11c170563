#include "browser/browser.h"

#include "browser/dialogs.h"
#include "browser/downloads.h"
#include "browser/enforcement.h"
#include "browser/frames.h"
#include "browser/interception.h"
#include "browser/journal.h"
#include "browser/navigation.h"
#include "browser/requests.h"
#include "browser/tabs.h"

#define START_MS 30000

void browser_give_up(struct browser *browser, const char *why)
{
    cancel(&browser->life, "browser_lost", why);
}

static void on_browser_lost(void *data)
{
    struct browser *browser = data;
    const char *why = browser->driver ? browser->driver->why_lost : NULL;

    browser_give_up(browser, why ?: "the browser has crashed or was closed");
}

static const struct driver_events events = {
    .tab_opened = on_tab_opened,
    .tab_announced = on_tab_announced,
    .tab_closed = on_tab_closed,
    .tab_crashed = on_tab_crashed,
    .tab_lost = on_tab_lost,
    .frame_attached = on_frame_attached,
    .frame_detached = on_frame_detached,
    .document_changed = on_document_changed,
    .navigation_asked = on_navigation_asked,
    .navigation_dropped = on_navigation_dropped,
    .navigated = on_navigated,
    .loading_stopped = on_loading_stopped,
    .request_started = on_request_started,
    .request_answered = on_request_answered,
    .request_ended = on_request_ended,
    .worker_asked = on_worker_asked,
    .worker_answered = on_worker_answered,
    .request_held = on_request_held,
    .answer_overruled = on_answer_overruled,
    .unheld_worker_started = on_unheld_worker_started,
    .socket_opening = on_socket_opening,
    .dialog_opened = on_dialog_opened,
    .chooser_opened = on_chooser_opened,
    .download_began = on_download_began,
    .download_moved = on_download_moved,
    .download_ended = on_download_ended,
    .error_logged = on_error_logged,
    .browser_lost = on_browser_lost,
};

struct browser *browser_open(const struct browser_choice *choice, const struct cancellation *run,
                             struct failure *failure)
{
    struct browser *browser = g_rc_box_new0(struct browser);
    struct deadline deadline = deadline_after(START_MS, run);

    browser->life.parent = run;
    browser->contexts = g_hash_table_new(g_str_hash, g_str_equal);
    browser->frames = g_hash_table_new(g_str_hash, g_str_equal);
    browser->downloads = g_hash_table_new(g_str_hash, g_str_equal);
    browser->driver = driver_open(choice, &events, browser, &deadline, failure);
    if (browser->driver)
        return browser;
    browser_release(browser);
    return NULL;
}

struct browser *browser_hold(struct browser *browser)
{
    return g_rc_box_acquire(browser);
}

static void close_browser(void *data)
{
    struct browser *browser = data;

    if (browser->driver)
        browser->driver->operations->close(browser->driver);
    g_hash_table_unref(browser->contexts);
    g_hash_table_unref(browser->frames);
    g_hash_table_unref(browser->downloads);
    failure_clear(&browser->life.reason);
}

void browser_release(struct browser *browser)
{
    g_rc_box_release_full(browser, close_browser);
}

struct frame *browser_frame(const struct browser *browser, const char *handle)
{
    return handle ? g_hash_table_lookup(browser->frames, handle) : NULL;
}

struct tab *browser_tab(const struct browser *browser, const char *handle)
{
    const struct frame *frame = browser_frame(browser, handle);

    return frame ? frame->tab : NULL;
}
