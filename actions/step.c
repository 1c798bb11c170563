#include "actions/step.h"

#include "base/text.h"
#include "reports/secrets.h"

/* Hiding "admin" wherever it occurs would make a report unreadable, and show where it occurs. */
#define SHORTEST_GENERAL_SECRET 8

const char *stage_folder(struct stage *stage, struct failure *failure)
{
    if (!stage->folder)
        stage->folder = output_claim_folder(stage->output, stage->name, failure);
    return stage->folder;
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
    if (g_utf8_strlen(text, -1) >= SHORTEST_GENERAL_SECRET)
        secrets_add(text);
    else
        json_array_append_new(step->hidden, json_string(text));
}
