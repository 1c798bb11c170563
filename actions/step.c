#include "actions/step.h"

#include "base/text.h"
#include "browser/context.h"
#include "reports/secrets.h"

const char *stage_folder(struct stage *stage, struct failure *failure)
{
    if (!stage->folder)
        stage->folder = output_claim_folder(stage->output, stage->name, failure);
    return stage->folder;
}

void stage_clear(struct stage *stage)
{
    g_clear_pointer(&stage->context, context_close);
    g_clear_pointer(&stage->variables, variables_free);
    json_decref(stage->settings);
    json_decref(stage->emulation);
    json_decref(stage->home_headers);
    json_decref(stage->failures);
    json_decref(stage->replaced);
    json_decref(stage->failure);
    g_free(stage->home);
    g_free(stage->folder);
}

bool step_give(struct step *step, json_t *members)
{
    json_object_update_new(step->result, members);
    return true;
}

void step_store(struct step *step, const char *param, json_t *value)
{
    if (member_text(step->params, param))
        variables_store(step->stage->variables, member_text(step->params, param), value);
    else
        json_decref(value);
}

int64_t step_timeout_ms(const struct step *step)
{
    return member_integer_or(step->options, "timeout_ms", step->stage->timeout_ms);
}

json_t *step_target(const struct step *step)
{
    return json_object_get(step->params, "target");
}

void step_guard_typing(struct step *step, const json_t *targets, const json_t *field, const char *text)
{
    bool is_password =
        member_flag(field, "password") || reads_like_password(member_text_or(field, "name", ""));

    for (size_t index = 0; index < json_array_size(targets); index++)
        is_password |= reads_like_password(member_text_or(json_array_get(targets, index), "text", ""));
    if (!is_password || !*text)
        return;
    if (g_utf8_strlen(text, -1) >= SHORTEST_SECRET_PASSWORD)
        secrets_add(text);
    else
        json_array_append_new(step->hidden, json_string(text));
}
