/* Turning pages with `next`. */
#include <inttypes.h>

#include "actions/extract_turn.h"
#include "browser/crawl.h"
#include "browser/navigation.h"
#include "browser/target.h"
#include "schema/writer.h"

#define NAME_THE_WAY_ON "name the button that leads on in \"next\", or write \"next: numbered\""

/* A site may hold its Next back for a moment after each press, which looks just like its last page. */
static bool await_pager(struct walk *walk, struct failure *failure)
{
    walk->reading.awaits_pager = member_flag(walk->reading.pager, "resting");
    return !walk->reading.awaits_pager || walk_read_briefly(walk, PROMISED_ROWS_MS, failure) ||
           walk_read(walk, true, failure);
}

/* An empty page after a Next is more often a block or a login than the end, unless `until` says so. */
static bool insist_on_rows(struct walk *walk, struct failure *failure)
{
    bool ends;

    if (!walk_until_holds(walk, &ends, failure))
        return false;
    return ends || walk_read(walk, false, failure) ||
           (failure_is(failure, "too_few_rows") &&
            failure_add_line(failure,
                             "if the list ends with an empty page, add \"until\" with what that page says"));
}

static bool is_repeat(const struct walk *walk)
{
    return g_hash_table_contains(walk->seen, walk->reading.print);
}

static bool check_number(struct walk *walk, struct failure *failure)
{
    int64_t marked = member_integer_or(walk->reading.pager, "number", walk->number);

    return marked == walk->number || fail(failure, "pages_skipped",
                                          "page %" PRId64 " came in place of page %" PRId64
                                          "\nname the button that leads on in \"next\", or use \"next_url\"",
                                          marked, walk->number);
}

/* A lone row with no way on is most likely the page's word on a request that has failed. */
static bool may_be_apology(const struct walk *walk)
{
    return member_integer(walk->reading.answer, "shown") == 1 && json_array_size(walk->reading.earlier) > 1 &&
           walk_has_no_way_on(walk);
}

static bool has_failed(const struct walk *walk, bool reloaded)
{
    return walk->errand->tab->setback.cause &&
           (walk_is_empty(walk) || (!reloaded && (is_repeat(walk) || may_be_apology(walk))));
}

/*
 * Where a request for the rows has failed, a page of its own is loaded again, and a scripted pager is pressed
 * again. A page that fails itself is crawl_arrive()'s to retry.
 */
static bool press_and_read(struct walk *walk, unsigned document, struct failure *failure)
{
    struct errand *errand = walk->errand;
    bool is_text = walk_pager_is(walk, "text"), pressed = walk_press_pager(walk, failure);

    for (int tries = 0; pressed && walk_read(walk, true, failure);) {
        bool reloaded = errand->tab->main->document != document;

        if (!reloaded && !is_text && is_repeat(walk) && !walk_await_other_rows(walk, failure))
            return false;
        if (!has_failed(walk, reloaded))
            return reloaded || walk_asked_again(walk, failure);
        if (!reloaded && walk_has_no_way_on(walk))
            return walk_fail_setback(walk, failure);
        pressed = walk_retries_request(walk, &tries, failure) &&
                  (reloaded ? navigation_through_history(errand, 0, failure) && crawl_arrive(errand, failure)
                            : walk_press_pager(walk, failure));
    }
    return false;
}

static bool check_way_on(const struct walk *walk, struct failure *failure)
{
    const json_t *instead = json_object_get(json_object_get(walk->reading.answer, "pager"), "instead"),
                 *wanted = json_object_get(walk->reading.recipe, "pager");

    if (walk_pager_is(walk, "gap"))
        return fail(failure, "pages_skipped",
                    "later pages are listed, but nothing leads to page %" PRId64
                    "\nname the button that leads on in \"next\", or use \"next_url\"",
                    walk->number + 1);
    if (!member_text(instead, "next") || walk->reading.pager)
        return true;
    g_autofree char *named = json_is_string(wanted) ? g_strdup("page numbers") : targets_text(wanted),
                    *line = option_line("next", member_text(instead, "next"));

    return fail(failure, "pages_skipped", "the first page has no %s, but %s leads to more pages\nwrite `%s`",
                named, member_text_or(instead, "about", ""), line);
}

/* The page gives it unasked on the first page, and where the way on is missing or disabled. */
static const json_t *place_in_numbers(const struct walk *walk)
{
    return json_object_get(walk->reading.pager ?: json_object_get(walk->reading.answer, "pager"), "place");
}

static int64_t first_marked(const struct walk *walk)
{
    return member_integer(walk->reading.recipe, "firstMarked");
}

/*
 * `next` may name one page, the last page, or a carousel's arrow. Page numbers that have moved with the walk
 * are the list's own, and tell. `beyond` is whether a page has been turned since the last that was kept.
 */
static bool stop_at_end(struct walk *walk, const char *reason, bool beyond, struct failure *failure)
{
    if (!first_marked(walk))
        return walk_stop(walk, reason);
    json_object_set_new(walk->reading.recipe, "ended", json_true());
    if (beyond && !walk_read(walk, true, failure))
        return false;
    const json_t *place = place_in_numbers(walk);
    int64_t marked = member_integer(place, "number"),
            reached = first_marked(walk) + (int64_t)walk->sheet->pages - 1;
    bool is_own =
        marked > first_marked(walk) || (beyond && member_text(json_object_get(place, "instead"), "next"));
    g_autofree char *named = targets_text(json_object_get(walk->reading.recipe, "pager"));

    if (is_own && marked > reached + beyond)
        return fail(failure, "pages_skipped",
                    "%s has skipped pages on its way to page %" PRId64 "\n" NAME_THE_WAY_ON, named, marked);
    if (is_own && marked <= reached && member_flag(place, "later"))
        return fail(failure, "pages_skipped",
                    "%s leads no further than page %" PRId64 ", but later pages are listed\n" NAME_THE_WAY_ON,
                    named, marked);
    return walk_stop(walk, reason);
}

bool turn_by_pager(struct walk *walk, struct failure *failure)
{
    if (walk->sheet->pages == 1)
        json_object_set(walk->reading.recipe, "firstMarked",
                        json_object_get(place_in_numbers(walk), "number"));
    if (!await_pager(walk, failure) || !check_way_on(walk, failure))
        return false;
    struct tab *tab = walk->errand->tab;
    unsigned document = tab->main->document;
    bool goes_back = g_hash_table_contains(walk->seen, member_text_or(walk->reading.pager, "address", ""));

    if (walk_has_no_way_on(walk))
        return stop_at_end(walk,
                           walk_pager_is(walk, "missing") ? "there is no next page"
                                                          : "the way to the next page is disabled",
                           false, failure);
    json_object_set_new(walk->reading.recipe, "number", json_integer(++walk->number));
    if (!press_and_read(walk, document, failure))
        return false;
    bool reloaded = tab->main->document != document;
    if (walk_is_empty(walk) && !insist_on_rows(walk, failure))
        return false;
    /* Two pages of a log may read alike. */
    bool is_marked_new = member_integer(walk->reading.pager ?: json_object_get(walk->reading.answer, "pager"),
                                        "number") == walk->number;
    if (is_repeat(walk) && is_marked_new && !reloaded)
        return fail(failure, "pages_skipped",
                    "the pager marks page %" PRId64 ", but the rows are those of an earlier page",
                    walk->number);
    if ((is_repeat(walk) && !is_marked_new) ||
        (reloaded && goes_back && g_hash_table_contains(walk->seen, tab->url)))
        return stop_at_end(walk, "the next page has been read already", true, failure);
    walk->repeats += is_repeat(walk);
    return check_number(walk, failure);
}
