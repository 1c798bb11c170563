#include "tests/fuzz/pretend_browser.h"

#include "browser/browser.h"
#include "browser/context.h"
#include "browser/windows.h"
#include "tests/fuzz/fuzz.h"
#include "transport/client.h"

#define OPENING_MS 10000

static struct channel_listener ends;
static bool answers;

void pretend_browser_says(const char *message)
{
    g_autofree char *text = g_strdup(message);

    model_unlock();
    ends.received(ends.data, text, strlen(text));
    model_lock();
}

/* Sending is the last thing that the client does with a call, so the answer may come at once. */
static void answer(G_GNUC_UNUSED struct channel *channel, const char *text, G_GNUC_UNUSED size_t length)
{
    if (!answers)
        return;
    g_autofree char *message = g_strdup_printf(
        "%.*s,\"result\":{\"product\":\"HeadlessChrome/1\",\"userAgent\":\"Headless\","
        "\"browserContextId\":\"C\",\"targetId\":\"T\",\"userContext\":\"C\",\"context\":\"T\"}}",
        (int)strcspn(text, ","), text);

    if (strstr(text, "\"Target.createTarget\""))
        pretend_browser_says(
            "{\"method\":\"Target.attachedToTarget\",\"params\":{\"sessionId\":\"S\",\"targetInfo\":"
            "{\"type\":\"page\",\"targetId\":\"T\",\"browserContextId\":\"C\"}}}");
    if (strstr(text, "\"browsingContext.create\""))
        pretend_browser_says("{\"method\":\"browsingContext.contextCreated\",\"params\":"
                             "{\"context\":\"T\",\"userContext\":\"C\"}}");
    pretend_browser_says(message);
}

static void hang_up(struct channel *channel)
{
    g_free(channel);
}

struct channel *pretend_channel_open(const struct channel_listener *listener)
{
    ends = *listener;
    return g_memdup2(&(struct channel){answer, hang_up}, sizeof(struct channel));
}

struct context *pretend_context_open(char *browser_name)
{
    const struct context_options options = {.emulation = json_pack("{ss}", "locale", "en-GB"),
                                            .logs_requests = true,
                                            .limits = DEFAULT_WORKER_LIMITS};
    struct deadline deadline = deadline_after(OPENING_MS, NULL);
    auto_failure failure = {0};

    answers = true;
    struct browser *browser = browser_open(&(struct browser_choice){.browser = browser_name}, NULL, &failure);
    struct context *context = browser ? context_open(browser, &options, &deadline, &failure) : NULL;

    g_assert_true(context && (context->current = window_open_tab(context, NULL, false, &deadline, &failure)));
    browser_release(browser);
    answers = false;
    ((struct client *)ends.data)->last_number = 100;
    return context;
}

void pretend_context_close(struct context *context)
{
    json_t *emulation = context->options.emulation;

    context_close(context);
    json_decref(emulation);
}
