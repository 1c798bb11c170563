/* What pages log or throw as errors, in words. */
#include "transport/cdp/cdp.h"

/* A plain object's description is only "Object". */
static char *preview_of(const json_t *object)
{
    const json_t *properties = json_object_get(json_object_get(object, "preview"), "properties");
    GString *text = g_string_new("{");

    for (size_t index = 0; index < json_array_size(properties); index++)
        g_string_append_printf(text, "%s%s: %s", index ? ", " : "",
                               member_text_or(json_array_get(properties, index), "name", ""),
                               member_text_or(json_array_get(properties, index), "value", ""));
    return g_string_free(g_string_append_c(text, '}'), false);
}

static void append_remote_object(GString *text, json_t *object)
{
    json_t *value = json_object_get(object, "value");
    g_autofree char *preview = member_is(object, "description", "Object") ? preview_of(object) : NULL;
    const char *words = json_string_value(value) ?: preview ?: member_text(object, "description");
    g_autofree char *literal = words ? NULL : json_dumps(value, JSON_ENCODE_ANY);

    g_string_append_printf(text, "%s%s", text->len ? " " : "", words ?: literal ?: "undefined");
}

void on_console(struct cdp *cdp, struct session *session, json_t *params)
{
    json_t *arguments = json_object_get(params, "args");
    json_t *caller = json_array_get(json_object_get(json_object_get(params, "stackTrace"), "callFrames"), 0);
    g_autoptr(GString) text = g_string_new(NULL);

    if (!member_is(params, "type", "error") && !member_is(params, "type", "assert"))
        return;
    for (size_t index = 0; index < json_array_size(arguments); index++)
        append_remote_object(text, json_array_get(arguments, index));
    EMIT(cdp, error_logged, session->tab, text->str, member_text(caller, "url"));
}

void on_exception(struct cdp *cdp, struct session *session, json_t *params)
{
    json_t *details = json_object_get(params, "exceptionDetails");
    g_autoptr(GString) text = g_string_new(member_text(details, "text"));

    if (json_object_get(details, "exception"))
        append_remote_object(text, json_object_get(details, "exception"));
    EMIT(cdp, error_logged, session->tab, text->str, member_text(details, "url"));
}

/* A page passes on what its workers have thrown or logged. */
void on_log_entry(struct cdp *cdp, struct session *session, json_t *params)
{
    json_t *entry = json_object_get(params, "entry");

    if (member_is(entry, "source", "worker") && member_is(entry, "level", "error"))
        EMIT(cdp, error_logged, session->tab, member_text_or(entry, "text", ""), member_text(entry, "url"));
}
