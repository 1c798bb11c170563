#include "reports/finder.h"

#include <stdbool.h>

#include "reports/readings.h"

/* A shorter beginning before "…" is more often chance than a leak. */
#define SHORTEST_CUT 4
#define LONGEST_ADDRESS 2000

/* The wanted texts form a trie. Its root has index 0, so that 0 also serves as "none". */
struct node {
    gunichar character;
    unsigned depth, first_child, next_sibling;
    bool leads_to_whole;
    unsigned slot; /* where in `current` this node was last put */
    bool is_whole, is_whole_in_address;
};

struct finder {
    GArray *nodes;
    bool may_start[256]; /* by first byte, to pass quickly over most text */
};

/* The text from `start` up to `next` reads as the way to `node`. */
struct attempt {
    const char *start, *next;
    unsigned node;
};

struct search {
    struct finder *finder;
    const char *text, *end;
    GArray *waiting, *current; /* attempts that go on further along, and those that go on here */
    GArray *spans;
};

static struct node *node_at(const struct finder *finder, unsigned index)
{
    return &g_array_index(finder->nodes, struct node, index);
}

static gunichar folded(gunichar character)
{
    return g_unichar_isspace(character) || character == '\v' ? ' ' : character;
}

static unsigned child_of(const struct finder *finder, unsigned parent, gunichar character)
{
    unsigned child = node_at(finder, parent)->first_child;

    if (character == ' ' && node_at(finder, parent)->character == ' ')
        return parent;
    while (child && node_at(finder, child)->character != character)
        child = node_at(finder, child)->next_sibling;
    return child;
}

static unsigned add_child(struct finder *finder, unsigned parent, gunichar character)
{
    const struct node *above = node_at(finder, parent);
    struct node child = {
        .character = character, .depth = above->depth + 1, .next_sibling = above->first_child};

    g_array_append_val(finder->nodes, child);
    return node_at(finder, parent)->first_child = finder->nodes->len - 1;
}

struct finder *finder_new(void)
{
    struct finder *finder = g_new0(struct finder, 1);

    finder->nodes = g_array_set_size(g_array_new(false, true, sizeof(struct node)), 1);
    for (unsigned byte = 0; byte < G_N_ELEMENTS(finder->may_start); byte++)
        finder->may_start[byte] = begins_escape(byte) || byte >= 0x80;
    return finder;
}

void finder_free(struct finder *finder)
{
    g_array_unref(finder->nodes);
    g_free(finder);
}

/* Gives the node at which it ends, or 0 if it is blank. */
static unsigned add_way(struct finder *finder, const char *wanted, bool anywhere)
{
    const char *end = wanted + strlen(wanted);
    unsigned node = 0, last_shown = 0;

    for (const char *at = wanted; at < end; at = literal_reading(at, end).end) {
        gunichar character = folded(literal_reading(at, end).character);

        if (!node && character == ' ')
            continue;
        if (!node)
            finder->may_start[(guchar)*at] = true;
        node = child_of(finder, node, character) ?: add_child(finder, node, character);
        node_at(finder, node)->leads_to_whole |= anywhere;
        if (character != ' ')
            last_shown = node;
    }
    return last_shown;
}

void finder_add(struct finder *finder, const char *wanted)
{
    unsigned last = add_way(finder, wanted, true);

    node_at(finder, last)->is_whole = last != 0;
}

void finder_add_in_address(struct finder *finder, const char *wanted)
{
    unsigned last = add_way(finder, wanted, false);

    node_at(finder, last)->is_whole_in_address = last != 0;
}

static bool is_in_address(const struct search *search, struct span span)
{
    const char *start = search->text + span.start, *end = search->text + span.end;

    if (end - start < SHORTEST_CUT &&
        ((span.start && g_ascii_isalnum(start[-1])) || (end < search->end && !strchr(" \n\"):,", *end))))
        return false;
    for (const char *at = start; at > search->text && start - at < LONGEST_ADDRESS && (guchar)at[-1] > ' ';
         at--)
        if (strchr("/?=&%", at[-1]))
            return true;
    return false;
}

/* Attempts that meet at one node go on as one, or ambiguous escapes would multiply them. */
static void make_current(struct search *search, struct attempt attempt)
{
    struct node *node = node_at(search->finder, attempt.node);
    struct attempt *current = (struct attempt *)search->current->data;

    if (node->slot < search->current->len && current[node->slot].node == attempt.node) {
        current[node->slot].start = MIN(current[node->slot].start, attempt.start);
        return;
    }
    node->slot = search->current->len;
    g_array_append_val(search->current, attempt);
}

static void gather_attempts(struct search *search, const char *at)
{
    g_array_set_size(search->current, 0);
    make_current(search, (struct attempt){.start = at});
    for (unsigned index = search->waiting->len; index-- > 0;) {
        struct attempt attempt = g_array_index(search->waiting, struct attempt, index);

        if (attempt.next == at) {
            make_current(search, attempt);
            g_array_remove_index_fast(search->waiting, index);
        }
    }
}

static void advance(struct search *search, struct attempt attempt, struct reading reading)
{
    struct span span = {attempt.start - search->text, reading.end - search->text};
    const struct node *node = node_at(search->finder, attempt.node);

    if (reading.character == READING_CUT && node->depth >= SHORTEST_CUT &&
        (node->leads_to_whole || is_in_address(search, span)))
        g_array_append_val(search->spans, span);
    attempt.node = child_of(search->finder, attempt.node, folded(reading.character));
    attempt.next = reading.end;
    if (!attempt.node)
        return;
    node = node_at(search->finder, attempt.node);
    if (node->is_whole || (node->is_whole_in_address && is_in_address(search, span)))
        g_array_append_val(search->spans, span);
    g_array_append_val(search->waiting, attempt);
}

static void search_at(struct search *search, const char *at)
{
    struct readings readings;

    gather_attempts(search, at);
    readings_at(at, search->end, &readings);
    for (unsigned attempt = 0; attempt < search->current->len; attempt++)
        for (unsigned reading = 0; reading < readings.count; reading++)
            advance(search, g_array_index(search->current, struct attempt, attempt), readings.items[reading]);
}

static int compare_starts(const void *one, const void *other)
{
    const struct span *first = one, *second = other;

    return (first->start > second->start) - (first->start < second->start);
}

static GArray *join_spans(GArray *spans)
{
    struct span *items = (struct span *)spans->data;
    unsigned count = 0;

    g_array_sort(spans, compare_starts);
    for (unsigned index = 0; index < spans->len; index++)
        if (count && items[index].start <= items[count - 1].end)
            items[count - 1].end = MAX(items[count - 1].end, items[index].end);
        else
            items[count++] = items[index];
    return g_array_set_size(spans, count);
}

GArray *finder_search(struct finder *finder, const char *text, size_t length)
{
    g_autoptr(GArray) waiting = g_array_new(false, false, sizeof(struct attempt));
    g_autoptr(GArray) current = g_array_new(false, false, sizeof(struct attempt));
    GArray *spans = g_array_new(false, false, sizeof(struct span));
    struct search search = {finder, text, text + length, waiting, current, spans};

    for (const char *at = text; at < search.end; at = literal_reading(at, search.end).end)
        if (waiting->len || finder->may_start[(guchar)*at])
            search_at(&search, at);
    return join_spans(spans);
}
