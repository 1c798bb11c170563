#include "browser/context.h"

#include "browser/browser.h"
#include "browser/downloads.h"
#include "browser/policy.h"
#include "browser/scripts.h"
#include "browser/tabs.h"
#include "transport/gate.h"

#define CLOSE_MS 5000
#define MOST_NOTES 20

static bool make_in_browser(struct context *context, const struct deadline *deadline, struct failure *failure)
{
    const struct context_setup setup = {
        .hook_script = hook_script(),
        .library_script = library_script(),
        .width = context->options.width,
        .height = context->options.height,
        .gate_port = context->gate ? gate_port(context->gate) : 0,
        .download_folder = context->options.download_folder,
    };

    context->handle = DRIVE(context->browser, context_create, &setup, deadline, failure);
    if (context->handle)
        g_hash_table_insert(context->browser->contexts, context->handle, context);
    return context->handle != NULL;
}

struct context *context_open(struct browser *browser, const struct context_options *options,
                             const struct deadline *deadline, struct failure *failure)
{
    struct context *context = g_new(struct context, 1);

    *context = (struct context){
        .browser = browser_hold(browser),
        .options = *options,
        .tabs = g_ptr_array_new(),
        .downloads = g_ptr_array_new(),
        .unreachable = json_object(),
        .ignored = json_array(),
        .journal = json_object(),
        .notes = json_array(),
    };
    if ((!options->gated || policy_open_gate(context, failure)) &&
        make_in_browser(context, deadline, failure))
        return context;
    context_close(context);
    return NULL;
}

static void end_in_browser(struct context *context)
{
    struct deadline deadline = deadline_after(CLOSE_MS, &context->browser->life);
    auto_reply *closed = DRIVE(context->browser, context_close, context->handle);
    auto_failure failure = {0};

    g_hash_table_remove(context->browser->contexts, context->handle);
    while (context->tabs->len)
        tab_forget(context->tabs->pdata[context->tabs->len - 1]);
    /* The next test need not wait, unless the gate's port or a half-written file is still in use. */
    if (context->gate || context->downloads->len)
        reply_wait(closed, &deadline, &failure);
}

void context_close(struct context *context)
{
    if (context->handle)
        end_in_browser(context);
    if (context->gate)
        gate_close(context->gate);
    downloads_clear(context);
    g_ptr_array_unref(context->downloads);
    g_ptr_array_unref(context->tabs);
    json_decref(context->policy);
    json_decref(context->unreachable);
    json_decref(context->ignored);
    json_decref(context->journal);
    json_decref(context->notes);
    browser_release(context->browser);
    g_free(context->handle);
    g_free(context);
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
