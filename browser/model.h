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

struct context_options {
    int width, height;
    int64_t settle_timeout_ms;
    bool gated;
    const char *download_folder; /* NULL refuses downloads */
    /* The path, to be freed, that a finished download is to have. */
    char *(*place_download)(void *owner, const char *name);
    void *owner;
};

/* What one test, or one `exec`, has of the browser: its own cookies, storage, cache and tabs. */
struct context {
    struct browser *browser;
    char *handle;
    struct context_options options;
    GPtrArray *tabs; /* the open ones, oldest first */
    struct tab *current;
    unsigned tabs_being_made;
    GPtrArray *downloads; /* oldest first */
    struct gate *gate;
    json_t *policy;      /* the playbook's, which nothing lifts; may be NULL */
    json_t *unreachable; /* why the gate could not reach each host */
    json_t *ignored;     /* names of what pages have been waited for in vain */
    json_t *journal;     /* console errors, failed requests and blocked hosts, as results have them */
    json_t *notes;       /* for the report of the step that is running */
};

struct frame {
    char *handle;
    struct tab *tab;
    struct frame *parent;
    GPtrArray *children;
    bool callable;
    unsigned document; /* counts them */
    bool introduced;   /* its parent's document knows which element holds it */
    bool unresponsive;
    int64_t asked_until; /* a navigation has been asked for, and has until then to begin */
    char *navigation;    /* the request of the one that is under way, or NULL */
};

struct request {
    char *frame, *url, *method;
    enum request_kind kind;
    int status;
};

/* What a step has said of the confirm or prompt that it raises. */
struct dialog_plan {
    bool accept;
    const char *answer, *says; /* either may be NULL */
    bool met;
};

struct tab {
    char *handle;
    struct context *context;
    struct tab *opener;
    struct frame *main; /* NULL once it has closed */
    struct cancellation life;
    struct cancellation trouble; /* something has happened that fails the running step; cleared after it */
    char *url;
    int status;           /* of its page, or 0 */
    char *load_error;     /* why its page could not be loaded, or NULL */
    bool opening;         /* a command has sent it to a page, and will judge what comes */
    bool stirred;         /* it has had input since it was last settled */
    unsigned arrivals;    /* counts its pages, and moves within one */
    unsigned activity;    /* counts whatever makes a frame's word that it is settled out of date */
    GHashTable *requests; /* those in flight, by handle */
    json_t *arrived_scripts;
    struct dialog_plan *dialog;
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
