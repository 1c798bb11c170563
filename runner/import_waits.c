/* The recorded steps that wait for something, which become checks. */
#include "base/json.h"
#include "base/text.h"
#include "runner/import.h"
#include "runner/import_selectors.h"

static json_t *add_check(struct import *import, const char *verb, const char *target)
{
    return import_add(import, verb, json_string(target));
}

/* "At least 3" is that a third is seen, and "at most 3" that no fourth is. */
static void check_count(struct import *import, const json_t *step, const char *target)
{
    const char *comparison = member_text_or(step, "operator", ">=");
    int64_t count = member_integer_or(step, "count", 1);
    bool is_inverted = json_is_false(json_object_get(step, "visible"));
    bool is_exact = g_str_equal(comparison, "=="), is_least = g_str_equal(comparison, ">=");
    bool is_possible = count >= 0 && count < G_MAXINT;

    if (is_possible && is_exact && !is_inverted) {
        json_object_set_new(add_check(import, "expect", target), "count", json_integer(count));
    } else if (!is_possible || (is_exact && count > 1) || count < is_least) {
        import_lose(import, "a playbook has no check for that number of elements");
    } else {
        bool counts_from = is_least || (is_exact && count == 1);
        int64_t nth = counts_from ? count : count + 1;
        json_t *check = add_check(import, counts_from != is_inverted ? "see" : "not_see", target);

        if (nth > 1)
            json_object_set_new(check, "nth", json_integer(nth));
    }
}

static void expect_text(json_t *check, const char *option, const char *text)
{
    g_autofree char *literal = text_as_literal(text);

    json_object_set_new(check, option, json_string(literal));
}

static void check_property(struct import *import, const char *target, const char *name, const json_t *value)
{
    bool is_text = g_str_equal(name, "innerText") || g_str_equal(name, "textContent");
    const char *opposite = g_str_equal(name, "checked")    ? "unchecked"
                           : g_str_equal(name, "disabled") ? "enabled"
                                                           : NULL;

    if (json_is_string(value) && (is_text || g_str_equal(name, "value")))
        expect_text(add_check(import, "expect", target), is_text ? "text" : "value",
                    json_string_value(value));
    else if (json_is_boolean(value) && opposite)
        json_object_set_new(add_check(import, "expect", target), "is",
                            json_string(json_is_true(value) ? name : opposite));
    else
        import_lose(import, "`expect` cannot check the property \"%s\"", name);
}

static void check_details(struct import *import, const json_t *step, const char *target)
{
    const char *name;
    json_t *value;

    json_object_foreach(json_object_get(step, "attributes"), name, value) {
        if (!*name) {
            import_lose(import, "it checks an attribute that has no name");
            continue;
        }
        json_t *check = add_check(import, "expect", target);

        expect_text(check, "attribute", name);
        expect_text(check, "equals", json_string_value(value));
    }
    json_object_foreach(json_object_get(step, "properties"), name, value) {
        if (g_str_equal(name, "value") && selectors_mention_password(step))
            import_lose(import, "it checks a password's value; use `expect` with a secret");
        else
            check_property(import, target, name, value);
    }
}

void import_wait_for_element(struct import *import, const json_t *step)
{
    g_autofree char *words = selectors_words(step, false), *path = selectors_path(step);
    bool has_details = json_object_size(json_object_get(step, "attributes")) ||
                       json_object_size(json_object_get(step, "properties"));
    bool counts = member_integer_or(step, "count", 1) != 1 || json_object_get(step, "operator");
    /* Words may be on the page in other places too, which would be counted. */
    const char *target = counts ? path ?: words : words ?: path;

    if (!target) {
        import_lose(import, NO_SELECTOR);
    } else if (has_details && (json_is_false(json_object_get(step, "visible")) ||
                               member_integer_or(step, "count", 1) != 1)) {
        import_lose(import, "`expect` checks the attributes and properties of one shown element only");
    } else if (has_details) {
        check_details(import, step, words ?: path);
    } else {
        check_count(import, step, target);
    }
}

void import_wait_for_expression(struct import *import, const json_t *step)
{
    g_autofree char *expression = g_strdup(member_text_or(step, "expression", ""));
    size_t length = strlen(g_strstrip(expression));

    if (length && expression[length - 1] == ';')
        expression[length - 1] = '\0';
    if (!*expression || json_array_size(json_object_get(step, "frame")))
        import_lose(import, *expression ? "a `script` cannot run in a frame" : "it has no expression");
    else
        import_add(import, "script",
                   json_sprintf("while (!await (%s%s)) await new Promise(next => setTimeout(next, 50))",
                                expression, strstr(expression, "//") ? "\n" : ""));
}
