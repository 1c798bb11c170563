/* Headers, whose values the protocol has as texts or as base64. */
#include "transport/answers.h"
#include "transport/bidi/bidi.h"

char *bidi_bytes_text(const json_t *bytes)
{
    const char *value = member_text_or(bytes, "value", "");
    size_t length;

    if (!member_is(bytes, "type", "base64"))
        return g_strdup(value);
    g_autofree unsigned char *decoded = g_base64_decode(value, &length);
    return g_utf8_make_valid((char *)decoded, (gssize)length);
}

json_t *bidi_plain_headers(const json_t *list)
{
    json_t *plain = json_array(), *header;
    size_t index;

    json_array_foreach(list, index, header) {
        g_autofree char *value = bidi_bytes_text(json_object_get(header, "value"));

        json_array_append_new(
            plain, json_pack("{ss ss}", "name", member_text_or(header, "name", ""), "value", value));
    }
    return plain;
}

/* Firefox refuses a value with a space at either end, and would hold the request for ever. */
json_t *bidi_typed_headers(json_t *list)
{
    json_t *header;
    size_t index;

    json_array_foreach(list, index, header) {
        g_autofree char *value = g_strdup(member_text_or(header, "value", ""));

        json_object_set_new(header, "value", bidi_string(g_strstrip(value)));
    }
    return list;
}

json_t *bidi_header_list(const json_t *headers)
{
    return bidi_typed_headers(header_list(headers));
}

json_t *bidi_header_object(const json_t *list)
{
    json_auto_t *plain = bidi_plain_headers(list);
    json_t *headers = json_object(), *header;
    size_t index;

    json_array_foreach(plain, index, header)
        json_object_set(headers, member_text(header, "name"), json_object_get(header, "value"));
    return headers;
}
