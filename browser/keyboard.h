/* Keys, into whatever has the focus. The caller begins and ends the input: browser/input.h. */
#pragma once

#include "browser/errand.h"
#include "browser/keys.h"

bool keyboard_hold(struct errand *errand, unsigned modifiers, bool down, struct failure *failure);
bool keyboard_press(struct errand *errand, const struct chord *chord, struct failure *failure);
bool keyboard_type(struct errand *errand, const char *text, struct failure *failure);

/* All at once, as a paste or an input method does. */
bool keyboard_insert(struct errand *errand, const char *text, struct failure *failure);
/* The same, and then a key without a name comes up, as on a phone: older editors and filters wait for that.
 */
bool keyboard_paste(struct errand *errand, const char *text, struct failure *failure);
