#include "schema/scalar.h"

#include <math.h>

#include "base/json.h"
#include "base/text.h"
#include "schema/options.h"
#include "schema/suggest.h"
#include "schema/variables.h"

#define LONGEST_DURATION_MS 1e12

bool boolean_parse(const char *text, bool *value)
{
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on"};

    for (size_t index = 0; index < G_N_ELEMENTS(words); index++)
        if (g_ascii_strcasecmp(text, words[index]) == 0) {
            *value = index % 2;
            return true;
        }
    return false;
}

/* Decimal digits only: strtod() alone would take hexadecimal, "inf" and "nan" too. */
static bool number_parse(const char *text, size_t length, double *number)
{
    char *end;

    *number = g_ascii_strtod(text, &end);
    return length > 0 && end == text + length && strspn(text, "0123456789.+-eE") >= length &&
           isfinite(*number);
}

bool duration_parse(const char *text, int64_t *milliseconds)
{
    static const struct {
        const char *name;
        double milliseconds;
    } units[] = {{"ms", 1}, {"s", 1000}, {"m", 60000}, {"h", 3600000}};
    size_t digits = strspn(text, "0123456789.");
    const char *unit = text + digits + (text[digits] == ' ');
    double number;

    if (!number_parse(text, digits, &number))
        return false;
    for (size_t index = 0; index < G_N_ELEMENTS(units); index++)
        if (g_str_equal(unit, units[index].name) &&
            number * units[index].milliseconds <= LONGEST_DURATION_MS) {
            *milliseconds = llround(number * units[index].milliseconds);
            return true;
        }
    return false;
}

static bool in_range(const struct option *option, double number)
{
    return number >= option->minimum && (option->maximum <= option->minimum || number <= option->maximum);
}

static json_t *find_choice(const struct option *option, const char *text)
{
    for (const char *const *choice = option->choices; *choice; choice++)
        if (g_ascii_strcasecmp(*choice, text) == 0)
            return json_string(*choice);
    return NULL;
}

static json_t *parse(const struct option *option, const char *text)
{
    int64_t integer;
    double number;
    bool flag;

    switch (option->type) {
    case TYPE_BOOLEAN:
        return boolean_parse(text, &flag) ? json_boolean(flag) : NULL;
    case TYPE_INTEGER:
        return g_ascii_string_to_signed(text, 10, INT64_MIN, INT64_MAX, &integer, NULL) &&
                       in_range(option, integer)
                   ? json_integer(integer)
                   : NULL;
    case TYPE_NUMBER:
        return number_parse(text, strlen(text), &number) && in_range(option, number) ? json_real(number)
                                                                                     : NULL;
    case TYPE_DURATION:
        return duration_parse(text, &integer) && in_range(option, integer) ? json_integer(integer) : NULL;
    case TYPE_CHOICE:
        return find_choice(option, text);
    default:
        return json_string(text);
    }
}

static void advise_on_duration(const struct option *option, const char *text, struct failure *failure)
{
    int64_t milliseconds;
    double number;

    if (duration_parse(text, &milliseconds)) {
        bool too_short = milliseconds < option->minimum;
        g_autofree char *bound = duration_text(too_short ? option->minimum : option->maximum);

        failure_add_line(failure, "it has to be at %s %s", too_short ? "least" : "most", bound);
    } else if (number_parse(text, strlen(text), &number) && number >= 0) {
        failure_add_line(failure, "a duration needs a unit: write %ss or %sms", text, text);
    } else {
        failure_add_line(failure, "write a number and its unit, such as 500ms, 2s, 5m or 12h");
    }
}

static void explain(const struct option *option, const char *label, const char *text, struct failure *failure)
{
    g_autofree char *takes = option_takes(option);
    g_autofree char *shown = text_on_one_line(text, 60);
    struct suggestion suggestion = {text};

    fail(failure, "invalid_value", "`%s` takes %s, not \"%s\"", label, takes, shown);
    for (const char *const *choice = option->choices; choice && *choice; choice++)
        suggestion_offer(&suggestion, *choice);
    if (suggestion.best)
        failure_add_line(failure, "did you mean `%s`?", suggestion.best);
    if (option->type == TYPE_DURATION)
        advise_on_duration(option, shown, failure);
}

static char *complain(const struct option *option, const char *label, const char *text)
{
    if (option->type == TYPE_VARIABLE)
        return variable_name_complaint(text);
    if (!*text)
        return option->flags & OPTION_MAY_BE_EMPTY ? NULL : g_strdup_printf("`%s` cannot be empty", label);
    return option->complain ? option->complain(text) : NULL;
}

json_t *scalar_convert(const struct option *option, const char *label, const char *text,
                       struct failure *failure)
{
    g_autofree char *complaint = complain(option, label, text);
    json_t *value = complaint ? NULL : parse(option, text);

    if (complaint)
        fail(failure, "invalid_value", "%s", complaint);
    else if (!value)
        explain(option, label, text, failure);
    return value;
}

char *scalar_text(const json_t *value)
{
    if (json_is_real(value))
        return real_text(json_real_value(value));
    if (json_is_integer(value))
        return g_strdup_printf("%" JSON_INTEGER_FORMAT, json_integer_value(value));
    if (json_is_boolean(value))
        return g_strdup(json_is_true(value) ? "true" : "false");
    return g_strdup(json_string_value(value));
}

char *value_text(const json_t *value)
{
    return scalar_text(value) ?: json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
}
