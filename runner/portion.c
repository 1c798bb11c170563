#include "runner/portion.h"

#include "base/json.h"
#include "reports/reports.h"
#include "runner/complaints.h"
#include "runner/portion_last_failed.h"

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

static struct plan *repeat_of(const struct plan *plan, int number, unsigned order)
{
    struct plan *copy = plan_copy(plan);

    copy->order = order;
    if (repeats > 1) {
        copy->original_name = copy->name;
        copy->name = g_strdup_printf("%s [repeat %d]", plan->name, number);
    }
    return copy;
}

/* Those that are `wanted`, if that is given, and in this shard. Returns how many all shards have. */
static unsigned take_shard(struct suite *suite, GHashTable *wanted, json_t **shard)
{
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    g_autoptr(GPtrArray) selected = g_steal_pointer(&suite->plans);
    unsigned order = 0;

    suite->plans = g_ptr_array_new_with_free_func((GDestroyNotify)plan_free);
    for (unsigned index = 0; index < selected->len; index++) {
        const struct plan *plan = selected->pdata[index];

        for (int number = 1; number <= repeats; number++, order++) {
            g_checksum_update(digest, (const unsigned char *)plan->name, (gssize)strlen(plan->name) + 1);
            if (order % shard_count == shard_index - 1 && (!wanted || g_hash_table_contains(wanted, plan)))
                g_ptr_array_add(suite->plans, repeat_of(plan, number, order));
        }
    }
    if (shard_flag)
        *shard = json_pack("{si si ss#}", "index", (int)shard_index, "count", (int)shard_count, "selection",
                           g_checksum_get_string(digest), 16);
    return order;
}

static void keep_only(struct suite *suite, GHashTable *wanted)
{
    g_autoptr(GPtrArray) selected = g_steal_pointer(&suite->plans);

    suite->plans = g_ptr_array_new_with_free_func((GDestroyNotify)plan_free);
    for (unsigned index = 0; index < selected->len; index++)
        if (g_hash_table_contains(wanted, selected->pdata[index]))
            g_ptr_array_add(suite->plans, plan_copy(selected->pdata[index]));
}

/* A shard's results hold only its own failures, so dealing those out again would lose most of them. */
static bool take_shard_again(struct suite *suite, GHashTable *failed, const json_t *earlier, json_t **shard,
                             struct failure *failure)
{
    take_shard(suite, failed, shard);
    return json_equal(earlier, *shard) ||
           fail(
               failure, "invalid_call",
               "the last run in this --out was shard %d/%d, and this is another shard or selection of tests\n"
               "run it as before; or leave --shard out, to run all that failed there",
               (int)member_integer(earlier, "index"), (int)member_integer(earlier, "count"));
}

static bool take_last_failed(struct suite *suite, const char *folder, json_t **shard, struct failure *failure)
{
    json_auto_t *last = results_read(folder, failure);

    if (!last)
        return failure_add_line(failure,
                                "--last-failed needs the results of an earlier run with the same --out");
    g_autoptr(GHashTable) failed = plans_that_failed(suite->plans, last);

    if (shard_flag && json_object_get(last, "shard"))
        return take_shard_again(suite, failed, json_object_get(last, "shard"), shard, failure);
    keep_only(suite, failed);
    return take_shard(suite, NULL, shard) > 0 ||
           fail(failure, "nothing_selected",
                "no test was selected: none of these failed in the last run in %s", folder);
}

bool portion_take(struct suite *suite, const char *output_folder, json_t **shard, struct failure *failure)
{
    if (last_failed)
        return take_last_failed(suite, output_folder, shard, failure);
    take_shard(suite, NULL, shard);
    return true;
}
