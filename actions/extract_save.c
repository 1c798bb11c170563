/* Judging the rows of `extract` as a whole, saving them, and telling of them. */
#include <inttypes.h>

#include "actions/extract.h"
#include "actions/lanes.h"
#include "actions/saving.h"
#include "base/text.h"
#include "browser/context.h"
#include "reports/secrets.h"
#include "store/store.h"

#define USUAL_SHARE 50
#define ROWS_SHOWN 10
#define LONGEST_SHOWN 200
/* Among fewer rows, a field may well be empty in all. */
#define TELLING_ROWS 3

void show_progress(const struct step *step, size_t pages, size_t rows, int64_t since)
{
    const struct stage *stage = step->stage;
    g_autofree char *text = g_strdup_printf("extract %s: page %zu, %zu rows, %.1f pages a second",
                                            member_text(step->params, "variable"), pages, rows,
                                            1000.0 * (double)pages / (double)MAX(clock_ms() - since, 1));

    if (stage->on_step)
        stage->on_step(stage->observer, text);
}

static bool check_filled(struct step *step, const struct sheet *sheet, json_t *fields,
                         struct failure *failure)
{
    const char *name;
    json_t *field;

    json_object_foreach(fields, name, field) {
        if (json_object_get(sheet->filled, name) || json_object_get(field, "value") ||
            sheet->rows->len < (member_flag(field, "all") ? 1 : TELLING_ROWS))
            continue;
        if (!member_flag(field, "optional"))
            return fail(failure, "field_missing",
                        "the field \"%s\" is empty in every row; has the page changed?\nif it may be, give "
                        "it \"optional: true\"",
                        name);
        context_note(step->stage->context, "the optional field \"%s\" is empty in every row", name);
    }
    return true;
}

static bool check_columns(const struct step *step, const struct sheet *sheet, const char *option,
                          struct failure *failure)
{
    const json_t *names = json_object_get(step->params, option);

    for (size_t index = 0, place; index < json_array_size(names); index++)
        if (!find_column(sheet->columns, item_text(names, index), option, &place, failure))
            return false;
    return true;
}

static bool check_count(const struct step *step, const struct sheet *sheet, struct failure *failure)
{
    char *unit;
    long least = strtol(member_text_or(step->params, "min_rows", "1"), &unit, 10);

    least = *unit ? MIN(least, 1) : least;
    if (sheet->rows->len >= least)
        return true;
    fail(failure, "too_few_rows", "there are %u rows, and at least %ld are needed; nothing was saved",
         sheet->rows->len, least);
    return sheet->dropped ? failure_add_line(failure, "\"required\" dropped %zu", sheet->dropped)
                          : failure_add_line(failure, "if so few can be right, lower \"min_rows\"");
}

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

static json_t *save(struct step *step, const struct sheet *sheet, const char *path, struct failure *failure)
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

static void add_count(GString *text, size_t count, const char *one, const char *several)
{
    if (count)
        g_string_append_printf(text, ", %zu %s", count, count == 1 ? one : several);
}

/* Secrets are hidden first, since half of one would not be known for what it is. */
static void name_hidden_row(GString *text, const struct sheet *sheet)
{
    const json_t *row = sheet->first_hidden;
    g_autofree char *redacted = redact_text(member_text_or(row, "text", "")),
                    *words = text_shortened(redacted, 40);

    g_string_append_printf(text, " (%srow %" PRId64, sheet->hidden > 1 ? "the first is " : "",
                           member_integer(row, "number"));
    if (member_integer(row, "page") > 1)
        g_string_append_printf(text, " of page %" PRId64, member_integer(row, "page"));
    g_string_append_printf(text, *words ? ", \"%s\")" : ", with no text%s)", words);
}

static char *summary_of(const struct sheet *sheet, const json_t *saved, bool walks)
{
    GString *text = g_string_new(NULL);

    g_string_printf(text, "%u row%s from %zu page%s", sheet->rows->len, sheet->rows->len == 1 ? "" : "s",
                    sheet->pages, sheet->pages == 1 ? "" : "s");
    add_count(text, sheet->followed, "page followed", "pages followed");
    add_count(text, sheet->hidden, "hidden row skipped", "hidden rows skipped");
    if (sheet->first_hidden)
        name_hidden_row(text, sheet);
    add_count(text, sheet->repeats, "repeat dropped", "repeats dropped");
    add_count(text, sheet->dropped, "row without a required field dropped",
              "rows without a required field dropped");
    if (walks)
        g_string_append_printf(text, "; stopped because %s", sheet->stopped);
    if (saved)
        g_string_append_printf(text, "\nsaved to %s", member_text(saved, "file"));
    if (json_object_get(saved, "added"))
        g_string_append_printf(text, ": %" PRId64 " added, %" PRId64 " changed, %" PRId64 " gone",
                               member_integer(saved, "added"), member_integer(saved, "changed"),
                               member_integer(saved, "gone"));
    return g_string_free(text, false);
}

/* As text, the way a person would read them. */
static json_t *first_rows(const struct sheet *sheet)
{
    json_t *rows = json_array();

    for (size_t index = 0; index < MIN(sheet->rows->len, ROWS_SHOWN); index++) {
        json_auto_t *row = sheet_row(sheet, index), *cells = json_array();

        for (size_t place = 0; place < json_array_size(row); place++) {
            const json_t *value = json_array_get(row, place);
            g_autofree char *text = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
            g_autofree char *cell = text_shortened(json_is_null(value) ? "" : json_string_value(value) ?: text, LONGEST_SHOWN);

            json_array_append_new(cells, json_string(cell));
        }
        json_array_append(rows, cells);
    }
    return rows;
}

static void tell(struct step *step, const struct sheet *sheet, json_t *saved)
{
    const json_t *params = step->params;
    bool walks = json_object_get(params, "next") || json_object_get(params, "next_url") ||
                 json_object_get(params, "load_more");
    g_autofree char *summary = summary_of(sheet, saved, walks);
    json_t *told = json_pack("{sO si si si si si si ss sO so}", "name", json_object_get(params, "variable"),
                             "rows", (int)sheet->rows->len, "pages", (int)sheet->pages, "followed",
                             (int)sheet->followed, "hidden", (int)sheet->hidden, "repeats",
                             (int)sheet->repeats, "dropped", (int)sheet->dropped, "stopped", sheet->stopped,
                             "columns", sheet->columns, "first_rows", first_rows(sheet));

    json_object_update(told, saved);
    json_object_set_new(step->record, "printed", json_string(summary));
    json_object_set_new(step->record, "extracted", told);
}

static void hand_on(struct step *step, const struct sheet *sheet)
{
    GString *text = sheet_text(sheet);

    if (step->result) {
        json_object_update(step->result, json_object_get(step->record, "extracted"));
        json_object_del(step->result, "first_rows");
        json_object_set_new(step->result, "rows", json_loads(text->str, 0, NULL));
    }
    variables_store_packed(step->stage->variables, member_text(step->params, "variable"),
                           json_stringn_nocheck(text->str, text->len));
    g_string_free(text, true);
}

bool finish_extract(struct step *step, const struct sheet *sheet, struct failure *failure)
{
    const char *path = member_text(step->params, "save_as");

    if (!check_count(step, sheet, failure) || !check_columns(step, sheet, "key", failure) ||
        !check_columns(step, sheet, "required", failure) ||
        !check_filled(step, sheet, json_object_get(step->params, "fields"), failure) ||
        !check_filled(step, sheet, json_object_get(json_object_get(step->params, "follow"), "fields"),
                      failure))
        return false;
    json_auto_t *saved = path ? save(step, sheet, path, failure) : NULL;
    if (path && !saved)
        return false;
    tell(step, sheet, saved);
    hand_on(step, sheet);
    return true;
}
