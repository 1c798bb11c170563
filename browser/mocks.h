/* Answers that are given in a server's place. The newest mock that fits a request takes it. */
#pragma once

#include "browser/model.h"

struct mock {
    GRegex *addresses;
    char *method; /* NULL for any */
    bool aborts;
    int status;
    json_t *headers;
    GBytes *body;
    int64_t delay_ms;
    json_t *notes_while_unused; /* a list, which is emptied when it first answers */
    struct context *context;    /* NULL once that has closed */
    GQueue waiting;             /* the requests whose delay has not yet passed */
};

/* `**` stands for anything up to the query, which may be left out, and `*` stops at a slash too. */
GRegex *address_glob(const char *glob);

/* Takes the members. */
void mock_add(struct context *context, const struct mock *mock);
void mock_retire(void *mock);

/* Whether a mock has taken the request. */
bool mock_take(struct context *context, const struct held_request *request);

/* For a test's end. Fails if a worker may have got past an unused mock, or gone without the test's headers.
 */
bool mocks_were_in_force(const struct context *context, struct failure *failure);
