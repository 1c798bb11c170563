/* The isolated world of each frame, and calls into it. */
#include "transport/cdp/remote.h"

void world_free(void *data)
{
    struct world *world = data;

    g_free(world->session);
    g_free(world->unique_id);
    g_free(world);
}

void on_world_created(struct cdp *cdp, struct session *session, json_t *params)
{
    json_t *context = json_object_get(params, "context");
    const char *frame = member_text(json_object_get(context, "auxData"), "frameId");

    if (!frame || !member_is(context, "name", WORLD_NAME))
        return;
    struct world world = {g_strdup(session->id), g_strdup(member_text(context, "uniqueId")),
                          member_integer(context, "id")};
    g_hash_table_insert(cdp->worlds, g_strdup(frame), g_memdup2(&world, sizeof world));
    EMIT(cdp, document_changed, frame, true);
}

void cdp_forget_worlds(struct cdp *cdp, const char *session, const char *unique_id)
{
    GHashTableIter worlds;
    const char *frame;
    const struct world *world;

    g_hash_table_iter_init(&worlds, cdp->worlds);
    while (g_hash_table_iter_next(&worlds, (void **)&frame, (void **)&world)) {
        if (strcmp(world->session, session) == 0 &&
            (!unique_id || g_strcmp0(world->unique_id, unique_id) == 0)) {
            EMIT(cdp, document_changed, frame, false);
            g_hash_table_iter_remove(&worlds);
        }
    }
}

void on_world_destroyed(struct cdp *cdp, struct session *session, json_t *params)
{
    cdp_forget_worlds(cdp, session->id, member_text_or(params, "executionContextUniqueId", ""));
}

void on_worlds_cleared(struct cdp *cdp, struct session *session, json_t *params G_GNUC_UNUSED)
{
    cdp_forget_worlds(cdp, session->id, NULL);
}

void on_binding_called(struct cdp *cdp, struct session *session, json_t *params)
{
    GHashTableIter worlds;
    const char *frame;
    const struct world *world;

    g_hash_table_iter_init(&worlds, cdp->worlds);
    while (g_hash_table_iter_next(&worlds, (void **)&frame, (void **)&world))
        if (strcmp(world->session, session->id) == 0 &&
            world->number == member_integer(params, "executionContextId"))
            EMIT(cdp, library_told, session->tab, frame, member_text_or(params, "payload", ""));
}

void read_remote_object(json_t *result, struct reply *reply)
{
    json_t *thrown = json_object_get(json_object_get(result, "exceptionDetails"), "exception");

    if (thrown)
        fail(&reply->failure, "page_error", "callsheet's script failed in the page: %s",
             member_text_or(thrown, "description", "no reason given"));
    else
        reply->value = json_incref(json_object_get(result, "result"));
}

static void read_value(json_t *result, struct reply *reply)
{
    read_remote_object(result, reply);
    json_auto_t *object = reply->value;
    reply->value = json_incref(json_object_get(object, "value"));
}

/* The value crosses as text, because on the way through an extension an object's members would be sorted. */
static json_t *arguments_of(const char *function, const json_t *value)
{
    g_autofree char *text = json_dumps(value ?: json_null(), JSON_COMPACT | JSON_ENCODE_ANY);

    return json_pack("[{ss} {ss}]", "value", function, "value", text);
}

/* Takes `arguments`. Worlds go by their unique ids, because numbers start again in each process. */
static struct reply *call_in_world(struct cdp *cdp, const char *frame, json_t *arguments, result_reader *read)
{
    const struct world *world = g_hash_table_lookup(cdp->worlds, frame);

    if (!world) {
        json_decref(arguments);
        return reply_refusal("document_gone", "the page has gone");
    }
    json_t *params =
        json_pack("{ss ss so sb}", "functionDeclaration",
                  "(name, text, ...rest) => callsheet(name, JSON.parse(text), ...rest)", "uniqueContextId",
                  world->unique_id, "arguments", arguments, "awaitPromise", true);
    return cdp_ask(cdp,
                   (struct call){world->session, "Runtime.callFunctionOn", params, read, "document_gone"});
}

struct reply *cdp_call(struct driver *driver, const char *frame, const char *function,
                       const json_t *arguments)
{
    return call_in_world(cdp_of(driver), frame, arguments_of(function, arguments), read_value);
}

/* The result of a call in the session that holds `frame` now. */
static json_t *ask_beside(struct cdp *cdp, const char *frame, const char *method, json_t *params,
                          const struct deadline *deadline, struct failure *failure)
{
    const struct world *world = g_hash_table_lookup(cdp->worlds, frame);

    if (world)
        return reply_take(cdp_ask(cdp, (struct call){world->session, method, params, NULL, "document_gone"}),
                          deadline, failure);
    json_decref(params);
    fail(failure, "document_gone", "the page has gone");
    return NULL;
}

bool cdp_introduce_frame(struct driver *driver, const char *frame, const char *parent,
                         const struct deadline *deadline, struct failure *failure)
{
    struct cdp *cdp = cdp_of(driver);
    json_auto_t *owner =
        ask_beside(cdp, parent, "DOM.getFrameOwner", json_pack("{ss}", "frameId", frame), deadline, failure);

    if (!owner)
        return false;
    const struct world *world = g_hash_table_lookup(cdp->worlds, parent);
    json_t *params = json_pack("{sI sI}", "backendNodeId", member_integer(owner, "backendNodeId"),
                               "executionContextId", world ? world->number : 0);
    json_auto_t *node = ask_beside(cdp, parent, "DOM.resolveNode", params, deadline, failure);
    if (!node)
        return false;
    const char *object = member_text_or(json_object_get(node, "object"), "objectId", "");
    json_auto_t *handle = json_string(frame);
    json_t *arguments = arguments_of("adoptFrame", handle);
    json_array_append_new(arguments, json_pack("{ss}", "objectId", object));
    return reply_finish(call_in_world(cdp, parent, arguments, read_value), deadline, failure);
}

static struct reply *ask_for_chooser(struct cdp *cdp, const struct session *tab)
{
    json_t *params = json_pack("{sI}", "backendNodeId", tab->chooser_node);

    return cdp_ask(cdp, (struct call){tab->chooser_session, "DOM.resolveNode", params});
}

bool cdp_set_files(struct driver *driver, const char *tab, const char *frame, const json_t *paths,
                   const struct deadline *deadline, struct failure *failure)
{
    struct cdp *cdp = cdp_of(driver);
    const struct session *session = g_hash_table_lookup(cdp->tabs, tab);
    const struct world *world = frame ? g_hash_table_lookup(cdp->worlds, frame) : NULL;

    if (!session)
        return fail(failure, "document_gone", "the tab has closed");
    g_autofree char *holder = g_strdup(world ? world->session : session->chooser_session);
    json_auto_t *found =
        reply_take(frame ? call_in_world(cdp, frame, arguments_of("chosenElement", NULL), read_remote_object)
                         : ask_for_chooser(cdp, session),
                   deadline, failure);
    if (!found)
        return false;
    const char *field = member_text_or(json_object_get(found, "object") ?: found, "objectId", "");
    if (driver->apart.files)
        return ferry_upload(cdp, holder, field, paths, deadline, failure);
    json_t *params = json_pack("{sO ss}", "files", paths, "objectId", field);
    return reply_finish(
        cdp_ask(cdp, (struct call){holder, "DOM.setFileInputFiles", params, NULL, "document_gone"}), deadline,
        failure);
}

char *cdp_file_path(struct driver *driver, const char *frame, int index, const struct deadline *deadline,
                    struct failure *failure)
{
    struct cdp *cdp = cdp_of(driver);
    json_auto_t *place = json_integer(index);
    json_t *arguments = arguments_of("chosenFile", place);
    json_auto_t *file =
        reply_take(call_in_world(cdp, frame, arguments, read_remote_object), deadline, failure);

    if (!file)
        return NULL;
    json_t *params = json_pack("{ss}", "objectId", member_text_or(file, "objectId", ""));
    json_auto_t *facts = ask_beside(cdp, frame, "DOM.getFileInfo", params, deadline, failure);
    return g_strdup(member_text(facts, "path"));
}

static void read_evaluation(json_t *result, struct reply *reply)
{
    json_t *details = json_object_get(result, "exceptionDetails"),
           *thrown = json_object_get(details, "exception");
    const char *reason = member_text(thrown, "description") ?: member_text(thrown, "value") ?: member_text_or(details, "text", "");

    if (details)
        fail(&reply->failure, "script_failed", "the script threw %.*s", (int)strcspn(reason, "\n"), reason);
    else
        reply->value = json_incref(json_object_get(json_object_get(result, "result"), "value"));
}

struct reply *cdp_evaluate(struct driver *driver, const char *tab, const char *expression)
{
    json_t *params = json_pack("{ss sb sb sb}", "expression", expression, "awaitPromise", true,
                               "returnByValue", true, "userGesture", true);

    return cdp_send_to_tab(cdp_of(driver), tab, reply_new(),
                           (struct call){NULL, "Runtime.evaluate", params, read_evaluation, "document_gone"});
}
