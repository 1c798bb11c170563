#include "runner/suite.h"

#include <stdio.h>

#include "actions/actions.h"
#include "base/json.h"
#include "base/text.h"
#include "reports/github.h"
#include "reports/secrets.h"
#include "runner/discovery.h"
#include "runner/given_vars.h"
#include "runner/playbook.h"
#include "schema/named_files.h"

#define PROGRAM "callsheet"

static void check_given_vars(const struct suite *suite, json_t *given_vars, struct diagnostics *diagnostics)
{
    g_autoptr(GList) included = g_hash_table_get_values(suite->included);

    for (const GList *each = included; each; each = each->next)
        uses_gather(suite->uses, each->data);
    for (unsigned index = 0; index < suite->projects->len; index++)
        uses_gather(suite->uses, ((const struct project *)suite->projects->pdata[index])->tree);
    given_vars_check(given_vars, suite->uses, diagnostics);
}

static void load_files(struct suite *suite, const struct selection *selection,
                       struct diagnostics *diagnostics)
{
    json_auto_t *given_vars = given_vars_read(selection->variables, diagnostics);
    g_autofree char *complaint = selection->base_url ? address_complaint(selection->base_url) : NULL;
    g_autoptr(GPtrArray) files = discover_playbooks(selection->paths, diagnostics);

    if (complaint)
        diagnose_whole(diagnostics, PROGRAM, "--base-url: %s", complaint);
    for (unsigned index = 0; index < files->len; index++)
        playbook_load(suite, files->pdata[index], given_vars, selection, diagnostics);
    if (files->len == 0 && !diagnostics_any(diagnostics)) {
        g_autofree char *paths = g_strjoinv(", ", selection->paths);

        diagnose_whole(diagnostics, PROGRAM,
                       "no playbook was found in %s\n"
                       "playbooks end in .yaml or .yml; names that begin with _ or . are passed over",
                       paths);
    }
    /* A file with mistakes may not have been read. */
    if (!diagnostics_any(diagnostics))
        check_given_vars(suite, given_vars, diagnostics);
}

static void load_playbooks(struct suite *suite, const struct selection *selection,
                           struct diagnostics *diagnostics)
{
    suite->included = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)tree_free);
    suite->uses = json_object();
    suite->files = named_files_new();
    load_files(suite, selection, diagnostics);
    if (selection->needs_files)
        named_files_report_missing(suite->files, diagnostics);
    g_clear_pointer(&suite->files, named_files_free);
    json_decref(g_steal_pointer(&suite->uses));
    g_clear_pointer(&suite->included, g_hash_table_unref);
}

static void rename_plan(struct plan *plan, const char *suffix)
{
    g_autofree char *name = plan->name;
    g_autofree char *valid = g_utf8_make_valid(suffix, -1);

    plan->name = g_strdup_printf("%s (%s)", name, valid);
}

/* Tests of one name in several files are told apart by file. */
static void add_files_to_names(GPtrArray *plans)
{
    g_autoptr(GHashTable) owners = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (unsigned index = 0; index < plans->len; index++) {
        struct plan *plan = plans->pdata[index];
        bool is_alone = !g_hash_table_contains(owners, plan->name) ||
                        g_hash_table_lookup(owners, plan->name) == plan->playbook;

        g_hash_table_insert(owners, g_strdup(plan->name), is_alone ? plan->playbook : NULL);
    }
    for (unsigned index = 0; index < plans->len; index++) {
        struct plan *plan = plans->pdata[index];

        if (!g_hash_table_lookup(owners, plan->name))
            rename_plan(plan, plan->file);
    }
}

static void number_repeated_names(GPtrArray *plans)
{
    json_auto_t *uses = json_object();

    for (unsigned index = 0; index < plans->len; index++)
        for (struct plan *plan = plans->pdata[index];;) {
            json_int_t use = member_integer(uses, plan->name) + 1;
            g_autofree char *number = g_strdup_printf("%" JSON_INTEGER_FORMAT, use);

            json_object_set_new(uses, plan->name, json_integer(use));
            if (use == 1)
                break;
            rename_plan(plan, number);
        }
}

static bool is_selected(const struct plan *plan, const struct selection *selection)
{
    bool tagged = !selection->tags;

    for (char **tag = selection->tags; tag && *tag; tag++)
        tagged = tagged || list_has_text(plan->tags, *tag);
    return tagged && (!selection->grep || text_mentions(plan->name, selection->grep) ||
                      text_mentions(plan->playbook_name, selection->grep));
}

/* Names are settled first, so that a test has the same one whatever is selected with it. */
static void select_plans(struct suite *suite, const struct selection *selection)
{
    gsize count;

    add_files_to_names(suite->plans);
    number_repeated_names(suite->plans);
    g_autofree struct plan **plans = (struct plan **)g_ptr_array_steal(suite->plans, &count);

    for (gsize index = 0; index < count; index++) {
        struct plan *plan = plans[index];

        if (is_selected(plan, selection))
            g_ptr_array_add(suite->plans, plan);
        else
            plan_free(plan);
    }
}

static void report_obstacles(const struct suite *suite, unsigned loaded, struct diagnostics *diagnostics)
{
    for (unsigned index = 0; index < suite->plans->len; index++) {
        const struct plan *plan = suite->plans->pdata[index];

        if (plan->skip)
            continue;
        diagnostics_include(diagnostics, plan->playbook->obstacles);
        diagnostics_include(diagnostics, plan->obstacles);
    }
    if (suite->plans->len > 0 || diagnostics_any(diagnostics))
        return;
    if (loaded > 0)
        diagnose_whole(diagnostics, PROGRAM, "no test was selected: of %u, none matches --tag and --grep",
                       loaded);
    else
        diagnose_whole(diagnostics, PROGRAM, "no test was found");
}

struct suite *suite_load(const struct selection *selection, bool to_run)
{
    struct diagnostics *diagnostics = diagnostics_new();
    struct suite *suite = g_new(struct suite, 1);

    suite->plans = g_ptr_array_new_with_free_func((GDestroyNotify)plan_free);
    suite->projects = g_ptr_array_new_with_free_func((GDestroyNotify)project_free);
    suite->playbooks = g_ptr_array_new_with_free_func((GDestroyNotify)playbook_free);
    load_playbooks(suite, selection, diagnostics);

    unsigned loaded = suite->plans->len;

    select_plans(suite, selection);
    if (to_run)
        report_obstacles(suite, loaded, diagnostics);
    if (diagnostics_any(diagnostics)) {
        g_autofree char *text = diagnostics_text(diagnostics);
        g_autofree char *redacted = redact_text(text);
        json_auto_t *placed = diagnostics_placed(diagnostics);

        github_print_as_text(stderr, redacted);
        github_report_mistakes(placed);
        g_clear_pointer(&suite, suite_free);
    }
    diagnostics_free(diagnostics);
    return suite;
}

void suite_free(struct suite *suite)
{
    if (!suite)
        return;
    g_ptr_array_unref(suite->plans);
    g_ptr_array_unref(suite->projects);
    g_ptr_array_unref(suite->playbooks);
    g_free(suite);
}
