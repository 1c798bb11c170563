/*
 * Asking all the shown frames of a tab one question, until their answers together satisfy a judge. A frame
 * answers at once, and after that whenever its answer changes, so nothing here polls.
 */
#pragma once

#include "browser/errand.h"

struct answer {
    const char *frame;
    json_t *value; /* of browser/page/questions.js */
};

struct answers {
    const struct answer *each; /* the main frame's first */
    unsigned count;
};

enum verdict {
    VERDICT_HOLDS,
    VERDICT_NOT_YET, /* the failure says what to report if it stays so */
    VERDICT_NEVER,
};

struct survey {
    json_t *question;
    enum verdict (*judge)(const struct answers *answers, void *data, struct failure *failure);
    void *data;
    enum {
        JUDGE_ANY_MOMENT, /* and with whichever frames have answered */
        JUDGE_ALL_FRAMES, /* at any moment */
        JUDGE_WHEN_SETTLED,
        JUDGE_WHEN_ANSWERED, /* settled, and with the answer to what input has asked the server */
    } when;
};

bool survey_run(struct errand *errand, const struct survey *survey, struct failure *failure);
