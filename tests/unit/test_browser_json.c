/* Whatever string a browser sends parses, and nothing but NULs and halves of pairs changes. */

#include "transport/driver.h"

#include "tests/unit/unit.h"

static void any_mixture_of_escapes_survives(void **state G_GNUC_UNUSED)
{
    static const char *const pieces[][2] = {
        {"a", "a"},         {"\\\\", "\\"},     {"u0000", "u0000"},      {"\\u0000", "�"}, {"\\\"", "\""},
        {"\\ud83c-", "�-"}, {"-\\uDF3F", "-�"}, {"\\ud83c\\udf3f", "🌿"}, {"\\u00e9", "é"},
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(7);

    for (int round = 0; round < 2000; round++) {
        g_autoptr(GString) sent = g_string_new("\""), meant = g_string_new(NULL);

        for (int left = g_rand_int_range(random, 0, 8); left > 0; left--) {
            int pick = g_rand_int_range(random, 0, G_N_ELEMENTS(pieces));

            g_string_append(sent, pieces[pick][0]);
            g_string_append(meant, pieces[pick][1]);
        }
        g_string_append_c(sent, '"');
        json_auto_t *parsed = browser_json_parse(sent->str, sent->len, 0);
        assert_string_equal(json_string_value(parsed), meant->str);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(any_mixture_of_escapes_survives)};

    return cmocka_run_group_tests(tests, NULL, NULL);
}
