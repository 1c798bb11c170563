/* The requests of workers, which are told to a worker's own session alone. */
#include "transport/cdp/cdp.h"

static void follow(struct cdp *cdp, const char *context, const char *id, const json_t *target)
{
    json_object_set_new(cdp->workers, id,
                        json_pack("{ss sO}", "context", context, "type", json_object_get(target, "type")));
    cdp_follow_requests(cdp, id);
    if (member_is(target, "type", "worker"))
        cdp_tell(cdp, id, "Target.setAutoAttach", cdp_auto_attach_params());
}

/* A service worker is offered to each of its pages too, and would be heard several times. */
void cdp_follow_worker(struct cdp *cdp, const struct session *parent, const char *id, const json_t *target)
{
    GHashTableIter contexts;
    const char *handle;
    const struct cdp_context *context;

    if (parent ? !member_is(target, "type", "worker")
               : !member_is(target, "type", "shared_worker") && !member_is(target, "type", "service_worker"))
        return;
    g_hash_table_iter_init(&contexts, cdp->contexts);
    while (g_hash_table_iter_next(&contexts, (void **)&handle, (void **)&context))
        if (context->tells_of_workers &&
            (parent ? parent->context == context : member_is(target, "browserContextId", handle)))
            follow(cdp, handle, id, target);
}

static void tell_of_request(struct cdp *cdp, const json_t *worker, json_t *params)
{
    g_autofree char *body = NULL;
    struct request_start start = cdp_request_start(params, "", &body);

    start.may_be_relayed = member_is(worker, "type", "service_worker");
    EMIT(cdp, worker_asked, member_text(worker, "context"), &start);
}

void cdp_handle_worker_event(struct cdp *cdp, const char *id, const char *method, json_t *params)
{
    json_auto_t *worker = json_incref(json_object_get(cdp->workers, id));
    const char *context = member_text(worker, "context"), *child = member_text_or(params, "sessionId", "");

    if (!worker)
        return;
    if (strcmp(method, "Network.requestWillBeSent") == 0) {
        tell_of_request(cdp, worker, params);
    } else if (strcmp(method, "Network.responseReceived") == 0) {
        EMIT(cdp, worker_answered, context, member_text_or(params, "requestId", ""),
             (int)member_integer(json_object_get(params, "response"), "status"));
    } else if (strcmp(method, "Target.attachedToTarget") == 0) {
        if (member_is(json_object_get(params, "targetInfo"), "type", "worker"))
            follow(cdp, context, child, json_object_get(params, "targetInfo"));
        cdp_tell(cdp, child, "Runtime.runIfWaitingForDebugger", NULL);
    } else if (strcmp(method, "Target.detachedFromTarget") == 0) {
        json_object_del(cdp->workers, child);
    }
}

void cdp_forget_workers(struct cdp *cdp, const char *context)
{
    const char *id;
    json_t *worker;
    void *next;

    json_object_foreach_safe(cdp->workers, next, id, worker)
        if (member_is(worker, "context", context))
            json_object_del(cdp->workers, id);
}
