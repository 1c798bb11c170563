/* Judging the rows of `extract` as a whole. */
#include "actions/extract.h"
#include "browser/context.h"

/* Among fewer rows, a field may well be empty in all. */
#define TELLING_ROWS 3

static bool check_filled(struct step *step, const struct sheet *sheet, json_t *fields,
                         struct failure *failure)
{
    const char *name;
    json_t *field;

    json_object_foreach(fields, name, field) {
        if (json_object_get(sheet->filled, name) || json_object_get(field, "value") ||
            sheet->rows->len < (member_flag(field, "all") ? 1 : TELLING_ROWS))
            continue;
        if (!member_flag(field, "optional"))
            return fail(failure, "field_missing",
                        "the field \"%s\" is empty in every row; has the page changed?\nif it may be, give "
                        "it \"optional: true\"",
                        name);
        context_note(step->stage->context, "the optional field \"%s\" is empty in every row", name);
    }
    return true;
}

static bool check_columns(const struct step *step, const struct sheet *sheet, const char *option,
                          struct failure *failure)
{
    const json_t *names = json_object_get(step->params, option);

    for (size_t index = 0, place; index < json_array_size(names); index++)
        if (!find_column(sheet->columns, item_text(names, index), option, &place, failure))
            return false;
    return true;
}

static bool check_count(const struct step *step, const struct sheet *sheet, struct failure *failure)
{
    char *unit;
    long least = strtol(member_text_or(step->params, "min_rows", "1"), &unit, 10);

    least = *unit ? MIN(least, 1) : least;
    if (sheet->rows->len >= least)
        return true;
    fail(failure, "too_few_rows", "there are %u rows, and at least %ld are needed; nothing was saved",
         sheet->rows->len, least);
    return sheet->dropped ? failure_add_line(failure, "\"required\" dropped %zu", sheet->dropped)
                          : failure_add_line(failure, "if so few can be right, lower \"min_rows\"");
}

static void note_unread(struct step *step, const struct sheet *sheet)
{
    const char *name;
    json_t *member;

    json_object_foreach(sheet->unread, name, member)
        context_note(step->stage->context,
                     "the column \"%s\" is blank in %s, where the page draws something without words; a "
                     "field of that name can read an attribute, such as its class",
                     name, json_object_get(sheet->filled, name) ? "some rows" : "every row");
}

bool judge_sheet(struct step *step, const struct sheet *sheet, struct failure *failure)
{
    note_unread(step, sheet);
    return check_count(step, sheet, failure) && check_columns(step, sheet, "key", failure) &&
           check_columns(step, sheet, "required", failure) &&
           check_filled(step, sheet, json_object_get(step->params, "fields"), failure) &&
           check_filled(step, sheet, json_object_get(json_object_get(step->params, "follow"), "fields"),
                        failure);
}
