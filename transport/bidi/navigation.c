/*
 * Going from page to page. A document counts as come when its sandbox says so, which is before any of its
 * requests; the protocol's own word can come after some.
 */
#include "transport/bidi/bidi.h"

void bidi_on_navigation_started(struct bidi *bidi, struct page *page, json_t *params)
{
    page->is_expected = true;
    page->has_failed = false;
    EMIT(bidi, navigation_asked, page->handle, member_text_or(params, "url", "about:"));
}

void bidi_on_navigation_failed(struct bidi *bidi, struct page *page, json_t *params G_GNUC_UNUSED)
{
    EMIT(bidi, navigation_dropped, page->handle);
}

static void arrive(struct bidi *bidi, struct page *page, const char *url)
{
    g_autofree char *request = g_steal_pointer(&page->request);

    page->is_expected = false;
    g_clear_pointer(&page->document, g_free);
    bidi_forget_frames(bidi, page);
    EMIT(bidi, document_changed, page->handle, false);
    EMIT(bidi, navigated, page->handle, url, request ?: "");
}

/* A crash has no event. The navigation that brought the page is said to have brought a blank one too. */
static bool shows_crash(struct page *page, const json_t *params)
{
    g_autofree char *earlier = g_steal_pointer(&page->navigation);
    const char *url = member_text_or(params, "url", "");

    if (strcmp(url, "about:blank") != 0)
        page->navigation = g_strdup(member_text(params, "navigation"));
    return g_str_has_prefix(url, "about:tabcrashed") ||
           (!page->parent && !page->navigation && earlier && member_is(params, "navigation", earlier));
}

/* A window that is kept for the next document, as a popup's or a frame's first is, runs no preload script. */
void bidi_on_committed(struct bidi *bidi, struct page *page, json_t *params)
{
    if (shows_crash(page, params))
        EMIT(bidi, tab_crashed, page->handle);
    if (!page->is_expected)
        return;
    arrive(bidi, page, member_text_or(params, "url", ""));
    reply_release(bidi_ready_document(bidi, page));
}

void bidi_on_moved_within(struct bidi *bidi, struct page *page, json_t *params)
{
    EMIT(bidi, navigated, page->handle, member_text_or(params, "url", ""), NULL);
}

/* Firefox refuses some addresses, such as those with a mail server's port, without making a request. */
static void report_refusal(struct bidi *bidi, const struct page *page, const char *url, const char *error)
{
    const struct request_start start = {"refused", page->handle, url, "GET", REQUEST_DOCUMENT};
    g_autofree char *cause = g_strdup_printf("the browser showed its error page \"%s\"", error);

    EMIT(bidi, request_started, page->tab->handle, &start);
    EMIT(bidi, request_ended, page->tab->handle, start.handle, cause);
}

static void take_document(struct bidi *bidi, struct page *page, const json_t *news)
{
    const char *url = member_text_or(news, "url", ""), *token = member_text(news, "document");
    /* A frame's first, blank document may speak after the frame has been sent on. */
    bool is_placeholder = !*url || (!page->document && strcmp(url, "about:blank") == 0);

    if (g_strcmp0(token, page->document) == 0)
        return;
    if (member_text(news, "error") && !page->has_failed)
        report_refusal(bidi, page, url, member_text(news, "error"));
    if (!is_placeholder && !member_flag(news, "late"))
        arrive(bidi, page, url);
    g_free(page->document);
    page->document = g_strdup(token);
    EMIT(bidi, document_changed, page->handle, true);
}

void bidi_on_message(struct bidi *bidi, struct page *page, json_t *params)
{
    g_autofree char *text = g_strdup(member_text_or(json_object_get(params, "data"), "value", ""));
    json_auto_t *news = browser_json_parse(text, strlen(text), 0);

    if (member_text(news, "document"))
        take_document(bidi, page, news);
    else if (member_text(news, "popup"))
        EMIT(bidi, tab_announced, page->tab->handle, member_text(news, "popup"));
}

struct call bidi_navigation(const char *tab, const char *url)
{
    return (struct call){tab, "browsingContext.navigate", json_pack("{ss ss}", "context", tab, "url", url),
                         NULL, "navigation_failed"};
}

struct reply *bidi_navigate(struct driver *driver, const char *tab, const char *url)
{
    return bidi_ask(bidi_of(driver), bidi_navigation(tab, url));
}

/* Each visit takes the place of the page before it, since the history cannot be cleared. */
struct reply *bidi_visit_origin(struct driver *driver, const char *tab, const char *origin)
{
    struct bidi *bidi = bidi_of(driver);
    struct page *page = bidi_page(bidi, tab);

    if (!page)
        return reply_refusal("document_gone", "the tab has closed");
    if (!origin) {
        auto_reply *visit = g_steal_pointer(&page->visit);
        json_t *params =
            json_pack("{ss}", "intercept", member_text_or(visit ? visit->value : NULL, "intercept", ""));

        return bidi_ask(bidi, (struct call){NULL, "network.removeIntercept", params});
    }
    if (!page->visit)
        page->visit = bidi_ask(
            bidi, (struct call){NULL, "network.addIntercept",
                                json_pack("{s[s] s[s]}", "phases", "beforeRequestSent", "contexts", tab)});
    return bidi_ask(bidi,
                    bidi_sandbox_call(tab, "url => void setTimeout(() => location.replace(url))", origin));
}

static void forgive_failed_page(void *data, const struct reply *answered G_GNUC_UNUSED)
{
    struct failure *failure = &((struct reply *)data)->failure;

    if (failure_is(failure, "navigation_failed"))
        failure_clear(failure);
}

/* What becomes of the page is told by events. */
struct reply *bidi_reload(struct driver *driver, const char *tab)
{
    struct reply *reply = reply_new();

    return bidi_send(bidi_of(driver), reply,
                     (struct call){tab, "browsingContext.reload", json_pack("{ss}", "context", tab), NULL,
                                   "navigation_failed", forgive_failed_page, reply});
}

bool bidi_history_go(struct driver *driver, const char *tab, int steps, const struct deadline *deadline,
                     struct failure *failure)
{
    json_t *params = json_pack("{ss si}", "context", tab, "delta", steps);

    return reply_finish(
        bidi_ask(bidi_of(driver), (struct call){tab, "browsingContext.traverseHistory", params}), deadline,
        failure);
}

/* Nothing in the protocol breaks into a script. The browser is not used for another test. */
void bidi_interrupt(struct driver *driver, const char *tab, bool script_too)
{
    bidi_of(driver)->is_stuck |= script_too;
    bidi_send(bidi_of(driver), NULL, bidi_sandbox_call(tab, "() => window.stop()", NULL));
}
