/* Making values of the texts of a row, as its fields ask. */
#include "actions/extract.h"
#include "base/number.h"
#include "base/pattern.h"
#include "base/text.h"
#include "schema/writer.h"

char *selector_of(const json_t *field)
{
    if (member_text(field, "xpath"))
        return g_strconcat("xpath=", member_text(field, "xpath"), NULL);
    return json_object_get(field, "value") || json_object_get(field, "page")
               ? NULL
               : g_strdup(member_text_or(field, "css", "."));
}

/* Fails with `field_missing` or `no_number` where the text does not hold what the field asks for. */
static json_t *convert_text(const json_t *field, const char *text, struct failure *failure)
{
    g_autofree char *part = NULL;
    const char *pattern = member_text(field, "pattern");

    if (pattern && !pattern_search(pattern, text, strlen(text), &part, failure))
        return NULL;
    if (pattern && !part) {
        g_autofree char *shown = text_shortened(text, 100);

        fail(failure, "field_missing", "\"%s\" does not match its pattern", shown);
        return NULL;
    }
    if (member_is(field, "convert", "number"))
        return number_in(part ?: text, *member_text_or(field, "decimal", ""), failure);
    return json_string(part ?: text);
}

bool is_absence(const struct failure *failure)
{
    return failure_is(failure, "field_missing") || failure_is(failure, "no_number");
}

static json_t *convert(const json_t *field, const json_t *raw, struct failure *failure)
{
    const char *text = member_text(field, "value") ?: json_string_value(raw);

    if (text)
        return convert_text(field, text, failure);
    if (!json_is_array(raw)) {
        g_autofree char *selector = selector_of(field);

        fail(failure, "field_missing",
             json_is_false(raw)
                 ? "all that matches %s is hidden; \"attribute: textContent\" reads it all the same"
             : member_text(field, "attribute") ? "nothing with that attribute matches %s"
                                               : "nothing matches %s",
             selector);
        return NULL;
    }
    json_auto_t *values = json_array();
    for (size_t index = 0; index < json_array_size(raw); index++)
        if (json_array_append_new(values, convert_text(field, item_text(raw, index), failure)) != 0 &&
            !failure_is(failure, "field_missing"))
            return NULL;
    return json_incref(values);
}

/* A selector's tags are written in small letters or in capitals, and a label in both. */
static bool reads_as_words(const char *selector)
{
    return selector && g_regex_match_simple("^\\p{Lu}\\p{Ll}[\\p{L}\\p{N} -]*$", selector, 0, 0);
}

static bool name_field(const struct reading *reading, const char *name, size_t index, struct failure *failure)
{
    bool absent = is_absence(failure);
    g_autofree char *selector = selector_of(json_object_get(reading->fields, name));
    g_autofree char *row = member_integer(reading->answer, "shown") > 1
                               ? g_strdup_printf(" in row %zu", index + 1)
                               : g_strdup("");
    g_autofree char *line = option_line("required", name);

    fail(failure, failure->code, "the field \"%s\" %s%s: %s", name, absent ? "is missing" : "cannot be read",
         row, failure->message);
    if (failure_is(failure, "field_missing") && reads_as_words(selector))
        return failure_add_line(
            failure, "that is taken as CSS; for the value beside such a label, write:\n  %s: beside=%s", name,
            selector);
    return absent &&
           failure_add_line(
               failure, "if some rows have none, give it \"optional: true\", or drop them with `%s`", line);
}

/* A row that `required` drops may lack anything else too. */
bool convert_row(struct reading *reading, const json_t *raw, size_t index, struct failure *failure)
{
    json_auto_t *row = json_array();
    bool whole = true;

    for (size_t place = 0; place < json_array_size(reading->columns); place++) {
        const char *name = item_text(reading->columns, place);
        const json_t *field = json_object_get(reading->fields, name);
        auto_failure fault = {0};
        json_auto_t *value = convert(field, json_array_get(raw, place), &fault);

        if ((value || is_absence(&fault)) && is_blank(value) && list_has_text(reading->required, name)) {
            reading->dropped++;
            return true;
        }
        if (!value && whole && !(is_absence(&fault) && member_flag(field, "optional"))) {
            failure_copy(failure, &fault);
            whole = name_field(reading, name, index, failure);
        }
        json_array_append(row, value ?: json_null());
    }
    return whole && json_array_append(reading->rows, row) == 0;
}
