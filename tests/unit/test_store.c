/* What each format and mode puts in the file, and what it makes of an earlier one. */
#include "base/json.h"
#include "tests/unit/saving.h"
#include "tests/unit/unit.h"

static void every_format_in_every_mode(void **state G_GNUC_UNUSED)
{
#define FERN "{\"name\":\"fern\",\"price\":4}"
#define OLD_MOSS "{\"name\":\"moss\",\"price\":9}"
#define MOSS "{\"name\":\"moss\",\"price\":0.99}"
#define IVY "{\"name\":\"ivy\",\"price\":null}"
    static const char *const expected[][3] = {
        {"name,price\nmoss,0.99\nivy,\n", "name,price\nfern,4\nmoss,9\nmoss,0.99\nivy,\n",
         "name,price\nfern,4\nmoss,0.99\nivy,\n"},
        {"[\n" MOSS ",\n" IVY "\n]\n", "[\n" FERN ",\n" OLD_MOSS ",\n" MOSS ",\n" IVY "\n]\n",
         "[\n" FERN ",\n" MOSS ",\n" IVY "\n]\n"},
        {MOSS "\n" IVY "\n", FERN "\n" OLD_MOSS "\n" MOSS "\n" IVY "\n", FERN "\n" MOSS "\n" IVY "\n"},
        {"moss|0.99\nivy|NULL\n", "fern|4\nmoss|9\nmoss|0.99\nivy|NULL\n", "fern|4\nmoss|0.99\nivy|NULL\n"},
    };
    static const char *const sizes[] = {"{'rows_before':2,'changed':0}",
                                        "{'rows_before':4,'rows_after':6,'changed':0}",
                                        "{'rows_before':3,'rows_after':3,'changed':0}"};

    for (size_t index = 0; index < G_N_ELEMENTS(store_files); index++)
        for (enum save_mode mode = SAVE_REPLACE; mode <= SAVE_MERGE; mode++) {
            assert_saves((struct trial){store_files[index], mode, FERN_AND_MOSS},
                         "{'rows_before':null,'rows_after':2,'added':null}");
            assert_saves((struct trial){store_files[index], mode, MOSS_AND_IVY},
                         "{'added':1,'changed':1,'gone':1,'added_keys':['ivy'],'changed_keys':['moss'],'gone_"
                         "keys':['fern']}");
            assert_file(store_files[index], expected[index][mode]);
            assert_saves((struct trial){store_files[index], mode, MOSS_AND_IVY}, sizes[mode]);
            assert_int_equal(empty_folder(), 1);
        }
}

static json_t *random_text(GRand *random)
{
    static const char *const pieces[] = {"'",  "'", "=", "+", "-", "@", "\t", "\r",     "\n",
                                         "\"", ",", ";", " ", "4", ".", "é",  "\uFEFF", "\\"};
    g_autoptr(GString) text = g_string_new(NULL);

    for (int left = g_rand_int_range(random, 0, 5); left > 0; left--)
        g_string_append(text, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
    return json_string(text->str);
}

static json_t *random_value(GRand *random)
{
    switch (g_rand_int_range(random, 0, 6)) {
    case 0:
        return json_null();
    case 1:
        return json_integer(g_rand_int_range(random, -9, 9));
    case 2:
        return json_real(g_rand_double_range(random, -9, 9) * (g_rand_boolean(random) ? 1 : 1e18));
    case 3:
        return json_pack("[of]", random_text(random), 0.99);
    default:
        return random_text(random);
    }
}

static json_t *random_rows(guint32 seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    json_auto_t *seen = json_object();
    json_t *rows = json_array();

    for (int index = 0; index < 3000; index++) {
        json_auto_t *name = random_text(random);

        if (!json_object_get(seen, json_string_value(name)))
            json_array_append_new(rows, json_pack("[Oo]", name, random_value(random)));
        json_object_set(seen, json_string_value(name), json_true());
    }
    return rows;
}

static void any_value_reads_back_unchanged(void **state G_GNUC_UNUSED)
{
    static const char *const columns[] = {"['=name','price']", "['=name']"};

    for (guint32 seed = 0; seed < 4 * G_N_ELEMENTS(store_files); seed++) {
        struct trial trial = {store_files[seed / 4], SAVE_MERGE, .columns = columns[seed % 2],
                              .key = "['=name']"};
        json_auto_t *rows = random_rows(seed);

        json_decref(save_rows(trial, rows));
        /* Merging nothing carries every row over. */
        json_decref(save_rows(trial, NULL));
        json_auto_t *summary = save_rows(trial, rows);

        assert_int_equal(member_integer(summary, "rows_after"), json_array_size(rows));
        assert_int_equal(member_integer(summary, "added") + member_integer(summary, "changed") +
                             member_integer(summary, "gone"),
                         0);
        empty_folder();
    }
}

static void formulas_are_guarded_and_numbers_are_not(void **state G_GNUC_UNUSED)
{
    assert_saves(
        (struct trial){"a.csv", SAVE_REPLACE,
                       "[['=1',-4.5],['-2+A1','-3'],['\\u0027@',[0.1,'a']],['+1',0.30000000000000004]]",
                       "['name','@']"},
        "{}");
    assert_file("a.csv", "name,'@\n'=1,-4.5\n'-2+A1,-3\n''@,\"[0.1,\"\"a\"\"]\"\n'+1,0.30000000000000004\n");
    assert_saves((struct trial){"b.csv", SAVE_REPLACE, "[['-','+'],['--A1','\\u0027-']]"}, "{}");
    assert_file("b.csv", "name,price\n-,+\n'--A1,''-\n");
}

static void edits_in_a_spreadsheet_survive(void **state G_GNUC_UNUSED)
{
    put("a.csv", "\uFEFFprice,name,mine\r\n4,\"fern\",=A2*2\r\n9,moss,=A3*2");
    assert_saves((struct trial){"a.csv", SAVE_APPEND, "[['ivy',1]]"}, "{}");
    assert_file("a.csv", "\uFEFFprice,name,mine\r\n4,\"fern\",=A2*2\r\n9,moss,=A3*2\r\n1,ivy,\r\n");
    assert_saves((struct trial){"a.csv", SAVE_MERGE, "[['moss',5,'S']]", "['name','price','size']"}, "{}");
    assert_file("a.csv", "\uFEFFprice,name,mine,size\r\n4,fern,=A2*2,\r\n5,moss,=A3*2,S\r\n1,ivy,,\r\n");
}

static void other_columns_are_kept(void **state G_GNUC_UNUSED)
{
    for (size_t index = 0; index < G_N_ELEMENTS(store_files); index++) {
        assert_saves((struct trial){store_files[index], SAVE_MERGE, FERN_AND_MOSS}, "{}");
        assert_saves((struct trial){store_files[index], SAVE_MERGE, "[['moss','S']]", "['name','rowid']"},
                     "{'changed':1}");
        assert_saves((struct trial){store_files[index], SAVE_APPEND, "[['ivy','red']]", "['name','colour']"},
                     "{'added':1}");
        assert_saves(
            (struct trial){store_files[index], SAVE_MERGE, "[['moss',9,'S']]", "['name','price','rowid']"},
            "{'changed':0,'rows_after':3}");
        assert_null(save((struct trial){store_files[index], SAVE_MERGE, "[[1]]", "['id']", "['id']"}));
        assert_has(save_failure.message, "has no \"id\"");
    }
}

static void keys_of_several_columns_stay_apart(void **state G_GNUC_UNUSED)
{
    assert_saves((struct trial){"a.csv", SAVE_MERGE, "[['a / b','c']]", .key = "['name','price']"}, "{}");
    assert_saves((struct trial){"a.csv", SAVE_MERGE, "[['a','b / c']]", .key = "['name','price']"},
                 "{'rows_after':2,'added_keys':['a / b / c']}");
}

static void an_unreadable_file_is_left_alone(void **state G_GNUC_UNUSED)
{
    static const char *const examples[][3] = {
        {"a.csv", "name;price\nfern;0,99\n", "line 1: its cells are separated by semicolons"},
        {"a.csv", "name,price\nf\xe9rn,4\n", "line 2: the text is not UTF-8"},
        {"a.csv", "name,price\nfern,4,5\n", "line 2: the row has more cells"},
        {"a.csv", "name,price\n\"fern,4\n", "ends inside a quoted cell"},
        {"a.csv", "name,name\n", "the same name"},
        {"a.json", "{\"private\": true}", "line 1: expected a list"},
        {"a.json", "[\n" FERN ",\n", "line 3: expected a row"},
        {"a.jsonl", FERN "\n{\"name\n", "line 2: "},
        {"a.sqlite", "These are the notes of somebody else.", "not a database"},
    };

    for (size_t index = 0; index < G_N_ELEMENTS(examples); index++)
        for (enum save_mode mode = SAVE_REPLACE; mode <= SAVE_MERGE; mode++) {
            g_autofree char *text = NULL;

            put(examples[index][0], examples[index][1]);
            assert_null(save((struct trial){examples[index][0], mode, FERN_AND_MOSS}));
            assert_has(save_failure.message, examples[index][2]);
            assert_true(g_file_get_contents(examples[index][0], &text, NULL, NULL));
            assert_string_equal(text, examples[index][1]);
            assert_int_equal(empty_folder(), 1);
        }
}

static void too_few_rows_fail(void **state G_GNUC_UNUSED)
{
    for (size_t index = 0; index < G_N_ELEMENTS(store_files); index++) {
        put(store_files[index], "");
        assert_saves((struct trial){store_files[index], SAVE_REPLACE, FERN_AND_MOSS, .min_percent = 50},
                     "{}");
        assert_null(save((struct trial){store_files[index], SAVE_REPLACE, "[['ivy',1]]", .min_percent = 51}));
        assert_string_equal(save_failure.code, "too_few_rows");
        assert_saves((struct trial){store_files[index], SAVE_REPLACE, "[['ivy',1]]", .min_percent = 50},
                     "{'rows_before':2}");
        assert_saves((struct trial){store_files[index], SAVE_REPLACE, "[]", "[]", "[]"}, "{'rows_after':0}");
        assert_saves((struct trial){store_files[index], SAVE_APPEND, FERN_AND_MOSS}, "{'rows_before':0}");
    }
}

static void a_database_keeps_types_indexes_and_other_tables(void **state G_GNUC_UNUSED)
{
    assert_saves((struct trial){"a.sqlite", SAVE_REPLACE, FERN_AND_MOSS}, "{}");
    assert_query("CREATE INDEX mine ON PLANTS (name); CREATE TABLE notes AS SELECT 1", "");
    assert_saves((struct trial){"a.sqlite", SAVE_REPLACE, "[['007',7],['a',0.5]]"}, "{}");
    assert_query("SELECT quote(name), quote(price) FROM PLANTS INDEXED BY mine, notes", "'007'|7\n'a'|0.5\n");
    assert_null(save((struct trial){"a.sqlite", SAVE_APPEND, FERN_AND_MOSS, "['name','Name']"}));
    assert_has(save_failure.message, "are the same column");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_folder(every_format_in_every_mode),
        in_folder(any_value_reads_back_unchanged),
        in_folder(formulas_are_guarded_and_numbers_are_not),
        in_folder(edits_in_a_spreadsheet_survive),
        in_folder(other_columns_are_kept),
        in_folder(keys_of_several_columns_stay_apart),
        in_folder(an_unreadable_file_is_left_alone),
        in_folder(too_few_rows_fail),
        in_folder(a_database_keeps_types_indexes_and_other_tables),
    };

    model_lock();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
