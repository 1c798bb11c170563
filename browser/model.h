/*
 * A running browser as the product sees it. The I/O thread keeps this model up to date from the driver's
 * events, and everything in it is guarded by the model's lock.
 *
 * Tabs are counted, so one that is held across a wait stays readable after it has closed. Frames are not:
 * across a wait, keep a frame's handle and look it up again.
 */
#pragma once

#include "base/json.h"
#include "transport/driver.h"

/* Runs one of the driver's operations: DRIVE(browser, reload, tab->handle). */
#define DRIVE(browser, operation, ...)                                                                       \
    (browser)->driver->operations->operation((browser)->driver, __VA_ARGS__)

struct browser {
    struct driver *driver;
    struct cancellation life;
    GHashTable *contexts, *frames, *downloads; /* each by handle */
};

struct worker_limits {
    int windows, tabs_per_window, tabs;
};

#define DEFAULT_WORKER_LIMITS                                                                                \
    {                                                                                                        \
        4, 8, 16                                                                                             \
    }

/* Borrowed, for as long as the context lasts. */
struct context_options {
    json_t *emulation;    /* as transport/driver.h has it */
    const char *proxy;    /* or NULL; it needs the gate */
    const char *home;     /* the origin that alone is sent `home_headers`, or NULL */
    json_t *home_headers; /* or NULL */
    json_t *dismiss;      /* targets, or NULL */
    json_t *crawl;        /* the playbook's key, or NULL */
    bool logs_requests, has_clock;
    int64_t settle_timeout_ms;
    bool gated;
    json_t *fence;         /* the playbook's policy or NULL, which is read only as the context opens */
    bool from_own_cookies; /* in a browser that was connected to, it starts with a copy of the person's */
    struct worker_limits limits;
    const char *download_folder; /* NULL refuses downloads */
    /* The path, to be freed, that a finished download is to have. */
    char *(*place_download)(void *owner, const char *folder, const char *name);
    void *owner;
};

/* What one test, or one `exec`, has of the browser: its own cookies, storage, cache and tabs. */
struct context {
    struct browser *browser;
    char *handle;
    struct context_options options;
    struct cancellation life;
    int64_t clock_offset_ms;
    bool highlights;     /* see browser/highlight.h */
    GPtrArray *mocks;    /* oldest first */
    json_t *request_log; /* see browser/journal.h */
    json_t *errors;      /* the set of what pages have thrown or logged as errors */
    json_t *origins;     /* the set of those that pages have come from */
    GPtrArray *tabs;     /* the open ones, oldest first */
    GQueue departed;     /* the last few that closed, held, whose beacons and downloads may still turn up */
    GPtrArray *windows;
    json_t *outside_ids; /* the numbers of the person's tabs, by handle; see browser/outside.h */
    bool intercepts;     /* something needs its requests held */
    int64_t last_tab_id, last_window_id;
    struct tab *current;
    unsigned tabs_being_made;
    GPtrArray *downloads; /* oldest first */
    GHashTable *robots;   /* the rules of each origin, NULL while they are being fetched; or NULL */
    struct gate *gate;
    json_t *fence, *reachable; /* in its place: that policy, and its browser/fence.h patterns; or NULL */
    json_t *policy;            /* the playbook's, which nothing lifts; may be NULL */
    json_t *default_policy;    /* for tabs opened from now on, or NULL */
    bool has_unheld_worker;    /* which may work for any tab, so the gate admits only what they all do */
    json_t *passes;            /* when a tab that may reach each host last asked for it */
    json_t *unreachable;       /* why the gate could not reach each host */
    json_t *ignored;           /* names of what pages have been waited for in vain */
    json_t *journal;           /* console errors, failed requests and blocked hosts, as results have them */
    json_t *notes;             /* for the report of the step that is running */
};

/* With no screen, a window is bookkeeping and no more. */
struct window {
    int64_t id;
    char *own_handle; /* of a context of its own, without which no tab can be put in it quietly; or NULL */
    char *persons;    /* the handle of one that is the person's, or NULL */
    bool is_special;  /* such as a popup's or an app's, which has no strip of tabs */
    bool worker_owned;
    struct tab *active;
};

struct frame {
    char *handle;
    struct tab *tab;
    struct frame *parent;
    GPtrArray *children;
    bool callable, loading;
    bool awaits_document; /* none has become callable since its navigation began */
    unsigned document;    /* counts them */
    bool introduced;      /* its parent's document knows which element holds it */
    bool unresponsive;
    int64_t asked_until; /* a navigation has been asked for, and has until then to begin */
    char *navigation;    /* the request of the one that is under way, or NULL */
};

struct request {
    char *frame, *url, *method;
    enum request_kind kind;
    int status;
    unsigned ask; /* a hash of its address and body */
    bool ended;
    bool is_page;   /* the one that its tab shows */
    json_t *logged; /* its entry in the request log, or NULL */
};

/* The first request for data that a busy server or a broken connection has failed, since this was cleared. */
struct setback {
    char *cause;  /* NULL if there is none */
    unsigned ask; /* of that request; making it again clears all this */
    bool retried; /* the page has been given cause to make it again */
    bool is_own;  /* it went to the page's origin */
};

/* What a step has said of the confirm or prompt that it raises. */
struct dialog_plan {
    bool accept;
    const char *answer, *says; /* either may be NULL */
    bool met;
};

struct tab {
    int64_t id; /* 0 for one that callsheet uses itself, to download */
    char *handle;
    char *name; /* that a playbook has given it, or NULL */
    struct window *window;
    bool worker, highlighted;
    json_t *policy;  /* its own, or NULL; its opener's binds it too */
    json_t *overlay; /* what its overlay shows, or NULL */
    struct context *context;
    struct tab *opener;
    struct frame *main; /* NULL once it has closed */
    struct cancellation life;
    struct cancellation trouble; /* something has happened that fails the running step; cleared after it */
    char *url;
    int status;          /* of its page, or 0 */
    int expected_status; /* that the last `open` has named, or 0 */
    bool receiving;      /* its page has begun to come, and has not ended */
    int64_t retry_at;    /* the moment that the last Retry-After has named */
    struct setback setback;
    char *load_error;     /* why its page could not be loaded, or NULL */
    bool opening;         /* a command has sent it to a page, and will judge what comes */
    bool is_retried;      /* its last navigation was the browser's own try at a page that had failed */
    bool starts_blank;    /* a blank page that cannot be taken out stands first in its history */
    bool stirred;         /* it has had input since it was last settled */
    unsigned arrivals;    /* counts its pages, and moves within one */
    unsigned hovered_in;  /* the count of arrivals when a hover left the pointer where it is, or 0 */
    unsigned activity;    /* counts whatever makes a frame's word that it is settled out of date */
    GHashTable *requests; /* those in flight, by handle */
    json_t *arrived_scripts;
    const struct download_order *order; /* that it is to carry out */
    struct dialog_plan *dialog;
    unsigned dialogs; /* counts those that it has opened */
    enum {
        POPUP_NONE,
        POPUP_ANNOUNCED,
        POPUP_OPENED
    } popup; /* since the last input */
    bool popup_is_blank;
    int64_t popup_until;
    enum {
        CHOOSER_NONE,
        CHOOSER_SINGLE,
        CHOOSER_MULTIPLE
    } chooser;
};
