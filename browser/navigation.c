#include "browser/navigation.h"

#include "browser/browser.h"
#include "browser/enforcement.h"
#include "browser/frames.h"
#include "browser/hosts.h"
#include "browser/requests.h"

/* A page can ask for a navigation and have it called off with no word of that. */
#define TIME_TO_BEGIN_MS 2000
#define TIME_TO_REFUSE_MS 500
#define NO_CONTENT 204
#define MOST_ORIGINS 50

bool navigation_check(const struct tab *tab, int wanted, struct failure *failure)
{
    if (!navigation_succeeded(tab, failure))
        return false;
    if (wanted && tab->status != wanted)
        return fail(failure, "error_status", "the page at %s answered %d, not %d", tab->url, tab->status,
                    wanted);
    return wanted || tab->status < 400 ||
           fail(failure, "error_status", "the page at %s answered %d", tab->url, tab->status);
}

void frame_expect_navigation(struct frame *frame)
{
    if (!frame->navigation)
        frame->asked_until = clock_ms() + TIME_TO_BEGIN_MS;
    frame->tab->activity++;
    model_changed();
}

static void end_navigation(struct frame *frame)
{
    g_clear_pointer(&frame->navigation, g_free);
    frame->asked_until = 0;
    model_changed();
}

void navigation_began(struct frame *frame, const char *request)
{
    /* A person's Chromium loads a failed page again every so often, which is no step's doing. */
    if (!frame->parent && g_strcmp0(frame->navigation, request) != 0)
        frame->tab->is_retried = frame->tab->load_error && !frame->asked_until;
    end_navigation(frame);
    frame->navigation = g_strdup(request);
    frame->loading = frame->awaits_document = true;
    frame->tab->activity++;
    if (!frame->parent)
        g_clear_pointer(&frame->tab->load_error, g_free);
}

bool navigation_succeeded(const struct tab *tab, struct failure *failure)
{
    if (!tab->load_error)
        return true;
    return fail(failure,
                strstr(tab->load_error, "ERR_BLOCKED_BY_CLIENT") ? "blocked_by_policy" : "navigation_failed",
                "%s", tab->load_error);
}

static const char *advice_on(const char *cause)
{
    if (policy_is_cause(cause))
        return "\nthe policy blocks that host; to reach it, add it to \"allow\" or take it out of \"block\"";
    if (strstr(cause, "ERR_CONNECTION_REFUSED"))
        return "\nnothing answers there: is the server running, and the port right?";
    return strstr(cause, "ERR_NAME_NOT_RESOLVED") ? "\nno host has that name: check its spelling" : "";
}

static void note_load_error(struct tab *tab, const char *url, const char *cause)
{
    auto_failure failure = {0};

    g_free(tab->load_error);
    tab->load_error = g_strdup_printf("%s could not be opened: %s%s", url, cause, advice_on(cause));
    if (!tab->opening && !tab->is_retried && !navigation_succeeded(tab, &failure))
        cancel(&tab->trouble, failure.code, failure.message);
}

static void note_status(struct tab *tab, const char *url, int status)
{
    g_autofree char *message = g_strdup_printf("the page at %s answered %d, a server error", url, status);

    tab->status = status;
    if (status >= 500 && !tab->opening)
        cancel(&tab->trouble, "error_status", message);
}

void navigation_failed(struct frame *frame, const struct request *request, const char *cause)
{
    /* An error status with no body counts as a failure to the browser, which shows a page of its own. */
    if (!frame->parent && cause && request->status >= 400)
        note_status(frame->tab, request->url, request->status);
    else if (!frame->parent && cause)
        note_load_error(frame->tab, request->url, cause);
    else if (!frame->parent && frame->tab->opening && request->status == NO_CONTENT)
        note_load_error(frame->tab, request->url, "it answered 204, with no page");
    end_navigation(frame);
    if (cause)
        frame_expect_navigation(frame);
}

void on_navigation_asked(void *browser, const char *handle, const char *url)
{
    struct frame *frame = browser_frame(browser, handle);

    /* Such as mailto:, which leaves the page where it is. */
    if (frame &&
        (g_str_has_prefix(url, "http") || g_str_has_prefix(url, "blob:") || g_str_has_prefix(url, "about:")))
        frame_expect_navigation(frame);
}

void on_navigation_dropped(void *browser, const char *handle)
{
    struct frame *frame = browser_frame(browser, handle);

    if (frame)
        frame->asked_until = 0;
    model_changed();
}

static void arrive(struct frame *frame, const char *url, const char *request_handle)
{
    struct request *request = g_hash_table_lookup(frame->tab->requests, request_handle);

    g_autofree char *origin = origin_of(url);

    if (origin && !frame->parent && json_object_size(frame->tab->context->origins) < MOST_ORIGINS)
        json_object_set_new(frame->tab->context->origins, origin, json_true());
    if (!frame->parent)
        frame->tab->receiving = request && !request->ended;
    if (!frame->parent && request) {
        request->is_page = true;
        note_status(frame->tab, url, request->status);
    }
    if (!frame->navigation || strcmp(frame->navigation, request_handle) == 0)
        end_navigation(frame);
    requests_forget(frame, frame->navigation ?: request_handle);
    frame_remove_children(frame);
    frame->tab->activity++;
}

void on_navigated(void *browser, const char *handle, const char *url, const char *request_handle)
{
    struct frame *frame = browser_frame(browser, handle);

    if (!frame)
        return;
    struct tab *tab = frame->tab;
    /* A new tab's blank page is no arrival, and may be told of after the tab has been sent on. */
    if (!frame->parent && !tab->arrivals && strcmp(url, "about:blank") == 0)
        return;
    frame->asked_until = 0;
    if (request_handle)
        arrive(frame, url, request_handle);
    if (!frame->parent) {
        g_free(tab->url);
        tab->url = g_strdup(url);
        tab->arrivals++;
    }
    model_changed();
}

void on_loading_stopped(void *browser, const char *handle)
{
    struct frame *frame = browser_frame(browser, handle);

    if (frame)
        frame->loading = false;
    if (frame && frame->navigation)
        end_navigation(frame);
    model_changed();
}

static bool frame_is_navigating(const struct frame *frame)
{
    return frame->navigation || clock_ms() < frame->asked_until;
}

bool frame_is_on_its_way(const struct frame *frame)
{
    return frame_is_navigating(frame) || (frame->loading && (frame->awaits_document || !frame->callable));
}

static bool awaits_popup(const struct tab *tab)
{
    return tab->popup == POPUP_ANNOUNCED && clock_ms() < tab->popup_until;
}

bool tab_is_navigating(const struct tab *tab)
{
    return tab->main && (frame_is_navigating(tab->main) || !tab->main->callable || awaits_popup(tab));
}

const char *frame_destination(const struct frame *frame)
{
    const struct request *request =
        frame->navigation ? g_hash_table_lookup(frame->tab->requests, frame->navigation) : NULL;

    return request ? request->url : "the next page";
}

/* The moment at which something that was only expected ceases to be. */
static int64_t next_lapse(const struct tab *tab, int64_t until)
{
    if (clock_ms() < tab->main->asked_until)
        return MIN(until, tab->main->asked_until);
    return awaits_popup(tab) ? MIN(until, tab->popup_until) : until;
}

bool navigation_await(struct errand *errand, int64_t until, struct failure *failure)
{
    if (!errand_has_tab(errand, failure))
        return false;
    while (tab_is_navigating(errand->tab) && clock_ms() < until) {
        g_autofree char *awaited = g_strconcat(frame_destination(errand->tab->main), " to answer", NULL);
        int64_t start = clock_ms();
        bool goes_on = errand_wait(errand, next_lapse(errand->tab, until), awaited, failure);

        errand_note_wait(errand, awaited, clock_ms() - start);
        if (!goes_on)
            return false;
    }
    return true;
}

bool navigation_start(struct errand *errand, const char *url, struct failure *failure)
{
    if (!errand_has_tab(errand, failure) || !policy_lets_open(errand->context, errand->tab, url, failure))
        return false;
    struct tab *tab = errand->tab;
    struct deadline moment = deadline_within(&errand->deadline, TIME_TO_REFUSE_MS);
    int64_t start = clock_ms();
    g_autofree char *awaited = g_strconcat(url, " to answer", NULL);
    auto_failure refusal = {0};

    errand->acted = tab->opening = true;
    g_clear_pointer(&tab->load_error, g_free);
    frame_expect_navigation(tab->main);
    bool accepted =
        reply_finish(DRIVE(errand->context->browser, navigate, tab->handle, url), &moment, &refusal);
    errand_note_wait(errand, awaited, clock_ms() - start);
    if (accepted || failure_is(&refusal, "timeout") ||
        (failure_is(&refusal, "navigation_failed") && !tab->load_error))
        return true;
    tab->opening = false;
    if (!navigation_succeeded(tab, failure))
        return false;
    if (tab->main)
        tab->main->asked_until = 0;
    return failure_is(&refusal, "invalid_url")
               ? fail(failure, "invalid_url", "\"%s\" is not a valid address", url)
               : failure_copy(failure, &refusal);
}

static bool move_in_history(struct errand *errand, int steps, struct failure *failure)
{
    if (!navigation_await(errand, INT64_MAX, failure))
        return false;
    struct tab *tab = errand->tab;
    struct browser *browser = errand->context->browser;

    errand->acted = true;
    frame_expect_navigation(tab->main);
    if (steps ? DRIVE(browser, history_go, tab->handle, steps, &errand->deadline, failure)
              : reply_finish(DRIVE(browser, reload, tab->handle), &errand->deadline, failure))
        return navigation_await(errand, INT64_MAX, failure);
    if (tab->main)
        tab->main->asked_until = 0;
    return false;
}

bool navigation_through_history(struct errand *errand, int steps, struct failure *failure)
{
    bool moved = move_in_history(errand, steps, failure);
    /* Such a browser tells what is in its history only by going there. */
    bool too_far =
        moved && steps < 0 && errand->tab->starts_blank && strcmp(errand->tab->url, "about:blank") == 0;

    if (too_far ? move_in_history(errand, -steps, failure) : failure_is(failure, "no_history"))
        return fail(failure, "no_history", "this tab has no page to go %s to",
                    steps < 0 ? "back" : "forward");
    return moved && !too_far;
}
