#include "runner/reach.h"

#include "actions/actions.h"
#include "browser/enforcement.h"
#include "browser/hosts.h"

static bool is_on_loopback(const char *url)
{
    g_autofree char *origin = origin_of(url);

    return origin &&
           g_regex_match_simple("//((.+\\.)?localhost|127(\\.\\d+){3}|0\\.0\\.0\\.0|\\[::1?\\])(:\\d+)?$",
                                origin, 0, 0);
}

/* The browser would load whatever answers at that address on its own machine. */
static bool server_is_in_reach(const struct plan *plan, const json_t *settings, struct failure *failure)
{
    const struct project *project = plan->project;
    const char *site = member_text_or(settings, "base_url", "");

    if (!project || !project->server_url || !is_on_loopback(*site ? site : project->server_url))
        return true;
    fail(failure, "unreachable",
         "%s: the browser is on another machine, and cannot reach the `server` at %s on this one",
         project->file, project->server_url);
    return failure_add_line(failure,
                            "%s, and give --base-url the address by which the browser's machine knows it",
                            member_text(project->server, "folder")
                                ? "serve the folder with a `command` that listens on the network"
                                : "have its command listen on the network");
}

bool suite_is_in_reach(const struct suite *suite, const struct driver *driver, struct failure *failure)
{
    bool in_reach = true;

    for (unsigned index = 0; driver->apart.loopback && in_reach && index < suite->plans->len; index++) {
        const struct plan *plan = suite->plans->pdata[index];
        struct variables *variables;
        json_auto_t *settings = NULL;
        auto_failure its_own = {0};

        if (plan->skip || !plan_prepare(plan, &variables, &settings, &its_own))
            continue;
        variables_free(variables);
        in_reach = server_is_in_reach(plan, settings, failure);
    }
    return in_reach;
}

static bool commands_are_possible(const json_t *commands, const struct stage *stage, struct failure *failure)
{
    size_t index;
    json_t *command;

    json_array_foreach(commands, index, command) {
        const struct action *action = language_command(&language, member_text(command, "command_type"));
        const json_t *params = json_object_get(command, "params");

        if ((action->is_possible && !action->is_possible(stage, params, failure)) ||
            !commands_are_possible(json_object_get(params, "steps"), stage, failure))
            return false;
    }
    return true;
}

bool plan_is_in_reach(const struct plan *plan, const struct stage *stage, struct failure *failure)
{
    const struct apart *apart = &stage->context->browser->driver->apart;

    if ((plan->needs & NEED_ASKING) && !commands_are_possible(plan->commands, stage, failure))
        return false;
    if (apart->loopback && !server_is_in_reach(plan, stage->settings, failure))
        return false;
    unsigned lacking = enforcement_confines(stage->context) ? NEED_TUNNELS : NEED_GATE_ITSELF;
    return !apart->gate || !(plan->needs & lacking) || enforcement_lacks_gate(stage->context, failure);
}
