/* Finding the word that was meant. Offer each known word in turn, then read `best`. */
#pragma once

#include "schema/descriptor.h"

struct suggestion {
    const char *typed;
    const char *best; /* one of the words offered, or NULL while none is near enough */
    unsigned distance;
};

void suggestion_offer(struct suggestion *suggestion, const char *word);

/* The verb that a word is a synonym or a misspelling of. Further words may be offered to it. */
struct suggestion suggestion_of_verb(const struct language *language, const char *typed);

/* The same among verbs and commands alike, or NULL. */
const char *action_meant(const struct language *language, const char *typed);
