#include "tests/fuzz/pretend_browser.h"

#include "browser/browser.h"
#include "browser/context.h"
#include "browser/windows.h"
#include "tests/fuzz/fuzz.h"
#include "transport/cdp/cdp.h"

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
    g_autofree char *message =
        g_strdup_printf("%.*s,\"result\":{\"product\":\"HeadlessChrome/1\",\"userAgent\":\"Headless\","
                        "\"browserContextId\":\"C\",\"targetId\":\"T\"}}",
                        (int)strcspn(text, ","), text);

    if (strstr(text, "\"Target.createTarget\""))
        pretend_browser_says(
            "{\"method\":\"Target.attachedToTarget\",\"params\":{\"sessionId\":\"S\",\"targetInfo\":"
            "{\"type\":\"page\",\"targetId\":\"T\",\"browserContextId\":\"C\"}}}");
    pretend_browser_says(message);
}

static void hang_up(struct channel *channel)
{
    g_free(channel);
}

STAND_IN(launch_nothing, chromium_launch);

bool launch_nothing(struct cdp *cdp, G_GNUC_UNUSED const struct browser_choice *choice,
                    const struct channel_listener *listener, G_GNUC_UNUSED char **program,
                    G_GNUC_UNUSED struct failure *failure)
{
    ends = *listener;
    cdp->client.channel = g_memdup2(&(struct channel){answer, hang_up}, sizeof(struct channel));
    return true;
}

struct context *pretend_context_open(void)
{
    const struct context_options options = {.emulation = json_pack("{ss}", "locale", "en-GB"),
                                            .logs_requests = true,
                                            .limits = DEFAULT_WORKER_LIMITS};
    struct deadline deadline = deadline_after(OPENING_MS, NULL);
    auto_failure failure = {0};

    answers = true;
    struct browser *browser = browser_open(&(struct browser_choice){.browser = "chromium"}, NULL, &failure);
    struct context *context = browser ? context_open(browser, &options, &deadline, &failure) : NULL;

    g_assert_true(context && (context->current = window_open_tab(context, NULL, false, &deadline, &failure)));
    browser_release(browser);
    answers = false;
    return context;
}

void pretend_context_close(struct context *context)
{
    json_t *emulation = context->options.emulation;

    context_close(context);
    json_decref(emulation);
}
