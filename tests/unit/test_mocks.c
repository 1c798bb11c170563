/* Which addresses a mock's glob stands for. */

#include "browser/mocks.h"

#include "tests/unit/unit.h"

static bool fits(const char *glob, const char *url)
{
    g_autoptr(GRegex) addresses = address_glob(glob);

    return g_regex_match(addresses, url, 0, NULL);
}

static void one_star_stops_at_a_slash(void **state G_GNUC_UNUSED)
{
    assert_true(fits("https://shop.example/api/*", "https://shop.example/api/stock"));
    assert_false(fits("https://shop.example/api/*", "https://shop.example/api/stock/7"));
    assert_true(fits("https://shop.example/api/**", "https://shop.example/api/stock/7"));
    assert_false(fits("https://*.example/stock", "https://shop.test/a.example/stock"));
}

static void the_beginning_may_be_left_open(void **state G_GNUC_UNUSED)
{
    assert_true(fits("*.png", "https://shop.example/pictures/fern.png"));
    assert_true(fits("api/stock", "https://shop.example/api/stock"));
    assert_false(fits("api/stock", "https://shop.example/oldapi/stock"));
    assert_false(fits("**/stock", "https://shop.example/stockists"));
}

static void the_query_counts_only_where_it_is_written(void **state G_GNUC_UNUSED)
{
    assert_true(fits("**/stock", "https://shop.example/stock?from=/a/b"));
    assert_false(fits("**/stock", "https://shop.example/login?next=/stock"));
    assert_false(fits("api/stock", "https://shop.example/login?next=/api/stock"));
    assert_true(fits("**/stock?*page=2", "https://shop.example/stock?from=/a&page=2"));
    assert_false(fits("**/stock?page=2", "https://shop.example/stock?page=20"));
}

static void other_signs_are_plain(void **state G_GNUC_UNUSED)
{
    assert_true(fits("**/a(1)+[b].js", "https://shop.example/a(1)+[b].js"));
    assert_false(fits("**/a.js", "https://shop.example/a-js"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_star_stops_at_a_slash),
        cmocka_unit_test(the_beginning_may_be_left_open),
        cmocka_unit_test(the_query_counts_only_where_it_is_written),
        cmocka_unit_test(other_signs_are_plain),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
