#include "schema/descriptor.h"

const char *action_name(const struct action *action)
{
    return action->verb ?: action->command;
}

const struct action *language_action(const struct language *language, const char *name)
{
    for (const struct action *const *action = language->actions; *action; action++)
        if (g_strcmp0(action_name(*action), name) == 0)
            return *action;
    return NULL;
}

const struct action *language_verb(const struct language *language, const char *verb)
{
    const struct action *action = language_action(language, verb);

    return action && action->verb ? action : NULL;
}

const struct action *language_command(const struct language *language, const char *command_type)
{
    const struct action *action = language_action(language, command_type);

    return action && action->run ? action : NULL;
}

json_t *as_one_command(const char *command_type, json_t *params)
{
    return json_pack("[{ss sO}]", "command_type", command_type, "params", params);
}
