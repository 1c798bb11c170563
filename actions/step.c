#include "actions/step.h"

#include "base/text.h"
#include "browser/settle.h"
#include "reports/secrets.h"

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

bool step_let_page_finish(struct step *step, struct failure *failure)
{
    return !step->errand.tab || settle(&step->errand, SETTLE_TO_ACT, failure);
}
