/* Lines of `exec`, as far as their handlers, which would write files and make requests. */
#include "actions/actions.h"
#include "actions/dispatch.h"
#include "runner/exec_answer.h"
#include "schema/resolve.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/pretend_browser.h"

STAND_IN(resolve_only, dispatch_alone);

json_t *resolve_only(G_GNUC_UNUSED struct stage *stage, const struct lone_command *lone,
                     struct failure *failure)
{
    json_auto_t *result = json_object();
    size_t index;
    json_t *command;

    json_array_foreach(lone->commands, index, command) {
        const struct action *action = language_command(&language, member_text(command, "command_type"));

        g_assert_true(action && action->run);
        json_t *params =
            resolve_params(&(struct resolver){0}, action, json_object_get(command, "params"), failure);
        if (!params)
            return NULL;
        json_object_set_new(result, "params", params);
    }
    return json_incref(result);
}

void fuzz(char *input, size_t length)
{
    static struct stage stage = {.literal = true};

    if (!stage.context)
        stage.context = pretend_context_open("chromium");
    for (char *line = input, *end; line < input + length; line = end + 1) {
        end = memchr(line, '\n', input + length - line) ?: input + length;
        *end = '\0';
        json_auto_t *answer = answer_line(&stage, line, end - line);
        g_autofree char *printed = json_dumps(answer, 0);

        g_assert_true(printed && (member_is(answer, "status", "applied") ||
                                  *member_text_or(json_object_get(answer, "error"), "message", "")));
    }
}
