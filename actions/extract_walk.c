/* From the first page of a list to its last. */
#include "actions/extract_walk.h"

#include <inttypes.h>

#include "actions/dispatch.h"
#include "browser/context.h"
#include "browser/navigation.h"
#include "browser/requests.h"

bool walk_stop(struct walk *walk, const char *reason)
{
    walk->sheet->stopped = reason;
    return true;
}

bool walk_read(struct walk *walk, bool may_be_empty, struct failure *failure)
{
    const struct tab *tab = walk->errand->tab;

    walk->reading.may_be_empty = may_be_empty;
    walk->reading.enough = walk->sheet->max_rows - walk->sheet->rows->len;
    return read_rows(walk->errand, &walk->reading, failure) &&
           navigation_check(tab, tab->status == tab->expected_status ? tab->status : 0, failure);
}

bool walk_is_empty(const struct walk *walk)
{
    return !json_array_size(json_object_get(walk->reading.answer, "rows"));
}

bool walk_until_holds(struct walk *walk, bool *holds, struct failure *failure)
{
    json_t *until = json_object_get(walk->step->params, "until");

    *holds = false;
    return !until || dispatch_condition(walk->step, until, holds, failure);
}

static bool fail_other_columns(const struct walk *walk, struct failure *failure)
{
    g_autofree char *now = json_dumps(walk->reading.columns, 0), *first = json_dumps(walk->sheet->columns, 0);

    return fail(failure, "field_missing", "this page's table has the columns %s, and the first page's %s",
                now, first);
}

/* A list that grows is read whole each time. */
static void count_hidden(struct sheet *sheet, const json_t *answer, bool grows)
{
    size_t earlier = grows ? 0 : sheet->hidden;

    sheet->hidden = earlier + member_integer(answer, "hidden");
    if (earlier)
        return;
    json_decref(sheet->first_hidden);
    sheet->first_hidden = json_copy(json_object_get(answer, "firstHidden"));
    json_object_set_new(sheet->first_hidden, "page", json_integer(grows ? 1 : (json_int_t)sheet->pages + 1));
}

static void count_asides(struct sheet *sheet, const json_t *answer, bool grows)
{
    size_t count = member_integer(answer, "asides");

    sheet->asides = grows ? MAX(sheet->asides, count) : sheet->asides + count;
    sheet->first_aside = sheet->first_aside ?: g_strdup(member_text(answer, "firstAside"));
}

static bool keep_page(struct walk *walk, struct failure *failure)
{
    struct reading *reading = &walk->reading;
    struct sheet *sheet = walk->sheet;
    bool grows = json_object_get(reading->recipe, "growth") != NULL;

    sheet->columns = sheet->columns ?: json_incref(reading->columns);
    if (!walk_is_empty(walk) && !json_equal(sheet->columns, reading->columns))
        return fail_other_columns(walk, failure);
    for (size_t index = 0; index < json_array_size(reading->rows); index++)
        if (!sheet_add(sheet, json_array_get(reading->rows, index), failure))
            return false;
    if (reading->beyond.code && sheet->rows->len < sheet->max_rows)
        return failure_copy(failure, &reading->beyond);
    json_decref(reading->earlier);
    reading->earlier = json_incref(reading->marks);
    walk_keep_table(walk);
    count_hidden(sheet, reading->answer, grows);
    count_asides(sheet, reading->answer, grows);
    sheet->dropped += reading->dropped;
    json_object_set_new(reading->recipe, "taken", json_integer((json_int_t)++sheet->pages));
    g_hash_table_add(walk->seen, g_strdup(reading->print));
    g_hash_table_add(walk->seen, g_strdup(walk->errand->tab->url));
    setback_clear(&walk->errand->tab->setback);
    show_progress(walk->step, sheet->pages, sheet->rows->len, walk->started);
    return true;
}

static bool judge_limits(struct walk *walk, struct failure *failure)
{
    struct sheet *sheet = walk->sheet;
    bool holds;

    if (!walk_until_holds(walk, &holds, failure))
        return false;
    if (sheet->rows->len >= sheet->max_rows)
        walk_stop(walk, "\"max_rows\" was reached");
    else if ((int64_t)sheet->pages >= member_integer_or(walk->step->params, "max_pages", INT64_MAX))
        walk_stop(walk, "\"max_pages\" was reached");
    else if (holds)
        walk_stop(walk, "\"until\" holds");
    sheet->cut_short = sheet->stopped != NULL;
    return true;
}

static bool walk_on(struct walk *walk, turn_function *turn, struct failure *failure)
{
    struct sheet *sheet = walk->sheet;

    if (json_object_get(walk->reading.recipe, "pager") && !walk->reading.pager)
        context_note(walk->step->stage->context,
                     "the first page has no way on; if the list has more pages, check \"%s\"",
                     json_object_get(walk->step->params, "next") ? "next" : "load_more");
    walk->number = member_integer_or(walk->reading.pager, "number", 1);
    while (!sheet->stopped) {
        size_t known = sheet->rows->len + sheet->dropped;

        if (!keep_page(walk, failure) || !judge_limits(walk, failure))
            return false;
        if (!sheet->stopped && member_text(walk->step->params, "next_url") &&
            sheet->rows->len + sheet->dropped == known)
            return walk_stop(walk, "the next page has no new rows");
        errand_renew(walk->errand, step_timeout_ms(walk->step));
        if (!sheet->stopped && !turn(walk, failure))
            return false;
    }
    return !walk->repeats || walk->repeats + 1 < sheet->pages ||
           fail(failure, "field_missing",
                "every page has the same rows\n\"each\" or \"table\" may name a menu, and not the list");
}

/* A table that is not there at all may as well have been renamed, so `min_rows` does not excuse it. */
static bool read_first_rows(struct walk *walk, struct failure *failure)
{
    bool may_be_empty = strtol(member_text_or(walk->step->params, "min_rows", "1"), NULL, 10) == 0;

    /* An error page says more than the rows that it lacks. */
    if (walk_read(walk, true, failure) &&
        (!walk_is_empty(walk) || (may_be_empty && !member_text(walk->reading.answer, "problem")) ||
         walk_read(walk, false, failure)))
        return true;
    if (failure_is(failure, "too_few_rows"))
        return failure_add_line(failure, "if the list may be empty, add \"min_rows: 0\"");
    if (member_text(walk->reading.answer, "problem") &&
        (failure_is(failure, "target_not_found") || failure_is(failure, "target_ambiguous")))
        walk_list_tables(walk, failure);
    return failure_is(failure, "target_not_found") &&
           failure_add_line(failure,
                            "if it may be left out, as when a search finds nothing, add \"unless: {see: "
                            "...}\" with what the page then says");
}

static bool check_all_drawn(const struct walk *walk, struct failure *failure)
{
    const json_t *declared = json_object_get(walk->reading.answer, "declared"), *params = walk->step->params;

    if (!declared || walk->reading.pager || json_object_get(params, "next_url") ||
        json_object_get(params, "max_rows") || json_object_get(params, "max_pages"))
        return true;
    return fail(failure, "too_few_rows",
                "the list says that it has %" PRId64 " rows, and only %" PRId64 " are drawn\n"
                "to read them all, %s \"load_more: scroll\"; if the first few will do, add \"max_rows\"",
                member_integer(declared, "total"), member_integer(declared, "drawn"),
                json_object_get(params, "next") ? "replace \"next\" with" : "add");
}

bool walk_pages(struct step *step, struct sheet *sheet, struct failure *failure)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    struct walk walk = {step,  &step->errand,
                        sheet, reading_new(step->params, json_object_get(step->params, "required")),
                        seen,  clock_ms()};
    turn_function *turn = walk_choose_turn(step->params, walk.reading.recipe);
    bool passed = navigation_await(walk.errand, INT64_MAX, failure) && read_first_rows(&walk, failure) &&
                  check_all_drawn(&walk, failure);

    walk.errand->follows = false;
    walk.standing = passed ? walk_standing_requests(&walk) : NULL;
    passed = passed && walk_on(&walk, turn, failure);
    if (!passed && sheet->pages)
        failure_add_line(failure, "%zu page%s had been read; nothing was saved", sheet->pages,
                         sheet->pages == 1 ? "" : "s");
    json_decref(walk.standing);
    reading_clear(&walk.reading);
    return passed;
}
