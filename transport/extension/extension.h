/*
 * The driver for a person's own Chromium, as its own files see it. It is the CDP driver, whose calls the
 * extension relays, with what an extension cannot do replaced: a context is only a window, requests are held
 * in each session and not in the browser, and rules stand in for the gate.
 */
#pragma once

#include "transport/cdp/cdp.h"

#define HOW_TO_RESUME "to go on, press Resume in the extension's popup"

/* It outlasts its tab, until its context closes, because a page's workers and last requests do too. */
struct held_tab {
    char *context;
    int64_t number;   /* the browser's, by which rules know it */
    json_t *policies; /* a list, or NULL */
    json_t *hosts;    /* the set of those whose documents it has shown */
    json_t *heard;    /* of a popup alone: the set of the addresses whose requests were held */
    /* Its page was asked for before the debugger was attached, and has not been seen yet. Either of the
     * events may have come all the same. */
    bool is_behind, request_is_told, arrival_is_told;
};

enum request_verdict {
    VERDICT_UNTOUCHED,
    VERDICT_CHANGED,
    VERDICT_BLOCKED
};

struct extension {
    struct cdp cdp;
    struct driver_operations operations;
    GHashTable *held;             /* by handle */
    json_t *intercepted;          /* the set of contexts whose requests are held */
    json_t *rules;                /* as the extension has them */
    enum request_verdict verdict; /* the listener's, on the missed request that it was last offered */
};

static inline struct extension *extension_of(struct driver *driver)
{
    return (struct extension *)driver;
}

/* extension.c */
struct driver *extension_open(int port, const struct driver_events *events, void *listener,
                              const struct deadline *deadline, struct failure *failure);
/* A call to the extension itself. Takes `params`. */
struct reply *relay_ask(struct driver *driver, const char *method, json_t *params);

/* sessions.c */
void held_tab_free(void *data);
bool extension_wants_message(char *text);
void extension_handle_event(void *data, const char *session_id, const char *method, json_t *params);

/* catching_up.c */
/* Tells the listener of the page and the frames that a session had before it was attached. The second time,
 * for a page that has arrived since, it also sees that the session is still prepared. */
void catch_up(struct extension *extension, const char *session_id, bool again);
/* Tells of the start of a tab's request for its page, if that was missed. */
void tell_missed_request(struct extension *extension, const char *tab, const char *request, const char *url);

/* missed.c */
/* Gives a popup up if that request, which may have gone out unheld, was one to change or to block. */
void judge_missed(struct extension *extension, const char *tab, const char *url, bool was_answered);
void follow_popup_requests(struct extension *extension, const char *tab, const char *method,
                           const json_t *params);
void extension_request_continue(struct driver *driver, const char *hold, const json_t *headers);
void extension_request_fail(struct driver *driver, const char *hold, bool blocked);

/* rules.c */
/* For declarativeNetRequest, from a table of held tabs. */
json_t *rules_for(GHashTable *held);

/* guarding.c */
/* Sets a session of that tab to hold requests, as far as is needed by now. `reply` may be NULL. */
void guard_session(struct extension *extension, const struct held_tab *tab, const char *session_id,
                   struct reply *reply);
void guard_host(struct extension *extension, struct held_tab *tab, const char *url);
struct reply *renew_rules(struct extension *extension);
struct reply *extension_tab_confine(struct driver *driver, const char *tab, const json_t *policies);
struct reply *extension_context_intercept(struct driver *driver, const char *context);
struct reply *extension_visit_origin(struct driver *driver, const char *tab, const char *origin);

/* downloads.c */
struct reply *extension_download(struct driver *driver, const char *tab, const char *url,
                                 const char *referrer);
void extension_request_answer(struct driver *driver, const char *hold, const struct made_answer *answer);
struct reply *extension_download_asking(struct driver *driver, const char *tab, const char *url,
                                        const char *name);
void extension_download_stop(struct driver *driver, const char *context, const char *download);
bool extension_download_fetch(struct driver *driver, const char *download, int64_t size, const char *path,
                              const struct deadline *deadline, struct failure *failure);
