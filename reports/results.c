#include "reports/results.h"

#include <glib.h>

#include "base/json.h"
#include "reports/secrets.h"

/* Members that the program words itself. A secret such as "passed" or "1" must not spoil them. */
static const char *const own_words[] = {"callsheet", "started", "browser",   "interrupted", "status",
                                        "code",      "kind",    "selection", NULL};

/* Paths in the output folder, whose names were made without secrets. */
static const char *const own_paths[] = {"picture", "path", NULL};

/* Where those two lists hold. Under any other member, a "code" or "path" may be a page's. */
static const char *const own_parts[] = {"tests", "failure",       "steps",         "files",
                                        "shard", "earlier_tries", "more_failures", NULL};

bool is_flaky(const json_t *test)
{
    return member_flag(test, "flaky") && member_is(test, "status", "passed");
}

const json_t *failure_at(const json_t *test, size_t index)
{
    return index ? json_array_get(json_object_get(test, "more_failures"), index - 1)
                 : json_object_get(test, "failure");
}

struct tally tally_of(const json_t *tests)
{
    struct tally tally = {.tests = json_array_size(tests)};
    size_t index;
    json_t *test;

    json_array_foreach(tests, index, test) {
        tally.passed += member_is(test, "status", "passed");
        tally.failed += member_is(test, "status", "failed");
        tally.skipped += member_is(test, "status", "skipped");
        tally.flaky += is_flaky(test);
        tally.milliseconds += member_integer(test, "milliseconds");
    }
    return tally;
}

void each_step(const json_t *test, void (*visit)(const json_t *step, void *data), void *data)
{
    size_t index;
    json_t *step;

    json_array_foreach(json_object_get(test, "steps"), index, step) {
        visit(step, data);
        each_step(step, visit, data);
    }
}

/* Many readers of JSON refuse "\u0000", and in C it would end the text. */
static void replace_nuls(json_t *value)
{
    const char *key, *text = json_string_value(value);
    size_t index;
    json_t *inner;

    json_object_foreach(value, key, inner)
        replace_nuls(inner);
    json_array_foreach(value, index, inner)
        replace_nuls(inner);
    if (text && strlen(text) < json_string_length(value)) {
        g_autofree char *valid = g_utf8_make_valid(text, json_string_length(value));

        json_string_set(value, valid);
    }
}

static void move_source_span(const json_t *original, json_t *copy)
{
    int64_t column = member_integer(original, "column"), length = member_integer(original, "length");

    g_free(redact_source(member_text(original, "source"), &column, &length));
    json_integer_set(json_object_get(copy, "column"), column);
    json_integer_set(json_object_get(copy, "length"), length);
}

static bool is_relative_path(const json_t *member)
{
    return json_is_string(member) && !g_path_is_absolute(json_string_value(member));
}

static bool stays(const char *key, const json_t *member)
{
    return (json_is_string(member) && g_strv_contains(own_words, key)) ||
           (g_strv_contains(own_paths, key) && is_relative_path(member));
}

/* Its members are paths only here: elsewhere, "expected" and "actual" would be a page's text. */
static json_t *redact_comparison(json_t *comparison)
{
    json_t *copy = json_object(), *path;
    const char *key;

    json_object_foreach(comparison, key, path)
        json_object_set_new(copy, key, is_relative_path(path) ? json_copy(path) : redact_json(path));
    return copy;
}

static json_t *redact_part(const json_t *part)
{
    json_t *copy = json_is_array(part) ? json_array() : json_object(), *inner;
    const char *key;
    size_t index;

    json_array_foreach(part, index, inner)
        json_array_append_new(copy, redact_part(inner));
    json_object_foreach((json_t *)part, key, inner)
        json_object_set_new(copy, key,
                            g_strv_contains(own_parts, key)  ? redact_part(inner)
                            : g_str_equal(key, "comparison") ? redact_comparison(inner)
                            : stays(key, inner)              ? json_copy(inner)
                                                             : redact_json(inner));
    move_source_span(part, copy);
    return copy;
}

/* Names that differed only in a secret no longer differ. */
static void keep_names_apart(json_t *tests)
{
    json_auto_t *uses = json_object();
    size_t index;
    json_t *test;

    json_array_foreach(tests, index, test) {
        const char *wanted = member_text_or(test, "name", "");
        g_autofree char *name = g_strdup(wanted);
        int count = (int)member_integer_or(uses, wanted, 1);

        while (json_object_get(uses, name)) {
            g_free(name);
            name = g_strdup_printf("%s (%d)", wanted, ++count);
        }
        json_object_set_new(uses, name, json_integer(1));
        json_object_set_new(uses, wanted, json_integer(count));
        json_object_set_new(test, "name", json_string(name));
    }
}

json_t *results_redacted(const json_t *results)
{
    json_t *copy = redact_part(results);

    replace_nuls(copy);
    keep_names_apart(json_object_get(copy, "tests"));
    return copy;
}
