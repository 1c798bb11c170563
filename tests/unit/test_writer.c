/* Writing YAML: how it looks, and that reading it gives back what was written. */
#include "tests/unit/unit.h"

#include "schema/reader.h"
#include "schema/writer.h"

static void looks_written_by_hand(void **state G_GNUC_UNUSED)
{
    json_auto_t *playbook = json_pack("{s[s] s[{ss} s {ss si} {s{ss}} {sn ss}]}", "secrets", "PASSWORD",
                                      "steps", "open", "/a?b=c", "back", "click", "Order #5", "nth", 2,
                                      "fill_form", "Password", "${PASSWORD}", "fill", "with", "two\nlines");
    g_autofree char *text = playbook_text(playbook);

    assert_string_equal(text,
                        "secrets: [PASSWORD]\nsteps:\n  - open: /a?b=c\n  - back\n"
                        "  - click: \"Order #5\"\n    nth: 2\n  - fill_form:\n      Password: ${PASSWORD}\n"
                        "  - fill:\n    with: |-\n      two\n      lines\n");
}

static char *random_text(GRand *random)
{
    static const char *const pieces[] = {"a",  "b",  " ",        " ",      ":",      "#",  "-", "?", ",",
                                         "[",  "]",  "{",        "}",      "&",      "*",  "!", "|", ">",
                                         "'",  "\"", "%",        "@",      "`",      "<",  "é", "~", "\\",
                                         "\n", "\t", "\xc2\x85", "\u2028", "\ufeff", "---"};
    GString *text = g_string_new(NULL);

    for (int left = g_rand_int_range(random, 0, 5); left > 0; left--)
        g_string_append(text, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
    return g_string_free(text, false);
}

static void assert_reads_back(const char *key, const char *value)
{
    json_auto_t *playbook = json_pack("{s[{ss} s] s[ss]}", "steps", key, value, value, "tags", value, key);
    g_autofree char *text = playbook_text(playbook);
    struct diagnostics *diagnostics = diagnostics_new();
    struct tree *tree = tree_read(source_keep("a.yaml", text), diagnostics);
    g_autofree char *report = diagnostics_text(diagnostics);

    assert_string_equal(report, "");
    const struct node *steps = node_member(tree->root, "steps"), *tags = node_member(tree->root, "tags");
    assert_string_equal(node_key(node_item(steps, 0), 0)->text, key);
    assert_string_equal(node_value(node_item(steps, 0), 0)->text, value);
    assert_string_equal(node_item(steps, 1)->text, value);
    assert_string_equal(node_item(tags, 0)->text, value);
    assert_string_equal(node_item(tags, 1)->text, key);
    tree_free(tree);
    diagnostics_free(diagnostics);
}

static void any_text_reads_back(void **state G_GNUC_UNUSED)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(8);

    for (int round = 0; round < 3000; round++) {
        g_autofree char *key = random_text(random), *value = random_text(random);

        if (!g_str_equal(key, "<<"))
            assert_reads_back(key, value);
    }
}

static void any_lines_read_back(void **state G_GNUC_UNUSED)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(9);

    for (int round = 0; round < 3000; round++) {
        g_autofree char *first = random_text(random), *second = random_text(random);
        g_autofree char *lines = g_strconcat(first, "\n", second, round % 2 ? "\n- see: a: b #c" : "", NULL);

        assert_reads_back("with", lines);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(looks_written_by_hand),
        cmocka_unit_test(any_text_reads_back),
        cmocka_unit_test(any_lines_read_back),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
