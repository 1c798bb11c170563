#include "runner/clipboard.h"

#include "browser/keys.h"

static bool may_paste(const char *keys)
{
    struct chord chord;
    g_autofree char *complaint = chord_parse(keys, &chord);

    if (complaint)
        return strstr(keys, "${") != NULL;
    return (chord.modifiers & (MODIFIER_CONTROL | MODIFIER_META) && strcmp(chord.key.code, "KeyV") == 0) ||
           (chord.modifiers & MODIFIER_SHIFT && strcmp(chord.key.code, "Insert") == 0);
}

static bool commands_may_paste(const json_t *commands)
{
    for (size_t index = 0; index < json_array_size(commands); index++) {
        const json_t *params = json_object_get(json_array_get(commands, index), "params"),
                     *keys = json_object_get(params, "keys");

        if (json_is_string(keys) || commands_may_paste(json_object_get(params, "steps")))
            return true;
        for (size_t place = 0; place < json_array_size(keys); place++)
            if (may_paste(item_text(keys, place) ?: ""))
                return true;
    }
    return false;
}

bool plan_reads_clipboard(const struct plan *plan, const struct stage *stage)
{
    const json_t *permissions = json_object_get(stage->emulation, "permissions");

    return list_has_text(permissions, "clipboard") || list_has_text(permissions, "clipboard-read") ||
           commands_may_paste(plan->commands) || commands_may_paste(plan->after);
}
