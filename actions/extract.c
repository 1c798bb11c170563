/* The `extract` verb: what it takes, and the order of its work. */
#include "actions/extract.h"

#include "actions/lanes.h"
#include "base/pattern.h"
#include "store/store.h"

static const struct option field_options[] = {
    {"css", TYPE_TEXT,
     "CSS, xpath= or beside=LABEL from the row. `.` is the row itself, and `+ p` its next sibling."},
    {"xpath", TYPE_TEXT, "XPath from the row, in place of `css`."},
    {"attribute", TYPE_TEXT, "Read this in place of the text. `href` and `src` come out absolute."},
    {"pattern", TYPE_TEXT, "Keep only the first group of this regular expression.",
     .complain = pattern_complaint},
    {"convert", TYPE_CHOICE, "Take the first number, without currency or grouping.",
     .choices = (const char *const[]){"number", NULL}},
    {"decimal", TYPE_CHOICE, "The sign before the decimals, for numbers such as 1,234.",
     .choices = (const char *const[]){".", ",", NULL}},
    {"all", TYPE_BOOLEAN, "A list of every match."},
    {"optional", TYPE_BOOLEAN, "A row may lack it."},
    {"page", TYPE_CHOICE, "The page's address or title.",
     .choices = (const char *const[]){"url", "title", NULL}},
    {"value", TYPE_TEXT, "The same text in every row.", OPTION_MAY_BE_EMPTY},
    {0},
};

static const struct option field_option = {
    .type = TYPE_MAPPING, .flags = OPTION_SHORTHAND, .fields = field_options};

static const struct option follow_options[] = {
    {"url", TYPE_TEXT, "The field that holds the address.", OPTION_REQUIRED},
    {"fields", TYPE_DICTIONARY, "What to read on that page.", OPTION_REQUIRED, .each = &field_option},
    {"parallel", TYPE_INTEGER, "How many pages to visit at once; 4 by default.", .minimum = 1,
     .maximum = MOST_LANES},
    {0},
};

static char *min_rows_complaint(const char *text)
{
    return g_regex_match_simple("^(\\d{1,9}|(\\d\\d?|100) ?%)$", text, G_REGEX_DOLLAR_ENDONLY | G_REGEX_RAW,
                                0)
               ? NULL
               : g_strdup("\"min_rows\" is a whole number, or a share of the last saved file such as 80%");
}

static char *file_complaint(const char *text)
{
    return is_store_file(text)
               ? NULL
               : g_strdup("rows are saved as .csv, .json, .jsonl or .sqlite\nend the name with one of those");
}

static char *next_url_complaint(const char *text)
{
    return strstr(text, "${page}")
               ? NULL
               : g_strdup(
                     "\"next_url\" needs ${page} where the page's number goes\nwrite it like \"?p=${page}\"");
}

static const struct option extract_options[] = {
    {"each", TYPE_TEXT, "CSS or xpath= for the rows. With neither this nor `table`, the page is one row."},
    {"table", TYPE_TARGET,
     "A table, by its name, a header cell or the heading above it. Its header names the columns."},
    {"fields", TYPE_DICTIONARY, "What to read in each row, by name: a selector, or keys.",
     .each = &field_option},
    {"required", TYPE_TEXT, "Drop the rows that lack this field.", OPTION_LIST},
    {"next", TYPE_TARGET, "What leads to the next page, or `numbered` for a row of page numbers."},
    {"next_url", TYPE_SCRIPT, "The address of further pages, with ${page} counting from 2.",
     OPTION_COUNTS_PAGES, .complain = next_url_complaint},
    {"load_more", TYPE_TARGET, "What adds rows to the page, or `scroll` for an endless or virtual list."},
    {"max_pages", TYPE_INTEGER, "Stop after this many pages.", .minimum = 1},
    {"max_rows", TYPE_INTEGER, "Stop at this many rows.", .minimum = 1},
    {"until", TYPE_CONDITION, "Stop after the page on which this holds."},
    {"follow", TYPE_MAPPING, "Visit each row's own page, and add its fields.", .fields = follow_options,
     .needs = NEED_MANY_TABS},
    {"key", TYPE_TEXT, "The field or fields that tell rows apart. Repeats are dropped, and changes reported.",
     OPTION_LIST},
    {"min_rows", TYPE_TEXT,
     "Fail with fewer rows than this number, or this share of the last saved file. By default 1, and "
     "50% of a file that is replaced.",
     .complain = min_rows_complaint},
    {"save_as", TYPE_PATH, "A .csv, .json, .jsonl or .sqlite file, from the playbook's folder.",
     .complain = file_complaint},
    {"save_mode", TYPE_CHOICE,
     "What becomes of the rows that are in the file; `replace` by default. `merge` needs a `key`.",
     .choices = (const char *const[]){"replace", "append", "merge", NULL}},
    {"keep_columns", TYPE_TEXT,
     "Columns of the file that the `table` need not have, such as your own, when appending or merging.",
     OPTION_LIST},
    {0},
};

static int count_members(const json_t *object, const char *const *names)
{
    int count = 0;

    for (; *names; names++)
        count += json_object_get(object, *names) != NULL;
    return count;
}

#define COUNT(object, ...) count_members(object, (const char *const[]){__VA_ARGS__, NULL})

bool asks_for_walk(const json_t *params)
{
    return COUNT(params, "next", "next_url", "load_more") > 0;
}

static char *fields_complaint(json_t *fields)
{
    const char *name;
    json_t *field;

    json_object_foreach(fields, name, field) {
        if (COUNT(field, "css", "xpath", "page", "value") > 1 ||
            (COUNT(field, "page", "value") && COUNT(field, "attribute", "all")))
            return g_strdup_printf(
                "the field \"%s\" has more than one source\ngive it a selector, or \"page\", or \"value\"",
                name);
        if (COUNT(field, "decimal") && !COUNT(field, "convert"))
            return g_strdup_printf(
                "the field \"%s\" has \"decimal\", and is no number\nadd \"convert: number\"", name);
    }
    return NULL;
}

/* A table's columns are not known before its page is. */
static char *names_complaint(const json_t *params, const json_t *names, const json_t *more_fields)
{
    for (size_t index = 0; !COUNT(params, "table") && index < json_array_size(names); index++) {
        const char *name = item_text(names, index);

        if (!strstr(name, "${") && !COUNT(json_object_get(params, "fields"), name) &&
            !COUNT(more_fields, name))
            return g_strdup_printf("there is no field \"%s\"\n\"key\", \"required\" and the \"url\" of "
                                   "\"follow\" take the name of one in \"fields\"",
                                   name);
    }
    return NULL;
}

static const char *options_complaint(const json_t *params)
{
    if (COUNT(params, "each", "table") > 1)
        return "rows come from \"each\" or from \"table\"\nleave one out";
    if (!COUNT(params, "table") && !json_object_size(json_object_get(params, "fields")))
        return "there is nothing to read\nadd \"fields\", such as {name: h3}, or name a \"table\"";
    if (COUNT(params, "next", "next_url", "load_more") > 1)
        return "there is more than one way to the next page\nkeep one of \"next\", \"next_url\" and "
               "\"load_more\"";
    if (COUNT(params, "max_pages", "until") && !asks_for_walk(params))
        return "\"max_pages\" and \"until\" end a walk, and there is none\nadd \"next\", \"next_url\" or "
               "\"load_more\"";
    if (COUNT(params, "load_more") && !COUNT(params, "each", "table"))
        return "\"load_more\" needs rows\nadd \"each\" or \"table\"";
    if ((COUNT(params, "save_mode") || strchr(member_text_or(params, "min_rows", ""), '%')) &&
        !COUNT(params, "save_as"))
        return "\"save_mode\" and a share in \"min_rows\" need a file\nadd \"save_as\"";
    if (COUNT(params, "keep_columns") &&
        (!COUNT(params, "save_mode") || member_is(params, "save_mode", "replace")))
        return "a file that is replaced keeps no columns\nadd \"save_mode: append\" or \"merge\"";
    if (member_is(params, "save_mode", "merge") && !COUNT(params, "key"))
        return "merging needs a \"key\"\nname the field that tells rows apart";
    return NULL;
}

static char *extract_complaint(const json_t *params)
{
    json_t *follow = json_object_get(params, "follow"), *more_fields = json_object_get(follow, "fields");
    json_auto_t *url = json_pack("[O*]", json_object_get(follow, "url"));

    return g_strdup(options_complaint(params))
               ?: fields_complaint(json_object_get(params, "fields"))
               ?: fields_complaint(more_fields)
               ?: names_complaint(params, json_object_get(params, "key"), more_fields)
               ?: names_complaint(params, json_object_get(params, "required"), more_fields)
               ?: names_complaint(params, url, NULL);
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

static bool extract(struct step *step, struct failure *failure)
{
    const char *path = member_text(step->params, "save_as");
    auto_sheet sheet = sheet_new(step->params);

    bool read = json_object_get(step->params, "follow") ? walk_and_follow(step, &sheet, failure)
                                                        : walk_pages(step, &sheet, failure);

    if (!read || !judge_sheet(step, &sheet, failure))
        return false;
    json_auto_t *saved = path ? save_sheet(step, &sheet, path, failure) : NULL;

    if (path && !saved)
        return false;
    tell_of_sheet(step, &sheet, saved);
    hand_on(step, &sheet);
    return true;
}

const struct action action_extract = {
    .verb = "extract",
    .family = EXTRACTING_FAMILY,
    .summary = "Read rows from a page or a whole list of pages, and save them. The timeout is for each page.",
    .example = "- extract: books\n  each: article\n  fields:\n    title: h3\n    price: {css: .price, "
               "convert: number}\n"
               "  next: Next\n  save_as: books.csv",
    .gives =
        "`rows`, `columns`, `pages`, why it `stopped`, and what a saved file has gained and lost. Errors: "
        "`too_few_rows`, `field_missing`, `invalid_number`, `forbidden_by_robots`, `pages_skipped`.",
    .value = {"variable", TYPE_VARIABLE,
              "The variable that takes the rows, and their table's name in SQLite.", OPTION_REQUIRED},
    .options = {extract_options},
    .complain = extract_complaint,
    .run = extract,
};
