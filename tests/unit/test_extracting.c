/* Numbers as countries write them, and robots.txt. */
#include "base/number.h"
#include "base/robots.h"
#include "tests/unit/unit.h"

static void assert_number(const char *text, char decimal, double wanted)
{
    auto_failure failure = {0};
    json_auto_t *number = number_in(text, decimal, &failure);

    assert_string_equal(failure.message ?: "", "");
    assert_true(json_number_value(number) == wanted);
}

static void assert_refused(const char *text, char decimal, const char *code)
{
    auto_failure failure = {0};
    json_auto_t *number = number_in(text, decimal, &failure);

    assert_null(number);
    assert_string_equal(failure.code, code);
}

static void numbers_are_read_as_they_are_written(void **state G_GNUC_UNUSED)
{
    assert_number("$1,299.50", 0, 1299.5);
    assert_number("(12)", 0, 12);
    assert_number("(4.5)", 0, 4.5);
    assert_number("Fern ($12.50)", 0, 12.5);
    assert_refused("($12)", 0, "invalid_number");
    assert_refused("$ (12)", 0, "invalid_number");
    assert_refused("(1,234.50)", 0, "invalid_number");
    assert_refused("(12,50 €)", 0, "invalid_number");
    assert_number("1.299,50 €", 0, 1299.5);
    assert_number("1\u202F299,50", 0, 1299.5);
    assert_number("CHF 1'299.50", 0, 1299.5);
    assert_number("₹12,34,567", 0, 1234567);
    assert_number("1,234,567", 0, 1234567);
    assert_number("0,125", 0, 0.125);
    assert_number("-$4.50", 0, -4.5);
    assert_number("\u22123", 0, -3);
    assert_number("-R$ 4,50", 0, -4.5);
    assert_number("-CHF 4.50", 0, -4.5);
    assert_number("\u200F-\u200E4.50", 0, -4.5);
    assert_number("Fern - $4.50", 0, 4.5);
    assert_number("5 kg", 0, 5);
    assert_number("$.99", 0, 0.99);
    assert_number("Lot-7", 0, 7);
    assert_number("3 left.", 0, 3);
    assert_number("1,299", '.', 1299);
    assert_number("1,299", ',', 1.299);
}

static void no_number_is_guessed(void **state G_GNUC_UNUSED)
{
    assert_refused("1,299", 0, "invalid_number");
    assert_refused("1.299", 0, "invalid_number");
    assert_refused("12,5", '.', "invalid_number");
    assert_refused("1.2.3", 0, "invalid_number");
    assert_refused("12K", 0, "invalid_number");
    assert_refused("10²", 0, "invalid_number");
    assert_refused("$19⁹⁹", 0, "invalid_number");
    assert_refused("$1.2 million", 0, "invalid_number");
    assert_refused("3万", 0, "invalid_number");
    assert_refused("1.5e3", 0, "invalid_number");
    assert_refused("Sold out", 0, "no_number");
}

static void grouped_numbers_come_back(void **state G_GNUC_UNUSED)
{
    static const char *const styles[][2] = {{",", "."}, {".", ","}, {"\u00A0", ","}, {"'", "."}};
    g_autoptr(GRand) random = g_rand_new_with_seed(6);

    for (int turn = 0; turn < 2000; turn++) {
        const char *const *style = styles[turn % G_N_ELEMENTS(styles)];
        int thousands = g_rand_int_range(random, 1, 1000), rest = g_rand_int_range(random, 0, 100000);
        g_autofree char *text =
            g_strdup_printf("only %d%s%03d%s%02d kr", thousands, style[0], rest / 100, style[1], rest % 100);

        assert_number(text, 0, (thousands * 100000.0 + rest) / 100);
    }
}

static bool forbids(const char *file, const char *path)
{
    g_autoptr(GPtrArray) rules = robots_rules(file, strlen(file));

    return robots_forbids(rules, path) != NULL;
}

static void our_groups_replace_the_general_one(void **state G_GNUC_UNUSED)
{
    const char *file =
        "\uFEFFUser-agent: *\rDisallow: /\r\n\nuser-agent: other\nUSER-AGENT : Callsheet/1 # us\nSitemap: "
        "/s\n"
        "Disallow: /a\nUser-agent: callsheets\nDisallow: /b\nUser-agent: callsheet\nDisallow: /c";

    assert_true(forbids(file, "/a") && forbids(file, "/c"));
    assert_false(forbids(file, "/b"));
    assert_false(forbids("User-agent: *\nDisallow: /\nUser-agent: callsheet\nDisallow:", "/a"));
    assert_false(forbids("Disallow: /", "/a"));
    assert_true(forbids("User-agent: *\nDisallow: /", ""));
}

static void the_longest_rule_wins(void **state G_GNUC_UNUSED)
{
    const char *file =
        "User-agent: *\nDisallow: /shop\nAllow: /shop/open\nDisallow: /tie\nAllow: /tie\nDisallow: /*.pdf$\n"
        "Disallow: /*?p=*&sort\nDisallow: /%7Eann/ツ\nDisallow: /a%2Fb\nDisallow: /star%2A";

    assert_true(forbids(file, "/shopping") && forbids(file, "/x/a.pdf.pdf") &&
                forbids(file, "/l?p=2&sort=up"));
    assert_true(forbids(file, "/~ann/%e3%83%84") && forbids(file, "/star*"));
    assert_false(forbids(file, "/shop/open/1") || forbids(file, "/tie") || forbids(file, "/a.pdf?x"));
    assert_false(forbids(file, "/Shop") || forbids(file, "/a/b") || forbids(file, "/stars"));
}

static void a_query_matches_however_it_is_escaped(void **state G_GNUC_UNUSED)
{
    const char *file = "User-agent: *\nDisallow: /go?to=https://a\nDisallow: /*size%5B\nDisallow: /l?q=$";

    assert_true(forbids(file, "/go?to=https%3A%2F%2Fa") && forbids(file, "/go?to=https://a"));
    assert_true(forbids(file, "/l?size[]=2") && forbids(file, "/l?size%5b%5d=2") && forbids(file, "/l?q="));
    assert_false(forbids(file, "/go%3Fto=https://a") || forbids(file, "/l?q=$"));
}

static void a_damaged_file_allows_no_more(void **state G_GNUC_UNUSED)
{
    static const char with_nul[] = "User-agent: *\n# \0\nDisallow: /a";
    g_autoptr(GPtrArray) rules = robots_rules(with_nul, sizeof with_nul - 1);
    g_autoptr(GString) cut_short = g_string_new("User-agent: *\nDisallow: /\n");

    assert_non_null(robots_forbids(rules, "/a"));
    while (cut_short->len < 500 * 1024 - strlen("\nAllow: /"))
        g_string_append_c(cut_short, '#');
    assert_true(forbids(g_string_append(cut_short, "\nAllow: /open\n")->str, "/a"));
    assert_true(forbids("User-agent: *bot\nAllow: /\nUser-agent: *\nDisallow: /", "/a"));
}

static void patterns_match_as_globs_do(void **state G_GNUC_UNUSED)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(9309);

    for (int turn = 0; turn < 5000; turn++) {
        char pattern[8] = "/", path[10] = "/";

        for (int at = g_rand_int_range(random, 0, 7); at > 0; at--)
            pattern[at] = "ab*"[g_rand_int_range(random, 0, 3)];
        for (int at = g_rand_int_range(random, 0, 9); at > 0; at--)
            path[at] = "ab"[g_rand_int_range(random, 0, 2)];
        g_autofree char *file = g_strconcat("User-agent: *\nDisallow: ", pattern, "$", NULL);
        assert_int_equal(forbids(file, path), g_pattern_match_simple(pattern, path));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_are_read_as_they_are_written),
        cmocka_unit_test(no_number_is_guessed),
        cmocka_unit_test(grouped_numbers_come_back),
        cmocka_unit_test(our_groups_replace_the_general_one),
        cmocka_unit_test(the_longest_rule_wins),
        cmocka_unit_test(a_query_matches_however_it_is_escaped),
        cmocka_unit_test(a_damaged_file_allows_no_more),
        cmocka_unit_test(patterns_match_as_globs_do),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
