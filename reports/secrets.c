#include "reports/secrets.h"

#include "base/json.h"
#include "reports/finder.h"

#define COVER "***"

/* Shorter runs of base64 turn up in ordinary words. */
#define SHORTEST_BASE64 4

static json_t *values;
static GHashTable *known;      /* the texts of `values`, which owns them */
static struct finder *secrets; /* NULL while there are none */

static void add_both_alphabets(struct finder *finder, const char *base64, size_t start, size_t end)
{
    if (end < start + SHORTEST_BASE64)
        return;

    g_autofree char *part = g_strndup(base64 + start, end - start);

    finder_add(finder, part);
    finder_add(finder, g_strdelimit(g_strdelimit(part, "+", '-'), "/", '_'));
}

/*
 * Inside longer text, a value starts at one of three places in a base64 group, and shares its first and last
 * digit with its neighbours. The digits between are its own; the last is known too where nothing follows.
 */
static void add_base64(struct finder *finder, const char *bytes)
{
    for (int shift = 0; shift < 3; shift++) {
        g_autofree char *shifted = g_strdup_printf("%*s%s", shift, "", bytes);
        g_autofree char *base64 = g_base64_encode((const guchar *)shifted, strlen(shifted));
        size_t start = (shift * 8 + 5) / 6;

        add_both_alphabets(finder, base64, start, strlen(shifted) * 8 / 6);
        add_both_alphabets(finder, base64, start, strcspn(base64, "="));
        add_both_alphabets(finder, base64, start, strlen(base64));
    }
}

/* The finder undoes escapes around base64, but cannot see those inside it. */
static void add_base64_forms(struct finder *finder, const char *value)
{
    g_autofree char *latin = g_convert(value, -1, "ISO-8859-1", "UTF-8", NULL, NULL, NULL);
    g_autofree char *in_url = g_uri_escape_string(value, "!'()*", false);
    json_auto_t *string = json_text(value);
    g_autofree char *quoted = json_dumps(string, JSON_ENCODE_ANY);

    quoted[strlen(quoted) - 1] = '\0';
    add_base64(finder, value);
    add_base64(finder, in_url);
    add_base64(finder, quoted + 1);
    if (latin) /* what a page's btoa() encodes */
        add_base64(finder, latin);
}

/* A browser sends no # or what follows it, and a server ends a value at &. */
static void add_with_beginnings(struct finder *finder, const char *text)
{
    g_autofree char *sent = g_strndup(text, strcspn(text, "#")), *read = g_strndup(text, strcspn(text, "#&"));

    finder_add_in_address(finder, text);
    finder_add_in_address(finder, sent);
    finder_add_in_address(finder, read);
}

/*
 * What becomes of a value that is put raw into an address: it loses its tabs and line breaks, in a host its
 * capitals, and in a path its backslashes and dots. Only there, or Password#1 would hide a field's name.
 */
static void add_address_forms(struct finder *finder, const char *value)
{
    g_auto(GStrv) lines = g_strsplit_set(value, "\t\r\n", -1);
    g_autofree char *joined = g_strjoinv("", lines), *in_host = g_utf8_strdown(joined, -1);
    g_autofree char *path = g_strconcat("http://host/", joined, NULL);

    for (char *at = path; *at && *at != '?' && *at != '#'; at++)
        if (*at == '\\')
            *at = '/';
    g_autofree char *tidied =
        g_uri_resolve_relative("http://host/", path, G_URI_FLAGS_PARSE_RELAXED | G_URI_FLAGS_ENCODED, NULL);

    add_with_beginnings(finder, joined);
    add_with_beginnings(finder, path + strlen("http://host/"));
    if (tidied)
        add_with_beginnings(finder, tidied + strlen("http://host/"));
    if (strlen(in_host) >= SHORTEST_SECRET_PASSWORD)
        finder_add_in_address(finder, in_host);
}

static void add_forms(struct finder *finder, const char *value)
{
    g_autofree char *valid = g_utf8_make_valid(value, -1);
    g_autofree char *as_download_name = g_strdelimit(g_strdup(valid), "\"*/:<>?\\|", '_');

    finder_add(finder, value);
    finder_add(finder, valid);
    if (as_download_name[strspn(as_download_name, "_")])
        finder_add(finder, as_download_name);
    add_base64_forms(finder, value);
    add_address_forms(finder, valid);
}

json_t *secrets_list(void)
{
    if (!values)
        values = json_array();
    return values;
}

void secrets_add(const char *value)
{
    if (!value || !*value)
        return;

    json_auto_t *text = json_text(value);

    if (!secrets) {
        secrets = finder_new();
        known = g_hash_table_new(g_str_hash, g_str_equal);
    }
    if (g_hash_table_contains(known, json_string_value(text)))
        return;
    g_hash_table_add(known, (void *)json_string_value(text));
    json_array_append(secrets_list(), text);
    add_forms(secrets, value);
}

void secrets_add_password(const char *password)
{
    if (password && g_utf8_strlen(password, -1) >= SHORTEST_SECRET_PASSWORD)
        secrets_add(password);
}

static GString *covered(struct finder *finder, const char *text, size_t length)
{
    if (!finder)
        return g_string_new_len(text, length);

    g_autoptr(GArray) spans = finder_search(finder, text, length);
    GString *result = g_string_sized_new(length);
    size_t done = 0;

    for (unsigned index = 0; index < spans->len; index++) {
        struct span span = g_array_index(spans, struct span, index);

        g_string_append_len(result, text + done, span.start - done);
        g_string_append(result, COVER);
        done = span.end;
    }
    return g_string_append_len(result, text + done, length - done);
}

static char *covered_text(struct finder *finder, const char *text)
{
    return text ? g_string_free(covered(finder, text, strlen(text)), false) : NULL;
}

char *redact_text(const char *text)
{
    return covered_text(secrets, text);
}

char *redact_value(const char *text, const char *value)
{
    struct finder *finder = finder_new();

    add_forms(finder, value ?: "");

    char *result = covered_text(finder, text);

    finder_free(finder);
    return result;
}

static json_t *redact_object(json_t *object)
{
    json_t *copy = json_object(), *member;
    const char *key;

    json_object_foreach(object, key, member) {
        g_autofree char *hidden = key[strspn(key, G_CSET_a_2_z "_")] ? redact_text(key) : NULL;

        json_object_set_new(copy, hidden ?: key, redact_json(member));
    }
    return copy;
}

json_t *redact_json(const json_t *value)
{
    if (secrets && json_is_object(value))
        return redact_object((json_t *)value);
    if (secrets && json_is_array(value)) {
        json_t *copy = json_array();

        for (size_t index = 0; index < json_array_size(value); index++)
            json_array_append_new(copy, redact_json(json_array_get(value, index)));
        return copy;
    }
    if (secrets && json_is_string(value)) {
        g_autoptr(GString) text = covered(secrets, json_string_value(value), json_string_length(value));

        return json_stringn_nocheck(text->str, text->len);
    }
    return json_deep_copy(value);
}

/* Where a place between characters ends up. One inside a secret goes to that side of the cover. */
static int64_t moved_place(const char *line, const GArray *spans, int64_t place, bool to_the_right)
{
    int64_t growth = 0;

    for (unsigned index = 0; index < spans->len; index++) {
        struct span span = g_array_index(spans, struct span, index);
        int64_t start = g_utf8_strlen(line, span.start), end = g_utf8_strlen(line, span.end);

        if (place <= start)
            break;
        if (place < end)
            return start + growth + (to_the_right ? (int64_t)strlen(COVER) : 0);
        growth += (int64_t)strlen(COVER) - (end - start);
    }
    return place + growth;
}

char *redact_source(const char *line, int64_t *column, int64_t *length)
{
    if (line && secrets && *column > 0) {
        g_autoptr(GArray) spans = finder_search(secrets, line, strlen(line));
        int64_t start = moved_place(line, spans, *column - 1, false);

        *length = moved_place(line, spans, *column - 1 + *length, true) - start;
        *column = start + 1;
    }
    return redact_text(line);
}
