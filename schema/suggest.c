#include "schema/suggest.h"

#include <glib.h>
#include <stdbool.h>

#define LONGEST_WORD 48

/* Edits from one word to the other, where swapping two neighbours is one edit and case is none. */
static unsigned edit_distance(const char *typed, const char *word)
{
    unsigned edits[LONGEST_WORD + 1][LONGEST_WORD + 1];
    size_t rows = strlen(typed), columns = strlen(word);

    for (size_t row = 0; row <= rows; row++)
        for (size_t column = 0; column <= columns; column++) {
            if (row == 0 || column == 0) {
                edits[row][column] = row + column;
                continue;
            }
            bool same = g_ascii_tolower(typed[row - 1]) == g_ascii_tolower(word[column - 1]);
            unsigned least = MIN(edits[row - 1][column], edits[row][column - 1]) + 1;

            least = MIN(least, edits[row - 1][column - 1] + !same);
            if (row > 1 && column > 1 && typed[row - 1] == word[column - 2] &&
                typed[row - 2] == word[column - 1])
                least = MIN(least, edits[row - 2][column - 2] + 1);
            edits[row][column] = least;
        }
    return edits[rows][columns];
}

void suggestion_offer(struct suggestion *suggestion, const char *word)
{
    size_t length = strnlen(suggestion->typed, LONGEST_WORD + 1);

    if (length > LONGEST_WORD || strlen(word) > LONGEST_WORD)
        return;
    unsigned distance = edit_distance(suggestion->typed, word);
    bool near = distance <= MAX(MAX(length, strlen(word)) / 3, 1);
    bool begun = MIN(length, strlen(word)) >= 4 &&
                 (g_str_has_prefix(word, suggestion->typed) || g_str_has_prefix(suggestion->typed, word));

    if ((near || begun) && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = word;
        suggestion->distance = distance;
    }
}

struct suggestion suggestion_of_verb(const struct language *language, const char *typed)
{
    struct suggestion suggestion = {typed};
    g_autofree char *lower = g_ascii_strdown(typed, -1);

    for (const struct synonyms *each = language->synonyms; each && each->verb; each++) {
        g_auto(GStrv) words = g_strsplit(each->words, " ", -1);

        if (g_strv_contains((const char *const *)words, lower))
            return (struct suggestion){typed, each->verb};
    }
    for (const struct action *const *action = language->actions; *action; action++)
        if ((*action)->verb)
            suggestion_offer(&suggestion, (*action)->verb);
    return suggestion;
}

const char *action_meant(const struct language *language, const char *typed)
{
    struct suggestion suggestion = suggestion_of_verb(language, typed);

    for (const struct action *const *action = language->actions; *action; action++)
        if (!(*action)->verb)
            suggestion_offer(&suggestion, (*action)->command);
    return suggestion.best;
}
