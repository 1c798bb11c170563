/* Telling what `extract` is doing, and what it has found. */
#include <inttypes.h>

#include "actions/extract.h"
#include "base/text.h"
#include "reports/secrets.h"

#define ROWS_SHOWN 10
#define LONGEST_SHOWN 200

void show_progress(const struct step *step, size_t pages, size_t rows, int64_t since)
{
    const struct stage *stage = step->stage;
    g_autofree char *text = g_strdup_printf("extract %s: page %zu, %zu rows, %.1f pages a second",
                                            member_text(step->params, "variable"), pages, rows,
                                            1000.0 * (double)pages / (double)MAX(clock_ms() - since, 1));

    if (stage->on_step)
        stage->on_step(stage->observer, text);
}

static void add_count(GString *text, size_t count, const char *one, const char *several)
{
    if (count)
        g_string_append_printf(text, ", %zu %s", count, count == 1 ? one : several);
}

/* Secrets are hidden first, since half of one would not be known for what it is. */
char *opening_words(const char *text)
{
    g_autofree char *redacted = redact_text(text);

    return text_shortened(redacted, 40);
}

static void name_aside(GString *text, const struct sheet *sheet)
{
    g_autofree char *words = opening_words(sheet->first_aside);

    g_string_append_printf(text, " (%s\"%s\")", sheet->asides > 1 ? "the first is " : "", words);
}

static void name_hidden_row(GString *text, const struct sheet *sheet)
{
    const json_t *row = sheet->first_hidden;
    g_autofree char *words = opening_words(member_text_or(row, "text", ""));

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
    add_count(text, sheet->asides, "row across the whole table left out",
              "rows across the whole table left out");
    if (sheet->first_aside)
        name_aside(text, sheet);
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

void tell_of_sheet(struct step *step, const struct sheet *sheet, json_t *saved)
{
    const json_t *params = step->params;
    g_autofree char *summary = summary_of(sheet, saved, asks_for_walk(params));
    json_t *told = json_pack("{sO si si si si si si ss sO so}", "name", json_object_get(params, "variable"),
                             "rows", (int)sheet->rows->len, "pages", (int)sheet->pages, "followed",
                             (int)sheet->followed, "hidden", (int)sheet->hidden, "repeats",
                             (int)sheet->repeats, "dropped", (int)sheet->dropped, "stopped", sheet->stopped,
                             "columns", sheet->columns, "first_rows", first_rows(sheet));

    json_object_update(told, saved);
    json_object_set_new(step->record, "printed", json_string(summary));
    json_object_set_new(step->record, "extracted", told);
}
