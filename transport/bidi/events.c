/*
 * From the protocol's events to the driver's. An event may lack something that has to be asked for, and then
 * it and all behind it wait for the answer, so that the listener hears them whole and in order.
 */
#include "transport/bidi/bidi.h"
#include "transport/shorten.h"

static void on_dialog(struct bidi *bidi, struct page *page, json_t *params)
{
    g_free(page->tab->dialog_frame);
    page->tab->dialog_frame = g_strdup(page->handle);
    EMIT(bidi, dialog_opened, page->tab->handle, member_text_or(params, "type", ""),
         member_text_or(params, "message", ""), member_text(params, "defaultValue"));
}

static void on_chooser(struct bidi *bidi, struct page *page, json_t *params)
{
    json_decref(page->tab->chooser);
    page->tab->chooser = json_incref(params);
    EMIT(bidi, chooser_opened, page->tab->handle, member_flag(params, "multiple"));
}

static void on_created(struct bidi *bidi, struct page *page G_GNUC_UNUSED, json_t *params)
{
    bidi_adopt(bidi, params);
}

static const struct event {
    const char *method;
    bidi_handler *handle;
    bool needs_no_page;
} events[] = {
    {"network.beforeRequestSent", bidi_on_request, true},
    {"network.responseStarted", bidi_on_response},
    {"network.responseCompleted", bidi_on_request_done},
    {"network.fetchError", bidi_on_request_failed},
    {"network.authRequired", bidi_on_challenge, true},
    {"script.message", bidi_on_message},
    {"script.realmCreated", bidi_on_realm, true},
    {"log.entryAdded", bidi_on_log_entry},
    {"browsingContext.contextCreated", on_created, true},
    {"browsingContext.contextDestroyed", bidi_on_destroyed, true},
    {"browsingContext.navigationStarted", bidi_on_navigation_started},
    {"browsingContext.navigationCommitted", bidi_on_committed},
    {"browsingContext.navigationFailed", bidi_on_navigation_failed},
    {"browsingContext.fragmentNavigated", bidi_on_moved_within},
    {"browsingContext.historyUpdated", bidi_on_moved_within},
    {"browsingContext.userPromptOpened", on_dialog},
    {"browsingContext.downloadWillBegin", bidi_on_download_began},
    {"browsingContext.downloadEnd", bidi_on_download_ended, true},
    {"input.fileDialogOpened", on_chooser},
};

json_t *bidi_event_names(void)
{
    json_t *names = json_array();

    for (size_t index = 0; index < G_N_ELEMENTS(events); index++)
        json_array_append_new(names, json_string(events[index].method));
    return names;
}

static const char *page_of(const json_t *params)
{
    return member_text(params, "context") ?: member_text(json_object_get(params, "source"), "context");
}

static void hand_on(struct bidi *bidi, const char *method, json_t *params)
{
    struct page *page = bidi_page(bidi, page_of(params));

    for (size_t index = 0; index < G_N_ELEMENTS(events); index++)
        if (strcmp(events[index].method, method) == 0 && (page || events[index].needs_no_page))
            events[index].handle(bidi, page, params);
}

static void work_through(struct bidi *bidi);

static void after_lookup(void *data, const struct reply *reply)
{
    struct bidi *bidi = data;

    if (bidi->client.lost)
        return;
    bidi_adopt(bidi, json_array_get(json_object_get(reply->value, "contexts"), 0));
    work_through(bidi);
}

static void after_body(void *data, const struct reply *reply)
{
    struct bidi *bidi = data;

    if (bidi->client.lost)
        return;
    json_t *params = json_object_get(g_queue_peek_head(&bidi->events), "params");
    json_object_set(json_object_get(params, "request"), "body", json_object_get(reply->value, "bytes"));
    work_through(bidi);
}

static bool is_first_time(json_t *event, const char *question)
{
    return !member_flag(event, question) && json_object_set_new(event, question, json_true()) == 0;
}

/* A new tab or frame can be heard from before it is announced. Firefox answers both questions at once. */
static bool asks_for_more(struct bidi *bidi, json_t *event)
{
    const json_t *params = json_object_get(event, "params"), *request = json_object_get(params, "request");
    const char *page = page_of(params);
    struct call call = {.data = bidi};

    if (page && !bidi_page(bidi, page) && !json_object_get(bidi->strangers, page) &&
        !g_str_has_prefix(member_text(event, "method"), "browsingContext.context") &&
        is_first_time(event, "looked up"))
        call =
            (struct call){NULL, "browsingContext.getTree", json_pack("{ss si}", "root", page, "maxDepth", 0),
                          .then = after_lookup, .data = bidi};
    else if (member_is(event, "method", "network.beforeRequestSent") && member_integer(request, "bodySize") &&
             is_first_time(event, "read"))
        call = (struct call){
            NULL, "network.getData",
            json_pack("{ss ss}", "dataType", "request", "request", member_text(request, "request")),
            .then = after_body, .data = bidi};
    if (call.method)
        reply_release(bidi_ask(bidi, call));
    return call.method != NULL;
}

static void work_through(struct bidi *bidi)
{
    while (bidi->events.length && !asks_for_more(bidi, g_queue_peek_head(&bidi->events))) {
        json_auto_t *event = g_queue_pop_head(&bidi->events);

        hand_on(bidi, member_text(event, "method"), json_object_get(event, "params"));
    }
}

void bidi_shorten(GString *unfinished)
{
    if (g_str_has_prefix(unfinished->str, "{\"type\":\"event\",\"method\":\"network."))
        shorten_json_member(unfinished, DATA_URL_LEAD);
    else
        bidi_shorten_entry(unfinished);
}

void bidi_take_event(void *data, const char *session G_GNUC_UNUSED, const char *method, json_t *params)
{
    struct bidi *bidi = data;

    g_queue_push_tail(&bidi->events, json_pack("{ss sO?}", "method", method, "params", params));
    if (bidi->events.length == 1)
        work_through(bidi);
}
