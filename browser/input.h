/* Real input, and waiting for what it sets off at once: a dialog, a navigation, a popup. */
#pragma once

#include "browser/aim.h"

/* Before the first input of an action. From here on the errand keeps to its tab. */
void input_begin(struct errand *errand);

/* Takes the reply to input that has just been sent. Nothing waits for it until more is to be sent. */
void input_sent(struct errand *errand, struct reply *reply, enum input_ending ending);

/* Waits for the page to have handled all that has been sent. A page that goes because of it has. */
bool input_await(struct errand *errand, struct failure *failure);

/*
 * After the last input, which need not have been awaited. Returns afterInput() of browser/page/guard.js,
 * which is empty if the page has moved on, or NULL on failure.
 */
json_t *input_end(struct errand *errand, const char *frame, struct failure *failure);
bool input_finish(struct errand *errand, const char *frame, struct failure *failure);
/* Through a function of the page that gives the input itself, and ends with afterInput(). */
json_t *input_end_by(struct errand *errand, const char *frame, const char *function, struct failure *failure);

/* The two halves of input_finish(): the page has a turn, and what the input has set off is waited for. */
bool input_pause(struct errand *errand, const char *frame, struct failure *failure);
bool input_follow(struct errand *errand, struct failure *failure);

/*
 * In place of input_pause(), where the answer is needed even if a key starts a navigation, which would hold
 * the question back. It is asked before so many keys and heard after them, as input_end()'s result.
 */
struct reply *input_ask_ahead(struct errand *errand, const char *frame, int keys);
json_t *input_hear(struct errand *errand, const char *frame, struct reply *asked, struct failure *failure);

/* A call can overtake input, so it waits in the page for the last event. Returns NULL on failure. */
struct reply *input_call_behind(struct errand *errand, const char *frame, const char *function,
                                struct failure *failure);
/* In place of input_end(), where nothing depends on how things stand. */
void input_end_watch(struct errand *errand, const char *frame);
