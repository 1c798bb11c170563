#include "tests/unit/unit.h"

#include <glib/gstdio.h>
#include <unistd.h>

#include "base/source.h"
#include "schema/data.h"

/* Examples hold this wherever a message might quote a value. */
#define SECRET "hunter2"
#define ONE_ROW "[{'A':'x','B':'y'}]"

struct example {
    const char *file, *text;
    const char *expected; /* JSON with ' for ", or part of a message */
};

static json_t *read_bytes(const char *name, const char *bytes, size_t length, struct failure *failure)
{
    assert_true(g_file_set_contents_full(name, bytes, length, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    json_t *items = data_read(name, failure);

    g_remove(name);
    return items;
}

static void assert_reads(const char *name, const char *bytes, size_t length, const json_t *expected)
{
    auto_failure failure = {0};
    json_auto_t *items = read_bytes(name, bytes, length, &failure);
    g_autofree char *got = json_dumps(items, 0), *wanted = json_dumps(expected, 0);

    assert_string_equal(got ?: failure.message, wanted);
}

static const struct example readable[] = {
    {"a.CSV", "\uFEFF A ,B\u00A0,,\r\n,,,\r\nx,y,,\r\n\r\n", ONE_ROW},
    {"a.csv", "sep=|\rA|B\rx|y", ONE_ROW},
    {"a.tsv", "Title\nA\tB\nx\ty", ONE_ROW},
    {"a.csv", "Prices, March;\nA;B\nx;y", ONE_ROW},
    {"a.csv", "Plants,\nA,B\nx,1.50", "[{'A':'x','B':'1.50'}]"},
    {"a.csv", "Plants,\n,\nA,B\nx,y", ONE_ROW},
    {"a.csv", "Prices\n\nA,B\nx,y", ONE_ROW},
    {"a.csv", "# Exported today\nA,B\nx,y", ONE_ROW},
    {"a.csv", "By:,me,\n,,\nA,B,C\nx,y,\nz", "[{'A':'x','B':'y','C':''},{'A':'z','B':'','C':''}]"},
    {"a.csv", "A, B\nx, \"y, z\"", "[{'A':'x','B':'y, z'}]"},
    {"a.csv", "A,B\n 007 ,5\" nail", "[{'A':' 007 ','B':'5\\' nail'}]"},
    {"a.csv", "A;B, net\nx;1,50", "[{'A':'x','B, net':'1,50'}]"},
    {"a.csv", "A\nSmith, Ann\n12,50", "[{'A':'Smith, Ann'},{'A':'12,50'}]"},
    {"a.csv", "A,,\nx,,\n", "[{'A':'x'}]"},
    {"a.json", "\uFEFF[1.50, 12345678901234567890, {\"a\\\"1\": -1E+999}, true, null]",
     "['1.50','12345678901234567890',{'a\\'1':'-1E+999'},true,null]"},
    {"a.jsonl", "{\"A\": 1.0}\r\n\r\n2", "[{'A':'1.0'},'2']"},
    {"a.yml", "- A: 01\n  B: No\n  C: ${x}\n  D:\n- [1.10]",
     "[{'A':'01','B':'No','C':'${x}','D':''},['1.10']]"},
};

static void files_are_read_as_they_look(void **state G_GNUC_UNUSED)
{
    for (const struct example *example = readable; example < readable + G_N_ELEMENTS(readable); example++) {
        g_autofree char *json = g_strdelimit(g_strdup(example->expected), "'", '"');
        json_auto_t *expected = json_loads(json, 0, NULL);

        assert_reads(example->file, example->text, strlen(example->text), expected);
    }
}

static const struct example refused[] = {
    {"a.csv", SECRET "," SECRET " \nx,y", "a.csv:1: columns 1 and 2 have the same name"},
    {"a.csv", "A,B\n\"x\nx\",y\n\nx,y," SECRET, "a.csv:5: this row is longer"},
    {"a.csv", "A,,B\nx," SECRET ",y", "a.csv:2: column 2 has a value"},
    {"a.csv", "sep=,\nA,B\nx,\"" SECRET "\nx,y", "a.csv:3: a cell begins with a quote"},
    {"a.csv", "A,B\nx,\"" SECRET "\nx,\"y\"", "a.csv:2: a cell begins with a quote"},
    {"a.csv", "A,B;C\nx,y;z", "a.csv:1: more than one of"},
    {"a.csv", "Names\nSmith,Ann\nDoe,Jo", "a.csv:1: this line could be a title"},
    {"a.csv", "Name,\nBob,note\nAnn,", "a.csv:1: this line could be a title, or a header"},
    {"a.tsv", "Name\t\nAnn\t\nBob\tnote\nCy\t", "a.tsv:1: this line could be a title, or a header"},
    {"a.csv", "Report\n\nName\nAnn", "a.csv:1: this line could be a title"},
    {"a.csv", "```csv\nA\nx\n```", "a.csv:1: this line came along"},
    {"a.csv", "A\nFoug\xE8re", "a.csv:2: this file is not text in UTF-8"},
    {"a.csv", "PK\3\4", "a.csv: this is a workbook"},
    {"a.csv", "A,B\n,\n", "a.csv: this file has no rows"},
    {"a.csv", ",,\n", "a.csv: this file has no rows"},
    {"a.json", "[]", "a.json: this file has no rows"},
    {"a.json", "{}", "a.json:1: this file has to be a list"},
    {"a.json", "[\n{\"a\": 1, \"a\": 2}]", "a.json:2: this cannot be read as JSON\na key is there twice"},
    {"a.json", "[\"a\" \"" SECRET "\"]", "a.json:1: this cannot be read"},
    {"a.json", "[007]", "a.json:1: this cannot be read"},
    {"a.json", "[{1: 2}]", "a.json:1: this cannot be read"},
    {"a.jsonl", "1\n\n" SECRET, "a.jsonl:3: this cannot be read"},
    {"a.yaml", "A: " SECRET, "a.yaml:1: this file has to be a list"},
    {"a.yaml", "- x\n- A: *" SECRET, "a.yaml:2: "},
};

static void doubts_are_refused_without_quoting_a_value(void **state G_GNUC_UNUSED)
{
    for (const struct example *example = refused; example < refused + G_N_ELEMENTS(refused); example++) {
        auto_failure failure = {0};
        json_auto_t *items = read_bytes(example->file, example->text, strlen(example->text), &failure);

        assert_has(items ? example->text : failure.message, example->expected);
        assert_has(failure.message, "\n");
        assert_lacks(failure.message, SECRET);
    }
}

static void a_file_over_the_limit_is_refused(void **state G_GNUC_UNUSED)
{
    auto_failure failure = {0};

    assert_true(g_file_set_contents("large.csv", "", 0, NULL));
    assert_int_equal(truncate("large.csv", (DATA_LIMIT_MB << 20) + 1), 0);
    assert_null(data_read("large.csv", &failure));
    g_remove("large.csv");
    assert_has(failure.message, "large.csv: this file is larger than the limit of 256 MB");
}

#define pick(random, choices) (choices)[g_rand_int_range(random, 0, G_N_ELEMENTS(choices))]

/* Writes a cell as a spreadsheet does, in quotes only where it needs them. */
static json_t *append_random_cell(GString *text, GRand *random, const char *separator)
{
    static const char *const pieces[] = {"a", "007", " ", ",", ";", "\t", "\"", "\n", "é", "🌿", "${x}", "#"};
    g_autoptr(GString) cell = g_string_new(NULL);

    for (int count = g_rand_int_range(random, 0, 5); count > 0; count--)
        g_string_append(cell, pick(random, pieces));
    json_t *value = json_string(cell->str);
    const char *quote = strpbrk(cell->str, "\"\n") || strstr(cell->str, separator) ? "\"" : "";

    g_string_replace(cell, "\"", "\"\"", 0);
    g_string_append_printf(text, "%s%s%s%s", separator, quote, cell->str, quote);
    return value;
}

static json_t *append_random_table(GString *text, GRand *random, const char *separator)
{
    json_t *rows = json_array();

    if (g_rand_boolean(random))
        g_string_append_printf(text, "Title%s%s\n", separator, separator);
    g_string_append_printf(text, "A%sB%sC\n", separator, separator);
    for (int count = g_rand_int_range(random, 1, 6); count > 0; count--) {
        g_string_append(text, "x");
        json_t *second = append_random_cell(text, random, separator);
        json_t *third = append_random_cell(text, random, separator);

        json_array_append_new(rows, json_pack("{sssoso}", "A", "x", "B", second, "C", third));
        g_string_append(text, g_rand_boolean(random) ? "\n" : "\n\n");
    }
    return rows;
}

static void any_table_reads_back(void **state G_GNUC_UNUSED)
{
    static const char *const separators[] = {",", ";", "\t"}, *const line_ends[] = {"\n", "\r\n", "\r"};
    static const char *const encodings[] = {"UTF-8", "UTF-16LE", "UTF-16BE"};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);

    for (int round = 0; round < 3000; round++) {
        g_autoptr(GString) text = g_string_new("\uFEFF");
        json_auto_t *rows = append_random_table(text, random, pick(random, separators));
        gsize length;

        g_string_replace(text, "\n", pick(random, line_ends), 0);
        g_autofree char *bytes =
            g_convert(text->str, -1, pick(random, encodings), "UTF-8", NULL, &length, NULL);

        assert_reads("a.csv", bytes, length, rows);
    }
}

/* `for_each` reads without the model's lock, and as often as it runs. */
static void a_yaml_file_is_not_kept(G_GNUC_UNUSED void **state)
{
    json_auto_t *rows = json_pack("[s]", "Fern");

    assert_reads("plants.yaml", "- Fern", strlen("- Fern"), rows);
    assert_null(source_line("plants.yaml", 1));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_are_read_as_they_look),
        cmocka_unit_test(doubts_are_refused_without_quoting_a_value),
        cmocka_unit_test(a_file_over_the_limit_is_refused),
        cmocka_unit_test(any_table_reads_back),
        cmocka_unit_test(a_yaml_file_is_not_kept),
    };
    g_autofree char *folder = g_dir_make_tmp("callsheet-data-XXXXXX", NULL);

    if (!folder || chdir(folder) != 0)
        return 1;
    int failed = cmocka_run_group_tests(tests, NULL, NULL);

    g_rmdir(folder);
    return failed;
}
