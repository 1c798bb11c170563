/* Contexts: their scripts, and making them seem another device, place or network. */
#include "base/embed.h"
#include "transport/bidi/bidi.h"

#define MOST_CONTEXTS_KEPT 200

EMBED(opening_script, "transport/bidi/page/opening.js");
EMBED(logging_script, "transport/bidi/page/logging.js");

void bidi_context_free(void *data)
{
    struct bidi_context *context = data;

    bidi_remove_arrivals(context);
    json_decref(context->script_ids);
    json_decref(context->arrivals);
    json_decref(context->recent_names);
    g_free(context->download_folder);
    g_free(context->library);
    g_free(context->handle);
    g_free(context);
}

bool bidi_suits(struct driver *driver, const json_t *emulation)
{
    const struct bidi *bidi = bidi_of(driver);
    g_autofree char *traits = firefox_traits(emulation);

    return strcmp(traits, bidi->traits) == 0 && !bidi->is_stuck && bidi->contexts_kept < MOST_CONTEXTS_KEPT;
}

/* Takes the call's params, which may be NULL for no call. */
static void send_for(struct bidi *bidi, const char *context, struct reply *reply, struct call call)
{
    if (json_object_set_new(call.params, "userContexts", json_pack("[s]", context)) == 0)
        bidi_send(bidi, reply, call);
}

static void override(struct bidi *bidi, const char *context, struct reply *reply, const char *method,
                     json_t *params)
{
    send_for(bidi, context, reply, (struct call){NULL, method, params, NULL, "invalid_value"});
}

static void resize(struct bidi *bidi, const char *context, struct reply *reply, const json_t *changes)
{
    json_auto_t *size = json_pack("{sI sI}", "width", member_integer(changes, "width"), "height",
                                  member_integer(changes, "height"));
    double density = member_number(changes, "density");

    override(
        bidi, context, reply, "browsingContext.setViewport",
        json_pack("{sO so*}", "viewport", size, "devicePixelRatio", density ? json_real(density) : NULL));
    override(bidi, context, reply, "emulation.setScreenSettingsOverride",
             json_pack("{sO}", "screenArea", size));
}

static void emulate(struct bidi *bidi, const char *context, struct reply *reply, const json_t *changes)
{
    static const char *const texts[][3] = {
        {"locale", "emulation.setLocaleOverride", "locale"},
        {"timezone", "emulation.setTimezoneOverride", "timezone"},
        {"user_agent", "emulation.setUserAgentOverride", "userAgent"},
    };
    const json_t *place = json_object_get(changes, "geolocation");

    if (json_object_get(changes, "width"))
        resize(bidi, context, reply, changes);
    for (size_t index = 0; index < G_N_ELEMENTS(texts); index++)
        if (member_text(changes, texts[index][0]))
            override(bidi, context, reply, texts[index][1],
                     json_pack("{ss}", texts[index][2], member_text(changes, texts[index][0])));
    if (place)
        override(bidi, context, reply, "emulation.setGeolocationOverride",
                 json_pack("{s{sf sf}}", "coordinates", "latitude", member_number(place, "latitude"),
                           "longitude", member_number(place, "longitude")));
    if (json_object_get(changes, "offline"))
        override(bidi, context, reply, "emulation.setNetworkConditions",
                 json_pack("{so?}", "networkConditions",
                           member_flag(changes, "offline") ? json_pack("{ss}", "type", "offline") : NULL));
}

struct reply *bidi_context_emulate(struct driver *driver, const char *handle, const json_t *changes)
{
    struct reply *reply = reply_new();

    emulate(bidi_of(driver), handle, reply, changes);
    return reply;
}

static void note_script(void *ids, const struct reply *reply)
{
    json_array_append(ids, reply ? json_object_get(reply->value, "script") : NULL);
    json_decref(ids);
}

static void preload(struct bidi *bidi, const struct bidi_context *context, struct reply *reply,
                    json_t *params)
{
    send_for(bidi, context->handle, reply,
             (struct call){NULL, "script.addPreloadScript", params, .then = note_script,
                           .data = json_incref(context->script_ids)});
}

static void preload_page_script(struct bidi *bidi, const struct bidi_context *context, struct reply *reply,
                                const char *script)
{
    preload(bidi, context, reply, json_pack("{ss++}", "functionDeclaration", "() => {", script, "\n}"));
}

struct reply *bidi_context_add_script(struct driver *driver, const char *handle, const char *script)
{
    const struct bidi_context *context = g_hash_table_lookup(bidi_of(driver)->contexts, handle);
    struct reply *reply = reply_new();

    if (context)
        preload_page_script(bidi_of(driver), context, reply, script);
    return reply;
}

/* It holds for the whole browser, since the protocol cannot set it for one context. */
static struct call caching(const char *behavior)
{
    return (struct call){NULL, "network.setCacheBehavior", json_pack("{ss}", "cacheBehavior", behavior)};
}

/* The pictures and style sheets that a page has in its memory are never held, and nothing empties that. */
struct reply *bidi_context_intercept(struct driver *driver, const char *handle)
{
    struct bidi *bidi = bidi_of(driver);
    struct bidi_context *context = g_hash_table_lookup(bidi->contexts, handle);

    if (!context || !context->has_tab || context->bypasses_cache)
        return reply_new();
    context->bypasses_cache = true;
    bidi->contexts_bypassing_cache++;
    return bidi_ask(bidi, caching("bypass"));
}

static struct reply *furnish(struct bidi *bidi, const struct bidi_context *context,
                             const struct context_setup *setup, const json_t *emulation)
{
    struct reply *reply = reply_new();
    g_autofree char *watcher = g_strconcat("tell => {", opening_script, logging_script,
                                           "\nwatchOpening(tell); watchLogging()}", NULL),
                    *folder = bidi_arrival_folder(context);
    json_t *library = bidi_speaking_script(context->library);

    for (size_t index = 0; index < json_array_size(setup->page_scripts); index++)
        preload_page_script(bidi, context, reply, item_text(setup->page_scripts, index));
    preload(bidi, context, reply, bidi_speaking_script(watcher));
    if (context->gated && bidi->is_intercepted) {
        g_autofree char *worker_watcher = bidi_worker_watcher();

        preload_page_script(bidi, context, reply, worker_watcher);
    }
    json_object_set_new(library, "sandbox", json_string(SANDBOX_NAME));
    preload(bidi, context, reply, library);
    override(bidi, context->handle, reply, "browser.setDownloadBehavior",
             json_pack("{s{ss so*}}", "downloadBehavior", "type", folder ? "allowed" : "denied",
                       "destinationFolder", folder ? json_text(folder) : NULL));
    emulate(bidi, context->handle, reply, emulation);
    return reply;
}

static json_t *context_params(const struct context_setup *setup)
{
    json_t *params =
        json_pack("{sb}", "acceptInsecureCerts", member_flag(setup->emulation, "ignore_https_errors"));

    if (setup->gate_port)
        json_object_set_new(params, "proxy",
                            json_pack("{ss so si}", "proxyType", "manual", "socksProxy",
                                      json_sprintf("127.0.0.1:%d", setup->gate_port), "socksVersion", 5));
    return params;
}

/* Of a time zone's names, such as Asia/Calcutta and Asia/Kolkata, Firefox takes one. NULL on failure. */
static json_t *with_chief_zone_name(struct bidi *bidi, const json_t *emulation,
                                    const struct deadline *deadline, struct failure *failure)
{
    static const char chief_name[] = "timeZone => { try { return new Intl.DateTimeFormat('en', {timeZone})"
                                     ".resolvedOptions().timeZone; } catch { return timeZone; } }";
    const char *zone = member_text(emulation, "timezone");
    json_auto_t *copy = json_deep_copy(emulation) ?: json_object();

    if (!zone || !bidi->own_tab)
        return json_incref(copy);
    json_auto_t *name =
        reply_take(bidi_ask(bidi, bidi_sandbox_call(bidi->own_tab, chief_name, zone)), deadline, failure);
    json_object_set(copy, "timezone", json_object_get(name, "value"));
    return name ? json_incref(copy) : NULL;
}

char *bidi_context_create(struct driver *driver, const struct context_setup *setup,
                          const struct deadline *deadline, struct failure *failure)
{
    struct bidi *bidi = bidi_of(driver);
    json_auto_t *emulation = with_chief_zone_name(bidi, setup->emulation, deadline, failure);

    if (!emulation)
        return NULL;
    json_auto_t *made =
        reply_take(bidi_ask(bidi, (struct call){NULL, "browser.createUserContext", context_params(setup)}),
                   deadline, failure);
    if (!made)
        return NULL;
    struct bidi_context *context = g_new(struct bidi_context, 1);
    *context = (struct bidi_context){
        .handle = g_strdup(member_text_or(made, "userContext", "")),
        .gated = setup->gate_port != 0,
        .library = bidi_library_function(setup->library_script),
        .script_ids = json_array(),
        .download_folder =
            setup->download_folder ? g_canonicalize_filename(setup->download_folder, NULL) : NULL,
        .arrivals = json_array(),
        .recent_names = json_object(),
    };
    g_hash_table_insert(bidi->contexts, context->handle, context);
    if (reply_finish(furnish(bidi, context, setup, emulation), deadline, failure))
        return g_strdup(context->handle);
    reply_release(bidi_context_close(driver, context->handle));
    return NULL;
}

/*
 * Firefox forgets a context's proxy as it removes it, before its pages and workers have sent their last. So
 * one with a gate only loses its tabs, and stays behind the gate's closed port.
 */
struct reply *bidi_context_close(struct driver *driver, const char *handle)
{
    struct bidi *bidi = bidi_of(driver);
    const struct bidi_context *context = g_hash_table_lookup(bidi->contexts, handle);
    struct reply *reply = reply_new();

    if (!context)
        return reply;
    bidi_close_tabs(bidi, context, reply);
    bidi->is_stuck |= json_array_size(context->arrivals) > 0;
    for (size_t index = 0; index < json_array_size(context->script_ids); index++)
        bidi_tell(bidi, "script.removePreloadScript",
                  json_pack("{ss}", "script", item_text(context->script_ids, index)));
    if (context->bypasses_cache && --bidi->contexts_bypassing_cache == 0)
        bidi_send(bidi, NULL, caching("default"));
    if (context->gated)
        bidi->contexts_kept++;
    else
        bidi_tell(bidi, "browser.removeUserContext", json_pack("{ss}", "userContext", handle));
    g_hash_table_remove(bidi->contexts, handle);
    return reply;
}
