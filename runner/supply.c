#include "runner/supply.h"

#include "browser/browser.h"
#include "browser/context.h"
#include "browser/windows.h"
#include "transport/grid.h"

#define CONTEXT_MS 20000
#define MOST_DEAD_ON_ARRIVAL 3

static struct browser *open_live_browser(struct supply *supply)
{
    for (int tries = 1;; tries++) {
        struct browser *browser = browser_open(&supply->choice, supply->run, &supply->failure);

        if (!member_flag(supply->failure.details, "dead_on_arrival") || tries == MOST_DEAD_ON_ARRIVAL)
            return browser;
        failure_clear(&supply->failure);
    }
}

bool supply_is_dry(const struct supply *supply)
{
    return !supply->browser ||
           (supply->browser->driver->is_lent && is_cancelled(&supply->browser->life, NULL));
}

struct browser *supply_browser(struct supply *supply, struct failure *failure)
{
    struct deadline deadline = deadline_after(FOREVER_MS, supply->run);

    while (supply->starting)
        if (!wait_for_change(&deadline, failure))
            return NULL;
    if (is_cancelled(supply->run, failure))
        return NULL;
    if (supply->keeps_out_of_queue && supply->browser && supply_is_dry(supply)) {
        is_cancelled(&supply->browser->life, failure);
        return NULL;
    }
    if (!supply->failure.code && (!supply->browser || is_cancelled(&supply->browser->life, NULL))) {
        supply->starting = true;
        g_clear_pointer(&supply->browser, browser_release);
        supply->browser = open_live_browser(supply);
        supply->starting = supply->is_used = false;
        model_changed();
    }
    if (!supply->browser)
        failure_copy(failure, &supply->failure);
    return supply->browser;
}

bool supply_await(struct supply *supply, struct failure *failure)
{
    while (!supply_browser(supply, failure)) {
        if (!member_flag(supply->failure.details, "queued") || !grid_has_slots())
            return false;
        failure_clear(&supply->failure);
    }
    failure_clear(failure);
    return true;
}

static struct context *open_in(struct browser *browser, const struct context_options *options,
                               struct failure *failure)
{
    struct deadline deadline = deadline_after(CONTEXT_MS, &browser->life);
    struct context *context = context_open(browser_hold(browser), options, &deadline, failure);

    if (context)
        context->current = window_open_tab(context, NULL, false, &deadline, failure);
    if (failure_is(failure, "timeout"))
        browser_give_up(browser, "the browser has stopped answering");
    if (context && !context->current)
        g_clear_pointer(&context, context_close);
    browser_release(browser);
    return context;
}

/* Some browsers fix a part of the emulation as they start. */
static struct browser *browser_for(struct supply *supply, const json_t *emulation, struct failure *failure)
{
    const struct browser *running = supply->browser;

    if (running && running->driver->operations->suits && !DRIVE(running, suits, emulation))
        g_clear_pointer(&supply->browser, browser_release);
    supply->choice.emulation = emulation;
    struct browser *browser = supply_browser(supply, failure);
    supply->choice.emulation = NULL;
    return browser;
}

/* A test that has not begun is not to blame for a browser that is found dead. */
struct context *supply_context(struct supply *supply, const struct context_options *options,
                               struct failure *failure)
{
    struct context *context = NULL;

    for (int tries = 0; tries < 2 && !context; tries++) {
        failure_clear(failure);
        struct browser *browser = browser_for(supply, options->emulation, failure);
        context = browser ? open_in(browser, options, failure) : NULL;
        supply->is_used = true;
    }
    return context;
}

struct context *supply_lone_context(struct supply *supply, const struct context_options *options,
                                    struct failure *failure)
{
    const struct browser *running = supply->browser;
    bool is_jobs_own = running && (running->driver->is_lent || running->driver->serves_one);

    if (is_jobs_own && supply->is_used) {
        g_clear_pointer(&supply->browser, browser_release);
        supply->choice.emulation = options->emulation;
        supply_await(supply, failure);
    }
    if (is_jobs_own || supply->choice.connect || supply->choice.headed)
        return supply_context(supply, options, failure);
    /* The context holds its browser, which ends with it. */
    struct supply own = {supply->choice, supply->run};
    struct context *context = supply_context(&own, options, failure);

    supply_end(&own);
    return context;
}

void supply_end(struct supply *supply)
{
    g_clear_pointer(&supply->browser, browser_release);
    failure_clear(&supply->failure);
}
