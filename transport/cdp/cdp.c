#include "transport/cdp/cdp.h"

#include "transport/cdp/remote.h"
#include "transport/process.h"
#include "transport/programs.h"

void cdp_tell(struct cdp *cdp, const char *session, const char *method, json_t *params)
{
    client_send(&cdp->client, NULL, (struct call){session, method, params});
}

struct reply *cdp_ask(struct cdp *cdp, struct call call)
{
    return client_send(&cdp->client, reply_new(), call);
}

struct reply *cdp_send_to_tab(struct cdp *cdp, const char *tab, struct reply *reply, struct call call)
{
    const struct session *session = g_hash_table_lookup(cdp->tabs, tab);

    if (session) {
        call.session = session->id;
        return client_send(&cdp->client, reply, call);
    }
    json_decref(call.params);
    if (reply)
        fail(&reply->failure, "document_gone", "the tab has closed");
    return reply;
}

struct tab_reference *tab_reference_new(struct cdp *cdp, const char *tab)
{
    size_t size = strlen(tab) + 1;
    struct tab_reference *reference = g_malloc(sizeof *reference + size);

    reference->cdp = cdp;
    memcpy(reference->tab, tab, size);
    return reference;
}

static void cdp_close(struct driver *driver)
{
    struct cdp *cdp = cdp_of(driver);

    if (cdp->process)
        process_stop(cdp->process);
    client_stop(&cdp->client);
    g_clear_pointer(&cdp->remote, remote_close);
    json_decref(cdp->workers);
    g_hash_table_unref(cdp->worlds);
    g_hash_table_unref(cdp->tabs);
    g_hash_table_unref(cdp->sessions);
    g_hash_table_unref(cdp->contexts);
    g_free(cdp->driver.user_agent);
    g_free(driver->version);
    g_free(cdp);
}

const struct driver_operations cdp_operations = {
    .close = cdp_close,
    .context_create = cdp_context_create,
    .context_close = cdp_context_close,
    .context_emulate = cdp_context_emulate,
    .context_add_script = cdp_context_add_script,
    .context_intercept = cdp_context_intercept,
    .cookies_get = cdp_cookies_get,
    .cookies_set = cdp_cookies_set,
    .request_continue = cdp_request_continue,
    .request_fail = cdp_request_fail,
    .request_answer = cdp_request_answer,
    .tab_create = cdp_tab_create,
    .tab_ready = cdp_tab_ready,
    .tab_close = cdp_tab_close,
    .tab_raise = cdp_tab_raise,
    .tab_widen = cdp_tab_widen,
    .tab_focus = cdp_tab_focus,
    .tab_reserve = cdp_tab_reserve,
    .tab_describe = cdp_tab_describe,
    .navigate = cdp_navigate,
    .download = cdp_download,
    .download_stop = cdp_download_stop,
    .download_fetch = cdp_download_fetch,
    .visit_origin = cdp_visit_origin,
    .reload = cdp_reload,
    .history_go = cdp_history_go,
    .interrupt = cdp_interrupt,
    .call = cdp_call,
    .evaluate = cdp_evaluate,
    .introduce_frame = cdp_introduce_frame,
    .pointer = cdp_pointer,
    .key = cdp_key,
    .insert_text = cdp_insert_text,
    .set_files = cdp_set_files,
    .file_path = cdp_file_path,
    .dialog_answer = cdp_dialog_answer,
    .pdf = cdp_pdf,
    .screenshot = cdp_screenshot,
    .highlight = cdp_highlight,
};

static bool greet(struct cdp *cdp, const struct browser_choice *choice, const struct deadline *deadline,
                  struct failure *failure)
{
    struct reply *reply = cdp_ask(cdp, (struct call){NULL, "Target.setAutoAttach", cdp_auto_attach_params()});

    /* A page's own session would miss its popups' first requests and its workers'. It holds for later pages
     * only. */
    if (choice->intercepted)
        client_send(&cdp->client, reply, (struct call){NULL, "Fetch.enable"});
    client_send(&cdp->client, reply, (struct call){NULL, "Browser.getVersion"});
    json_auto_t *version = reply_take(reply, deadline, failure);
    cdp->driver.version = g_strdup(member_text(version, "product"));
    cdp->driver.user_agent = g_strdup(member_text_or(version, "userAgent", ""));
    cdp->driver.has_screen = !strstr(cdp->driver.user_agent, "Headless");
    cdp->hides_tabs = !g_str_has_prefix(member_text_or(version, "product", ""), "Headless");
    return version != NULL;
}

static bool start(struct cdp *cdp, const struct browser_choice *choice,
                  const struct channel_listener *listener, const struct deadline *deadline,
                  struct failure *failure)
{
    g_autofree char *program = NULL;

    if (chromium_launch(cdp, choice, listener, &program, failure) && greet(cdp, choice, deadline, failure))
        return true;
    return program_blame(program, cdp->process, failure);
}

/* Requests are held only after the measuring, whose own the listener would not know. */
static bool attach(struct cdp *cdp, const struct browser_choice *choice,
                   const struct channel_listener *listener, struct deadline deadline, struct failure *failure)
{
    cdp->driver.connected = true;
    return (remote_open(cdp, choice, listener, &deadline, failure) &&
            greet(cdp, &(struct browser_choice){0}, &deadline, failure) &&
            remote_measure(cdp, &deadline, failure) &&
            (!choice->intercepted ||
             reply_finish(cdp_ask(cdp, (struct call){NULL, "Fetch.enable"}), &deadline, failure))) ||
           remote_explain(cdp->remote, failure);
}

static void shorten(GString *unfinished)
{
    cdp_shorten(unfinished);
    cdp_shorten_request(unfinished);
}

struct channel_listener cdp_begin(struct cdp *cdp, const struct driver_events *events, void *listener)
{
    *cdp = (struct cdp){
        .driver = {&cdp_operations, events, listener},
        .contexts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, cdp_context_release),
        .sessions = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, session_free),
        .tabs = g_hash_table_new(g_str_hash, g_str_equal),
        .worlds = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, world_free),
        .workers = json_object(),
    };
    return client_start(&cdp->client, &(struct client_listener){cdp_wants_message, cdp_handle_event,
                                                                &cdp->driver, .shorten = shorten});
}

struct driver *cdp_open(const struct browser_choice *choice, const struct driver_events *events,
                        void *listener, const struct deadline *deadline, struct failure *failure)
{
    struct cdp *cdp = g_new(struct cdp, 1);
    struct channel_listener ends = cdp_begin(cdp, events, listener);

    if (choice->connect ? attach(cdp, choice, &ends, *deadline, failure)
                        : start(cdp, choice, &ends, deadline, failure))
        return &cdp->driver;
    cdp_close(&cdp->driver);
    return NULL;
}
