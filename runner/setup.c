#include "runner/setup.h"

#include "base/text.h"
#include "reports/secrets.h"
#include "runner/complaints.h"
#include "runner/signals.h"
#include "transport/endpoint.h"
#include "transport/extension/pairing.h"
#include "transport/loop.h"

static char *out_flag, *capabilities_flag;
static struct browser_choice choice = {.warn = tell_warning};

const GOptionEntry setup_flags[] = {
    {"out", 'o', 0, G_OPTION_ARG_FILENAME, &out_flag,
     "The folder for reports and files (default: callsheet-report)", "DIR"},
    {"browser", 0, 0, G_OPTION_ARG_FILENAME, &choice.browser,
     "chromium, chrome, edge, firefox, zen or a program (default: CALLSHEET_BROWSER, else the first found)",
     "NAME-OR-PATH"},
    {"connect", 0, 0, G_OPTION_ARG_FILENAME, &choice.connect,
     "Use the Selenium Grid or the running Chromium at this address, or with `extension` your own browser",
     "URL"},
    {"capabilities", 0, 0, G_OPTION_ARG_FILENAME, &capabilities_flag,
     "What to ask a Grid for, besides Chrome", "JSON"},
    {"headed", 0, 0, G_OPTION_ARG_NONE, &choice.headed, "Show the browser's window"},
    {0},
};

/* Rented Grids take keys among the capabilities, and repeat them in errors. "sessionName" is a title. */
static void hide_keys(json_t *capabilities)
{
    const char *name;
    json_t *value;

    json_object_foreach(capabilities, name, value)
        if (json_is_string(value) && reads_like_credential(name) && !g_str_equal(name, "sessionName"))
            secrets_add_password(json_string_value(value));
        else
            hide_keys(value);
}

static bool read_address(void)
{
    auto_failure failure = {0};

    if (pairing_port_of(choice.connect))
        return pairing_port_of(choice.connect) > 0 ||
               !invalid_call("--connect extension:PORT takes the number of a port");
    auto_endpoint *endpoint = endpoint_parse(choice.connect, &failure);

    if (!endpoint)
        return !invalid_call("--connect: %s", failure.message);
    for (size_t index = 0; index < json_array_size(endpoint->secrets); index++)
        secrets_add_password(item_text(endpoint->secrets, index));
    return true;
}

static bool read_capabilities(void)
{
    choice.capabilities = json_loads(capabilities_flag, 0, NULL);
    hide_keys(choice.capabilities);
    if (!g_regex_match_simple("^https?:", choice.connect ?: "", G_REGEX_CASELESS, 0))
        return !invalid_call("--capabilities is for a Grid, so add --connect with its http:// address");
    return json_is_object(choice.capabilities) ||
           !invalid_call("--capabilities takes a JSON object, such as '{\"browserVersion\": \"150\"}'");
}

bool setup_flags_agree(void)
{
    if (choice.connect && (choice.browser || choice.headed))
        return !invalid_call("--connect uses a browser that is running already, so leave --%s out",
                             choice.browser ? "browser" : "headed");
    if ((choice.connect && !read_address()) || (capabilities_flag && !read_capabilities()))
        return false;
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
        .output_path = out_flag ?: DEFAULT_OUTPUT_FOLDER,
        .started_at = clock_ms(),
    };
    model_lock();
    setup->has_loop = loop_start(choice.connect != NULL, failure);
    return setup->has_loop;
}

int setup_end(struct setup *setup, int status, const struct failure *failure)
{
    if (failure->code)
        tell_error("%s", failure->message);
    supply_end(&setup->supply);
    if (setup->has_loop)
        loop_stop();
    g_clear_pointer(&setup->output, output_free);
    if (signal_received())
        status = EXIT_SIGNAL_BASE + signal_received();
    model_unlock();
    return status;
}
