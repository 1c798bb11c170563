/* Choosing the way from one page of a list to the next, and what all such ways need. */
#include "actions/extract_turn.h"

#include "browser/context.h"
#include "browser/crawl.h"
#include "browser/input.h"
#include "browser/navigation.h"
#include "browser/pointer.h"
#include "schema/writer.h"

/* The one word stands for itself only as it is: `text=scroll` is a button of that name. */
static bool is_keyword(const json_t *targets, const char *word)
{
    const json_t *target = json_array_get(targets, 0);

    return json_array_size(targets) == 1 && member_is(target, "by", "words") &&
           member_is(target, "text", word);
}

bool walk_pager_is(const struct walk *walk, const char *kind)
{
    return strcmp(member_text_or(walk->reading.pager, "kind", "missing"), kind) == 0;
}

bool walk_has_no_way_on(const struct walk *walk)
{
    return walk_pager_is(walk, "missing") || walk_pager_is(walk, "disabled");
}

bool walk_read_briefly(struct walk *walk, int64_t milliseconds, struct failure *failure)
{
    struct errand *errand = walk->errand;
    int64_t due = errand->deadline.at;

    errand->deadline.at = MIN(due, clock_ms() + milliseconds);
    bool read = walk_read(walk, true, failure) || failure_is(failure, "same_rows");
    walk->reading.stale = NULL;
    walk->reading.awaits_pager = false;
    errand->deadline.at = due;
    errand->graced = false;
    return read;
}

static bool fail_late(const struct walk *walk, struct failure *failure)
{
    const char *underway = walk_request_underway(walk);

    fail(failure, "timeout", "page %zu did not come in time", walk->sheet->pages + 1);
    if (underway)
        failure_add_line(failure, "the request for %s is still open; if that brings no rows, `mock` it",
                         underway);
    else if (member_flag(walk->reading.answer, "busy"))
        failure_add_line(failure, "the list still shows that it is loading; if it always does, end the walk "
                                  "with \"until\" or \"max_rows\"");
    return failure_add_line(failure, "if the site is that slow, give the step a longer \"timeout\"");
}

bool walk_await_other_rows(struct walk *walk, struct failure *failure)
{
    struct errand *errand = walk->errand;
    g_autofree char *stale = g_strdup(walk->reading.print);
    bool promised =
        json_object_get(walk->reading.recipe, "pager") || member_flag(walk->reading.answer, "loading");

    for (int64_t patience = promised ? PROMISED_ROWS_MS : LATE_ROWS_MS;; patience = LATE_ROWS_MS) {
        if (errand->graced || !deadline_left_ms(&errand->deadline))
            return fail_late(walk, failure);
        walk->reading.stale = stale;
        /* Rows that had only begun to come get the rest of the time. */
        if (!walk_read_briefly(walk, patience, failure))
            return walk_read(walk, true, failure);
        if (!failure_is(failure, "same_rows") ||
            (!walk_request_underway(walk) && !member_flag(walk->reading.answer, "busy")))
            return true;
    }
}

bool walk_fail_setback(const struct walk *walk, struct failure *failure)
{
    return fail(failure, "error_status", "page %zu did not come: %s", walk->sheet->pages + 1,
                walk->errand->tab->setback.cause);
}

bool walk_asked_again(const struct walk *walk, struct failure *failure)
{
    return !walk->errand->tab->setback.retried || walk_fail_setback(walk, failure) ||
           failure_add_line(failure,
                            "the site does not ask for it again; a \"delay\" under \"crawl\" may help");
}

bool walk_retries_request(struct walk *walk, int *tries, struct failure *failure)
{
    struct tab *tab = walk->errand->tab;

    failure_clear(failure);
    if (!tab->setback.cause || !walk_asked_again(walk, failure))
        return false;
    walk_fail_setback(walk, failure);
    tab->setback.retried = true;
    return crawl_back_off(walk->errand, tab->url, tries, failure);
}

static bool press_link(struct walk *walk, struct failure *failure)
{
    struct errand *errand = walk->errand;

    input_begin(errand);
    errand->tab->opening = true;
    json_auto_t *after = input_end_by(errand, walk->reading.pager_frame, "pressPagerLink", failure);
    return after != NULL;
}

bool walk_press_pager(struct walk *walk, struct failure *failure)
{
    struct errand *errand = walk->errand;
    struct tab *tab = errand->tab;
    json_t *targets = json_object_get(walk->reading.recipe, "pager");
    json_auto_t *held = json_pack("[{ss ss}]", "by", "held", "text", "the way to the next page");
    g_autofree char *address = g_strdup(member_text(walk->reading.pager, "address"));
    unsigned arrivals = tab->arrivals;
    bool is_held = !json_is_array(targets) || member_flag(walk->reading.pager, "held");

    if (member_flag(walk->reading.pager, "elsewhere"))
        return crawl_visit(errand, address, failure);
    if ((address && !crawl_may_visit(errand, address, failure)) ||
        !crawl_pause(errand, address ?: tab->url, failure))
        return false;
    bool pressed =
        address ? press_link(walk, failure)
                : click_target(errand, is_held ? held : targets, (struct click){BUTTON_LEFT, 1}, failure);
    if (!pressed && !failure_is(failure, "error_status") && !failure_is(failure, "navigation_failed"))
        return false;
    if (tab->arrivals == arrivals && !tab->load_error && !tab_is_navigating(tab)) {
        tab->opening = false;
        return true;
    }
    return crawl_arrive(errand, failure) && crawl_may_visit(errand, tab->url, failure);
}

static bool stay(struct walk *walk, struct failure *failure G_GNUC_UNUSED)
{
    const json_t *unused = json_object_get(walk->reading.answer, "unused");
    g_autofree char *line =
        member_text(unused, "next") ? option_line("next", member_text(unused, "next")) : NULL;

    if (line)
        context_note(walk->step->stage->context,
                     "only this page was read, and %s leads to more pages; to read them all, add `%s`",
                     member_text_or(unused, "about", ""), line);
    return walk_stop(walk, "one page was asked for");
}

turn_function *walk_choose_turn(const json_t *params, json_t *recipe)
{
    json_t *next = json_object_get(params, "next"), *more = json_object_get(params, "load_more");
    bool scrolls = is_keyword(more, "scroll");

    if (!asks_for_walk(params) && !json_object_get(params, "max_rows"))
        json_object_set_new(recipe, "stays", json_true());
    if (more)
        json_object_set_new(recipe, "growth", json_string(scrolls ? "scroll" : "button"));
    if (!scrolls)
        json_object_set_new(recipe, "pager",
                            is_keyword(next, "numbered") ? json_string("numbered")
                                                         : json_incref(next ?: more));
    if (more)
        return scrolls ? grow_by_scrolling : grow_by_button;
    return next ? turn_by_pager : member_text(params, "next_url") ? turn_by_address : stay;
}
