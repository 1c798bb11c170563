/* Turning pages with `next_url`. */
#include "actions/address.h"
#include "actions/extract_turn.h"
#include "browser/crawl.h"

static char *address_of(const struct walk *walk, int64_t page, struct failure *failure)
{
    const struct stage *stage = walk->step->stage;
    struct variables *variables = variables_new(stage->literal ? NULL : stage->variables);

    variables_bind(variables, "page", json_integer(page));
    g_autofree char *text = variables_fill(variables, member_text(walk->step->params, "next_url"), failure);
    variables_free(variables);
    return text ? address_from(walk->errand->tab->url, text, failure) : NULL;
}

/* On a site that counts from 0, the first page's link to its second has the number 1 in its address. */
static char *next_address(struct walk *walk, struct failure *failure)
{
    if (walk->sheet->pages == 1) {
        g_autofree char *first = address_of(walk, 1, failure);
        json_auto_t *leads = first ? page_call(walk->errand, walk->reading.frame, "leadsToSecondPage",
                                               json_pack("{ss}", "address", first), failure)
                                   : NULL;

        if (!leads)
            return NULL;
        walk->number = json_is_true(leads) ? 0 : 1;
    }
    return address_of(walk, ++walk->number, failure);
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

bool turn_by_address(struct walk *walk, struct failure *failure)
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
        if (!walk_read(walk, true, failure) || (walk_is_empty(walk) && !walk_await_other_rows(walk, failure)))
            return false;
        if (!walk_is_empty(walk))
            return note_rows(walk) || walk_stop(walk, "the next page has no new rows");
        if (!walk_retries_request(walk, &tries, failure))
            return !failure->code && walk_stop(walk, "the next page has no rows");
    }
    return false;
}
