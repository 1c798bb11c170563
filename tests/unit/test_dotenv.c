#include "tests/unit/unit.h"

#include <glib.h>

#include "base/json.h"
#include "runner/dotenv.h"

static void assert_reads(const char *text, const char *wanted)
{
    json_auto_t *values = dotenv_parse(text);

    assert_string_equal(member_text_or(values, "A", "(none)"), wanted);
}

static void lines_are_read_as_people_write_them(void **state G_GNUC_UNUSED)
{
    static const char *const cases[][2] = {
        {"A=b", "b"},
        {"  export A = b c  \n", "b c"},
        {"A=b#c # why\n", "b#c"},
        {"A=#b\n", "#b"},
        {"A= # none\n", ""},
        {"A=b=c$d\\n\n", "b=c$d\\n"},
        {"A='b \"c\" # \\n' # why\n", "b \"c\" # \\n"},
        {"A=\"b \\\"c\\\" \\d\\n\"\n", "b \"c\" \\d\n"},
        {"A=\"b\nc\"\n", "b\nc"},
        {"B=\"b\nA=c\"\n", "(none)"},
        {"B=\"b\nA=\"c\"\n", "c"},
        {"A=\"b\"c\n", "\"b\"c"},
        {"# A=b\nnonsense\n", "(none)"},
        {"A=b\nA=c\n", "c"},
    };

    for (size_t index = 0; index < G_N_ELEMENTS(cases); index++)
        assert_reads(cases[index][0], cases[index][1]);
}

static void any_value_reads_back_from_double_quotes(void **state G_GNUC_UNUSED)
{
    static const char *const pieces[] = {"a", "n", " ", "#", "=", "\"", "'", "\\", "$", "\n", "é", "export "};
    g_autoptr(GRand) random = g_rand_new_with_seed(4);

    for (int round = 0; round < 3000; round++) {
        g_autoptr(GString) text = g_string_new(NULL);

        for (int left = g_rand_int_range(random, 0, 12); left > 0; left--)
            g_string_append(text, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
        g_autofree char *value = g_strdup(text->str);

        json_decref(dotenv_parse(value));
        g_string_replace(text, "\\", "\\\\", 0);
        g_string_replace(text, "\"", "\\\"", 0);
        g_string_append(g_string_prepend(text, "B=1\nA=\""), "\" # why\nC=2\n");
        assert_reads(text->str, value);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_are_read_as_people_write_them),
        cmocka_unit_test(any_value_reads_back_from_double_quotes),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
