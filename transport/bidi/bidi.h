/* The driver for Firefox and its kin, over WebDriver BiDi, as its own files see it. */
#pragma once

#include "base/json.h"
#include "transport/client.h"
#include "transport/driver.h"

#define SANDBOX_NAME "callsheet"
#define OWN_ANSWER_MARK "X-Callsheet-Answer"

/* A user context, in the protocol's words. */
struct bidi_context {
    char *handle;
    bool gated, has_tab, bypasses_cache;
    char *library;         /* the function that readies a document's sandbox */
    json_t *script_ids;    /* of its preload scripts */
    char *download_folder; /* or NULL */
    json_t *arrivals;      /* {"handle", "name", "url", "frame", "is_stopped"} of each download under way */
    json_t *recent_names;  /* when a download of each name last ended */
};

/* A tab or a frame: a browsing context, in the protocol's words. */
struct page {
    char *handle;
    struct page *tab, *parent;
    struct bidi_context *context;
    char *document;    /* the token of the one that takes calls, or NULL */
    char *request;     /* for the document that is on its way, or NULL */
    char *navigation;  /* that brought its document, unless that is blank */
    char *disposition; /* the Content-Disposition of the last answer to a navigation, if any */
    bool is_expected;  /* a navigation has started, and no new document has spoken since */
    bool has_failed;   /* that navigation's request has been reported to */

    /* The rest is a tab's. */
    char *dialog_frame;
    json_t *chooser;        /* the last file chooser's event */
    struct reply *visit;    /* gives the intercept that answers its requests with empty pages; or NULL */
    struct reply *download; /* of a tab that is for downloading: that of its last one */
    char *referrer;         /* of that download */
};

struct bidi {
    struct driver driver;
    struct client client;
    struct process *process;
    char *traits;         /* the preferences that it was started with for its contexts' emulation */
    GHashTable *contexts; /* by handle */
    GHashTable *pages;    /* by handle */
    json_t *strangers;    /* the set of tabs and frames that are none of ours */
    json_t *requests;     /* what is known of each one in flight, by handle */
    GQueue events;        /* that wait for an answer about the first of them */
    GQueue inputs;        /* the first is under way */
    char *focused_tab;    /* or NULL if that is not known */
    unsigned mouse;       /* the number of the input source */
    unsigned contexts_kept, contexts_bypassing_cache;
    char *own_tab; /* the blank one that Firefox started with */
    bool watches_arrivals;
    bool is_intercepted;     /* as it must be for a tab to have a policy of its own */
    bool has_service_worker; /* or has had one */
    bool is_stuck;           /* a page's script does not end, or a download that nothing watches goes on */
};

typedef void bidi_handler(struct bidi *bidi, struct page *page, json_t *params);

static inline struct bidi *bidi_of(struct driver *driver)
{
    return (struct bidi *)driver;
}

/* bidi.c */
struct driver *bidi_open(const struct browser_choice *choice, const struct driver_events *events,
                         void *listener, const struct deadline *deadline, struct failure *failure);
/* As client_send. A call's `session` is the tab or frame with which it is abandoned. */
struct reply *bidi_send(struct bidi *bidi, struct reply *reply, struct call call);
/* Sends a call whose answer does not matter. Takes `params`. */
void bidi_tell(struct bidi *bidi, const char *method, json_t *params);
struct reply *bidi_ask(struct bidi *bidi, struct call call);
/* A text or bytes as the protocol takes them: as an argument, a body, or a header's or a cookie's value. */
json_t *bidi_string(const char *text);
json_t *bidi_base64(const void *bytes, size_t length);

/* launch.c */
/* To be freed. */
char *firefox_traits(const json_t *emulation);
/* Returns the address at which it takes a session, to be freed, or NULL. */
char *firefox_launch(struct bidi *bidi, const char *program, const struct browser_choice *choice,
                     const struct deadline *deadline, struct failure *failure);

/* events.c */
json_t *bidi_event_names(void);
void bidi_shorten(GString *unfinished);
void bidi_take_event(void *data, const char *session, const char *method, json_t *params);

/* log.c */
bool bidi_wants_message(char *text);
void bidi_shorten_entry(GString *unfinished);
bidi_handler bidi_on_log_entry;

/* contexts.c */
void bidi_context_free(void *data);
bool bidi_suits(struct driver *driver, const json_t *emulation);
char *bidi_context_create(struct driver *driver, const struct context_setup *setup,
                          const struct deadline *deadline, struct failure *failure);
struct reply *bidi_context_close(struct driver *driver, const char *handle);
struct reply *bidi_context_emulate(struct driver *driver, const char *handle, const json_t *changes);
struct reply *bidi_context_add_script(struct driver *driver, const char *handle, const char *script);
struct reply *bidi_context_intercept(struct driver *driver, const char *handle);

/* workers.c */
/* A script, to be freed, by which a page announces a worker before it starts one. Requests must be held. */
char *bidi_worker_watcher(void);
/* Whether the request is such an announcement, which is then answered. */
bool bidi_take_worker_announcement(struct bidi *bidi, const struct page *page, const json_t *params);
bidi_handler bidi_on_realm;

/* cookies.c */
struct reply *bidi_cookies_get(struct driver *driver, const char *context);
struct reply *bidi_cookies_set(struct driver *driver, const char *context, const json_t *cookies);

/* pages.c */
void page_free(void *data);
struct page *bidi_page(const struct bidi *bidi, const char *handle);
/* Takes note of a tab or frame, by the protocol's description of it. */
void bidi_adopt(struct bidi *bidi, const json_t *description);
void bidi_forget_frames(struct bidi *bidi, const struct page *parent);
void bidi_close_tabs(struct bidi *bidi, const struct bidi_context *context, struct reply *reply);
bidi_handler bidi_on_destroyed;
struct reply *bidi_tab_create(struct driver *driver, const char *handle);
struct reply *bidi_tab_ready(struct driver *driver, const char *tab);
struct reply *bidi_tab_close(struct driver *driver, const char *tab);
struct reply *bidi_tab_describe(struct driver *driver, const char *tab);

/* navigation.c */
bidi_handler bidi_on_navigation_started, bidi_on_navigation_failed, bidi_on_committed, bidi_on_moved_within,
    bidi_on_message;
struct call bidi_navigation(const char *tab, const char *url);
struct reply *bidi_navigate(struct driver *driver, const char *tab, const char *url);
struct reply *bidi_visit_origin(struct driver *driver, const char *tab, const char *origin);
struct reply *bidi_reload(struct driver *driver, const char *tab);
bool bidi_history_go(struct driver *driver, const char *tab, int steps, const struct deadline *deadline,
                     struct failure *failure);
void bidi_interrupt(struct driver *driver, const char *tab, bool script_too);

/* scripts.c */
/* To be freed. */
char *bidi_library_function(const char *library_script);
/* The params of a preload script that is given a way to speak to the driver. */
json_t *bidi_speaking_script(const char *function);
/* Has a document that no preload script has reached ready itself, and say so. */
struct reply *bidi_ready_document(struct bidi *bidi, const struct page *page);
/* A call of `function`, with one text or none, in the frame's sandbox. Its value is the protocol's. */
struct call bidi_sandbox_call(const char *frame, const char *function, const char *text);
struct reply *bidi_call(struct driver *driver, const char *frame, const char *function,
                        const json_t *arguments);
/* As JSON, to be freed. */
char *bidi_value_text(const json_t *remote);
struct reply *bidi_evaluate(struct driver *driver, const char *tab, const char *expression);
bool bidi_introduce_frame(struct driver *driver, const char *frame, const char *parent,
                          const struct deadline *deadline, struct failure *failure);
bool bidi_set_files(struct driver *driver, const char *tab, const char *frame, const json_t *paths,
                    const struct deadline *deadline, struct failure *failure);

/* headers.c */
/* The text of a string or of base64, to be freed. */
char *bidi_bytes_text(const json_t *bytes);
/* Between the protocol's list of headers and one whose values are plain texts. The second changes its list.
 */
json_t *bidi_plain_headers(const json_t *list);
json_t *bidi_typed_headers(json_t *list);
/* Between the protocol's list and an object. */
json_t *bidi_header_object(const json_t *list);
json_t *bidi_header_list(const json_t *headers);

/* network.c */
/* Of the request that an event is about. */
const char *bidi_request_handle(const json_t *params);
bidi_handler bidi_on_request, bidi_on_response, bidi_on_request_done, bidi_on_request_failed;

/* holding.c */
/* `page` is NULL for a request that is none of ours. */
void bidi_offer(struct bidi *bidi, const struct page *page, const json_t *params);
bidi_handler bidi_on_challenge;
void bidi_request_continue(struct driver *driver, const char *hold, const json_t *headers);
void bidi_request_fail(struct driver *driver, const char *hold, bool blocked);
void bidi_request_answer(struct driver *driver, const char *hold, const struct made_answer *answer);

/* downloads.c */
/* Where Firefox puts a context's files until they are whole. To be freed. */
char *bidi_arrival_folder(const struct bidi_context *context);
void bidi_remove_arrivals(const struct bidi_context *context);
void bidi_download_stop(struct driver *driver, const char *handle, const char *download);
/* Lets the held answer to a tab that is for downloading go on as a file, or refuses it. */
void bidi_attach_answer(struct bidi *bidi, struct page *tab, json_t *params);
bidi_handler bidi_on_download_began, bidi_on_download_ended;
struct reply *bidi_download(struct driver *driver, const char *tab, const char *url, const char *referrer);

/* input.c */
bool bidi_tab_raise(struct driver *driver, const char *tab, const struct deadline *deadline,
                    struct failure *failure);
struct reply *bidi_tab_reserve(struct driver *driver, const char *tab, bool reserved);
struct reply *bidi_pointer(struct driver *driver, const char *tab, const struct pointer_event *events,
                           size_t count);
struct reply *bidi_key(struct driver *driver, const char *tab, const struct key *key, bool down,
                       unsigned modifiers);
bool bidi_has_key(const struct key *key);
struct reply *bidi_insert_text(struct driver *driver, const char *tab, const char *text);
void bidi_dialog_answer(struct driver *driver, const char *tab, bool accept, const char *answer);

/* capture.c */
struct reply *bidi_screenshot(struct driver *driver, const char *tab, const struct capture *capture);
struct reply *bidi_pdf(struct driver *driver, const char *tab, const struct paper *paper);
