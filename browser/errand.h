/* One step's dealings with a tab: where it works, how long it may take, and what its report should say. */
#pragma once

#include "browser/model.h"

/* The event with which the page knows a piece of input to be complete. */
enum input_ending {
    ENDING_NONE,
    ENDING_POINTER_DOWN,
    ENDING_POINTER_UP,
    ENDING_KEY_UP,
    ENDING_COUNT
};

/* Input that has been sent, and not yet been ended: browser/input.h. */
struct sent_input {
    GPtrArray *unanswered; /* replies */
    enum input_ending last;
    int counts[ENDING_COUNT];
};

struct errand {
    struct context *context;
    struct tab *tab;
    bool follows; /* until it has acted, it moves to whichever tab becomes the current one */
    bool acted, graced;
    bool sought;        /* it has asked the page for a target */
    bool overtime;      /* its time is up, but for input that has been sent */
    uint64_t dismissed; /* a bit for each of the context's `dismiss` that it has dealt with, or is to leave
                           alone */
    bool once;          /* what is not so on a settled page is not waited for */
    bool takes_no;      /* for an answer, so nobody will read why a target is missing */
    struct deadline deadline;
    struct dialog_plan *dialog; /* in force from its first input on */
    json_t *waited;             /* milliseconds, by what they were spent waiting for */
    GPtrArray *held;            /* every tab that it has been in */
    struct sent_input input;
};

/* With a NULL tab, it follows the current one, if there is any. */
struct errand errand_begin(struct context *context, struct tab *tab, int64_t timeout_ms);
void errand_end(struct errand *errand);
#define auto_errand __attribute__((cleanup(errand_end))) struct errand

void errand_move(struct errand *errand, struct tab *tab);

/* Moves to the current tab if it follows. Fails if its tab has closed. */
bool errand_has_tab(struct errand *errand, struct failure *failure);

/*
 * Waits for the model to change, but not past the moment `until`, which is no failure. The errand may be in
 * another tab afterwards.
 */
bool errand_wait(struct errand *errand, int64_t until, const char *awaited, struct failure *failure);

/* For a step that does several things, each of which has the whole timeout. */
void errand_renew(struct errand *errand, int64_t timeout_ms);

/* Leaves it at least a moment to do its work, after a wait that was allowed to use up its time. */
void errand_grant_grace(struct errand *errand);

/* The page is owed the time to take input that is being sent, or nobody could say whether it did. */
void errand_allow_for_input(struct errand *errand);

void errand_note_wait(struct errand *errand, const char *what, int64_t milliseconds);

/* Calls a function of browser/page/start.js. Takes `arguments`. */
struct reply *page_send(struct context *context, const char *frame, const char *function, json_t *arguments);

/* The same in each of a tab's frames. Returns the list of replies. */
GPtrArray *page_send_to_all(const struct tab *tab, const char *function, json_t *arguments);

/* A frame that has gone meanwhile is no failure. */
bool page_wait_for_all(struct errand *errand, const GPtrArray *replies, struct failure *failure);

/* The result of a call that is in, for the caller to release, or NULL. */
json_t *page_result(const struct reply *reply);

/* Sends, waits and gives the result. Returns NULL on failure. */
json_t *page_call(struct errand *errand, const char *frame, const char *function, json_t *arguments,
                  struct failure *failure);

#define NO_ANSWER "the page to answer; it is busy or frozen"
