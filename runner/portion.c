#include "runner/portion.h"

#include "base/json.h"
#include "reports/reports.h"
#include "reports/secrets.h"
#include "runner/commands.h"

#define MOST_REPEATS 10000
#define MOST_SHARDS 10000

static gboolean last_failed;
static int repeats = 1;
static char *shard_flag;
static guint64 shard_index = 1, shard_count = 1;

const GOptionEntry portion_flags[] = {
    {"last-failed", 0, 0, G_OPTION_ARG_NONE, &last_failed,
     "Only tests that the last run in --out failed, or was stopped before"},
    {"repeat", 0, 0, G_OPTION_ARG_INT, &repeats, "Run each test this many times", "N"},
    {"shard", 0, 0, G_OPTION_ARG_FILENAME, &shard_flag, "Only the I-th of N even parts of the tests", "I/N"},
    {0},
};

bool portion_flags_agree(void)
{
    g_auto(GStrv) parts = g_strsplit(shard_flag ?: "1/1", "/", 2);

    if (repeats < 1 || repeats > MOST_REPEATS)
        return !invalid_call("--repeat takes a number from 1 to %d", MOST_REPEATS);
    if (g_strv_length(parts) != 2 ||
        !g_ascii_string_to_unsigned(parts[1], 10, 1, MOST_SHARDS, &shard_count, NULL) ||
        !g_ascii_string_to_unsigned(parts[0], 10, 1, shard_count, &shard_index, NULL))
        return !invalid_call("--shard takes I/N, where I is from 1 to N, as in --shard 2/3");
    return true;
}

/* A test that a signal or --fail-fast kept from starting has not passed either. */
static json_t *names_to_run_again(const json_t *results)
{
    json_t *names = json_object(), *test;
    size_t index;

    json_array_foreach(json_object_get(results, "tests"), index, test)
        if (member_is(test, "status", "failed") || member_flag(test, "not_reached"))
            json_object_set_new(names, member_text(test, "repeats") ?: member_text_or(test, "name", ""),
                                json_true());
    return names;
}

static bool has_failed(const struct plan *plan, const json_t *names)
{
    g_autofree char *name = redact_text(plan->name);

    return json_object_get(names, name) != NULL;
}

static struct plan *repeat_of(const struct plan *plan, int number)
{
    struct plan *copy = plan_copy(plan);

    if (repeats > 1) {
        copy->original_name = copy->name;
        copy->name = g_strdup_printf("%s [repeat %d]", plan->name, number);
    }
    return copy;
}

bool portion_take(struct suite *suite, const char *output_folder, json_t **shard, struct failure *failure)
{
    json_auto_t *last = last_failed ? results_read(output_folder, failure) : NULL,
                *failed = names_to_run_again(last);
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    unsigned order = 0;

    if (last_failed && !last)
        return failure_add_line(failure,
                                "--last-failed needs the results of an earlier run with the same --out");
    g_autoptr(GPtrArray) selected = g_steal_pointer(&suite->plans);
    suite->plans = g_ptr_array_new_with_free_func((GDestroyNotify)plan_free);
    for (unsigned index = 0; index < selected->len; index++) {
        const struct plan *plan = selected->pdata[index];

        for (int number = 1; number <= repeats && (!last_failed || has_failed(plan, failed));
             number++, order++) {
            g_checksum_update(digest, (const unsigned char *)plan->name, (gssize)strlen(plan->name) + 1);
            if (order % shard_count != shard_index - 1)
                continue;
            struct plan *taken = repeat_of(plan, number);
            taken->order = order;
            g_ptr_array_add(suite->plans, taken);
        }
    }
    if (shard_flag)
        *shard = json_pack("{si si ss#}", "index", (int)shard_index, "count", (int)shard_count, "selection",
                           g_checksum_get_string(digest), 16);
    return order > 0 ||
           fail(failure, "nothing_selected",
                "no test was selected: none of these failed in the last run in %s", output_folder);
}
