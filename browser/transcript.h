/* The playbook that a recording has come to so far. */
#pragma once

#include "base/json.h"

/* Of the page in a run whose playbook sets no viewport. */
#define RUN_WIDTH 1280

struct transcript {
    char *origin;    /* of the first address, which becomes `base_url` */
    json_t *entries; /* each has a "step", an action its "subject" too, and some a "secret", a step to
                        "return" by or the page's "size" */
};

/* Whether it is an address that `open` takes. */
bool is_web_address(const char *url);

/* It starts with the step that opens `url`, which stays. */
void transcript_begin(struct transcript *transcript, const char *url);
void transcript_clear(struct transcript *transcript);

/* Takes the step. Its texts are meant literally. */
void transcript_add(struct transcript *transcript, json_t *step);
void transcript_add_address(struct transcript *transcript, const char *verb, const char *url);
void transcript_add_download(struct transcript *transcript, const char *name);

/* A `Told` of browser/page/recorder/listen.js that has a step. `folder` is the playbook's. */
void transcript_add_told(struct transcript *transcript, const json_t *told, const char *folder);

/*
 * Gives the last step, if it is an `extract`, the option that leads to more rows, in place of any other. A
 * run that turns pages ends on the last, so it opens `url`, where the person has stayed, before any later
 * step.
 */
void transcript_set_pager(struct transcript *transcript, json_t *option, const char *url);

/* If so, a run's history is not the person's. */
bool transcript_turns_pages(const struct transcript *transcript);

/* Says in the last action how its confirm or prompt was answered. `answer` may be NULL. */
void transcript_answer(struct transcript *transcript, const char *question, bool accepted,
                       const char *answer);

void transcript_undo(struct transcript *transcript);

/* Borrowed. */
json_t *transcript_last_step(const struct transcript *transcript);

/* For the caller to release. */
json_t *transcript_playbook(const struct transcript *transcript);
