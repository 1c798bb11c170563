#include "reports/shapes.h"

#include <glib.h>

#include "base/json.h"

/* Far beyond any real time or count, and small enough that sums of them cannot overflow. */
#define LARGEST_NUMBER (INT64_C(1) << 40)

enum kind {
    TEXT,
    NUMBER,
    FLAG,
    OUTCOME,
    OBJECT
};
enum manner {
    NEEDED = 1,
    LIST = 2
};

/* A table ends with a member that has no name. Members that it lacks pass, as later releases may add some. */
struct member {
    const char *name;
    enum kind kind;
    unsigned manner;
    const struct member *members;
};

/* clang-format off */
static const struct member failure_members[] = {
    {"message", TEXT, NEEDED}, {"code", TEXT}, {"step", TEXT}, {"url", TEXT}, {"milliseconds", NUMBER},
    {"file", TEXT}, {"line", NUMBER}, {"source", TEXT}, {"column", NUMBER}, {"length", NUMBER}, {0},
};
static const struct member file_members[] = {{"name", TEXT}, {"path", TEXT}, {"kind", TEXT}, {0}};
static const struct member comparison_members[] = {
    {"expected", TEXT}, {"actual", TEXT}, {"difference", TEXT}, {0},
};
static const struct member extracted_members[] = {
    {"columns", TEXT, LIST}, {"added_keys", TEXT, LIST}, {"changed_keys", TEXT, LIST}, {"gone_keys", TEXT, LIST}, {0},
};
static const struct member any_members[] = {{0}};
static const struct member step_members[] = {
    {"title", TEXT}, {"status", TEXT}, {"file", TEXT}, {"line", NUMBER}, {"milliseconds", NUMBER},
    {"message", TEXT}, {"printed", TEXT}, {"notes", TEXT, LIST}, {"picture", TEXT},
    {"waited_for", OBJECT, LIST, any_members}, {"files", OBJECT, LIST, file_members},
    {"extracted", OBJECT, 0, extracted_members},
    {"comparison", OBJECT, 0, comparison_members}, {"steps", OBJECT, LIST, step_members}, {0},
};

#define TRY_MEMBERS                                                                             \
    {"started", TEXT}, {"milliseconds", NUMBER}, {"picture", TEXT}, {"url", TEXT},              \
    {"failure", OBJECT, 0, failure_members}, {"more_failures", OBJECT, LIST, failure_members},  \
    {"steps", OBJECT, LIST, step_members}, {"console", OBJECT, LIST, any_members},              \
    {"failed_requests", OBJECT, LIST, any_members}, {"blocked", OBJECT, LIST, any_members}

static const struct member try_members[] = {TRY_MEMBERS, {0}};
static const struct member test_members[] = {
    {"name", TEXT, NEEDED}, {"status", OUTCOME, NEEDED}, {"playbook", TEXT}, {"file", TEXT},
    {"line", NUMBER}, {"tags", TEXT, LIST}, {"skip_reason", TEXT}, {"order", NUMBER}, {"flaky", FLAG},
    {"earlier_tries", OBJECT, LIST, try_members}, TRY_MEMBERS, {0},
};
static const struct member shard_members[] = {
    {"index", NUMBER, NEEDED}, {"count", NUMBER, NEEDED}, {"selection", TEXT, NEEDED}, {0},
};
static const struct member run_members[] = {
    {"started", TEXT}, {"milliseconds", NUMBER}, {"browser", TEXT}, {"interrupted", TEXT}, {"shared_profile", FLAG},
    {"shard", OBJECT, 0, shard_members}, {"tests", OBJECT, NEEDED | LIST, test_members}, {0},
};
/* clang-format on */

/* Each of these functions returns the path from its value to the fault, and then the fault in words. */
static char *object_fault(const json_t *object, const struct member *members);

static char *value_fault(const json_t *value, const struct member *member)
{
    static const char *const outcomes[] = {"passed", "failed", "skipped", NULL};
    json_int_t number = json_is_integer(value) ? json_integer_value(value) : -1;

    switch (member->kind) {
    case TEXT:
        return json_is_string(value) ? NULL : g_strdup(" is not text");
    case NUMBER:
        return number >= 0 && number <= LARGEST_NUMBER ? NULL : g_strdup(" is not a count");
    case FLAG:
        return json_is_boolean(value) ? NULL : g_strdup(" is not true or false");
    case OUTCOME:
        return g_strv_contains(outcomes, json_string_value(value) ?: "")
                   ? NULL
                   : g_strdup(" is not passed, failed or skipped");
    default:
        return json_is_object(value) ? object_fault(value, member->members) : g_strdup(" is not an object");
    }
}

static char *member_fault(const json_t *value, const struct member *member)
{
    if (!value)
        return member->manner & NEEDED ? g_strdup(" is missing") : NULL;
    if (!(member->manner & LIST))
        return value_fault(value, member);
    if (!json_is_array(value))
        return g_strdup(" is not a list");
    for (size_t index = 0; index < json_array_size(value); index++) {
        g_autofree char *fault = value_fault(json_array_get(value, index), member);

        if (fault)
            return g_strdup_printf("[%zu]%s", index, fault);
    }
    return NULL;
}

static char *object_fault(const json_t *object, const struct member *members)
{
    for (const struct member *member = members; member->name; member++) {
        g_autofree char *fault = member_fault(json_object_get(object, member->name), member);

        if (fault)
            return g_strconcat(".", member->name, fault, NULL);
    }
    return NULL;
}

char *results_shape_fault(const json_t *results)
{
    g_autofree char *fault = object_fault(results, run_members);
    const json_t *shard = json_object_get(results, "shard");
    int64_t index = member_integer(shard, "index");

    if (fault)
        return g_strdup(fault + strlen("."));
    if (shard && (index < 1 || index > member_integer(shard, "count")))
        return g_strdup("shard.index is not from 1 to shard.count");
    return NULL;
}
