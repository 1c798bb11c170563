#include "schema/descriptor.h"

const struct action *language_verb(const struct language *language, const char *verb)
{
    for (const struct action *const *action = language->actions; *action; action++)
        if ((*action)->verb && g_strcmp0((*action)->verb, verb) == 0)
            return *action;
    return NULL;
}

const struct action *language_command(const struct language *language, const char *command_type)
{
    for (const struct action *const *action = language->actions; *action; action++)
        if (command_type && g_strcmp0(action_command(*action), command_type) == 0)
            return *action;
    return NULL;
}

const char *action_command(const struct action *action)
{
    return action->run ? action->command ?: action->verb : NULL;
}
