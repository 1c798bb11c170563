/* Saving the rows of `extract`. */

#include "actions/extract.h"
#include "actions/lanes.h"
#include "actions/saving.h"
#include "browser/context.h"
#include "store/store.h"

#define USUAL_SHARE 50

static int least_share(const struct step *step, const struct sheet *sheet, enum save_mode mode)
{
    const char *written = member_text(step->params, "min_rows");

    if (written)
        return strchr(written, '%') ? (int)strtol(written, NULL, 10) : 0;
    return mode == SAVE_REPLACE && !sheet->cut_short ? USUAL_SHARE : 0;
}

/* Each item of a loop would replace the rows of the one before. */
static bool check_turn(const struct step *step, const char *place, struct failure *failure)
{
    const struct stage *stage = step->stage;
    g_autofree char *saving = g_strdup_printf("%p %s", (void *)step->command, place);
    int64_t earlier = member_integer_or(stage->replaced, saving, stage->turn);

    json_object_set_new_nocheck(stage->replaced, saving, json_integer(stage->turn));
    return earlier == stage->turn ||
           fail(
               failure, "output_error",
               "this would replace the rows that an earlier item of \"for_each\" has saved\nadd \"save_mode: "
               "append\" or \"merge\", or put the item in the file's name");
}

static json_t *append_once(const struct stage *stage, const char *place, struct saving_rows saving,
                           struct failure *failure)
{
    /* Items side by side are tried again each by itself. */
    g_autofree char *own_place = g_strdup_printf("%zu %s", stage->item, place);
    const GPtrArray *rows = saving.rows;
    g_autoptr(GPtrArray) lacking = appended_lacking(stage->appended, own_place, rows);

    saving.rows = lacking;
    if (lacking->len < rows->len) {
        saving.min_percent = 0;
        context_note(stage->context, "%u of the rows had been appended by an earlier try",
                     rows->len - lacking->len);
    }
    json_t *saved = store_save(&saving, failure);
    if (saved)
        appended_note(stage->appended, own_place, rows);
    return saved;
}

json_t *save_sheet(struct step *step, const struct sheet *sheet, const char *path, struct failure *failure)
{
    const struct stage *stage = step->stage;
    const char *name = member_text(step->params, "variable");
    enum save_mode mode = member_is(step->params, "save_mode", "append")  ? SAVE_APPEND
                          : member_is(step->params, "save_mode", "merge") ? SAVE_MERGE
                                                                          : SAVE_REPLACE;
    g_autofree char *folder = g_path_get_dirname(path), *extension = g_ascii_strdown(strrchr(path, '.'), -1);
    g_autofree char *place = g_strconcat(path, strcmp(extension, ".sqlite") == 0 ? " " : NULL, name, NULL);

    if ((stage->lanes && !lanes_await_turn(stage->lanes, stage->item, failure)) ||
        (mode == SAVE_REPLACE && !stage->literal &&
         !(stage_claim_path(stage, place, failure) && check_turn(step, place, failure))))
        return NULL;
    g_mkdir_with_parents(folder, 0777);
    errand_renew(&step->errand, step_timeout_ms(step));
    const struct saving_rows saving = {path,
                                       name,
                                       mode,
                                       sheet->columns,
                                       sheet->rows,
                                       sheet->key,
                                       least_share(step, sheet, mode),
                                       step->errand.deadline,
                                       json_object_get(step->params, "table") != NULL,
                                       json_object_get(step->params, "keep_columns")};
    json_t *saved = mode == SAVE_APPEND && stage->appended ? append_once(stage, place, saving, failure)
                                                           : store_save(&saving, failure);
    json_object_set_new(saved, "file", json_text(path));
    return saved;
}
