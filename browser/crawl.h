/* Going from page to page politely: robots.txt, a delay for each host, and patience with a busy server. */
#pragma once

#include "browser/errand.h"

/* Waits for the host's turn. That time is added to the errand's. */
bool crawl_pause(struct errand *errand, const char *url, struct failure *failure);

/* Fails if robots.txt forbids the address, or cannot be had. */
bool crawl_may_visit(struct errand *errand, const char *url, struct failure *failure);

/*
 * Waits before the next try at what has just failed at `url`, of which there have been `*tries`. Where no try
 * is left, or the server asks for more time than the errand has, the failure stands.
 */
bool crawl_back_off(struct errand *errand, const char *url, int *tries, struct failure *failure);

/* Waits for the page that is on its way, loads it again if the server was busy, and fails on an error page.
 */
bool crawl_arrive(struct errand *errand, struct failure *failure);

/* All of the above for one address. */
bool crawl_visit(struct errand *errand, const char *url, struct failure *failure);
