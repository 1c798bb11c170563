#include "base/json.h"
#include "browser/fence.h"
#include "browser/policy.h"
#include "tests/unit/unit.h"

static bool lets_through(const json_t *patterns, const char *host)
{
    for (size_t index = 0; index < json_array_size(patterns); index++) {
        const char *pattern = item_text(patterns, index);

        if (*pattern == '*' ? g_str_has_suffix(host, pattern + 1) : g_str_equal(host, pattern))
            return true;
    }
    return false;
}

/* From few letters, so that names often end alike. */
static json_t *random_name(GRand *random, const char *ending)
{
    static const char *const labels[] = {"a", "b", "ab", "ba", "a-b", "b_1"};
    g_autoptr(GString) name = g_string_new(ending);

    for (int count = g_rand_int_range(random, 1, 4); count; count--) {
        g_string_prepend(name, labels[g_rand_int_range(random, 0, G_N_ELEMENTS(labels))]);
        g_string_prepend(name, count > 1 ? "." : "");
    }
    return json_string(name->str);
}

static json_t *random_list(GRand *random)
{
    json_t *list = json_array();

    for (int count = g_rand_int_range(random, 0, 4); count; count--)
        json_array_append_new(list, random_name(random, ""));
    return list;
}

static void patterns_agree_with_the_policy(void **state G_GNUC_UNUSED)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(11);

    for (int round = 0; round < 200; round++) {
        auto_failure failure = {0};
        json_auto_t *allow = random_list(random), *block = random_list(random),
                    *policy = policy_new(allow, block), *patterns = fence_patterns(policy, &failure);

        for (int index = 0; index < 100; index++) {
            json_auto_t *name = random_name(random, index % 4 ? "" : ".");
            const char *host = json_string_value(name);

            assert_int_equal(lets_through(patterns, host), policy_admits(policy, host));
        }
    }
}

static void a_blocked_number_has_no_other_spelling(void **state G_GNUC_UNUSED)
{
    auto_failure failure = {0};
    json_auto_t *number = json_pack("[s]", "10.0.0.5"), *six = json_pack("[s]", "::1");
    json_auto_t *blocking = policy_new(NULL, number), *allowing = policy_new(six, NULL);
    json_auto_t *others = fence_patterns(blocking, &failure), *only = fence_patterns(allowing, &failure);

    assert_false(lets_through(others, "10.0.0.5"));
    assert_false(lets_through(others, "[::ffff:a00:5]"));
    assert_true(lets_through(others, "110.0.0.5"));
    assert_true(lets_through(only, "[::1]"));
    assert_int_equal(json_array_size(only), 1);
}

static void too_long_a_list_is_refused(void **state G_GNUC_UNUSED)
{
    auto_failure failure = {0};
    json_auto_t *domains = json_array();

    for (int number = 0; number < 200; number++)
        json_array_append_new(domains, json_sprintf("advertiser%d.example", number));
    json_auto_t *blocking = policy_new(NULL, domains), *allowing = policy_new(domains, NULL);
    json_auto_t *patterns = fence_patterns(allowing, &failure);
    assert_int_equal(json_array_size(patterns), 4 * 200);
    assert_null(fence_patterns(blocking, &failure));
    assert_string_equal(failure.code, "unsupported");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(patterns_agree_with_the_policy),
        cmocka_unit_test(a_blocked_number_has_no_other_spelling),
        cmocka_unit_test(too_long_a_list_is_refused),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
