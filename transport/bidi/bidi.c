#include "transport/bidi/bidi.h"

#include "transport/process.h"
#include "transport/programs.h"
#include "transport/shorten.h"

struct reply *bidi_send(struct bidi *bidi, struct reply *reply, struct call call)
{
    return client_send(&bidi->client, reply, call);
}

void bidi_tell(struct bidi *bidi, const char *method, json_t *params)
{
    bidi_send(bidi, NULL, (struct call){NULL, method, params});
}

struct reply *bidi_ask(struct bidi *bidi, struct call call)
{
    return bidi_send(bidi, reply_new(), call);
}

json_t *bidi_string(const char *text)
{
    return json_pack("{ss ss}", "type", "string", "value", text);
}

json_t *bidi_base64(const void *bytes, size_t length)
{
    g_autofree char *encoded = g_base64_encode(bytes, length);

    return json_pack("{ss ss}", "type", "base64", "value", encoded);
}

static void bidi_close(struct driver *driver)
{
    struct bidi *bidi = bidi_of(driver);

    if (bidi->process)
        process_stop(bidi->process);
    client_stop(&bidi->client);
    g_hash_table_unref(bidi->pages);
    g_hash_table_unref(bidi->contexts);
    g_queue_clear_full(&bidi->events, (GDestroyNotify)json_delete);
    json_decref(bidi->strangers);
    json_decref(bidi->requests);
    g_free(bidi->focused_tab);
    g_free(bidi->own_tab);
    g_free(bidi->traits);
    g_free(driver->user_agent);
    g_free(driver->version);
    g_free(bidi);
}

static const struct driver_operations operations = {
    .close = bidi_close,
    .suits = bidi_suits,
    .context_create = bidi_context_create,
    .context_close = bidi_context_close,
    .context_emulate = bidi_context_emulate,
    .context_add_script = bidi_context_add_script,
    .context_intercept = bidi_context_intercept,
    .cookies_get = bidi_cookies_get,
    .cookies_set = bidi_cookies_set,
    .request_continue = bidi_request_continue,
    .request_fail = bidi_request_fail,
    .request_answer = bidi_request_answer,
    .tab_create = bidi_tab_create,
    .tab_ready = bidi_tab_ready,
    .tab_close = bidi_tab_close,
    .tab_raise = bidi_tab_raise,
    .tab_reserve = bidi_tab_reserve,
    .tab_describe = bidi_tab_describe,
    .navigate = bidi_navigate,
    .download = bidi_download,
    .download_stop = bidi_download_stop,
    .visit_origin = bidi_visit_origin,
    .reload = bidi_reload,
    .history_go = bidi_history_go,
    .interrupt = bidi_interrupt,
    .call = bidi_call,
    .evaluate = bidi_evaluate,
    .introduce_frame = bidi_introduce_frame,
    .pointer = bidi_pointer,
    .key = bidi_key,
    .has_key = bidi_has_key,
    .insert_text = bidi_insert_text,
    .set_files = bidi_set_files,
    .dialog_answer = bidi_dialog_answer,
    .pdf = bidi_pdf,
    .screenshot = bidi_screenshot,
};

static void read_error(const json_t *answer, const char *code, struct failure *failure)
{
    static const struct {
        const char *error, *code;
    } meanings[] = {
        {"no such frame", "document_gone"},
        {"no such history entry", "no_history"},
        {"unknown command", "unsupported"},
        {"unsupported operation", "unsupported"},
    };

    for (size_t index = 0; index < G_N_ELEMENTS(meanings); index++)
        if (member_is(answer, "error", meanings[index].error))
            code = meanings[index].code;
    if (strcmp(code, "navigation_failed") == 0 && member_is(answer, "error", "invalid argument"))
        code = "invalid_url";
    /* A page that goes breaks a call in many ways, but never in these, which must not be passed over. */
    if (strcmp(code, "document_gone") == 0 && (member_is(answer, "error", "invalid argument") ||
                                               member_is(answer, "error", "move target out of bounds")))
        code = "browser_error";
    fail(failure, code, "the browser answered: %s", member_text_or(answer, "message", "error"));
}

static void listen_to_everything(struct bidi *bidi, const struct browser_choice *choice, struct reply *reply)
{
    /*
     * Unless it is held and called off, a challenge for a password waits for a person. A frame that only the
     * gate refuses never tells its owner that it has loaded.
     */
    json_t *phases = json_pack("[s s*]", "authRequired",
                               choice->intercepted || choice->gated ? "beforeRequestSent" : NULL);

    bidi_send(bidi, reply,
              (struct call){NULL, "session.subscribe", json_pack("{so}", "events", bidi_event_names())});
    bidi_send(bidi, reply, (struct call){NULL, "network.addIntercept", json_pack("{so}", "phases", phases)});
    bidi_send(bidi, reply,
              (struct call){NULL, "network.addDataCollector",
                            json_pack("{s[s] si}", "dataTypes", "request", "maxEncodedDataSize",
                                      LARGEST_REQUEST_BODY)});
}

static bool begin_session(struct bidi *bidi, const struct browser_choice *choice,
                          const struct deadline *deadline, struct failure *failure)
{
    json_t *wishes =
        json_pack("{s{s{s{ss ss ss}}}}", "capabilities", "alwaysMatch", "unhandledPromptBehavior", "default",
                  "ignore", "beforeUnload", "ignore", "file", "dismiss");
    json_auto_t *session =
        reply_take(bidi_ask(bidi, (struct call){NULL, "session.new", wishes}), deadline, failure);
    const json_t *facts = json_object_get(session, "capabilities");

    if (!session)
        return false;
    bidi->driver.version = g_strdup_printf("%s/%s", member_text_or(facts, "browserName", "firefox"),
                                           member_text_or(facts, "browserVersion", ""));
    bidi->driver.version[0] = g_ascii_toupper(bidi->driver.version[0]);
    bidi->driver.user_agent = g_strdup(member_text_or(facts, "userAgent", ""));
    struct reply *reply = reply_new();
    listen_to_everything(bidi, choice, reply);
    return reply_finish(reply, deadline, failure);
}

static bool start(struct bidi *bidi, const struct browser_choice *choice,
                  const struct channel_listener *listener, const struct deadline *deadline,
                  struct failure *failure)
{
    if (choice->attended)
        return fail(
            failure, "unsupported",
            "Firefox and Zen cannot record\nadd --browser chromium; the playbook will run in Firefox too");
    g_autofree char *program = program_find(choice, failure);
    g_autofree char *address = program ? firefox_launch(bidi, program, choice, deadline, failure) : NULL;

    bidi->client.channel = address ? websocket_open(address, listener, deadline, failure) : NULL;
    return (bidi->client.channel && begin_session(bidi, choice, deadline, failure)) ||
           program_blame(program, bidi->process, failure);
}

struct driver *bidi_open(const struct browser_choice *choice, const struct driver_events *events,
                         void *listener, const struct deadline *deadline, struct failure *failure)
{
    struct bidi *bidi = g_new(struct bidi, 1);

    *bidi = (struct bidi){
        .driver = {&operations, events, listener, .has_screen = choice->headed, .family = "firefox",
                   .serves_one = true, .takes_whole_pictures = true, .drags_within_frames = true,
                   .keeps_last_visit = true, .lets_person_in = choice->headed},
        .is_intercepted = choice->intercepted,
        .traits = firefox_traits(choice->emulation),
        .contexts = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, bidi_context_free),
        .pages = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, page_free),
        .strangers = json_object(),
        .requests = json_object(),
    };
    struct channel_listener ends =
        client_start(&bidi->client, &(struct client_listener){bidi_wants_message, bidi_take_event,
                                                              &bidi->driver, read_error, bidi_shorten});
    if (start(bidi, choice, &ends, deadline, failure))
        return &bidi->driver;
    bidi_close(&bidi->driver);
    return NULL;
}
