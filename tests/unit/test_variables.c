/* Scopes, and filling in ${}. */
#include "tests/unit/unit.h"

#include "base/json.h"
#include "schema/variables.h"

static int make_scope(void **state)
{
    struct variables *variables = *state = variables_new(NULL);

    variables_define(variables, "folder", json_string("../mine"));
    variables_bind(variables, "row",
                   json_pack("{ss ss sf}", "Unit price", "${folder}", "No. of items", "3", "share", 0.1));
    variables_bind(variables, "books", json_pack("[{ss}]", "title", "Ferns"));
    return 0;
}

static int free_scope(void **state)
{
    variables_free(*state);
    return 0;
}

static void assert_fills(const struct variables *variables, const char *text, const char *wanted)
{
    auto_failure failure = {0};
    g_autofree char *filled = variables_fill(variables, text, &failure);

    assert_string_equal(filled ?: failure.message, wanted);
}

static void paths_are_followed_and_filled_in_once(void **state)
{
    assert_fills(*state, "${books.0.title}, ${ row.No. of items }, ${row.share}", "Ferns, 3, 0.1");
    assert_fills(*state, "${row.Unit price} $${folder} $5 $", "${folder} ${folder} $5 $");
    assert_fills(*state, "${books.1}", "nothing defines ${books.1}");
    assert_fills(*state, "${books}",
                 "${books} is not text but a list\nname one part of it, as in ${books.0}");
    assert_fills(*state, "${a", "this ${ is never closed");
}

static void results_are_stored_where_the_name_is_bound(void **state)
{
    struct variables *inner = variables_new(*state);

    variables_bind(inner, "item", json_string("a"));
    variables_store(inner, "item", json_string("b"));
    variables_store(inner, "result", json_string("c"));
    assert_fills(inner, "${item}${result}", "bc");
    variables_free(inner);
    assert_fills(*state, "${result}", "c");
    assert_fills(*state, "${item}", "nothing defines ${item}");
}

static void only_the_users_values_name_folders(void **state)
{
    static const char *const from_page[] = {"../a", "a/b", "..", ".", ""};
    auto_failure failure = {0};
    g_autofree char *path = variables_fill_path(*state, "${folder}/${books.0.title}.csv", &failure);

    assert_string_equal(path, "../mine/Ferns.csv");
    for (size_t index = 0; index < G_N_ELEMENTS(from_page); index++) {
        variables_store(*state, "folder", json_string(from_page[index]));
        assert_null(variables_fill_path(*state, "${folder}/a.csv", &failure));
    }
}

static void any_text_survives_as_a_value_and_escaped(void **state)
{
    static const char *const pieces[] = {"$", "{", "}", "${", "folder", " ", "é", "\\"};
    g_autoptr(GRand) random = g_rand_new_with_seed(3);

    for (int round = 0; round < 3000; round++) {
        g_autoptr(GString) text = g_string_new(NULL);

        for (int left = g_rand_int_range(random, 0, 10); left > 0; left--)
            g_string_append(text, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
        g_autofree char *original = g_strdup(text->str);

        variables_bind(*state, "value", json_text(original));
        assert_fills(*state, "${value}", original);
        g_string_replace(text, "${", "$${", 0);
        assert_fills(*state, text->str, original);
    }
}

#define test_in_scope(test) cmocka_unit_test_setup_teardown(test, make_scope, free_scope)

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_scope(paths_are_followed_and_filled_in_once),
        test_in_scope(results_are_stored_where_the_name_is_bound),
        test_in_scope(only_the_users_values_name_folders),
        test_in_scope(any_text_survives_as_a_value_and_escaped),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
