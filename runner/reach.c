#include "runner/reach.h"

#include "actions/actions.h"
#include "browser/enforcement.h"
#include "browser/keys.h"
#include "browser/policy.h"
#include "schema/resolve.h"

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

static bool keys_are_in_reach(const json_t *keys, const struct driver *driver, struct failure *failure)
{
    for (size_t index = 0; driver->operations->has_key && index < MAX(json_array_size(keys), 1); index++) {
        const char *name = json_string_value(keys) ?: item_text(keys, index) ?: "";
        struct chord chord;
        g_autofree char *complaint = chord_parse(name, &chord);

        if (!complaint && !driver->operations->has_key(&chord.key))
            return fail(failure, "unsupported", "%s cannot press the key %s\nuse Chromium for this test",
                        driver->version, chord.key.key);
    }
    return true;
}

/* `part` is a list of commands, or anything in one, since blocks hold further commands. */
static bool commands_are_in_reach(json_t *part, const struct driver *driver, struct failure *failure)
{
    const char *name;
    json_t *inner;
    size_t index;

    if (member_is(part, "command_type", "press"))
        return keys_are_in_reach(json_object_get(json_object_get(part, "params"), "keys"), driver, failure);
    if (member_is(part, "command_type", "set_worker_overlay") && driver->lets_person_in)
        return fail(failure, "unsupported",
                    "%s cannot keep a person's input out of a tab\nleave --headed out, or use Chromium",
                    driver->version);
    json_array_foreach(part, index, inner)
        if (!commands_are_in_reach(inner, driver, failure))
            return false;
    json_object_foreach(part, name, inner)
        if (!commands_are_in_reach(inner, driver, failure))
            return false;
    return true;
}

bool plan_is_in_reach(const struct plan *plan, const struct stage *stage, struct failure *failure)
{
    const struct driver *driver = stage->context->browser->driver;
    const struct apart *apart = &driver->apart;

    if ((driver->operations->has_key || driver->lets_person_in) &&
        !commands_are_in_reach(plan->commands, driver, failure))
        return false;
    if (apart->loopback && !server_is_in_reach(plan, stage->settings, failure))
        return false;
    unsigned lacking = enforcement_confines(stage->context) ? NEED_TUNNELS : NEED_GATE_ITSELF;
    return !apart->gate || !(plan->needs & lacking) || enforcement_lacks_gate(stage->context, failure);
}

/* It is the test's first command, which also tells of any mistake in it. */
json_t *plan_policy(const struct plan *plan, const struct stage *stage)
{
    const json_t *first = json_array_get(plan->commands, 0);
    json_t *given = json_object_get(first, "params");
    auto_failure failure = {0};

    if (!member_is(first, "command_type", "set_policy") || !member_flag(given, "playbook"))
        return NULL;
    json_auto_t *params = resolve_params(&(struct resolver){stage->variables},
                                         language_command(&language, "set_policy"), given, &failure);
    return params ? policy_new(json_object_get(params, "allow"), json_object_get(params, "block")) : NULL;
}
