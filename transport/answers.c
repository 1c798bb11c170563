#include "transport/answers.h"

#include "base/json.h"

const struct made_answer *blank_answer(void)
{
    static const char page[] = "<link rel=icon href=data:,>";
    static struct made_answer answer;

    if (!answer.status)
        answer = (struct made_answer){
            200, json_pack("{ss ss}", "Content-Type", "text/html", "Cache-Control", "no-store"),
            g_bytes_new_static(page, strlen(page))};
    return &answer;
}

static bool is_whole_range(const char *range)
{
    gint64 total = g_ascii_strtoll(strchr(range, '/') ? strchr(range, '/') + 1 : "", NULL, 10);
    g_autofree char *whole =
        total > 0 ? g_strdup_printf("bytes 0-%" G_GINT64_FORMAT "/%" G_GINT64_FORMAT, total - 1, total)
                  : NULL;

    return whole && g_ascii_strcasecmp(range, whole) == 0;
}

json_t *header_list(const json_t *headers)
{
    json_t *list = json_array(), *value;
    const char *name;

    json_object_foreach((json_t *)headers, name, value)
        json_array_append_new(list, json_pack("{ss sO}", "name", name, "value", value));
    return list;
}

json_t *header_named(const json_t *headers, const char *name)
{
    for (size_t index = 0; index < json_array_size(headers); index++)
        if (g_ascii_strcasecmp(member_text_or(json_array_get(headers, index), "name", ""), name) == 0)
            return json_array_get(headers, index);
    return NULL;
}

bool attachment_make(int status, json_t *headers, struct failure *failure)
{
    /* No range was asked for, and the browser would pass the part off as the whole. */
    bool is_part =
        status == 206 && !is_whole_range(member_text_or(header_named(headers, "Content-Range"), "value", ""));
    json_t *disposition = header_named(headers, "Content-Disposition");

    if (status >= 400 || status == 204 || is_part)
        return fail(failure, "navigation_failed", "the server answered %d%s", status,
                    is_part ? ", with only a part of the file" : "");
    json_t *value = json_sprintf("attachment%s", strchr(member_text_or(disposition, "value", ""), ';') ?: "");
    if (disposition)
        json_object_set_new(disposition, "value", value);
    else
        json_array_append_new(headers, json_pack("{ss so}", "name", "Content-Disposition", "value", value));
    return true;
}
