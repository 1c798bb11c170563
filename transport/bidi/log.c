/*
 * What pages log or throw as errors. Firefox spells a line's arguments out to any depth, and jansson would
 * need many times their size, or refuse the whole message as too deep. So long ones are dropped before
 * parsing.
 */
#include "transport/bidi/bidi.h"
#include "transport/shorten.h"

#define NO_ERROR_THROWN "uncaught exception: "
/* No text of a page's can be taken for these, since its quotation marks are escaped. */
#define ENTRY_START "{\"type\":\"event\",\"method\":\"log.entryAdded\""
#define ARGUMENTS_START "\"args\":["
#define ARGUMENTS_END "],\"level\":\""
#define ERROR_LEVEL "\"level\":\"error\""

/* Or NULL. */
static char *arguments_in(char *entry)
{
    char *start = strstr(entry, ARGUMENTS_START);

    return start ? start + strlen(ARGUMENTS_START) : NULL;
}

/* Returns false if they have not come to their end. */
static bool blank_out_if_long(char *arguments)
{
    const char *end = strstr(arguments, ARGUMENTS_END);

    if (end && end - arguments > KEPT_TEXT_BYTES)
        memset(arguments, ' ', end - arguments);
    return end != NULL;
}

bool bidi_wants_message(char *text)
{
    if (!g_str_has_prefix(text, ENTRY_START))
        return true;
    if (arguments_in(text))
        blank_out_if_long(arguments_in(text));
    return strstr(text, ERROR_LEVEL) != NULL;
}

void bidi_shorten_entry(GString *unfinished)
{
    if (!g_str_has_prefix(unfinished->str, ENTRY_START))
        return;
    char *arguments = arguments_in(unfinished->str);
    if (!arguments || blank_out_if_long(arguments)) {
        shorten_json_texts(unfinished, KEPT_TEXT_BYTES);
        return;
    }
    /* Enough stays for them to count as long, and for their end to be found if it is half here. */
    gssize from = arguments - unfinished->str + KEPT_TEXT_BYTES + 1,
           to = (gssize)(unfinished->len - strlen(ARGUMENTS_END));
    if (to > from)
        g_string_erase(unfinished, from, to - from);
}

/* In the entry's own text, an object is only "Object(1)". */
static char *logged_text(const json_t *entry)
{
    GString *text = g_string_new(member_text(entry, "text"));
    const json_t *arguments = json_object_get(entry, "args");

    for (size_t index = 0; index < json_array_size(arguments); index++) {
        const json_t *argument = json_array_get(arguments, index);
        g_autofree char *stand_in =
            g_strdup_printf("Object(%zu)", json_array_size(json_object_get(argument, "value")));
        g_autofree char *members = member_is(argument, "type", "object") ? bidi_value_text(argument) : NULL;

        if (members)
            g_string_replace(text, stand_in, members, 1);
    }
    return g_string_free(text, false);
}

void bidi_on_log_entry(struct bidi *bidi, struct page *page, json_t *params)
{
    const json_t *callers = json_object_get(json_object_get(params, "stackTrace"), "callFrames");
    /* The first may be that of page/logging.js. */
    const json_t *caller =
        json_array_get(callers, member_is(json_array_get(callers, 0), "functionName", "callsheetLogs"));
    const char *text = member_text_or(params, "text", "");
    bool is_logged = member_is(params, "type", "console");

    /* Firefox's own complaints, of fonts or other origins, come as exceptions too, but from no script. */
    if (!member_is(params, "level", "error") ||
        !(is_logged || caller ||
          g_regex_match_simple("^(\\w*(Error|Exception)|uncaught exception):", text, 0, 0)))
        return;
    if (g_str_has_prefix(text, NO_ERROR_THROWN))
        text += strlen(NO_ERROR_THROWN);
    g_autofree char *told = is_logged ? logged_text(params) : g_strconcat("Uncaught ", text, NULL);
    EMIT(bidi, error_logged, page->tab->handle, told, member_text(caller, "url"));
}
