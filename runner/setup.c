#include "runner/setup.h"

#include "runner/commands.h"
#include "runner/complaints.h"
#include "runner/signals.h"
#include "transport/loop.h"

static char *out_flag;
static struct browser_choice choice;

const GOptionEntry setup_flags[] = {
    {"out", 'o', 0, G_OPTION_ARG_FILENAME, &out_flag,
     "The folder for reports and files (default: callsheet-report)", "DIR"},
    {"browser", 0, 0, G_OPTION_ARG_FILENAME, &choice.browser,
     "chromium, chrome, edge or a program (default: CALLSHEET_BROWSER, else the first found)",
     "NAME-OR-PATH"},
    {"connect", 0, 0, G_OPTION_ARG_FILENAME, &choice.connect, "Use the running browser at this ws:// address",
     "URL"},
    {"headed", 0, 0, G_OPTION_ARG_NONE, &choice.headed, "Show the browser's window"},
    {0},
};

bool setup_flags_agree(void)
{
    if (choice.connect && (choice.browser || choice.headed))
        return !invalid_call("--connect uses a browser that is running already, so leave --%s out",
                             choice.browser ? "browser" : "headed");
    if (choice.connect && !g_str_has_prefix(choice.connect, "ws://"))
        return !invalid_call("--connect takes the ws:// address that a browser prints when it is started "
                             "with --remote-debugging-port");
    if (out_flag && !*out_flag)
        return !invalid_call("--out needs the name of a folder");
    return true;
}

bool setup_is_headed(void)
{
    return choice.headed;
}

bool setup_has_window(void)
{
    return choice.headed || choice.connect;
}

bool setup_begin(struct setup *setup, struct failure *failure)
{
    *setup = (struct setup){
        .supply = {.choice = choice, .run = signals_watch()},
        .output_path = out_flag ?: "callsheet-report",
        .started_at = clock_ms(),
    };
    model_lock();
    setup->has_loop = loop_start(failure);
    return setup->has_loop;
}

int setup_end(struct setup *setup, int status, const struct failure *failure)
{
    if (failure->code)
        tell_error(failure->message);
    supply_end(&setup->supply);
    if (setup->has_loop)
        loop_stop();
    g_clear_pointer(&setup->output, output_free);
    if (signal_received())
        status = EXIT_SIGNAL_BASE + signal_received();
    model_unlock();
    return status;
}
