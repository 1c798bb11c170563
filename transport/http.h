/* One HTTP exchange of callsheet's own, through libcurl. It follows no redirect. */
#pragma once

#include "base/wait.h"

#define HTTP_BODY_LIMIT_MB 64

struct http_request {
    const char *url, *method;
    const json_t *headers; /* an object, or NULL */
    const char *body;      /* or NULL */
    const json_t *cookies; /* as transport/driver.h has them; those that suit the address are sent */
    const char *proxy;
    bool ignores_https_errors;
};

struct http_answer {
    int status;
    GString *body;
    json_t *headers; /* by name, in lower case */
    json_t *cookies; /* that it has set or ended */
    char *redirect;  /* the whole address, or NULL */
};

/* Lets go of the model's lock meanwhile. A status of error is no failure. */
bool http_exchange(const struct http_request *request, struct http_answer *answer,
                   const struct deadline *deadline, struct failure *failure);

void http_answer_clear(struct http_answer *answer);
#define auto_http_answer __attribute__((cleanup(http_answer_clear))) struct http_answer

/* The address as libcurl reads it, which is the reading that a policy has to judge. To be freed; NULL if it
 * is none. */
char *http_address(const char *url);

/* Whether the same request may well succeed a little later. */
bool status_is_passing(int status);

/* The wait that a Retry-After header asks for, in seconds or as a date. 0 for NULL or nonsense. */
int64_t http_retry_after_ms(const char *header);
