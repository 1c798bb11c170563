/* Which of a page's tables is read. */
#include <inttypes.h>

#include "actions/extract_walk.h"
#include "base/text.h"
#include "browser/context.h"
#include "browser/target.h"
#include "reports/secrets.h"
#include "schema/writer.h"

#define LONGEST_ABOUT 80
#define LISTING_MS 2000

void walk_keep_table(struct walk *walk)
{
    const json_t *answer = walk->reading.answer;
    json_t *recipe = walk->reading.recipe, *likeness = json_object_get(answer, "likeness");
    struct context *context = walk->step->stage->context;
    g_autofree char *named = targets_text(json_object_get(recipe, "table"));
    const json_t *unread = json_object_get(answer, "unread");

    for (size_t index = 0; index < json_array_size(unread); index++)
        json_object_set_new(walk->sheet->unread, item_text(unread, index), json_true());
    if (likeness)
        json_object_set(recipe, "likeness", likeness);
    if (member_integer(answer, "under") > 1)
        context_note(context,
                     "%s stands over %" PRId64 " tables, and only the first was read; choose one with "
                     "\"table: {target: ..., nth: %" PRId64 "}\"",
                     named, member_integer(answer, "under"), member_integer(answer, "second"));
    if (member_flag(answer, "mayBeStacked"))
        context_note(
            context,
            "the table %s has several header rows, and its records may take several rows too; each row "
            "was read as one record. If that is wrong, write \"each\" and \"fields\" in place of \"table\"",
            named);
    if (member_flag(answer, "renamed"))
        context_note(context, "a later page has no table %s, so the one %s as on the first was read", named,
                     *member_text_or(json_object_get(recipe, "likeness"), "header", "")
                         ? "with the same header"
                         : "in the same place");
}

static void list_table(const json_t *table, struct failure *failure)
{
    g_autofree char *redacted = redact_text(member_text_or(table, "about", "")),
                    *about = text_shortened(redacted, LONGEST_ABOUT);
    g_autofree char *line =
        member_text(table, "target") ? option_line("table", member_text(table, "target")) : NULL;

    if (line)
        failure_add_line(failure, "  %s   # %s", line, *about ? about : "no title and no header");
}

void walk_list_tables(struct walk *walk, struct failure *failure)
{
    auto_failure ignored = {0};

    errand_renew(walk->errand, LISTING_MS);
    json_auto_t *answer = page_call(walk->errand, walk->reading.frame, "listTables", NULL, &ignored);
    const json_t *tables = json_object_get(answer, "tables");

    if (!json_array_size(tables))
        failure_add_line(
            failure,
            "for a list that is no table, write \"each\" and \"fields\" in place of \"table\", as below, "
            "or click it with Extract in `callsheet record`:\n  each: li\n  fields: {text: .}");
    else
        failure_add_line(failure, "the page has these tables:");
    for (size_t index = 0; index < json_array_size(tables); index++)
        list_table(json_array_get(tables, index), failure);
    if (member_integer(answer, "more"))
        failure_add_line(failure, "  and %" PRId64 " more", member_integer(answer, "more"));
}
