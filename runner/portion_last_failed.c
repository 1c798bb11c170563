#include "runner/portion_last_failed.h"

#include "base/json.h"
#include "reports/secrets.h"
#include "runner/complaints.h"

#define HIDDEN "***"

/* A test that a signal or --fail-fast kept from starting has not passed either. */
static bool is_owed(const json_t *test)
{
    return member_is(test, "status", "failed") || member_flag(test, "not_reached");
}

/* A name gains its file or a number only beside a namesake, so those depend on which files are run. */
static char *without_additions(const char *name)
{
    char *bare = g_strdup(name), *opening;

    while (g_str_has_suffix(bare, ")") && (opening = g_strrstr(bare, " (")))
        *opening = '\0';
    return bare;
}

/* Results have a secret hidden even if only a step came to know it. So "***" stands for anything. */
static bool could_be_named(const struct plan *plan, const char *bare)
{
    g_autofree char *own = without_additions(plan->name);

    return strstr(bare, HIDDEN) ? g_pattern_match_simple(bare, own) : g_str_equal(bare, own);
}

static bool add_by_place(GHashTable *failed, const GPtrArray *plans, const json_t *test, const char *name)
{
    g_autofree char *file = g_canonicalize_filename(member_text_or(test, "file", ""), NULL),
                    *bare = without_additions(name);
    int64_t line = member_integer(test, "line");
    bool any = false;

    for (unsigned index = 0; index < plans->len; index++) {
        struct plan *plan = plans->pdata[index];

        if (plan->line != line || !could_be_named(plan, bare))
            continue;
        g_autofree char *own_file = g_canonicalize_filename(plan->file, NULL);

        if (g_str_equal(own_file, file)) {
            g_hash_table_add(failed, plan);
            any = true;
        }
    }
    return any;
}

static GHashTable *plans_by_name(const GPtrArray *plans)
{
    GHashTable *named = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (unsigned index = 0; index < plans->len; index++)
        g_hash_table_insert(named, redact_text(((struct plan *)plans->pdata[index])->name),
                            plans->pdata[index]);
    return named;
}

GHashTable *plans_that_failed(const GPtrArray *plans, const json_t *results)
{
    g_autoptr(GHashTable) named = plans_by_name(plans);
    GHashTable *failed = g_hash_table_new(NULL, NULL);
    const char *first_lost = NULL;
    size_t index, lost = 0;
    json_t *test;

    json_array_foreach(json_object_get(results, "tests"), index, test) {
        const char *name = member_text(test, "repeats") ?: member_text_or(test, "name", "");
        struct plan *plan = g_hash_table_lookup(named, name);

        if (!is_owed(test))
            continue;
        if (plan)
            g_hash_table_add(failed, plan);
        /* Names that differ only in a secret are one name here. */
        bool is_placed = (!plan || strstr(name, HIDDEN)) && add_by_place(failed, plans, test, name);
        if (!plan && !is_placed && lost++ == 0)
            first_lost = name;
    }
    if (lost)
        tell_warning("--last-failed leaves out %zu that failed and %s not among these tests, such as \"%s\"",
                     lost, lost == 1 ? "is" : "are", first_lost);
    return failed;
}
