#include "browser/context.h"

#include "browser/browser.h"
#include "browser/downloads.h"
#include "browser/enforcement.h"
#include "browser/mocks.h"
#include "browser/scripts.h"
#include "browser/tabs.h"
#include "browser/windows.h"
#include "transport/gate.h"

#define CLOSE_MS 5000
#define MOST_NOTES 20

static bool copy_cookies(struct browser *browser, const char *from, const char *to,
                         const struct deadline *deadline, struct failure *failure)
{
    if (browser->driver->shares_profile)
        return true;
    json_auto_t *cookies = reply_take(DRIVE(browser, cookies_get, from), deadline, failure);

    return cookies && reply_finish(DRIVE(browser, cookies_set, to, cookies), deadline, failure);
}

static bool intercept(struct context *context, const char *handle, const struct deadline *deadline,
                      struct failure *failure)
{
    return !context->intercepts ||
           reply_finish(DRIVE(context->browser, context_intercept, handle), deadline, failure);
}

/* A NULL window stands for the context as a whole. */
static bool make_in_browser(struct context *context, struct window *window, const struct deadline *deadline,
                            struct failure *failure)
{
    char **handle = window ? &window->own_handle : &context->handle;
    json_auto_t *scripts =
        json_pack("[s* s]", context->options.has_clock ? clock_script() : NULL, hook_script());
    const struct context_setup setup = {
        .page_scripts = scripts,
        .library_script = library_script(),
        .emulation = context->options.emulation,
        .gate_port = context->gate ? gate_port(context->gate) : 0,
        .reachable = context->reachable,
        .download_folder = context->options.download_folder,
        .quiet = window || context->browser->driver->connected,
        .window = window ? window->persons : NULL,
        .tells_of_workers = context->options.logs_requests,
    };

    *handle = DRIVE(context->browser, context_create, &setup, deadline, failure);
    if (*handle)
        g_hash_table_insert(context->browser->contexts, *handle, context);
    return *handle && intercept(context, *handle, deadline, failure);
}

bool context_branch(struct context *context, struct window *window, const struct deadline *deadline,
                    struct failure *failure)
{
    return make_in_browser(context, window, deadline, failure) &&
           copy_cookies(context->browser, context->handle, window->own_handle, deadline, failure);
}

struct reply *context_end_handle(struct context *context, const char *handle)
{
    g_hash_table_remove(context->browser->contexts, handle);
    return DRIVE(context->browser, context_close, handle);
}

struct context *context_open(struct browser *browser, const struct context_options *options,
                             const struct deadline *deadline, struct failure *failure)
{
    struct context *context = g_new(struct context, 1);

    *context = (struct context){
        .browser = browser_hold(browser),
        .options = *options,
        .life.parent = &browser->life,
        .mocks = g_ptr_array_new_with_free_func(mock_retire),
        .request_log = json_object(),
        .errors = json_object(),
        .origins = json_object(),
        .tabs = g_ptr_array_new(),
        .windows = g_ptr_array_new(),
        .outside_ids = json_object(),
        .intercepts = options->home_headers || json_array_size(json_object_get(options->crawl, "skip")),
        .downloads = g_ptr_array_new(),
        .passes = json_object(),
        .unreachable = json_object(),
        .ignored = json_array(),
        .journal = json_object(),
        .notes = json_array(),
    };
    bool connected = browser->driver->connected;
    if ((!options->gated || enforcement_begin(context, failure)) &&
        make_in_browser(context, NULL, deadline, failure) &&
        (!connected || !options->from_own_cookies ||
         copy_cookies(browser, NULL, context->handle, deadline, failure)))
        return context;
    context_close(context);
    return NULL;
}

static void end_in_browser(struct context *context)
{
    struct deadline deadline = deadline_after(CLOSE_MS, &context->browser->life);
    auto_reply *closed = context_end_handle(context, context->handle);
    auto_failure failure = {0};

    while (context->tabs->len)
        tab_forget(context->tabs->pdata[context->tabs->len - 1]);
    windows_clear(context);
    /* The next test need not wait, unless the gate's port or a half-written file is still in use, or the
     * browser is someone else's. */
    if (context->gate || context->downloads->len || context->browser->driver->connected)
        reply_wait(closed, &deadline, &failure);
}

void context_close(struct context *context)
{
    g_ptr_array_set_size(context->mocks, 0);
    if (context->handle)
        end_in_browser(context);
    if (context->gate)
        gate_close(context->gate);
    downloads_clear(context);
    g_ptr_array_unref(context->downloads);
    g_ptr_array_unref(context->tabs);
    g_ptr_array_unref(context->windows);
    g_ptr_array_unref(context->mocks);
    g_queue_clear_full(&context->departed, (GDestroyNotify)tab_release);
    json_decref(context->default_policy);
    g_clear_pointer(&context->robots, g_hash_table_unref);
    json_decref(context->outside_ids);
    json_decref(context->passes);
    json_decref(context->request_log);
    json_decref(context->errors);
    json_decref(context->origins);
    failure_clear(&context->life.reason);
    json_decref(context->policy);
    json_decref(context->fence);
    json_decref(context->reachable);
    json_decref(context->unreachable);
    json_decref(context->ignored);
    json_decref(context->journal);
    json_decref(context->notes);
    browser_release(context->browser);
    g_free(context->handle);
    g_free(context);
}

static json_t *handles_of(const struct context *context)
{
    json_t *handles = json_pack("[s]", context->handle);

    for (unsigned index = 0; index < context->windows->len; index++)
        json_array_append_new(handles,
                              json_string(((struct window *)context->windows->pdata[index])->own_handle));
    return handles;
}

bool context_emulate(struct context *context, json_t *changes, const struct deadline *deadline,
                     struct failure *failure)
{
    json_auto_t *handles = handles_of(context), *taken = changes;

    json_object_update(context->options.emulation, taken);
    for (size_t index = 0; index < json_array_size(handles); index++)
        if (!reply_finish(DRIVE(context->browser, context_emulate, item_text(handles, index), taken),
                          deadline, failure))
            return false;
    return true;
}

bool context_add_script(struct context *context, const char *script, const struct deadline *deadline,
                        struct failure *failure)
{
    json_auto_t *handles = handles_of(context);

    for (size_t index = 0; index < json_array_size(handles); index++)
        if (!reply_finish(DRIVE(context->browser, context_add_script, item_text(handles, index), script),
                          deadline, failure))
            return false;
    return true;
}

bool context_intercept(struct context *context, const struct deadline *deadline, struct failure *failure)
{
    json_auto_t *handles = handles_of(context);

    context->intercepts = true;
    for (size_t index = 0; index < json_array_size(handles); index++)
        if (!intercept(context, item_text(handles, index), deadline, failure))
            return false;
    return true;
}

const char *tab_context_handle(const struct context *context, const struct tab *tab)
{
    return tab && tab->window && tab->window->own_handle ? tab->window->own_handle : context->handle;
}

void context_note(struct context *context, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *note = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (json_array_size(context->notes) < MOST_NOTES && !list_has_text(context->notes, note))
        json_array_append_new(context->notes, json_text(note));
}
