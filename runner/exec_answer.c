#include "runner/exec_answer.h"

#include "actions/actions.h"
#include "actions/dispatch.h"
#include "base/text.h"
#include "browser/outside.h"
#include "reports/secrets.h"
#include "schema/command.h"
#include "schema/suggest.h"

static bool has_only(json_t *object, const char *owner, const char *const *known, struct failure *failure)
{
    const char *name;
    json_t *value;

    if (!json_is_object(object))
        return fail(failure, "invalid_command", "%s has to be a JSON object", owner);
    json_object_foreach(object, name, value)
        if (!g_strv_contains(known, name))
            return fail(failure, "invalid_command",
                        "%s has no member \"%s\"\na command's own values go in \"params\"", owner, name);
    return true;
}

static const struct action *find_action(const json_t *line, struct failure *failure)
{
    const char *type = member_text(line, "command_type");
    const struct action *action = language_action(&language, type);

    if (!type)
        fail(failure, "invalid_command", "a command needs a \"command_type\", which is a text");
    if (action || !type)
        return action;
    const char *meant = action_meant(&language, type);

    fail(failure, "unknown_command", "there is no command \"%s\"", type);
    if (meant)
        failure_add_line(failure, "did you mean \"%s\"?", meant);
    return NULL;
}

/* A member that is null counts as left out. */
static json_t *given(const json_t *object, const char *name)
{
    json_t *value = json_object_get(object, name);

    return json_is_null(value) ? NULL : value;
}

static bool read_number(const json_t *object, const char *name, int64_t *number, struct failure *failure)
{
    const json_t *value = given(object, name);

    *number = json_integer_value(value);
    return !value || (json_is_integer(value) && *number >= 0) ||
           fail(failure, "invalid_command", "\"%s\" has to be a whole number, and not negative", name);
}

static bool read_target(const struct stage *stage, const struct action *action, json_t *target,
                        struct lone_command *lone, struct failure *failure)
{
    int64_t tab_id;

    if ((target &&
         !has_only(target, "\"target\"", (const char *const[]){"tab_id", "window_id", NULL}, failure)) ||
        !read_number(target, "tab_id", &tab_id, failure) ||
        !read_number(target, "window_id", &lone->window_id, failure))
        return false;
    /* No window has the number 0, which stands for none being named. */
    if (given(target, "window_id") && !lone->window_id)
        lone->window_id = -1;
    if (given(target, "tab_id") && !(lone->tab = tab_reach(stage->context, tab_id, failure)))
        return false;
    return lone->tab || action->without_tab ||
           fail(failure, "missing_target", "this command needs a tab, in target.tab_id");
}

/* Every command takes `timeout_ms`, as every step takes `timeout`. */
static json_t *compile(const struct action *action, json_t *written, json_t *options, struct failure *failure)
{
    json_auto_t *rest = json_copy(written);
    int64_t timeout_ms;

    if (!read_number(written, "timeout_ms", &timeout_ms, failure))
        return NULL;
    if (given(written, "timeout_ms"))
        json_object_set_new(options, "timeout_ms", json_integer(MIN(timeout_ms, FOREVER_MS)));
    json_object_del(rest, "timeout_ms");
    json_auto_t *params = command_check_params(&language, action, rest, failure);
    if (!params)
        return NULL;
    return action->run ? as_one_command(action_name(action), params) : action->compile(params);
}

static json_t *carry_out(struct stage *stage, json_t *line, struct failure *failure)
{
    /* The last four are what `compile` adds. */
    static const char *const members[] = {"id",   "command_type", "target", "params", "source",
                                          "step", "test",         "phase",  NULL};
    const struct action *action =
        has_only(line, "a command", members, failure) ? find_action(line, failure) : NULL;
    json_auto_t *options = json_object();
    struct lone_command lone = {.options = options};

    if (!action || is_cancelled(&stage->context->browser->life, failure) ||
        !read_target(stage, action, given(line, "target"), &lone, failure))
        return NULL;
    json_auto_t *commands = compile(action, given(line, "params"), options, failure);
    lone.commands = commands;
    return commands ? dispatch_alone(stage, &lone, failure) : NULL;
}

json_t *answer_failure(json_t *id, const struct failure *failure)
{
    g_autofree char *message = redact_text(failure->message);

    return json_pack("{sO* ss s{ss ss so}}", "id", id, "status", "failed", "error", "code", failure->code,
                     "message", message, "details", redact_json(failure->details) ?: json_object());
}

json_t *answer_line(struct stage *stage, const char *text, size_t length)
{
    size_t start = byte_order_mark_length(text);
    auto_failure failure = {0};
    json_error_t error;

    model_unlock();
    json_auto_t *line =
        json_loadb(text + start, length - start, JSON_DECODE_ANY | JSON_REJECT_DUPLICATES, &error);
    model_lock();
    json_auto_t *result = line ? carry_out(stage, line, &failure) : NULL;
    /* jansson quotes the text near the mistake, which may be a password. */
    if (!line)
        fail(&failure, "invalid_command", "this line is not JSON: %.*s, at column %d",
             (int)((strstr(error.text, " near ") ?: strchr(error.text, '\0')) - error.text), error.text,
             error.column);
    if (!result)
        return answer_failure(json_object_get(line, "id"), &failure);
    return json_pack("{sO* ss so}", "id", json_object_get(line, "id"), "status", "applied", "result",
                     redact_json(result));
}
