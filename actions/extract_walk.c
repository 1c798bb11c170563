/* From the first page of a list to its last. */
#include <inttypes.h>

#include "actions/address.h"
#include "actions/dispatch.h"
#include "actions/extract.h"
#include "browser/crawl.h"
#include "browser/input.h"
#include "browser/navigation.h"

/* How long rows may take that nothing announces, as when a socket brings them. */
#define LATE_ROWS_MS 1000

struct walk {
    struct step *step;
    struct errand *errand;
    struct sheet *sheet;
    struct reading reading;
    GHashTable *seen; /* the prints and the addresses of the pages that have been read */
    int64_t started, number;
};

static bool stop(struct walk *walk, const char *reason)
{
    walk->sheet->stopped = reason;
    return true;
}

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

/* The page is whole, and has not turned into an error meanwhile. */
static bool read_page(struct walk *walk, bool may_be_empty, struct failure *failure)
{
    const struct tab *tab = walk->errand->tab;

    walk->reading.may_be_empty = may_be_empty;
    return read_rows(walk->errand, &walk->reading, failure) &&
           navigation_check(tab, tab->status == tab->expected_status ? tab->status : 0, failure);
}

static bool is_empty(const struct walk *walk)
{
    return !json_array_size(json_object_get(walk->reading.answer, "rows"));
}

/* Gives rows that have not changed a moment longer. Fails if the page is still waiting for its server. */
static bool await_other_rows(struct walk *walk, struct failure *failure)
{
    struct errand *errand = walk->errand;
    g_autofree char *stale = g_strdup(walk->reading.print);
    int64_t due = errand->deadline.at;

    if (errand->graced || !deadline_left_ms(&errand->deadline))
        return fail(
            failure, "timeout",
            "page %zu did not come in time\nif the site is that slow, give the step a longer \"timeout\"",
            walk->sheet->pages + 1);
    errand->deadline.at = MIN(due, clock_ms() + LATE_ROWS_MS);
    walk->reading.stale = stale;
    bool changed = read_page(walk, true, failure) || failure_is(failure, "same_rows");
    walk->reading.stale = NULL;
    errand->deadline.at = due;
    errand->graced = false;
    /* Rows that had only begun to come get the rest of the time. */
    return changed || read_page(walk, true, failure);
}

/* Whether there is to be another try, where a page has brought nothing because its request failed. */
static bool retries_request(struct walk *walk, int *tries, struct failure *failure)
{
    struct tab *tab = walk->errand->tab;
    g_autofree char *setback = g_steal_pointer(&tab->setback);

    failure_clear(failure);
    if (setback)
        fail(failure, "error_status", "page %zu did not come: %s", walk->sheet->pages + 1, setback);
    return setback && crawl_back_off(walk->errand, tab->url, tries, failure);
}

static enum outcome use_click(struct errand *errand, const struct aimed *aimed, void *unused G_GNUC_UNUSED,
                              struct failure *failure)
{
    return pointer_click(errand, aimed, (struct click){BUTTON_LEFT, 1}, NULL, failure);
}

static bool press_link(struct walk *walk, struct failure *failure)
{
    struct errand *errand = walk->errand;

    input_begin(errand);
    errand->tab->opening = true;
    reply_release(page_send(errand->context, walk->reading.pager_frame, "pressPagerLink", NULL));
    return input_finish(errand, walk->reading.pager_frame, failure);
}

static bool press_pager(struct walk *walk, struct failure *failure)
{
    struct errand *errand = walk->errand;
    struct tab *tab = errand->tab;
    json_t *targets = json_object_get(walk->reading.recipe, "pager");
    json_auto_t *held = json_pack("[{ss ss}]", "by", "held", "text", "the next page's number");
    g_autofree char *address = g_strdup(member_text(walk->reading.pager, "address"));
    unsigned arrivals = tab->arrivals;

    if (member_flag(walk->reading.pager, "elsewhere"))
        return crawl_visit(errand, address, failure);
    if ((address && !crawl_may_visit(errand, address, failure)) ||
        !crawl_pause(errand, address ?: tab->url, failure))
        return false;
    bool pressed = address ? press_link(walk, failure)
                           : target_use(errand, json_is_array(targets) ? targets : held,
                                        &(struct intent){"click", false, use_click}, failure);
    if (!pressed && !failure_is(failure, "error_status") && !failure_is(failure, "navigation_failed"))
        return false;
    if (tab->arrivals == arrivals && !tab->load_error && !tab_is_navigating(tab)) {
        tab->opening = false;
        return true;
    }
    return crawl_arrive(errand, failure) && crawl_may_visit(errand, tab->url, failure);
}

static bool until_holds(struct walk *walk, bool *holds, struct failure *failure)
{
    json_t *until = json_object_get(walk->step->params, "until");

    *holds = false;
    return !until || dispatch_condition(walk->step, until, holds, failure);
}

/* An empty page after a Next is more often a block or a login than the end, unless `until` says that it is.
 */
static bool insist_on_rows(struct walk *walk, struct failure *failure)
{
    bool ends;

    if (!until_holds(walk, &ends, failure))
        return false;
    return ends || read_page(walk, false, failure) ||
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

static bool turn_by_pager(struct walk *walk, struct failure *failure)
{
    struct tab *tab = walk->errand->tab;
    unsigned document = tab->main->document;
    bool goes_back = g_hash_table_contains(walk->seen, member_text_or(walk->reading.pager, "address", "")),
         is_text = pager_is(walk, "text");

    if (pager_is(walk, "gap"))
        return fail(failure, "pages_skipped",
                    "later pages are listed, but nothing leads to page %" PRId64
                    "\nname the button that leads on in \"next\", or use \"next_url\"",
                    walk->number + 1);
    if (pager_is(walk, "missing") || pager_is(walk, "disabled"))
        return stop(walk, pager_is(walk, "missing") ? "there is no next page"
                                                    : "the way to the next page is disabled");
    json_object_set_new(walk->reading.recipe, "number", json_integer(++walk->number));
    if (!press_pager(walk, failure) || !read_page(walk, true, failure))
        return false;
    bool reloaded = tab->main->document != document;
    if (!reloaded && !is_text && is_repeat(walk) && !await_other_rows(walk, failure))
        return false;
    /* A second press might skip the page that has failed. */
    if (tab->setback && (is_empty(walk) || (is_repeat(walk) && !reloaded)))
        return fail(failure, "error_status", "page %zu did not come: %s", walk->sheet->pages + 1,
                    tab->setback);
    if (is_empty(walk) && !insist_on_rows(walk, failure))
        return false;
    if (is_repeat(walk) || (reloaded && goes_back && g_hash_table_contains(walk->seen, tab->url)))
        return stop(walk, "the next page has been read already");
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

static bool turn_by_address(struct walk *walk, struct failure *failure)
{
    struct tab *tab = walk->errand->tab;
    g_autofree char *url = next_address(walk, failure);

    for (int tries = 0; url;) {
        if (!crawl_visit(walk->errand, url, failure))
            return failure_is(failure, "error_status") && (tab->status == 404 || tab->status == 410) &&
                   stop(walk, "the next page does not exist");
        if (!read_page(walk, true, failure) || (is_empty(walk) && !await_other_rows(walk, failure)))
            return false;
        if (!is_empty(walk))
            return !is_repeat(walk) || stop(walk, "the next page has no new rows");
        if (!retries_request(walk, &tries, failure))
            return !failure->code && stop(walk, "the next page has no rows");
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
                         : stop(walk, "there is no more to load");
        if (!press_pager(walk, failure) || !read_page(walk, true, failure) ||
            (is_empty(walk) && !walk->errand->tab->setback && !await_other_rows(walk, failure)))
            return false;
        if (!is_empty(walk))
            return true;
    } while (retries_request(walk, &tries, failure));
    return !failure->code && stop(walk, "the last load brought no new rows");
}

/* Until new rows are there, or the list can go no further. */
static bool scroll_to_rows(struct walk *walk, struct failure *failure)
{
    struct errand *errand = walk->errand;

    for (bool moved = true; moved;) {
        json_auto_t *scrolled = page_call(errand, walk->reading.frame, "scrollOn", NULL, failure);

        moved = member_flag(scrolled, "moved");
        if (!scrolled || !read_page(walk, true, failure))
            return false;
        if (!is_empty(walk))
            return true;
    }
    return errand->tab->setback || await_other_rows(walk, failure);
}

static bool grow_by_scrolling(struct walk *walk, struct failure *failure)
{
    struct errand *errand = walk->errand;

    if (!crawl_pause(errand, errand->tab->url, failure))
        return false;
    for (int tries = 0; scroll_to_rows(walk, failure);) {
        if (!is_empty(walk))
            return true;
        if (tries && !errand->tab->setback)
            return fail(failure, "error_status",
                        "page %zu did not come, and scrolling does not ask for it again",
                        walk->sheet->pages + 1);
        if (!retries_request(walk, &tries, failure))
            return !failure->code && stop(walk, "the end of the list was reached");
        json_decref(page_call(errand, walk->reading.frame, "scrollAway", NULL, failure));
    }
    return false;
}

static bool fail_other_columns(const struct walk *walk, struct failure *failure)
{
    g_autofree char *now = json_dumps(walk->reading.columns, 0), *first = json_dumps(walk->sheet->columns, 0);

    return fail(failure, "field_missing", "this page's table has the columns %s, and the first page's %s",
                now, first);
}

static bool keep_page(struct walk *walk, struct failure *failure)
{
    const struct reading *reading = &walk->reading;
    struct sheet *sheet = walk->sheet;
    bool grows = json_object_get(reading->recipe, "growth") != NULL;

    sheet->columns = sheet->columns ?: json_incref(reading->columns);
    if (!is_empty(walk) && !json_equal(sheet->columns, reading->columns))
        return fail_other_columns(walk, failure);
    for (size_t index = 0; index < json_array_size(reading->rows); index++)
        if (!sheet_add(sheet, json_array_get(reading->rows, index), failure))
            return false;
    sheet->hidden = (grows ? 0 : sheet->hidden) + member_integer(reading->answer, "hidden");
    sheet->dropped += reading->dropped;
    json_object_set_new(reading->recipe, "taken", json_integer((json_int_t)++sheet->pages));
    g_hash_table_add(walk->seen, g_strdup(reading->print));
    g_hash_table_add(walk->seen, g_strdup(walk->errand->tab->url));
    g_clear_pointer(&walk->errand->tab->setback, g_free);
    show_progress(walk->step, sheet->pages, sheet->rows->len, walk->started);
    return true;
}

static bool judge_limits(struct walk *walk, struct failure *failure)
{
    struct sheet *sheet = walk->sheet;
    bool holds;

    if (!until_holds(walk, &holds, failure))
        return false;
    if (sheet->rows->len >= sheet->max_rows)
        stop(walk, "\"max_rows\" was reached");
    else if ((int64_t)sheet->pages >= member_integer_or(walk->step->params, "max_pages", INT64_MAX))
        stop(walk, "\"max_pages\" was reached");
    else if (holds)
        stop(walk, "\"until\" holds");
    sheet->cut_short = sheet->stopped != NULL;
    return true;
}

typedef bool turn_function(struct walk *walk, struct failure *failure);

static bool stay(struct walk *walk, struct failure *failure G_GNUC_UNUSED)
{
    return stop(walk, "one page was asked for");
}

/* Also tells the page what to look for. */
static turn_function *choose_turn(const json_t *params, json_t *recipe)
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

static bool walk_on(struct walk *walk, turn_function *turn, struct failure *failure)
{
    struct sheet *sheet = walk->sheet;

    walk->number = member_integer_or(walk->reading.pager, "number", 1);
    while (!sheet->stopped) {
        size_t known = sheet->rows->len + sheet->dropped;

        if (!keep_page(walk, failure) || !judge_limits(walk, failure))
            return false;
        if (!sheet->stopped && turn == turn_by_address && sheet->rows->len + sheet->dropped == known)
            return stop(walk, "the next page has no new rows");
        errand_renew(walk->errand, step_timeout_ms(walk->step));
        if (!sheet->stopped && !turn(walk, failure))
            return false;
    }
    return true;
}

bool walk_pages(struct step *step, struct sheet *sheet, struct failure *failure)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    struct walk walk = {step,  &step->errand,
                        sheet, reading_new(step->params, json_object_get(step->params, "required")),
                        seen,  clock_ms()};
    turn_function *turn = choose_turn(step->params, walk.reading.recipe);
    bool may_be_empty = strtol(member_text_or(step->params, "min_rows", "1"), NULL, 10) == 0;

    /* An error page says more than the rows that it lacks. */
    bool passed = navigation_await(walk.errand, INT64_MAX, failure) && read_page(&walk, true, failure) &&
                  (!is_empty(&walk) || (may_be_empty && !member_text(walk.reading.answer, "problem")) ||
                   read_page(&walk, false, failure));
    walk.errand->follows = false;
    passed = passed && walk_on(&walk, turn, failure);
    if (!passed && sheet->pages)
        failure_add_line(failure, "%zu page%s had been read; nothing was saved", sheet->pages,
                         sheet->pages == 1 ? "" : "s");
    reading_clear(&walk.reading);
    return passed;
}
