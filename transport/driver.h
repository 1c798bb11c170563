/*
 * A browser, whatever its protocol. Contexts, tabs, frames, requests and downloads go by handles, which are
 * texts of the driver's choosing; a tab's handle is also that of its main frame.
 *
 * Everything here runs under the model's lock. An operation with a deadline blocks. One that returns a reply
 * or nothing does not, and may be called from an event. JSON arguments are borrowed.
 */
#pragma once

#include "transport/reply.h"

struct driver;

struct point {
    double x, y;
};

struct box {
    double x, y, width, height;
};

enum modifier {
    MODIFIER_ALT = 1,
    MODIFIER_CONTROL = 2,
    MODIFIER_META = 4,
    MODIFIER_SHIFT = 8
};

enum pointer_button {
    BUTTON_NONE,
    BUTTON_LEFT,
    BUTTON_RIGHT
};

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): events give their first members by position. */
struct pointer_event {
    enum {
        POINTER_MOVE,
        POINTER_DOWN,
        POINTER_UP
    } kind;
    struct point point;         /* in the tab's window */
    enum pointer_button button; /* for a move, the one that is held */
    int count;                  /* 2 for the second click of a double click */
    unsigned modifiers;
};

/* As the page's KeyboardEvent will have them. */
struct key {
    char key[24], code[24];
    int key_code;
    char text[8]; /* what it types, or "" */
};

/*
 * Emulation is an object of "width", "height", "density", "mobile", "locale", "timezone", "color_scheme",
 * "user_agent", "geolocation" ("latitude", "longitude"), "permissions", "ignore_https_errors" and "offline".
 */
struct context_setup {
    const json_t *page_scripts; /* run first in every document, in order, beside the page's own */
    const char *library_script; /* runs in every document, apart from the page; defines callsheet() */
    const json_t *emulation;
    int gate_port; /* a SOCKS5 proxy on loopback for every connection, or 0 */
    const json_t
        *reachable; /* in place of a gate, patterns with * of the only hosts to connect to; or NULL */
    const char *download_folder; /* where files arrive, named by their handles; NULL refuses downloads */
    bool quiet;                  /* on a screen, its window starts minimized and never takes the focus */
    const char *window; /* one of the person's, as tabs_list has it, in which its tabs are; or NULL */
    bool attended; /* a person works in it, and chooses files; library_script may call callsheetTell(text) */
    bool tells_of_workers; /* their requests are of interest */
};

struct made_answer {
    int status;
    const json_t *headers; /* an object */
    GBytes *body;
};

struct capture {
    bool jpeg;
    int quality;
    const struct box *box; /* in the document; NULL for the window as it is */
    bool beyond_window;
    double scale;
};

struct paper {
    double width, height; /* in inches, upright */
    bool landscape, background;
    double scale;
};

/* A request that goes nowhere until it is released. */
struct held_request {
    const char *hold;
    const char *frame;   /* or the worker that makes it */
    const char *request; /* as request_started has it, or NULL */
    const char *url;
    const char *method;
    const json_t *headers; /* an object */
    const char *asset;     /* "images", "fonts", "media" or NULL */
    /* Whose it is has been looked up, for the second time of asking. `context` is NULL if that was in vain.
     */
    bool looked_up;
    const char *context;
};

enum request_kind {
    REQUEST_DOCUMENT,
    REQUEST_SCRIPT,
    REQUEST_STYLE,
    REQUEST_DATA,
    REQUEST_OTHER
};

struct request_start {
    const char *handle; /* a redirect starts the same handle again */
    const char *frame;
    const char *url;
    const char *method;
    enum request_kind kind;
    const char *body;     /* or NULL */
    int earlier_status;   /* of the hop that redirected here */
    bool body_is_partial; /* files and blobs are left out of it */
    bool may_be_relayed;  /* by a service worker, for a page that has made the same request */
};

enum departure {
    DEPARTURE_ADDRESS,
    DEPARTURE_RELOAD,
    DEPARTURE_HISTORY
};

/* One that the listener has no use for may be NULL. */
struct driver_events {
    /* Returns false for a tab that is none of ours. `opener` may be NULL. */
    bool (*tab_opened)(void *listener, const char *context, const char *tab, const char *opener);
    void (*tab_announced)(void *listener, const char *opener, const char *url);
    void (*tab_closed)(void *listener, const char *tab);
    void (*tab_crashed)(void *listener, const char *tab);
    /* A person or the browser has taken it away, and tab_closed follows. `code` is a failure's. */
    void (*tab_lost)(void *listener, const char *tab, const char *code, const char *why);
    void (*frame_attached)(void *listener, const char *frame, const char *parent);
    void (*frame_detached)(void *listener, const char *frame);
    /* The frame has begun, or ceased, to take calls. */
    void (*document_changed)(void *listener, const char *frame, bool callable);
    void (*navigation_asked)(void *listener, const char *frame, const char *url);
    /* What was asked for will not come, and nor will a page that says so. */
    void (*navigation_dropped)(void *listener, const char *frame);
    /* `request` is NULL within one document. */
    void (*navigated)(void *listener, const char *frame, const char *url, const char *request);
    void (*loading_stopped)(void *listener, const char *frame);
    void (*request_started)(void *listener, const char *tab, const struct request_start *request);
    void (*request_answered)(void *listener, const char *tab, const char *request, int status,
                             const json_t *headers);
    /* `error` is NULL for a request that finished, "" for one that was called off, or else Chromium's name
     * for it where there is one, such as net::ERR_CONNECTION_REFUSED. */
    void (*request_ended)(void *listener, const char *tab, const char *request, const char *error);
    /* For a worker's request that is not told as its page's. It has no frame. */
    void (*worker_asked)(void *listener, const char *context, const struct request_start *request);
    void (*worker_answered)(void *listener, const char *context, const char *request, int status);
    /* Returns false, the first time, for one that it cannot place. Else it has released it, or will. */
    bool (*request_held)(void *listener, const struct held_request *request);
    /* A service worker has dealt with a request in place of request_answer. */
    void (*answer_overruled)(void *listener, const char *tab, const char *url);
    /* The context may have a worker now whose requests are never held. */
    void (*unheld_worker_started)(void *listener, const char *context);
    void (*socket_opening)(void *listener, const char *tab, const char *url);
    /* `type` is alert, confirm, prompt or beforeunload. */
    void (*dialog_opened)(void *listener, const char *tab, const char *type, const char *text,
                          const char *offer);
    void (*chooser_opened)(void *listener, const char *tab, bool multiple);
    void (*download_began)(void *listener, const char *frame, const char *download, const char *url,
                           const char *name);
    void (*download_moved)(void *listener, const char *download, int64_t received, int64_t total);
    void (*download_ended)(void *listener, const char *download, bool whole);
    void (*error_logged)(void *listener, const char *tab, const char *text, const char *url);
    void (*browser_lost)(void *listener);

    /* These are of use in an attended context. A tab departs whether the page or the person sends it. */
    void (*tab_departed)(void *listener, const char *tab, const char *url, enum departure departure);
    void (*dialog_closed)(void *listener, const char *tab, bool accepted, const char *answer);
    void (*library_told)(void *listener, const char *tab, const char *frame, const char *text);
};

struct driver_operations {
    /* Ends a browser that was started, leaves one that was connected to, and frees the driver. */
    void (*close)(struct driver *driver);
    /* Whether it can serve a context with this emulation; if not, another is started for it. NULL is yes. */
    bool (*suits)(struct driver *driver, const json_t *emulation);

    /* Returns the handle, to be freed, or NULL. */
    char *(*context_create)(struct driver *driver, const struct context_setup *setup,
                            const struct deadline *deadline, struct failure *failure);
    struct reply *(*context_close)(struct driver *driver, const char *context);

    /* Changes the members of the emulation that are given, in every tab. */
    struct reply *(*context_emulate)(struct driver *driver, const char *context, const json_t *changes);
    /* One more of page_scripts, for the documents to come. */
    struct reply *(*context_add_script)(struct driver *driver, const char *context, const char *script);
    /* From now on each of its requests is to be held, even for what is cached. */
    struct reply *(*context_intercept)(struct driver *driver, const char *context);

    /*
     * A cookie has "name", "value", "domain" (with a dot in front for subdomains too), "path", "expires"
     * (seconds, or -1), "secure", "httpOnly", and whatever else the driver needs. A NULL context is the
     * person's own.
     */
    struct reply *(*cookies_get)(struct driver *driver, const char *context);
    struct reply *(*cookies_set)(struct driver *driver, const char *context, const json_t *cookies);

    /* `headers` replace the request's own, for this hop alone, and may be NULL. */
    void (*request_continue)(struct driver *driver, const char *hold, const json_t *headers);
    /* As blocked, or else as a failure of the network. */
    void (*request_fail)(struct driver *driver, const char *hold, bool blocked);
    void (*request_answer)(struct driver *driver, const char *hold, const struct made_answer *answer);

    /* Gives the handle of a blank tab, after its tab_opened event. */
    struct reply *(*tab_create)(struct driver *driver, const char *context);
    /* Answers once a page that the tab is sent to would get the context's scripts before its own. */
    struct reply *(*tab_ready)(struct driver *driver, const char *tab);
    struct reply *(*tab_close)(struct driver *driver, const char *tab);
    /* Shows it and its window on the screen, and gives them the focus. */
    bool (*tab_raise)(struct driver *driver, const char *tab, const struct deadline *deadline,
                      struct failure *failure);
    /* Only in an attended context. Sizes its window for a page of that width, as far as the desktop allows.
     */
    bool (*tab_widen)(struct driver *driver, const char *tab, int width, const struct deadline *deadline,
                      struct failure *failure);
    /* Only in an attended context. Takes the keyboard from the address bar, and gives it to the page. */
    struct reply *(*tab_focus)(struct driver *driver, const char *tab);
    /* Keeps a person's input out, and lets the driver's own through. */
    struct reply *(*tab_reserve)(struct driver *driver, const char *tab, bool reserved);
    /* Gives {"url", "title"}, even of a frozen page. */
    struct reply *(*tab_describe)(struct driver *driver, const char *tab);

    /* Answers when the new page begins to arrive, or turns out not to. */
    struct reply *(*navigate)(struct driver *driver, const char *tab, const char *url);
    /* As navigate, but whatever answers with a good status is downloaded. The tab is good for nothing else.
     */
    struct reply *(*download)(struct driver *driver, const char *tab, const char *url, const char *referrer);
    /* It takes no more room, and download_ended follows. */
    void (*download_stop)(struct driver *driver, const char *context, const char *download);
    /* Brings a whole download to `path`, from a browser whose files or downloads are apart. */
    bool (*download_fetch)(struct driver *driver, const char *download, int64_t size, const char *path,
                           const struct deadline *deadline, struct failure *failure);
    /* As navigate, but to an empty page of that origin, which no server is asked for. NULL ends such visits,
     * and takes them out of the history. */
    struct reply *(*visit_origin)(struct driver *driver, const char *tab, const char *origin);
    struct reply *(*reload)(struct driver *driver, const char *tab);
    /* Fails with `no_history` where there is no such page. */
    bool (*history_go)(struct driver *driver, const char *tab, int steps, const struct deadline *deadline,
                       struct failure *failure);
    /* Gives up a navigation, and breaks into a script that does not end. */
    void (*interrupt)(struct driver *driver, const char *tab, bool script_too);

    /* Gives the text that callsheet(function, arguments) does. Fails with `document_gone` if that goes. */
    struct reply *(*call)(struct driver *driver, const char *frame, const char *function,
                          const json_t *arguments);
    /* Gives the value of an expression among the page's own scripts, awaited. Fails with `script_failed`. */
    struct reply *(*evaluate)(struct driver *driver, const char *tab, const char *expression);
    /* Calls callsheet("adoptFrame", frame, element) in the parent, with the element that holds the frame. */
    bool (*introduce_frame)(struct driver *driver, const char *frame, const char *parent,
                            const struct deadline *deadline, struct failure *failure);

    /* Each answers once the page has handled the input. */
    struct reply *(*pointer)(struct driver *driver, const char *tab, const struct pointer_event *events,
                             size_t count);
    struct reply *(*key)(struct driver *driver, const char *tab, const struct key *key, bool down,
                         unsigned modifiers);
    /* Whether it can press that one; NULL if it can all. */
    bool (*has_key)(const struct key *key);
    struct reply *(*insert_text)(struct driver *driver, const char *tab, const char *text);
    /* Into the element that callsheet("chosenElement") gives in `frame`, or with no frame the last chooser.
     */
    bool (*set_files)(struct driver *driver, const char *tab, const char *frame, const json_t *paths,
                      const struct deadline *deadline, struct failure *failure);
    /* Gives the path of the file that callsheet("chosenFile", index) does in `frame`, or NULL on failure. */
    char *(*file_path)(struct driver *driver, const char *frame, int index, const struct deadline *deadline,
                       struct failure *failure);
    void (*dialog_answer)(struct driver *driver, const char *tab, bool accept, const char *answer);

    /* Each gives the file, in base64. */
    struct reply *(*pdf)(struct driver *driver, const char *tab, const struct paper *paper);
    struct reply *(*screenshot)(struct driver *driver, const char *tab, const struct capture *capture);
    /* Outlines a box of the window, outside the page but within pictures. NULL takes the outline away. A
     * driver that cannot has NULL here. */
    void (*highlight)(struct driver *driver, const char *tab, const struct box *box);

    /* The rest are NULL unless the browser shares the person's profile. */

    /* Gives every tab: "handle", "window", "in_normal_window", "own" if a context has opened it, "shared",
     * and "url", "title", "active", "index", "pinned" and "status" as the command has them. */
    struct reply *(*tabs_list)(struct driver *driver);
    /* As tab_create, but for a tab that is shared. It stays open when the context closes. */
    struct reply *(*tab_borrow)(struct driver *driver, const char *context, const char *tab);
    /* In place of a gate, the browser itself holds the tab to each of a list of policies. */
    struct reply *(*tab_confine)(struct driver *driver, const char *tab, const json_t *policies);
    /* As download, but the person is asked where to keep the file. `name` may be NULL. */
    struct reply *(*download_asking)(struct driver *driver, const char *tab, const char *url,
                                     const char *name);
};

/* What a browser does not share with callsheet, being on another machine, in a container or another user's.
 */
struct apart {
    bool loopback, gate, files;
    bool downloads;       /* it keeps them where it likes, even if it shares the files */
    bool ignores_proxies; /* so a context cannot be kept to `reachable` either */
};

struct driver {
    const struct driver_operations *operations;
    const struct driver_events *events;
    void *listener;
    char *version, *user_agent;
    const char *family; /* of browsers that draw alike; NULL for Chromium's */
    bool has_screen;
    bool serves_one;           /* tests side by side would disturb one another, so each job needs its own */
    bool takes_whole_pictures; /* it pays no heed to a capture's scale */
    bool drags_within_frames;
    bool keeps_last_visit; /* in the history, when visit_origin ends */
    bool lets_person_in;   /* tab_reserve fails */
    bool connected;        /* someone else started it, and may be using it */
    bool is_lent;          /* by a Grid, which has one for each job and wants it back */
    struct apart apart;
    int round_trip_ms;             /* 0 unless it is reached by its address */
    bool shares_profile;           /* every context has the person's own cookies and storage */
    const char *extension_version; /* of the one through which it is reached, or NULL */
    const char *why_lost;          /* if it has said, or NULL */
};

/* Tells the listener of a driver, or of what begins with one: EMIT(cdp, tab_closed, handle). */
#define EMIT(owner, event, ...)                                                                              \
    ((owner)->driver.events->event ? (owner)->driver.events->event((owner)->driver.listener, __VA_ARGS__) : 0)

struct browser_choice {
    char *browser; /* a name or a path; NULL for CALLSHEET_BROWSER, else the first found */
    char *connect; /* the address of a running browser, a Grid or the extension, or NULL */
    gboolean headed;
    bool attended;           /* its context will be */
    const json_t *emulation; /* of the first context, or NULL */
    bool gated;              /* some context will have a gate, which nothing may get round */
    bool intercepted;        /* every request of the browser is to be held: request_held */
    bool crowded;            /* many tabs will work for one step, and may share processes */
    json_t *capabilities;    /* to ask a Grid for, or NULL */
    void (*warn)(const char *format, ...) G_GNUC_PRINTF(1, 2);
};

/* Starts the browser or connects to it. Returns NULL on failure. */
struct driver *driver_open(const struct browser_choice *choice, const struct driver_events *events,
                           void *listener, const struct deadline *deadline, struct failure *failure);

/* JSON as a browser writes it, which may hold NULs and halves of surrogate pairs. Changes `text`. */
json_t *browser_json_parse(char *text, size_t length, size_t flags);
