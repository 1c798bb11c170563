/* Keys, into whatever has the focus. The caller begins and ends the input: browser/input.h. */
#pragma once

#include "browser/errand.h"
#include "browser/keys.h"

bool keyboard_hold(struct errand *errand, unsigned modifiers, bool down, struct failure *failure);
bool keyboard_press(struct errand *errand, const struct chord *chord, struct failure *failure);
bool keyboard_type(struct errand *errand, const char *text, struct failure *failure);

/* Lets the page move the focus after each key but the last. Returns that one, or NULL on failure. */
const char *keyboard_type_across_boxes(struct errand *errand, const char *frame, const char *text,
                                       struct failure *failure);

/* For watchKeys() of browser/page/typing.js. It is empty if no keys of `text` may be typed ahead. */
json_t *keyboard_watch_order(const struct tab *tab, const char *text);

/*
 * Types without waiting for each key, once watchKeys() has agreed, and pauses the input. Returns the rest of
 * `text`, which the page has not had, or NULL on failure.
 */
const char *keyboard_type_ahead(struct errand *errand, const char *frame, const char *text,
                                struct failure *failure);

/*
 * All at once, as an input method does. Then a key without a name comes up, as on a phone: older editors and
 * filters wait for that.
 */
bool keyboard_paste(struct errand *errand, const char *text, struct failure *failure);
