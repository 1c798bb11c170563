/* Which hosts a policy admits. */

#include "browser/policy.h"

#include "tests/unit/unit.h"

static json_t *policy_of(const char *allow, const char *block)
{
    json_auto_t *allowed = json_loads(allow, 0, NULL), *blocked = json_loads(block, 0, NULL);

    return policy_new(allowed, blocked);
}

static void domains_cover_their_subdomains_however_spelt(void **state G_GNUC_UNUSED)
{
    json_auto_t *policy = policy_of("[\"Shop.Example.\", \"bücher.example\"]", "[\"ads.shop.example\"]");

    assert_true(policy_admits(policy, "shop.example"));
    assert_true(policy_admits(policy, "a.b.SHOP.example."));
    assert_true(policy_admits(policy, "xn--bcher-kva.example"));
    assert_false(policy_admits(policy, "myshop.example"));
    assert_false(policy_admits(policy, "shop.example.evil.example"));
    assert_false(policy_admits(policy, "x.ads.shop.example"));
    assert_false(policy_admits(policy, ""));
}

static void numeric_addresses_have_one_spelling(void **state G_GNUC_UNUSED)
{
    json_auto_t *policy = policy_of("[]", "[\"127.0.0.2\", \"[0:0::1]\"]");

    assert_false(policy_admits(policy, "127.0.0.2"));
    assert_false(policy_admits(policy, "::ffff:7f00:2"));
    assert_false(policy_admits(policy, "::1"));
    assert_true(policy_admits(policy, "127.0.0.1"));
}

static void what_is_no_domain_is_refused_with_the_mend(void **state G_GNUC_UNUSED)
{
    const char *wrong[] = {"*.fern.example", "https://fern.example/a", "fern.example:8080", ".fern.example"};

    for (size_t index = 0; index < G_N_ELEMENTS(wrong); index++) {
        g_autofree char *complaint = domain_complaint(wrong[index]);

        assert_non_null(strstr(complaint, "such as fern.example;"));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(domains_cover_their_subdomains_however_spelt),
        cmocka_unit_test(numeric_addresses_have_one_spelling),
        cmocka_unit_test(what_is_no_domain_is_refused_with_the_mend),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
