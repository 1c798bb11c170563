/* Checking a value. */
#include <inttypes.h>

#include "actions/expect_text.h"
#include "actions/step.h"
#include "base/number.h"
#include "base/pattern.h"
#include "base/text.h"
#include "schema/scalar.h"

/* 1.234 is what it is in a playbook or a script; only in a page's text is there doubt. */
static bool number_of(const char *text, double *number, struct failure *failure)
{
    json_auto_t *read = json_loads(text, JSON_DECODE_ANY, NULL);

    if (!json_is_number(read)) {
        json_decref(read);
        read = number_in(text, 0, failure);
    }
    if (!read)
        return fail(failure, "invalid_value", "%.*s", (int)strcspn(failure->message, "\n"), failure->message);
    *number = json_number_value(read);
    return true;
}

static bool is_within_bounds(const json_t *params, const char *text, struct failure *failure)
{
    const json_t *above = json_object_get(params, "above"), *below = json_object_get(params, "below");
    double number = 0;

    if ((above || below) && !number_of(text, &number, failure))
        return false;
    if (above && number <= json_number_value(above))
        return fail(failure, "check_failed", "the value is %.15g, which is not above %.15g", number,
                    json_number_value(above));
    return !below || number < json_number_value(below) ||
           fail(failure, "check_failed", "the value is %.15g, which is not below %.15g", number,
                json_number_value(below));
}

/* Whether any value of a row has the text. Their names do not count. */
static bool row_mentions(json_t *row, const char *wanted)
{
    g_autofree char *text = scalar_text(row), *plain = text ? text_plain(text) : NULL;
    bool found = plain && strstr(plain, wanted);
    const char *name;
    size_t index;
    json_t *part;

    json_object_foreach(row, name, part)
        found = found || row_mentions(part, wanted);
    json_array_foreach(row, index, part)
        found = found || row_mentions(part, wanted);
    return found;
}

/* A list of texts contains its items, and not parts of them. */
static bool list_contains(const json_t *list, const char *written, struct failure *failure)
{
    g_autofree char *wanted = text_plain(written);
    size_t index;
    json_t *item;

    json_array_foreach(list, index, item) {
        g_autofree char *text = scalar_text(item), *plain = text ? text_plain(text) : NULL;

        if (plain ? strcmp(plain, wanted) == 0 : row_mentions(item, wanted))
            return true;
    }
    return fail(failure, "check_failed", "the list has no item \"%s\"", written);
}

/* What suits a text would pass by chance on the JSON of anything else. */
static bool suits_its_kind(const json_t *value, const json_t *params, struct failure *failure)
{
    bool is_bounded = json_object_get(params, "above") || json_object_get(params, "below");

    if (json_is_null(value) && !member_is(params, "equals", "null"))
        return fail(failure, "check_failed", "there is no value: it is null");
    if (json_object_get(params, "count") && !json_is_array(value))
        return fail(failure, "invalid_value", "\"count\" is for a list, and this value is none");
    if (is_bounded && (json_is_array(value) || json_is_object(value)))
        return fail(failure, "invalid_value",
                    "\"above\" and \"below\" are for a number, and this value has parts\n"
                    "name one of them, or give a list's length as \"count\"");
    return true;
}

/* 4.5 is 4.50. Whole numbers are compared as they are, because long ones lose digits as fractions. */
static bool is_same_number(const json_t *value, const char *written)
{
    json_auto_t *number =
        written && json_is_number(value) ? json_loads(written, JSON_DECODE_ANY, NULL) : NULL;

    if (json_is_integer(value) && json_is_integer(number))
        return json_equal(value, number);
    return json_is_number(number) && json_number_value(number) == json_number_value(value);
}

static bool expect_value(struct step *step, struct failure *failure)
{
    json_t *value = json_object_get(step->params, "value"), *count = json_object_get(step->params, "count");
    g_autofree char *text = value_text(value);
    struct wanted_text wanted = wanted_text_of(step->params);

    if (!suits_its_kind(value, step->params, failure))
        return false;
    if (count && (json_int_t)json_array_size(value) != json_integer_value(count))
        return fail(failure, "check_failed", "the list has %zu items, not %" PRId64, json_array_size(value),
                    member_integer(step->params, "count"));
    if (wanted.contains && json_is_array(value) &&
        !list_contains(value, g_steal_pointer(&wanted.contains), failure))
        return false;
    if (is_same_number(value, wanted.equals))
        wanted.equals = NULL;
    return text_is_as_wanted("the value", text, &wanted, failure) &&
           is_within_bounds(step->params, text, failure);
}

static char *expect_value_complaint(const json_t *params)
{
    return json_object_size(params) > 1 ? NULL
                                        : g_strdup("this does not say what to expect\nadd equals, contains, "
                                                   "matches, above, below or count");
}

static const struct option expect_value_options[] = {
    {"equals", TYPE_TEXT, "The whole of it.", OPTION_MAY_BE_EMPTY},
    {"contains", TYPE_TEXT, "A part of a text, or an item of a list."},
    {"matches", TYPE_TEXT, "A regular expression for it.", .complain = pattern_complaint},
    {"above", TYPE_NUMBER, "Its number is greater than this.", .minimum = -1e15, .maximum = 1e15},
    {"below", TYPE_NUMBER, "Its number is less than this.", .minimum = -1e15, .maximum = 1e15},
    {"count", TYPE_INTEGER, "How many items the list has."},
    {0},
};

const struct action action_expect_value = {
    .verb = "expect_value",
    .family = CHECKING_FAMILY,
    .summary = "Check a variable.",
    .example = "- expect_value: ${today}\n  matches: ^20",
    .value = {"value", TYPE_DATA, "The value.", OPTION_REQUIRED},
    .options = {expect_value_options},
    .is_check = true,
    .without_tab = true,
    .complain = expect_value_complaint,
    .run = expect_value,
};
