/*
 * Showing a person who watches the window what a step is about. The browser draws it over the page, so no
 * script can see it and no input meets it. Unless the context `highlights`, these do nothing.
 */
#pragma once

#include "browser/errand.h"

/*
 * Before input: outlines what the frame has been aimed at, for long enough to be seen. Returns whether it
 * did, since the aim is then stale.
 */
bool highlight_aim(struct errand *errand, const char *frame);

/* A check leaves what it has found outlined, and any other step nothing. */
void highlight_after_step(struct errand *errand);

void highlight_remove(struct tab *tab);
