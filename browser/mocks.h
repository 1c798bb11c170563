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
    struct context *context; /* NULL once that has closed */
};

/* `**` stands for anything, and `*` for anything but a slash. The query may be left out. */
GRegex *address_glob(const char *glob);

/* Takes the members. */
void mock_add(struct context *context, const struct mock *mock);
void mock_retire(void *mock);

/* Whether a mock has taken the request. */
bool mock_take(struct context *context, const struct held_request *request);
