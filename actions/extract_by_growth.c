/* Making a list grow with `load_more`. */
#include "actions/extract_turn.h"
#include "browser/crawl.h"

bool grow_by_button(struct walk *walk, struct failure *failure)
{
    int tries = 0;

    do {
        if (walk_has_no_way_on(walk))
            return tries ? fail(failure, "error_status", "page %zu did not come, and its button is gone",
                                walk->sheet->pages + 1)
                         : walk_stop(walk, "there is no more to load");
        if (!walk_press_pager(walk, failure) || !walk_read(walk, true, failure) ||
            (walk_is_empty(walk) && !walk->errand->tab->setback.cause &&
             !walk_await_other_rows(walk, failure)))
            return false;
        if (!walk_is_empty(walk))
            return walk_asked_again(walk, failure);
    } while (walk_retries_request(walk, &tries, failure));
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
    return errand->tab->setback.cause || walk_await_other_rows(walk, failure);
}

bool grow_by_scrolling(struct walk *walk, struct failure *failure)
{
    struct errand *errand = walk->errand;

    if (!crawl_pause(errand, errand->tab->url, failure))
        return false;
    for (int tries = 0; scroll_to_rows(walk, failure);) {
        /* Scrolling on may have set off the load after the one that failed. */
        errand->tab->setback.retried |= errand->tab->setback.is_own && !walk_is_empty(walk);
        if (!walk_is_empty(walk))
            return walk_asked_again(walk, failure);
        if (!walk_retries_request(walk, &tries, failure))
            return !failure->code && walk_stop(walk, "the end of the list was reached");
        json_decref(page_call(errand, walk->reading.frame, "scrollAway", NULL, failure));
    }
    return false;
}
