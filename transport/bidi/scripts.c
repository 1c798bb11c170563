/* The sandbox of each document, and calls into it. */
#include "base/embed.h"
#include "transport/bidi/bidi.h"

EMBED(sandbox_script, "transport/bidi/page/sandbox.js");
EMBED(dragging_script, "transport/bidi/page/dragging.js");

/* Firefox can be told a call's frame quickly, but not its document, so the sandbox itself checks that. */
#define IN_DOCUMENT(parameters, work)                                                                        \
    "(token, " parameters ") => globalThis.isDocument?.(token) ? " work " : undefined"

char *bidi_library_function(const char *library_script)
{
    return g_strconcat("(tell, late) => {", dragging_script, sandbox_script,
                       "\nreadySandbox(tell, late, () => {", library_script, "\n})}", NULL);
}

json_t *bidi_speaking_script(const char *function)
{
    return json_pack("{ss s[{ss s{ss}}]}", "functionDeclaration", function, "arguments", "type", "channel",
                     "value", "channel", SANDBOX_NAME);
}

static void read_result(json_t *result, struct reply *reply)
{
    const json_t *thrown = json_object_get(result, "exceptionDetails");

    if (thrown)
        fail(&reply->failure, "page_error", "callsheet's script failed in the page: %s",
             member_text_or(thrown, "text", "no reason given"));
    else
        reply->value = json_incref(json_object_get(result, "result"));
}

/* Takes `params`, which name the function and its arguments. */
static struct call call_in_sandbox(const char *frame, json_t *params)
{
    json_object_update_new(params, json_pack("{s{ss ss} sb s{si}}", "target", "context", frame, "sandbox",
                                             SANDBOX_NAME, "awaitPromise", true, "serializationOptions",
                                             "maxDomDepth", 0));
    return (struct call){frame, "script.callFunction", params, read_result, "document_gone"};
}

struct call bidi_sandbox_call(const char *frame, const char *function, const char *text)
{
    return call_in_sandbox(frame, json_pack("{ss s[o*]}", "functionDeclaration", function, "arguments",
                                            text ? bidi_string(text) : NULL));
}

struct reply *bidi_ready_document(struct bidi *bidi, const struct page *page)
{
    json_t *params = bidi_speaking_script(page->context->library);

    json_array_append_new(json_object_get(params, "arguments"),
                          json_pack("{ss sb}", "type", "boolean", "value", true));
    return bidi_ask(bidi, call_in_sandbox(page->handle, params));
}

static void read_answer(json_t *result, struct reply *reply)
{
    read_result(result, reply);
    if (member_is(reply->value, "type", "undefined"))
        fail(&reply->failure, "document_gone", "the page has gone");
}

static void read_text(json_t *result, struct reply *reply)
{
    read_answer(result, reply);
    json_auto_t *answer = reply->value;
    reply->value = json_incref(json_object_get(answer, "value"));
}

/* Takes `arguments`, which follow the document's token. */
static struct reply *call_in_document(struct bidi *bidi, const char *frame, const char *function,
                                      json_t *arguments, result_reader *read)
{
    const struct page *page = bidi_page(bidi, frame);
    json_auto_t *taken = arguments;

    if (!page || !page->document)
        return reply_refusal("document_gone", "the page has gone");
    json_array_insert_new(taken, 0, bidi_string(page->document));
    struct call call =
        call_in_sandbox(frame, json_pack("{ss sO}", "functionDeclaration", function, "arguments", taken));
    call.read = read;
    return bidi_ask(bidi, call);
}

struct reply *bidi_call(struct driver *driver, const char *frame, const char *function,
                        const json_t *arguments)
{
    json_auto_t *given = json_pack("[s O?]", function, arguments);
    g_autofree char *text = json_dumps(given, JSON_COMPACT);

    return call_in_document(bidi_of(driver), frame, IN_DOCUMENT("given", "callsheet(...JSON.parse(given))"),
                            json_pack("[o]", bidi_string(text)), read_text);
}

static json_t *reference_to(const json_t *node)
{
    return json_pack("{ss}", "sharedId", member_text_or(node, "sharedId", ""));
}

bool bidi_introduce_frame(struct driver *driver, const char *frame, const char *parent,
                          const struct deadline *deadline, struct failure *failure)
{
    struct bidi *bidi = bidi_of(driver);
    json_t *params = json_pack("{ss s{ss s{ss}}}", "context", parent, "locator", "type", "context", "value",
                               "context", frame);
    json_auto_t *found = reply_take(
        bidi_ask(bidi, (struct call){parent, "browsingContext.locateNodes", params, NULL, "document_gone"}),
        deadline, failure);

    if (!found)
        return false;
    json_t *arguments = json_pack("[o o]", bidi_string(frame),
                                  reference_to(json_array_get(json_object_get(found, "nodes"), 0)));
    return reply_finish(call_in_document(bidi, parent,
                                         IN_DOCUMENT("frame, owner", "callsheet('adoptFrame', frame, owner)"),
                                         arguments, read_text),
                        deadline, failure);
}

static bool make_room_for_files(struct bidi *bidi, const char *frame, const json_t *element,
                                const json_t *paths, const struct deadline *deadline, struct failure *failure)
{
    g_autofree char *text = json_dumps(paths, JSON_COMPACT);
    json_t *arguments = json_pack("[o o]", reference_to(element), bidi_string(text));

    return reply_finish(call_in_document(bidi, frame,
                                         IN_DOCUMENT("field, paths", "makeRoomForFiles(field, paths)"),
                                         arguments, read_answer),
                        deadline, failure);
}

bool bidi_set_files(struct driver *driver, const char *tab, const char *frame, const json_t *paths,
                    const struct deadline *deadline, struct failure *failure)
{
    struct bidi *bidi = bidi_of(driver);
    const struct page *page = bidi_page(bidi, tab);

    if (!page)
        return fail(failure, "document_gone", "the tab has closed");
    g_autofree char *owner = g_strdup(frame ?: member_text_or(page->chooser, "context", tab));
    json_auto_t *element =
        frame ? reply_take(call_in_document(bidi, frame, IN_DOCUMENT("", "callsheet('chosenElement')"),
                                            json_array(), read_answer),
                           deadline, failure)
              : json_incref(json_object_get(page->chooser, "element"));
    if (!element)
        return frame ? false : fail(failure, "unsupported", "Firefox can give files only to a file field");
    if (!make_room_for_files(bidi, owner, element, paths, deadline, failure))
        return false;
    json_t *params =
        json_pack("{ss so sO}", "context", owner, "element", reference_to(element), "files", paths);
    return reply_finish(bidi_ask(bidi, (struct call){tab, "input.setFiles", params}), deadline, failure);
}

/* A value as the protocol spells it out, as far as JSON has such values. */
static json_t *plain_value(const json_t *remote)
{
    json_t *value = json_object_get(remote, "value"), *plain, *part;
    size_t index;

    if (!json_is_array(value))
        return json_incref(value) ?: json_null();
    plain = member_is(remote, "type", "object") ? json_object() : json_array();
    json_array_foreach(value, index, part)
        if (json_is_object(plain))
            json_object_set_new(plain, item_text(part, 0) ?: "", plain_value(json_array_get(part, 1)));
        else
            json_array_append_new(plain, plain_value(part));
    return plain;
}

char *bidi_value_text(const json_t *remote)
{
    json_auto_t *plain = plain_value(remote);

    return json_dumps(plain, JSON_ENCODE_ANY);
}

/* The expression's value comes in a list of one, and what it has thrown as a text. */
static void read_evaluation(json_t *result, struct reply *reply)
{
    json_auto_t *outcome = plain_value(json_object_get(result, "result"));
    const char *reason =
        json_string_value(outcome) ?: member_text_or(json_object_get(result, "exceptionDetails"), "text", "");

    if (json_is_array(outcome))
        reply->value = json_incref(json_array_get(outcome, 0));
    else
        fail(&reply->failure, "script_failed", "the script threw %.*s", (int)strcspn(reason, "\n"), reason);
}

static struct call evaluation(const char *tab, const char *expression, bool as_person)
{
    return (struct call){tab, "script.evaluate",
                         json_pack("{ss s{ss} sb sb}", "expression", expression, "target", "context", tab,
                                   "awaitPromise", true, "userActivation", as_person),
                         read_evaluation, "script_failed"};
}

struct reply *bidi_evaluate(struct driver *driver, const char *tab, const char *expression)
{
    /* Firefox fails to describe some exceptions, for want of a stack. */
    g_autofree char *guarded = g_strconcat("(async () => { try { return [await (", expression,
                                           ")]; } catch (error) { return `${error}`; } })()", NULL);

    /* Firefox renews a page's activation only if the call before this one went without. */
    bidi_send(bidi_of(driver), NULL, evaluation(tab, "0", false));
    return bidi_ask(bidi_of(driver), evaluation(tab, guarded, true));
}
