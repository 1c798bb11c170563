/* Reading one page's rows. */
#include "actions/extract.h"
#include "browser/pointer.h"
#include "browser/target.h"

struct reading reading_new(const json_t *params, const json_t *required)
{
    json_t *fields = json_object_get(params, "fields"), *asked = json_array(), *field;
    const char *name;

    json_object_foreach(fields, name, field) {
        g_autofree char *selector = selector_of(field);

        json_array_append_new(asked,
                              json_pack("{ss ss* ss* sb ss*}", "name", name, "css", selector, "attribute",
                                        member_text(field, "attribute"), "all", member_flag(field, "all"),
                                        "page", member_text(field, "page")));
    }
    return (struct reading){fields, required,
                            json_pack("{so sO* sO*}", "fields", asked, "each",
                                      json_object_get(params, "each"), "table",
                                      json_object_get(params, "table"))};
}

static void forget_page(struct reading *reading)
{
    g_clear_pointer(&reading->answer, json_decref);
    g_clear_pointer(&reading->columns, json_decref);
    g_clear_pointer(&reading->rows, json_decref);
    g_clear_pointer(&reading->pager, json_decref);
    g_clear_pointer(&reading->frame, g_free);
    g_clear_pointer(&reading->pager_frame, g_free);
    g_clear_pointer(&reading->print, g_free);
    g_clear_pointer(&reading->marks, json_decref);
    failure_clear(&reading->beyond);
    reading->dropped = 0;
}

void reading_clear(struct reading *reading)
{
    forget_page(reading);
    json_decref(reading->recipe);
    json_decref(reading->earlier);
}

static bool has_rows(const json_t *answer)
{
    return member_integer(answer, "shown") > 0 || member_is(answer, "problem", "several");
}

/* The page's own rows come before those of a frame, which may be an advertisement. */
static const struct answer *answer_with_rows(const struct reading *reading, const struct answers *answers)
{
    for (unsigned index = 0; index < (reading->in_main_frame ? 1 : answers->count); index++)
        if (has_rows(answers->each[index].value))
            return &answers->each[index];
    return answers->each;
}

static void take_pager(struct reading *reading, const struct answer *answer)
{
    json_t *pager = json_object_get(answer->value, "pager");

    if (reading->pager || !pager || member_is(pager, "kind", "missing"))
        return;
    reading->pager = json_incref(pager);
    reading->pager_frame = g_strdup(answer->frame);
}

static char *checksum_of(const json_t *value)
{
    g_autofree char *text = json_dumps(value, JSON_COMPACT);

    return g_compute_checksum_for_string(G_CHECKSUM_SHA1, text, -1);
}

/* The page's address and title do not make a row new, unless they are all that it has. */
static json_t *mark_of(const struct reading *reading, const json_t *row)
{
    json_auto_t *own = json_array();

    for (size_t place = 0; place < json_array_size(row); place++)
        if (!member_text(json_object_get(reading->fields, item_text(reading->columns, place)), "page"))
            json_array_append(own, json_array_get(row, place));
    g_autofree char *mark = checksum_of(json_array_size(own) ? own : row);
    return json_string(mark);
}

/* A Next may add to the list, and a "Show more" may load a longer page. */
static size_t count_carried_over(const struct reading *reading)
{
    size_t count = json_array_size(reading->earlier);
    bool may_carry = json_object_get(reading->recipe, "growth") ? member_flag(reading->answer, "anew")
                                                                : json_array_size(reading->marks) > count;

    for (size_t index = 0; may_carry && index < count; index++)
        may_carry =
            json_equal(json_array_get(reading->earlier, index), json_array_get(reading->marks, index));
    return may_carry ? count : 0;
}

static void take_rows(struct reading *reading, const json_t *rows)
{
    json_t *fresh = json_array();

    reading->marks = json_array();
    for (size_t index = 0; index < json_array_size(rows); index++)
        json_array_append_new(reading->marks, mark_of(reading, json_array_get(rows, index)));
    for (size_t index = count_carried_over(reading); index < json_array_size(rows); index++)
        json_array_append(fresh, json_array_get(rows, index));
    json_object_set_new(reading->answer, "rows", fresh);
    json_auto_t *content = json_pack("[O* O]", json_object_get(reading->answer, "print"), reading->marks);
    reading->print = checksum_of(content);
}

static void take_answers(struct reading *reading, const struct answers *answers)
{
    const struct answer *answer = answer_with_rows(reading, answers);
    const char *name;
    json_t *field;

    forget_page(reading);
    reading->answer = json_copy(answer->value);
    reading->frame = g_strdup(answer->frame);
    reading->rows = json_array();
    reading->columns = json_copy(json_object_get(answer->value, "columns")) ?: json_array();
    json_object_foreach((json_t *)reading->fields, name, field)
        json_array_append_new(reading->columns, json_string(name));
    take_pager(reading, answer);
    take_pager(reading, answers->each);
    take_rows(reading, json_object_get(answer->value, "rows"));
}

static bool fail_no_rows(const struct reading *reading, struct failure *failure)
{
    g_autofree char *table = targets_text(json_object_get(reading->recipe, "table"));
    long hidden = (long)member_integer(reading->answer, "hidden");

    if (member_is(reading->answer, "problem", "several"))
        return fail(
            failure, "target_ambiguous",
            "several tables match %s\nname its heading, or pick one: \"table: {target: ..., nth: 2}\"",
            table);
    if (member_is(reading->answer, "problem", "absent"))
        return fail(failure, "target_not_found", "there are no rows: the page shows no table for %s", table);
    if (member_text(reading->answer, "problem"))
        return fail(failure, "target_not_found",
                    "no table has %s as its name, a header or the heading above it", table);
    if (member_text(reading->answer, "firstAside") && !hidden) {
        g_autofree char *words = opening_words(member_text(reading->answer, "firstAside"));

        return fail(failure, "too_few_rows", "the table %s has no rows, and says \"%s\"", table, words);
    }
    if (hidden)
        return fail(failure, "too_few_rows", "all of the %ld rows are hidden", hidden);
    return *table ? fail(failure, "too_few_rows", "the table %s has no rows", table)
                  : fail(failure, "too_few_rows", "there are no rows: nothing matches %s",
                         member_text(reading->recipe, "each"));
}

static enum verdict judge_rows(const struct answers *answers, void *data, struct failure *failure)
{
    struct reading *reading = data;

    take_answers(reading, answers);
    const json_t *rows = json_object_get(reading->answer, "rows");
    bool ambiguous = member_is(reading->answer, "problem", "several");
    if (ambiguous || (!has_rows(reading->answer) && !reading->may_be_empty)) {
        fail_no_rows(reading, failure);
        return ambiguous ? VERDICT_NEVER : VERDICT_NOT_YET;
    }
    if (reading->stale && (strcmp(reading->stale, reading->print) == 0 || !json_array_size(rows))) {
        fail(failure, "same_rows", "the rows have not changed");
        return VERDICT_NOT_YET;
    }
    if (reading->awaits_pager && member_flag(reading->pager, "resting")) {
        fail(failure, "same_rows", "the way to the next page is still disabled");
        return VERDICT_NOT_YET;
    }
    for (size_t index = 0; index < json_array_size(rows) && !reading->beyond.code; index++) {
        if (convert_row(reading, json_array_get(rows, index), index, failure))
            continue;
        if (!reading->enough || json_array_size(reading->rows) < reading->enough)
            return is_absence(failure) ? VERDICT_NOT_YET : VERDICT_NEVER;
        failure_copy(&reading->beyond, failure);
    }
    return VERDICT_HOLDS;
}

bool read_rows(struct errand *errand, struct reading *reading, struct failure *failure)
{
    json_auto_t *question = json_pack("{ss sO}", "about", "rows", "recipe", reading->recipe);
    const struct survey survey = {question, judge_rows, reading, JUDGE_WHEN_ANSWERED};

    if (!survey_run(errand, &survey, failure))
        return false;
    /* A row under the pointer may show links and hints that the others do not. */
    if (member_flag(reading->answer, "hovered") && pointer_is_astray(errand->tab) &&
        !(pointer_put_aside(errand, failure) && survey_run(errand, &survey, failure)))
        return false;
    reading->in_main_frame |= has_rows(reading->answer) && strcmp(reading->frame, errand->tab->handle) == 0;
    return true;
}
