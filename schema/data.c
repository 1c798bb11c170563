#include "schema/data.h"

#include <stdio.h>

#include "base/file_text.h"
#include "base/json.h"
#include "schema/data_formats.h"
#include "schema/suggest.h"

#define SAVE_AS_CSV "in your spreadsheet, choose Save As and the type \"CSV UTF-8\""

static const struct format {
    const char *extension;
    json_t *(*read)(const struct data_file *file);
    bool is_table;
} formats[] = {
    {".csv", data_from_csv, true},    {".tsv", data_from_tsv, true}, {".json", data_from_json},
    {".jsonl", data_from_json_lines}, {".yaml", data_from_yaml},     {".yml", data_from_yaml},
};

static const struct format *format_of(const char *name)
{
    const char *extension = strrchr(name, '.');

    for (size_t index = 0; extension && index < G_N_ELEMENTS(formats); index++)
        if (g_ascii_strcasecmp(extension, formats[index].extension) == 0)
            return &formats[index];
    return NULL;
}

bool is_data_file(const char *name)
{
    return format_of(name) != NULL;
}

const char *data_extension_meant(const char *name)
{
    struct suggestion suggestion = {strrchr(name, '.')};

    if (g_regex_match_simple("(?i)\\.(xls[xm]?|ods|numbers|csv\\.txt)$", name, 0, 0))
        return ".csv";
    /* Each of these is one letter from a data file's, and no slip. */
    if (!suggestion.typed || g_regex_match_simple("(?i)\\.(.?.?|xml|css)$", name, 0, 0))
        return NULL;
    for (size_t index = 0; index < G_N_ELEMENTS(formats); index++)
        suggestion_offer(&suggestion, formats[index].extension);
    return suggestion.distance == 1 ? suggestion.best : NULL;
}

json_t *data_refuse(const struct data_file *file, unsigned line, const char *mend, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *problem = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (line)
        fail(file->failure, "invalid_data", "%s:%u: %s", file->path, line, problem);
    else
        fail(file->failure, "invalid_data", "%s: %s", file->path, problem);
    if (mend)
        failure_add_line(file->failure, "%s", mend);
    return NULL;
}

/* .xlsx, .ods and .numbers are ZIP archives; .xls is an OLE container. */
static bool is_workbook(const char *path)
{
    char start[5] = "";
    FILE *stream = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "rbe") : NULL;

    if (!stream)
        return false;
    bool whole = fread(start, 1, 4, stream) == 4;

    fclose(stream);
    return whole && (g_str_equal(start, "PK\3\4") || g_str_equal(start, "\xD0\xCF\x11\xE0"));
}

static json_t *refuse_unreadable(const struct data_file *file, const struct format *format)
{
    unsigned line = member_integer(file->failure->details, "line");

    if (line && format->is_table)
        return data_refuse(file, line, SAVE_AS_CSV, "this file is not text in UTF-8 or UTF-16");
    return data_refuse(file, line, NULL, "%s", file->failure->message);
}

json_t *data_read(const char *path, struct failure *failure)
{
    const struct format *format = format_of(path);
    struct data_file file = {path, NULL, failure};

    if (is_workbook(path))
        return data_refuse(&file, 0, SAVE_AS_CSV "; renaming the file is not enough",
                           "this is a workbook, such as .xlsx, and not text");
    if (!format)
        return data_refuse(&file, 0, NULL,
                           "a data file's name ends in .csv, .tsv, .json, .jsonl, .yaml or .yml");
    g_autofree char *text = file_text_read_up_to(path, DATA_LIMIT_MB, failure);

    if (!text)
        return refuse_unreadable(&file, format);
    file.text = text;
    if (g_str_has_prefix(text, "```"))
        return data_refuse(&file, 1, "remove the lines with ```",
                           "this line came along from a chat or a page, and is not data");
    json_auto_t *items = text[strspn(text, " \t\n")] ? format->read(&file) : json_array();

    if (items && json_array_size(items) == 0)
        return data_refuse(&file, 0,
                           format->is_table
                               ? "put the column names on the first line, and at least one row below them"
                               : "add at least one item to the list",
                           "this file has no rows");
    return json_incref(items);
}
