/* Starting and ending a browser. It is counted, because the tests of a lost one end at different times. */
#pragma once

#include "browser/model.h"

/* Returns NULL on failure. */
struct browser *browser_open(const struct browser_choice *choice, const struct cancellation *run,
                             struct failure *failure);
struct browser *browser_hold(struct browser *browser);
void browser_release(struct browser *browser);

/* Declares it dead, which ends every wait on it. */
void browser_give_up(struct browser *browser, const char *why);

/* NULL for one that has gone, or is none of ours. */
struct frame *browser_frame(const struct browser *browser, const char *handle);
struct tab *browser_tab(const struct browser *browser, const char *handle);
