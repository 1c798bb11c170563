#include "store/text_file.h"

#include <errno.h>
#include <string.h>

#include "base/json.h"
#include "base/text.h"
#include "store/values.h"

struct rewrite {
    struct text_file file;
    const struct text_format *format;
    const struct destination *destination;
    struct changes *changes;
    bool has_mark, has_content;
    json_t *saved_columns;
    int64_t position;
    FILE *output;
    GString *text; /* on its way to `output` */
};

bool text_file_refuse(const struct text_file *file, size_t line, const char *problem, const char *mend,
                      struct failure *failure)
{
    return fail(failure, "unreadable_file",
                "cannot read the earlier %s, at line %zu: %s\n%s, or move the file away to start a new one",
                file->saving->path, line, problem, mend);
}

static bool check_input(const struct rewrite *rewrite, struct failure *failure)
{
    return !ferror(rewrite->file.input) || destination_fail(rewrite->destination, errno, failure);
}

static bool read_rows(struct rewrite *rewrite, row_visitor *visit, struct failure *failure)
{
    rewrite->position = 0;
    fseek(rewrite->file.input, rewrite->has_mark ? strlen(BYTE_ORDER_MARK) : 0, SEEK_SET);
    return rewrite->format->read(&rewrite->file, visit, rewrite, failure) && check_input(rewrite, failure);
}

static bool note_row(const struct saved_row *row, void *context, struct failure *failure)
{
    struct rewrite *rewrite = context;
    const char *name;
    json_t *value;

    /* In JSON, a column that came later is in the later rows alone. */
    if (rewrite->file.saving->site_names_columns && (!rewrite->position || !rewrite->file.header))
        json_object_foreach((json_t *)row->values, name, value)
            if (!list_has_text(rewrite->saved_columns, name))
                json_array_append_new(rewrite->saved_columns, json_string(name));
    return changes_note_row(rewrite->changes, rewrite->position++, row->values, failure);
}

/* Finds the byte order mark and the kind of line break, which Excel needs to find again. */
static void read_habits(struct rewrite *rewrite)
{
    FILE *input = rewrite->file.input;
    char start[sizeof BYTE_ORDER_MARK] = "";
    int byte;

    rewrite->has_mark = fgets(start, sizeof start, input) && g_str_equal(start, BYTE_ORDER_MARK);
    if (!rewrite->has_mark)
        fseek(input, 0, SEEK_SET);
    while (g_ascii_isspace(byte = getc(input)))
        continue;
    rewrite->has_content = byte != EOF;
    while (byte != EOF && byte != '\r' && byte != '\n')
        byte = getc(input);
    if (byte == '\r' && getc(input) == '\n')
        rewrite->file.line_break = "\r\n";
}

static bool survey(struct rewrite *rewrite, struct failure *failure)
{
    if (!rewrite->destination->exists)
        return true;
    rewrite->file.input = fopen(rewrite->destination->path, "re");
    if (!rewrite->file.input)
        return destination_fail(rewrite->destination, errno, failure);
    changes_note_file(rewrite->changes);
    read_habits(rewrite);
    return rewrite->has_content ? read_rows(rewrite, note_row, failure) : check_input(rewrite, failure);
}

static bool keeps_rows(const struct rewrite *rewrite)
{
    return rewrite->has_content && rewrite->file.saving->mode != SAVE_REPLACE;
}

static json_t *choose_columns(const struct rewrite *rewrite)
{
    const struct text_file *file = &rewrite->file;
    json_t *columns = keeps_rows(rewrite) && file->header ? json_copy(file->header) : json_array();

    for (size_t index = 0; index < json_array_size(file->saving->columns); index++)
        if (!list_has_text(columns, item_text(file->saving->columns, index)))
            json_array_append_new(columns, json_string(item_text(file->saving->columns, index)));
    return columns;
}

static bool write_text(struct rewrite *rewrite, struct failure *failure)
{
    size_t length = rewrite->text->len;

    if (fwrite(rewrite->text->str, 1, length, rewrite->output) != length)
        return destination_fail(rewrite->destination, errno, failure);
    g_string_truncate(rewrite->text, 0);
    return true;
}

static bool write_row(struct rewrite *rewrite, const struct saved_row *saved, const json_t *fresh,
                      struct failure *failure)
{
    rewrite->format->put(&rewrite->file, saved, fresh, rewrite->text);
    rewrite->file.rows_written++;
    return write_text(rewrite, failure);
}

static bool carry_row(const struct saved_row *row, void *context, struct failure *failure)
{
    struct rewrite *rewrite = context;
    json_auto_t *fresh = changes_update_for(rewrite->changes, rewrite->position++, row->values);

    return write_row(rewrite, row, fresh, failure);
}

static bool copy_bytes(struct rewrite *rewrite, struct failure *failure)
{
    char block[BUFSIZ], last = '\n';
    size_t length;

    fseek(rewrite->file.input, 0, SEEK_SET);
    while ((length = fread(block, 1, sizeof block, rewrite->file.input))) {
        last = block[length - 1];
        g_string_append_len(rewrite->text, block, length);
        if (!write_text(rewrite, failure))
            return false;
    }
    if (last != '\n' && last != '\r')
        g_string_append(rewrite->text, rewrite->file.line_break);
    return check_input(rewrite, failure);
}

/* Writes all that comes before the added rows. */
static bool write_start(struct rewrite *rewrite, struct failure *failure)
{
    const struct text_file *file = &rewrite->file;
    bool has_same_header = !file->header || json_equal(file->header, file->columns);

    if (keeps_rows(rewrite) && file->saving->mode == SAVE_APPEND && !rewrite->format->end && has_same_header)
        return copy_bytes(rewrite, failure);
    if (rewrite->has_mark && file->header)
        g_string_append(rewrite->text, BYTE_ORDER_MARK);
    if (rewrite->format->begin)
        rewrite->format->begin(file, rewrite->text);
    return !keeps_rows(rewrite) || read_rows(rewrite, carry_row, failure);
}

static bool write_additions(struct rewrite *rewrite, struct failure *failure)
{
    const struct saving_rows *saving = rewrite->file.saving;

    for (size_t index = 0; index < saving->rows->len; index++) {
        json_auto_t *fresh = changes_is_addition(rewrite->changes, index) ? row_values(saving, index) : NULL;

        if (fresh && !write_row(rewrite, NULL, fresh, failure))
            return false;
    }
    return true;
}

static bool write_file(FILE *output, void *context, struct failure *failure)
{
    struct rewrite *rewrite = context;

    rewrite->output = output;
    rewrite->file.columns = choose_columns(rewrite);
    if (!write_start(rewrite, failure) || !write_additions(rewrite, failure))
        return false;
    if (rewrite->format->end)
        rewrite->format->end(&rewrite->file, rewrite->text);
    return write_text(rewrite, failure);
}

bool text_file_save(const struct text_format *format, const struct destination *destination,
                    struct changes *changes, struct failure *failure)
{
    g_autoptr(GString) text = g_string_new(NULL);
    json_auto_t *saved_columns = json_array();
    struct rewrite rewrite = {
        .file = {.saving = destination->saving, .line_break = "\n"},
        .format = format,
        .destination = destination,
        .changes = changes,
        .saved_columns = saved_columns,
        .text = text,
    };
    bool saved = survey(&rewrite, failure) && changes_check_columns(changes, saved_columns, failure) &&
                 changes_check_share(changes, failure) &&
                 destination_replace(destination, write_file, &rewrite, failure);

    g_clear_pointer(&rewrite.file.input, fclose);
    json_decref(rewrite.file.header);
    json_decref(rewrite.file.columns);
    return saved;
}
