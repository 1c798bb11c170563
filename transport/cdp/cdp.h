/* The driver for Chromium, as its own files see it. */
#pragma once

#include "base/json.h"
#include "transport/client.h"
#include "transport/driver.h"

#define WORLD_NAME "callsheet"
#define BINDING_NAME "callsheetTell"

struct cdp_context {
    json_t *page_scripts, *emulation;
    const char *library_script;
    bool gated;
    bool has_window;
    bool attended;
    bool tells_of_workers;
};

/* A tab, or a frame of one that lives in another process. */
struct session {
    char *id;
    char *target; /* also the handle of its topmost frame */
    char *tab;
    struct cdp_context *context;
    char *chooser_session; /* of a tab: where its last file chooser opened, and for which element */
    int64_t chooser_node;
    struct reply *prepared;
    bool visiting;          /* of a tab: its requests are answered with empty pages */
    bool reserved;          /* of a tab: a person's input is kept out */
    bool is_kept_drawn;     /* of a tab: a screencast runs for as long as it lasts */
    bool is_undrawn;        /* of a tab: no pixels are made, until session_draw() */
    unsigned inputs;        /* of the driver's own, not yet answered */
    struct reply *download; /* of a tab that is for downloading: that of its last one */
};

/* Where a frame's document takes calls. */
struct world {
    char *session;
    char *unique_id;
    int64_t number;
};

struct cdp {
    struct driver driver;
    struct client client;
    struct process *process; /* NULL for a browser that was connected to */
    struct remote *remote;   /* of one that was connected to by its address, or NULL */
    bool hides_tabs;         /* a tab behind another is not drawn, as in any browser but the headless shell */
    GHashTable *contexts;    /* by handle */
    GHashTable *sessions;    /* by id */
    GHashTable *tabs;        /* the same sessions, for tabs alone, by handle */
    GHashTable *worlds;      /* by frame */
    json_t *workers;         /* by session: the "context" and "type" of those whose requests are told */
};

/* For the sequel of a call, by which time the tab may have closed. One g_free() frees it. */
struct tab_reference {
    struct cdp *cdp;
    char tab[];
};

typedef void event_handler(struct cdp *cdp, struct session *session, json_t *params);

static inline struct cdp *cdp_of(struct driver *driver)
{
    return (struct cdp *)driver;
}

/* cdp.c */
extern const struct driver_operations cdp_operations;
/* Makes a driver that has no channel yet. Returns the listener to open one with. */
struct channel_listener cdp_begin(struct cdp *cdp, const struct driver_events *events, void *listener);
struct driver *cdp_open(const struct browser_choice *choice, const struct driver_events *events,
                        void *listener, const struct deadline *deadline, struct failure *failure);
/* Sends a call whose answer does not matter. Takes `params`. */
void cdp_tell(struct cdp *cdp, const char *session, const char *method, json_t *params);
/* Sends a call and returns its reply. */
struct reply *cdp_ask(struct cdp *cdp, struct call call);
/* As client_send, in a tab's session. */
struct reply *cdp_send_to_tab(struct cdp *cdp, const char *tab, struct reply *reply, struct call call);

struct tab_reference *tab_reference_new(struct cdp *cdp, const char *tab);

/* launch.c */
json_t *chromium_flags_for_grid(const struct browser_choice *choice);
bool chromium_launch(struct cdp *cdp, const struct browser_choice *choice,
                     const struct channel_listener *listener, char **program, struct failure *failure);

/* events.c */
bool cdp_wants_message(char *text);
void cdp_shorten(GString *unfinished);
void cdp_handle_event(void *data, const char *session_id, const char *method, json_t *params);

/* `*body` is what the start borrows, for the caller to free. */
struct request_start cdp_request_start(json_t *params, const char *frame, char **body);

/* workers.c */
void cdp_follow_worker(struct cdp *cdp, const struct session *parent, const char *id, const json_t *target);
void cdp_handle_worker_event(struct cdp *cdp, const char *id, const char *method, json_t *params);
void cdp_forget_workers(struct cdp *cdp, const char *context);

/* log.c */
event_handler on_console, on_exception, on_log_entry;

/* contexts.c */
json_t *cdp_context_params(const struct context_setup *setup);
json_t *cdp_quiet_tab_params(const struct cdp *cdp, const char *context);
void cdp_context_release(void *context);
char *cdp_context_create(struct driver *driver, const struct context_setup *setup,
                         const struct deadline *deadline, struct failure *failure);
struct reply *cdp_context_close(struct driver *driver, const char *context);

/* targets.c */
json_t *cdp_auto_attach_params(void);
void cdp_prepare(struct cdp *cdp, struct session *session);
void cdp_forbid_calls(struct cdp *cdp, const char *session);
void session_free(void *data);
event_handler on_attached, on_detached, on_crashed;
struct reply *cdp_tab_create(struct driver *driver, const char *handle);
struct reply *cdp_tab_ready(struct driver *driver, const char *tab);
struct reply *cdp_tab_close(struct driver *driver, const char *tab);
bool cdp_tab_raise(struct driver *driver, const char *tab, const struct deadline *deadline,
                   struct failure *failure);
struct reply *cdp_tab_focus(struct driver *driver, const char *tab);
bool cdp_tab_widen(struct driver *driver, const char *tab, int width, const struct deadline *deadline,
                   struct failure *failure);
struct reply *cdp_tab_describe(struct driver *driver, const char *tab);

/* emulation.c */
void session_draw(struct cdp *cdp, struct session *session);
void session_renew_locale(struct cdp *cdp, const struct session *session);
void session_emulate(struct cdp *cdp, const struct session *session, const json_t *changes,
                     struct reply *reply);
struct reply *cdp_grant_permissions(struct cdp *cdp, const char *context, const json_t *emulation);
struct reply *cdp_context_emulate(struct driver *driver, const char *handle, const json_t *changes);
struct reply *cdp_context_add_script(struct driver *driver, const char *handle, const char *script);

/* worlds.c */
result_reader read_remote_object;
struct reply *cdp_evaluate(struct driver *driver, const char *tab, const char *expression);
void world_free(void *data);
void cdp_forget_worlds(struct cdp *cdp, const char *session, const char *unique_id);
event_handler on_world_created, on_world_destroyed, on_worlds_cleared, on_binding_called;
char *cdp_file_path(struct driver *driver, const char *frame, int index, const struct deadline *deadline,
                    struct failure *failure);
struct reply *cdp_call(struct driver *driver, const char *frame, const char *function,
                       const json_t *arguments);
bool cdp_introduce_frame(struct driver *driver, const char *frame, const char *parent,
                         const struct deadline *deadline, struct failure *failure);
bool cdp_set_files(struct driver *driver, const char *tab, const char *frame, const json_t *paths,
                   const struct deadline *deadline, struct failure *failure);

/* navigation.c */
result_reader read_navigation;
struct reply *cdp_navigate(struct driver *driver, const char *tab, const char *url);
struct reply *cdp_reload(struct driver *driver, const char *tab);
bool cdp_history_go(struct driver *driver, const char *tab, int steps, const struct deadline *deadline,
                    struct failure *failure);
void cdp_interrupt(struct driver *driver, const char *tab, bool script_too);

/* network.c */
event_handler on_request_paused;
struct reply *cdp_context_intercept(struct driver *driver, const char *context);
struct reply *cdp_cookies_get(struct driver *driver, const char *context);
struct reply *cdp_cookies_set(struct driver *driver, const char *context, const json_t *cookies);
void cdp_request_continue(struct driver *driver, const char *hold, const json_t *headers);
void cdp_request_fail(struct driver *driver, const char *hold, bool blocked);
void cdp_request_answer(struct driver *driver, const char *hold, const struct made_answer *answer);
void cdp_answer_as_download(struct cdp *cdp, const struct session *session, const char *hold,
                            const struct made_answer *answer);
void cdp_follow_requests(struct cdp *cdp, const char *session);
void cdp_shorten_request(GString *unfinished);
void cdp_bypass_service_worker(struct cdp *cdp, const char *session, bool bypass);
struct reply *cdp_visit_origin(struct driver *driver, const char *tab, const char *origin);
void cdp_download_stop(struct driver *driver, const char *context, const char *download);
struct reply *cdp_download(struct driver *driver, const char *tab, const char *url, const char *referrer);

/* input.c */
struct reply *cdp_tab_reserve(struct driver *driver, const char *tab, bool reserved);
struct reply *cdp_pointer(struct driver *driver, const char *tab, const struct pointer_event *events,
                          size_t count);
struct reply *cdp_key(struct driver *driver, const char *tab, const struct key *key, bool down,
                      unsigned modifiers);
struct reply *cdp_insert_text(struct driver *driver, const char *tab, const char *text);
void cdp_dialog_answer(struct driver *driver, const char *tab, bool accept, const char *answer);

/* capture.c */
void session_keep_drawn(struct cdp *cdp, struct session *session);
struct reply *cdp_screenshot(struct driver *driver, const char *tab, const struct capture *capture);
void cdp_highlight(struct driver *driver, const char *tab, const struct box *box);
struct reply *cdp_pdf(struct driver *driver, const char *tab, const struct paper *paper);
