/* Reading YAML: values as typed, positions, aliases, limits and mends. */
#include "tests/unit/unit.h"

#include "schema/mends.h"
#include "schema/reader.h"

static struct tree *read_text(const char *text, char **report)
{
    struct diagnostics *diagnostics = diagnostics_new();
    struct tree *tree = tree_read(source_keep("a.yaml", text), diagnostics);

    *report = diagnostics_text(diagnostics);
    diagnostics_free(diagnostics);
    return tree;
}

static void assert_reports(const char *text, const char *part)
{
    g_autofree char *report = NULL;

    tree_free(read_text(text, &report));
    assert_has(report, part);
}

static void scalars_stay_as_typed(void **state G_GNUC_UNUSED)
{
    static const char *const typed[] = {"01234", "No", "3.10", "12:30", "null", "~", "1e3", "a#b"};

    for (size_t index = 0; index < G_N_ELEMENTS(typed); index++) {
        g_autofree char *text = g_strdup_printf("key: %s # a comment\n", typed[index]), *report = NULL;
        struct tree *tree = read_text(text, &report);

        assert_string_equal(report, "");
        assert_string_equal(node_member(tree->root, "key")->text, typed[index]);
        tree_free(tree);
    }
}

static void columns_count_characters(void **state G_GNUC_UNUSED)
{
    g_autofree char *report = NULL;
    struct tree *tree = read_text("é: 東京\n🌿: [é, Zoë]\n", &report);
    struct place place = source_place(tree->source, node_item(node_member(tree->root, "🌿"), 1)->span);

    assert_int_equal(place.line, 2);
    assert_int_equal(place.column, 8);
    assert_int_equal(place.length, 3);
    tree_free(tree);
    assert_reports("東京: a #b\n", "| 東京: a #b\n      |       ^~~~\n");
}

static void own_keys_win_over_merged_ones(void **state G_GNUC_UNUSED)
{
    g_autofree char *report = NULL;
    struct tree *tree =
        read_text("a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc: {<<: [*a, *b], x: 3}\n", &report);
    const struct node *merged = node_member(tree->root, "c");

    assert_string_equal(report, "");
    assert_string_equal(node_member(merged, "x")->text, "3");
    assert_string_equal(node_member(merged, "y")->text, "1");
    assert_string_equal(node_member(merged, "z")->text, "2");
    tree_free(tree);
}

static void trips_show_the_mended_line(void **state G_GNUC_UNUSED)
{
    static const char *const cases[][2] = {
        {"- see: Total: 5 # why\n", "- see: \"Total: 5\" # why"},
        {"- {see: ${x}, near: a}\n", "- {see: \"${x}\", near: a}"},
        {"- {see: Order #5}\n- b\n", "- {see: \"Order #5\"}"},
        {"- fill: a\n\twith: b\n", "|   with: b"},
        {"- fill: a\n     with: b\n", "|   with: b"},
        {"- fill: a\n  with:b\n- c\n", "with: b"},
        {"- a\n-see: b\n", "- see: b"},
        {"- see: \"a\n- see: \"b\"\n", "- see: \"a\""},
        {"- see: 'It's'\n", "- see: \"It's\""},
        {"- see: \"C:\\Users\"\n", "- see: 'C:\\Users'"},
        {"- see: [a, b\n- c: d\n", "- see: [a, b]"},
        {"- see: [Draft] a\n", "- see: \"[Draft] a\""},
        {"- get: *.csv\n", "- get: \"*.csv\""},
        {"- see: *a\n", "- see: \"*a\""},
        {"- see: !a\n", "- see: \"!a\""},
        {"- see: &a\n", "- see: \"&a\""},
        {"- see: #a\n", "- see: \"#a\""},
        {"a: 1\na: 2\n", "2:1: error: duplicate key"},
        {"a: &a [*a]\n", "none above has this name"},
        {"a:\u00A01\nb: 2\n", "no-break space"},
        {"```yaml\na: 1\n```\n", "remove the lines with ```"},
        {"a: 1\n---\nb: 2\n", "second document"},
        {"a: \"\\0\"\n", "NUL"},
        {"a: b: c\nd: @e\nf: g #h\n", "a.yaml:3:4: error"},
    };

    for (size_t index = 0; index < G_N_ELEMENTS(cases); index++)
        assert_reports(cases[index][0], cases[index][1]);
}

static void limits_are_named(void **state G_GNUC_UNUSED)
{
    g_autoptr(GString) bomb = g_string_new("- &v0 [a]\n"), chain = g_string_new("- &v0 a\n");
    g_autofree char *deep = g_strnfill(100000, '['), *long_text = g_strnfill(1 << 20, 'a');
    g_autoptr(GString) wide = g_string_new(NULL);

    g_string_printf(wide, "- &a %s\n", long_text);
    for (int level = 0; level < 70; level++) {
        g_string_append_printf(bomb, "- &v%d [*v%d, *v%d]\n", level + 1, level, level);
        g_string_append_printf(chain, "- &v%d [*v%d]\n", level + 1, level);
        g_string_append(wide, "- *a\n");
    }
    assert_reports(bomb->str, "a million nodes");
    assert_reports(chain->str, "64 levels");
    assert_reports(deep, "64 levels");
    assert_reports(wide->str, "64 MB");
}

static void unreadable_yaml_shows_no_password(void **state G_GNUC_UNUSED)
{
    assert_reports("- fill: Password\n  with: hunter\x01two\n", "with: ••••••••••\n");
    assert_reports("- fill: Password\n  with: a\n- {Password: b, Password: hunter}\n", "Password: ••••••}");
    assert_reports("- fill: Password\n  with: a\n  with: hunter\n", "with: ••••••\n");
    assert_reports("vars:\n  password: hun: ter\n", "password: \"••••••\"\n");
    assert_reports("- see: Password: wrong\n", "see: \"Password: wrong\"\n");
}

static char *random_text(GRand *random, bool with_lines)
{
    static const char *const pieces[] = {"a",  "key: ", "- ", " ",   "  ", ":",    "#",    " #",
                                         "\"", "'",     "[",  "]",   "{",  "}",    ",",    "${",
                                         "&x", "*x",    "!",  "|",   ">",  "<<: ", "\\",   "é",
                                         "東", "\t",    "? ", "---", "\n", "\n",   "\n  ", "\n- "};
    GString *text = g_string_new(NULL);

    for (int left = g_rand_int_range(random, 1, 24); left > 0; left--)
        g_string_append(text,
                        pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces) - (with_lines ? 0 : 4))]);
    return g_string_free(text, false);
}

static void any_text_gives_a_tree_or_a_reason(void **state G_GNUC_UNUSED)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);

    for (int round = 0; round < 1500; round++) {
        g_autofree char *text = random_text(random, true), *report = NULL;
        struct tree *tree = read_text(text, &report);

        assert_true(tree || *report);
        assert_true(g_utf8_validate(report, -1, NULL));
        for (unsigned index = 0; tree && index < tree->nodes->len; index++) {
            const struct node *node = tree->nodes->pdata[index];

            assert_true(node->span.start <= node->span.end && node->span.end <= tree->source->length);
        }
        tree_free(tree);
    }
}

static void any_quoted_text_reads_back(void **state G_GNUC_UNUSED)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);

    for (int round = 0; round < 1000; round++) {
        g_autofree char *value = random_text(random, false), *quoted = yaml_quoted(value);
        g_autofree char *text = g_strdup_printf("- {key: %s}\n", quoted), *report = NULL;
        struct tree *tree = read_text(text, &report);

        assert_string_equal(report, "");
        assert_string_equal(node_member(node_item(tree->root, 0), "key")->text, value);
        tree_free(tree);
    }
}

static void a_value_swallows_no_step_or_option(void **state G_GNUC_UNUSED)
{
    g_autofree char *report = NULL;

    assert_reports("- not_see: Error\n    near:Row\n", "2:5: error: this line is indented so far");
    assert_reports("- not_see: Error\n\n    - reload\n", "3:5: error: this line is indented so far");
    assert_reports("- back\n  - reload\n", "line its dash up");
    assert_reports("- fill: Password\n    with:hunter\n", "with:••••••\n");
    tree_free(
        read_text("a: prose that\n  wraps at 12:30 to\n  https://a.example\nb: |\n  - c\n  d:e\n", &report));
    assert_string_equal(report, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scalars_stay_as_typed),
        cmocka_unit_test(columns_count_characters),
        cmocka_unit_test(own_keys_win_over_merged_ones),
        cmocka_unit_test(trips_show_the_mended_line),
        cmocka_unit_test(limits_are_named),
        cmocka_unit_test(unreadable_yaml_shows_no_password),
        cmocka_unit_test(any_text_gives_a_tree_or_a_reason),
        cmocka_unit_test(any_quoted_text_reads_back),
        cmocka_unit_test(a_value_swallows_no_step_or_option),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
