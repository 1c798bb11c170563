/* Finding the word that was meant. Offer each known word in turn, then read `best`. */
#pragma once

struct suggestion {
    const char *typed;
    const char *best; /* one of the words offered, or NULL while none is near enough */
    unsigned distance;
};

void suggestion_offer(struct suggestion *suggestion, const char *word);
