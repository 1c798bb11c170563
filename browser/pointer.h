/* Moving the pointer and using its buttons. */
#pragma once

#include "browser/aim.h"

struct click {
    enum pointer_button button;
    int count;
    unsigned modifiers;
};

struct reply *pointer_send(struct errand *errand, const struct pointer_event *events, size_t count);
/* These two first wait for what has been sent. The last of `events` is a press or a release. */
bool pointer_use_button(struct errand *errand, const struct pointer_event *events, size_t count,
                        struct failure *failure);
bool pointer_move(struct errand *errand, struct pointer_event event, struct failure *failure);

/* `after` takes input_end()'s result, and may be NULL. */
enum outcome pointer_click(struct errand *errand, const struct aimed *aimed, struct click click,
                           json_t **after, struct failure *failure);
bool click_target(struct errand *errand, json_t *targets, struct click click, struct failure *failure);
bool pointer_hover(struct errand *errand, const struct aimed *aimed, unsigned modifiers,
                   struct failure *failure);

/* Whether it only happens to be where it is: after a press, or from a hover on an earlier page. */
bool pointer_is_astray(const struct tab *tab);
/* Into the window's corner. */
bool pointer_put_aside(struct errand *errand, struct failure *failure);
