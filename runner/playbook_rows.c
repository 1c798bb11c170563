/* A playbook's `data`, and a test for each row of it. */
#include "base/json.h"
#include "base/text.h"
#include "reports/secrets.h"
#include "runner/keys.h"
#include "runner/playbook.h"
#include "schema/data.h"
#include "schema/resolve.h"
#include "schema/scalar.h"
#include "schema/template.h"

#define LONGEST_LABEL 40

static json_t *read_rows(const struct checker *checker, json_t *compiled, struct failure *failure)
{
    g_autofree char *folder = g_path_get_dirname(checker->source->file);
    json_auto_t *values = json_pack("{s:O}", "data", compiled);
    json_auto_t *resolved =
        resolve_options(&(struct resolver){checker->scope, folder}, frame_keys, values, failure);
    json_t *rows = json_object_get(resolved, "data");

    if (json_is_object(rows))
        return data_read(member_text(rows, "file"), failure);
    if (rows && json_is_string(compiled) && !strstr(json_string_value(compiled), "${"))
        fail(failure, "invalid_value", "a data file's name ends in .csv, .tsv, .json, .jsonl or .yaml");
    else if (rows && !json_array_size(rows))
        fail(failure, "invalid_value", "`data` has no rows, so no test would run");
    return failure->code ? NULL : json_incref(rows);
}

json_t *load_rows(struct loading *loading)
{
    struct checker checker = loading->checker;
    const struct node *node = node_member(loading_find(loading, &checker, "data"), "data");
    auto_failure failure = {0};

    if (!node)
        return NULL;
    json_auto_t *compiled = check_value(&checker, &frame_keys[KEY_DATA], "data", node);
    json_t *rows =
        checker.mistakes == loading->checker.mistakes ? read_rows(&checker, compiled, &failure) : NULL;
    if (failure.code)
        checker_report(&checker, node->span, "%s", failure.message);
    return rows ?: json_null();
}

/* `column` is NULL for a row that is a single value. */
static bool is_typed_as_password(const struct plan *plan, const char *column)
{
    g_autofree char *wanted = g_strjoin(".", "row", column, NULL);

    for (size_t index = 0; index < json_array_size(plan->passwords); index++) {
        const char *text = item_text(plan->passwords, index);

        for (struct piece piece; template_next(&text, &piece) && piece.kind != PIECE_UNCLOSED;) {
            g_autofree char *reference = piece.kind == PIECE_REFERENCE ? piece_reference(&piece) : NULL;

            if (g_strcmp0(reference, wanted) == 0)
                return true;
        }
    }
    return false;
}

/* The row's first value that is no password tells a person which it is. */
static char *label_of(const struct plan *plan, json_t *row)
{
    g_autofree char *text = is_typed_as_password(plan, NULL) ? NULL : scalar_text(row);
    const char *column;
    json_t *value;

    json_object_foreach(row, column, value)
        if (!text && !reads_like_credential(column) && !is_typed_as_password(plan, column))
            text = scalar_text(value);
    g_autofree char *plain = text_plain(text ?: "");
    return text_shortened(plain, LONGEST_LABEL);
}

void plan_for_each_row(struct plan *plan, json_t *rows, GPtrArray *plans)
{
    size_t index;
    json_t *row;

    json_array_foreach(rows, index, row) {
        struct plan *own = plan_copy(plan);
        g_autofree char *label = label_of(plan, row);

        g_free(own->name);
        own->name = g_strdup_printf("%s [row %zu%s%s]", plan->name, index + 1, *label ? ": " : "", label);
        own->row = json_incref(row);
        g_ptr_array_add(plans, own);
    }
    plan_free(plan);
}
