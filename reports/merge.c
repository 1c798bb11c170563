#include "reports/merge.h"

#include "base/json.h"
#include "reports/copying.h"
#include "reports/parts.h"
#include "reports/reports.h"
#include "reports/results.h"

static const struct part *part_at(const GArray *parts, unsigned index)
{
    return &g_array_index(parts, struct part, index);
}

static json_t *tests_of(const struct part *part)
{
    return json_object_get(part->results, "tests");
}

static bool is_shard(const struct part *part)
{
    return json_object_get(part->results, "shard");
}

static json_t *text_with_folder(const char *text, const struct part *part)
{
    int length = (int)strlen(part->folder);

    while (length > 1 && part->folder[length - 1] == '/')
        length--;

    g_autofree char *joined = g_strdup_printf("%s (%.*s)", text, length, part->folder);

    return json_text(joined);
}

/* Tests that never started are only skipped, so a CI server that reads junit.xml would show all green. */
static void record_interruption(const struct part *part)
{
    const char *cause = member_text(part->results, "interrupted");

    if (!cause || tally_of(tests_of(part)).failed)
        return;
    json_array_append_new(
        tests_of(part),
        json_pack("{s:o, s:s, s:s, s:{s:s, s:o}}", "name", text_with_folder("Interrupted run", part),
                  "playbook", "callsheet merge", "status", "failed", "failure", "code", "interrupted",
                  "message", json_sprintf("%s ended this run early\nrun it again, and merge again", cause)));
}

static void tell_names_apart(const GArray *parts)
{
    json_auto_t *uses = json_object();
    size_t index;
    json_t *test;

    for (unsigned number = 0; number < parts->len; number++)
        json_array_foreach(tests_of(part_at(parts, number)), index, test) {
            const char *name = member_text(test, "name");

            json_object_set_new(uses, name, json_integer(member_integer(uses, name) + 1));
        }
    for (unsigned number = 0; number < parts->len; number++)
        json_array_foreach(tests_of(part_at(parts, number)), index, test)
            if (member_integer(uses, member_text(test, "name")) > 1)
                json_object_set_new(test, "name",
                                    text_with_folder(member_text(test, "name"), part_at(parts, number)));
}

static int compare_orders(const void *one, const void *other)
{
    int64_t first = member_integer_or(*(json_t *const *)one, "order", INT64_MAX);
    int64_t second = member_integer_or(*(json_t *const *)other, "order", INT64_MAX);

    return (first > second) - (first < second);
}

static void gather_tests(GPtrArray *tests, const GArray *parts, bool of_shards)
{
    size_t index;
    json_t *test;

    for (unsigned number = 0; number < parts->len; number++)
        if (is_shard(part_at(parts, number)) == of_shards)
            json_array_foreach(tests_of(part_at(parts, number)), index, test)
                g_ptr_array_add(tests, test);
}

/* Only the shards share one order. The other folders follow as they were named. */
static void add_tests(json_t *merged, const GArray *parts)
{
    g_autoptr(GPtrArray) tests = g_ptr_array_new();

    gather_tests(tests, parts, true);
    g_ptr_array_sort(tests, compare_orders);
    gather_tests(tests, parts, false);
    for (unsigned index = 0; index < tests->len; index++) {
        json_object_set_new(tests->pdata[index], "order", json_integer(index));
        json_array_append(json_object_get(merged, "tests"), tests->pdata[index]);
    }
}

/* Each different text that the parts have for this member. */
static void join_member(json_t *merged, const GArray *parts, const char *name)
{
    json_auto_t *seen = json_array();
    g_autoptr(GString) joined = g_string_new(NULL);

    for (unsigned index = 0; index < parts->len; index++) {
        const char *text = member_text(part_at(parts, index)->results, name);

        if (!text || list_has_text(seen, text))
            continue;
        g_string_append_printf(joined, "%s%s", joined->len ? ", " : "", text);
        json_array_append_new(seen, json_string(text));
    }
    if (json_array_size(seen))
        json_object_set_new(merged, name, json_string(joined->str));
}

/* Shards are meant to run side by side, so only the longest counts. */
static void add_times(json_t *merged, const GArray *parts)
{
    int64_t longest_shard = 0, others = 0;

    for (unsigned index = 0; index < parts->len; index++) {
        const json_t *results = part_at(parts, index)->results;
        const char *started = member_text(results, "started");

        if (started && strcmp(started, member_text(merged, "started")) < 0)
            json_object_set_new(merged, "started", json_string(started));
        if (is_shard(part_at(parts, index)))
            longest_shard = MAX(longest_shard, member_integer(results, "milliseconds"));
        else
            others += member_integer(results, "milliseconds");
    }
    json_object_set_new(merged, "milliseconds", json_integer(longest_shard + others));
}

json_t *results_merged(const GArray *parts, struct output *output, json_t *warnings, struct failure *failure)
{
    json_auto_t *merged = results_new();

    tell_names_apart(parts);
    for (unsigned index = 0; index < parts->len; index++) {
        const struct part *part = part_at(parts, index);

        record_interruption(part);
        if (member_flag(part->results, "shared_profile"))
            json_object_set_new(merged, "shared_profile", json_true());
        if (!copy_test_files(tests_of(part), part->folder, output, warnings, failure))
            return NULL;
    }
    add_tests(merged, parts);
    add_times(merged, parts);
    join_member(merged, parts, "browser");
    join_member(merged, parts, "interrupted");
    return json_incref(merged);
}
