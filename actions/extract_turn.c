/* The ways from one page of a list to the next. */
#include <inttypes.h>

#include "actions/address.h"
#include "actions/extract_walk.h"
#include "browser/crawl.h"
#include "browser/input.h"
#include "browser/navigation.h"
#include "browser/target.h"

/* How long rows may take that nothing announces, as when a socket brings them. */
#define LATE_ROWS_MS 1000
/* The same where a button has been pressed for them, or the page says that it is loading. */
#define PROMISED_ROWS_MS 4000

/* The one word stands for itself only as it is: `text=scroll` is a button of that name. */
static bool is_keyword(const json_t *targets, const char *word)
{
    const json_t *target = json_array_get(targets, 0);

    return json_array_size(targets) == 1 && member_is(target, "by", "words") &&
           member_is(target, "text", word);
}

static const char *pager_kind(const struct walk *walk)
{
    return member_text_or(walk->reading.pager, "kind", "missing");
}

static bool pager_is(const struct walk *walk, const char *kind)
{
    return strcmp(pager_kind(walk), kind) == 0;
}

/* Waits so long at most for what the reading is after. Returns false if the page is to be read once more. */
static bool read_briefly(struct walk *walk, int64_t milliseconds, struct failure *failure)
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

/* Gives rows that have not changed a moment longer. Fails if the page is still waiting for its server. */
static bool await_other_rows(struct walk *walk, struct failure *failure)
{
    struct errand *errand = walk->errand;
    g_autofree char *stale = g_strdup(walk->reading.print);
    bool promised =
        json_object_get(walk->reading.recipe, "pager") || member_flag(walk->reading.answer, "loading");

    if (errand->graced || !deadline_left_ms(&errand->deadline))
        return fail(
            failure, "timeout",
            "page %zu did not come in time\nif the site is that slow, give the step a longer \"timeout\"",
            walk->sheet->pages + 1);
    walk->reading.stale = stale;
    /* Rows that had only begun to come get the rest of the time. */
    return read_briefly(walk, promised ? PROMISED_ROWS_MS : LATE_ROWS_MS, failure) ||
           walk_read(walk, true, failure);
}

/* A site may hold its Next back for a moment after each press, which looks just like its last page. */
static bool await_pager(struct walk *walk, struct failure *failure)
{
    walk->reading.awaits_pager = member_flag(walk->reading.pager, "resting");
    return !walk->reading.awaits_pager || read_briefly(walk, PROMISED_ROWS_MS, failure) ||
           walk_read(walk, true, failure);
}

static bool fail_setback(const struct walk *walk, struct failure *failure)
{
    return fail(failure, "error_status", "page %zu did not come: %s", walk->sheet->pages + 1,
                walk->errand->tab->setback.cause);
}

/* A page that goes on without asking again for what has failed leaves those rows out. */
static bool asked_again(const struct walk *walk, struct failure *failure)
{
    return !walk->errand->tab->setback.retried || fail_setback(walk, failure) ||
           failure_add_line(failure,
                            "the site does not ask for it again; a \"delay\" under \"crawl\" may help");
}

/* Whether there is to be another try, where a page has brought nothing because its request failed. */
static bool retries_request(struct walk *walk, int *tries, struct failure *failure)
{
    struct tab *tab = walk->errand->tab;

    failure_clear(failure);
    if (!tab->setback.cause || !asked_again(walk, failure))
        return false;
    fail_setback(walk, failure);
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

static bool press_pager(struct walk *walk, struct failure *failure)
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

/* An empty page after a Next is more often a block or a login than the end, unless `until` says that it is.
 */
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
           (pager_is(walk, "missing") || pager_is(walk, "disabled"));
}

static bool has_failed(const struct walk *walk, bool reloaded)
{
    return walk->errand->tab->setback.cause &&
           (walk_is_empty(walk) || (!reloaded && (is_repeat(walk) || may_be_apology(walk))));
}

/* A page of its own is loaded again, and a scripted pager is pressed again. */
static bool press_and_read(struct walk *walk, unsigned document, struct failure *failure)
{
    struct errand *errand = walk->errand;
    bool is_text = pager_is(walk, "text"), pressed = press_pager(walk, failure);

    for (int tries = 0; pressed && walk_read(walk, true, failure);) {
        bool reloaded = errand->tab->main->document != document;

        if (!reloaded && !is_text && is_repeat(walk) && !await_other_rows(walk, failure))
            return false;
        if (!has_failed(walk, reloaded))
            return reloaded || asked_again(walk, failure);
        if (!reloaded && (pager_is(walk, "missing") || pager_is(walk, "disabled")))
            return fail_setback(walk, failure);
        pressed = retries_request(walk, &tries, failure) &&
                  (reloaded ? navigation_through_history(errand, 0, failure) && crawl_arrive(errand, failure)
                            : press_pager(walk, failure));
    }
    return false;
}

static bool check_way_on(const struct walk *walk, struct failure *failure)
{
    const char *instead = member_text(json_object_get(walk->reading.answer, "pager"), "instead");
    g_autofree char *named = targets_text(json_object_get(walk->reading.recipe, "pager"));

    if (pager_is(walk, "gap"))
        return fail(failure, "pages_skipped",
                    "later pages are listed, but nothing leads to page %" PRId64
                    "\nname the button that leads on in \"next\", or use \"next_url\"",
                    walk->number + 1);
    return !instead || walk->reading.pager ||
           fail(failure, "pages_skipped",
                "the first page has no %s, but %s leads to more pages\nname the button that leads on in "
                "\"next\", or "
                "write \"next: numbered\"",
                named, instead);
}

static bool turn_by_pager(struct walk *walk, struct failure *failure)
{
    if (!await_pager(walk, failure) || !check_way_on(walk, failure))
        return false;
    struct tab *tab = walk->errand->tab;
    unsigned document = tab->main->document;
    bool goes_back = g_hash_table_contains(walk->seen, member_text_or(walk->reading.pager, "address", ""));

    if (pager_is(walk, "missing") || pager_is(walk, "disabled"))
        return walk_stop(walk, pager_is(walk, "missing") ? "there is no next page"
                                                         : "the way to the next page is disabled");
    json_object_set_new(walk->reading.recipe, "number", json_integer(++walk->number));
    if (!press_and_read(walk, document, failure))
        return false;
    bool reloaded = tab->main->document != document;
    if (walk_is_empty(walk) && !insist_on_rows(walk, failure))
        return false;
    if (is_repeat(walk) || (reloaded && goes_back && g_hash_table_contains(walk->seen, tab->url)))
        return walk_stop(walk, "the next page has been read already");
    return check_number(walk, failure);
}

static char *next_address(const struct walk *walk, struct failure *failure)
{
    const struct stage *stage = walk->step->stage;
    struct variables *variables = variables_new(stage->literal ? NULL : stage->variables);

    variables_bind(variables, "page", json_integer((json_int_t)walk->sheet->pages + 1));
    g_autofree char *text = variables_fill(variables, member_text(walk->step->params, "next_url"), failure);
    variables_free(variables);
    return text ? address_from(walk->errand->tab->url, text, failure) : NULL;
}

/* Returns whether any of the rows had not been seen. */
static bool note_rows(struct walk *walk)
{
    bool has_new = false;

    for (size_t index = 0; index < json_array_size(walk->reading.marks); index++)
        has_new |= g_hash_table_add(walk->seen, g_strdup(item_text(walk->reading.marks, index)));
    return has_new;
}

static bool is_gate(const char *url)
{
    return g_regex_match_simple("/(log.?in|sign.?in|captcha|challenge|blocked)(\\.\\w+)?/?([?#]|$)", url,
                                G_REGEX_CASELESS, 0);
}

/* To another path. One with a number in it may be the same page under its proper name. */
static bool was_sent_away(const char *url, const char *asked)
{
    size_t length = strcspn(url, "?#");

    return (length != strcspn(asked, "?#") || strncmp(url, asked, length) != 0) &&
           (!g_regex_match_simple("//[^/]*/.*\\d", url, 0, 0) || is_gate(url));
}

/* Some sites answer a page past the end with their front page, whose rows are not the list's. */
static bool end_elsewhere(struct walk *walk, struct failure *failure)
{
    const char *url = walk->errand->tab->url;

    return is_gate(url) ? fail(failure, "navigation_failed", "page %zu did not come: the site sent us to %s",
                               walk->sheet->pages + 1, url)
                        : walk_stop(walk, "the next page leads out of the list");
}

static bool turn_by_address(struct walk *walk, struct failure *failure)
{
    struct tab *tab = walk->errand->tab;
    g_autofree char *url = next_address(walk, failure);

    note_rows(walk);
    for (int tries = 0; url;) {
        if (!crawl_visit(walk->errand, url, failure))
            return failure_is(failure, "error_status") && (tab->status == 404 || tab->status == 410) &&
                   walk_stop(walk, "the next page does not exist");
        if (was_sent_away(tab->url, url))
            return end_elsewhere(walk, failure);
        if (!walk_read(walk, true, failure) || (walk_is_empty(walk) && !await_other_rows(walk, failure)))
            return false;
        if (!walk_is_empty(walk))
            return note_rows(walk) || walk_stop(walk, "the next page has no new rows");
        if (!retries_request(walk, &tries, failure))
            return !failure->code && walk_stop(walk, "the next page has no rows");
    }
    return false;
}

static bool grow_by_button(struct walk *walk, struct failure *failure)
{
    int tries = 0;

    do {
        if (pager_is(walk, "missing") || pager_is(walk, "disabled"))
            return tries ? fail(failure, "error_status", "page %zu did not come, and its button is gone",
                                walk->sheet->pages + 1)
                         : walk_stop(walk, "there is no more to load");
        if (!press_pager(walk, failure) || !walk_read(walk, true, failure) ||
            (walk_is_empty(walk) && !walk->errand->tab->setback.cause && !await_other_rows(walk, failure)))
            return false;
        if (!walk_is_empty(walk))
            return asked_again(walk, failure);
    } while (retries_request(walk, &tries, failure));
    return !failure->code && walk_stop(walk, "the last load brought no new rows");
}

/* Until new rows are there, or the list can go no further. */
static bool scroll_to_rows(struct walk *walk, struct failure *failure)
{
    struct errand *errand = walk->errand;

    for (bool moved = true; moved;) {
        json_auto_t *scrolled = page_call(errand, walk->reading.frame, "scrollOn", NULL, failure);

        moved = member_flag(scrolled, "moved");
        if (!scrolled || !walk_read(walk, true, failure))
            return false;
        if (!walk_is_empty(walk))
            return true;
    }
    return errand->tab->setback.cause || await_other_rows(walk, failure);
}

static bool grow_by_scrolling(struct walk *walk, struct failure *failure)
{
    struct errand *errand = walk->errand;

    if (!crawl_pause(errand, errand->tab->url, failure))
        return false;
    for (int tries = 0; scroll_to_rows(walk, failure);) {
        /* Scrolling on may have set off the load after the one that failed. */
        errand->tab->setback.retried |= errand->tab->setback.is_own && !walk_is_empty(walk);
        if (!walk_is_empty(walk))
            return asked_again(walk, failure);
        if (!retries_request(walk, &tries, failure))
            return !failure->code && walk_stop(walk, "the end of the list was reached");
        json_decref(page_call(errand, walk->reading.frame, "scrollAway", NULL, failure));
    }
    return false;
}

static bool stay(struct walk *walk, struct failure *failure G_GNUC_UNUSED)
{
    return walk_stop(walk, "one page was asked for");
}

turn_function *walk_choose_turn(const json_t *params, json_t *recipe)
{
    json_t *next = json_object_get(params, "next"), *more = json_object_get(params, "load_more");
    bool scrolls = is_keyword(more, "scroll");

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
