#include "tests/unit/unit.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sqlite3.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/json.h"
#include "store/store.h"

#define FERN_AND_MOSS "[['fern',4],['moss',9]]"
#define MOSS_AND_IVY "[['moss',0.99],['ivy',null]]"

static const char *const files[] = {"a.csv", "a.JSON", "a.jsonl", "a.sqlite"};
static char *folder;
static struct failure failure;

/* JSON is written with ' for " here. */
struct step {
    const char *file;
    enum save_mode mode;
    const char *rows;
    const char *columns, *key; /* name and price, and name, unless given */
    int min_percent;
    bool is_impatient;
};

static json_t *parse(const char *text)
{
    g_autofree char *quoted = g_strdelimit(g_strdup(text), "'", '"');

    return json_loads(quoted, JSON_DECODE_ANY, NULL);
}

static json_t *save_rows(struct step step, const json_t *rows)
{
    g_autofree char *path = g_build_filename(folder, step.file, NULL);
    json_auto_t *columns = parse(step.columns ?: "['name','price']"), *key = parse(step.key ?: "['name']");
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(free);
    struct deadline deadline = deadline_after(step.is_impatient ? 30 : 60000, NULL);

    for (size_t index = 0; index < json_array_size(rows); index++)
        g_ptr_array_add(texts, json_dumps(json_array_get(rows, index), JSON_COMPACT));
    failure_clear(&failure);
    return store_save(&(struct saving_rows){path, "my \"plants\"", step.mode, columns, texts, key,
                                            step.min_percent, deadline},
                      &failure);
}

static json_t *save(struct step step)
{
    json_auto_t *rows = parse(step.rows);

    return save_rows(step, rows);
}

static void assert_saves(struct step step, const char *expected)
{
    json_auto_t *summary = save(step), *members = parse(expected);
    const char *name;
    json_t *value;

    assert_string_equal(failure.message ?: "", "");
    assert_non_null(members);
    json_object_foreach(members, name, value)
        if (!json_equal(json_object_get(summary, name) ?: json_null(), value))
            assert_string_equal(json_dumps(summary, 0), expected);
}

static int append_result(void *text, int count, char **cells, char **names G_GNUC_UNUSED)
{
    for (int index = 0; index < count; index++)
        g_string_append_printf(text, "%s%c", cells[index] ?: "NULL", index + 1 < count ? '|' : '\n');
    return 0;
}

static void assert_query(const char *query, const char *expected)
{
    g_autoptr(GString) text = g_string_new(NULL), full = g_string_new(query);
    sqlite3 *database;

    g_string_replace(full, "PLANTS", "[my \"plants\"]", 0);
    sqlite3_open("a.sqlite", &database);
    assert_int_equal(sqlite3_exec(database, full->str, append_result, text, NULL), SQLITE_OK);
    sqlite3_close(database);
    assert_string_equal(text->str, expected);
}

static void put_file(const char *name, const char *text)
{
    assert_true(g_file_set_contents_full(name, text, -1, G_FILE_SET_CONTENTS_NONE, 0644, NULL));
}

static void assert_file(const char *name, const char *expected)
{
    g_autofree char *text = NULL;

    if (g_str_has_suffix(name, ".sqlite")) {
        assert_query("SELECT * FROM PLANTS", expected);
        return;
    }
    assert_true(g_file_get_contents(name, &text, NULL, NULL));
    assert_string_equal(text, expected);
}

/* Returns how many files there were. */
static int empty_folder(void)
{
    g_autoptr(GDir) listing = g_dir_open(".", 0, NULL);
    const char *name;
    int count = 0;

    while ((name = g_dir_read_name(listing)))
        count += g_remove(name) == 0;
    return count;
}

static json_t *many_rows(int count)
{
    json_t *rows = json_array();

    for (int index = 0; index < count; index++)
        json_array_append_new(rows,
                              json_pack("[oi]", json_sprintf("a plant with the number %d", index), index));
    return rows;
}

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

    for (size_t index = 0; index < G_N_ELEMENTS(files); index++)
        for (enum save_mode mode = SAVE_REPLACE; mode <= SAVE_MERGE; mode++) {
            assert_saves((struct step){files[index], mode, FERN_AND_MOSS},
                         "{'rows_before':null,'rows_after':2,'added':null}");
            assert_saves((struct step){files[index], mode, MOSS_AND_IVY},
                         "{'added':1,'changed':1,'gone':1,'added_keys':['ivy'],'changed_keys':['moss'],'gone_"
                         "keys':['fern']}");
            assert_file(files[index], expected[index][mode]);
            assert_saves((struct step){files[index], mode, MOSS_AND_IVY}, sizes[mode]);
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

    for (guint32 seed = 0; seed < 4 * G_N_ELEMENTS(files); seed++) {
        struct step step = {files[seed / 4], SAVE_MERGE, .columns = columns[seed % 2], .key = "['=name']"};
        json_auto_t *rows = random_rows(seed);

        json_decref(save_rows(step, rows));
        /* Merging nothing carries every row over. */
        json_decref(save_rows(step, NULL));
        json_auto_t *summary = save_rows(step, rows);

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
        (struct step){"a.csv", SAVE_REPLACE,
                      "[['=1',-4.5],['-2+A1','-3'],['\\u0027@',[0.1,'a']],['+1',0.30000000000000004]]",
                      "['name','@']"},
        "{}");
    assert_file("a.csv", "name,'@\n'=1,-4.5\n'-2+A1,-3\n''@,\"[0.1,\"\"a\"\"]\"\n'+1,0.30000000000000004\n");
}

static void edits_in_a_spreadsheet_survive(void **state G_GNUC_UNUSED)
{
    put_file("a.csv", "\uFEFFprice,name,mine\r\n4,\"fern\",=A2*2\r\n9,moss,=A3*2");
    assert_saves((struct step){"a.csv", SAVE_APPEND, "[['ivy',1]]"}, "{}");
    assert_file("a.csv", "\uFEFFprice,name,mine\r\n4,\"fern\",=A2*2\r\n9,moss,=A3*2\r\n1,ivy,\r\n");
    assert_saves((struct step){"a.csv", SAVE_MERGE, "[['moss',5,'S']]", "['name','price','size']"}, "{}");
    assert_file("a.csv", "\uFEFFprice,name,mine,size\r\n4,fern,=A2*2,\r\n5,moss,=A3*2,S\r\n1,ivy,,\r\n");
}

static void other_columns_are_kept(void **state G_GNUC_UNUSED)
{
    for (size_t index = 0; index < G_N_ELEMENTS(files); index++) {
        assert_saves((struct step){files[index], SAVE_MERGE, FERN_AND_MOSS}, "{}");
        assert_saves((struct step){files[index], SAVE_MERGE, "[['moss','S']]", "['name','rowid']"},
                     "{'changed':1}");
        assert_saves((struct step){files[index], SAVE_APPEND, "[['ivy','red']]", "['name','colour']"},
                     "{'added':1}");
        assert_saves((struct step){files[index], SAVE_MERGE, "[['moss',9,'S']]", "['name','price','rowid']"},
                     "{'changed':0,'rows_after':3}");
        assert_null(save((struct step){files[index], SAVE_MERGE, "[[1]]", "['id']", "['id']"}));
        assert_has(failure.message, "has no \"id\"");
    }
}

static void keys_of_several_columns_stay_apart(void **state G_GNUC_UNUSED)
{
    assert_saves((struct step){"a.csv", SAVE_MERGE, "[['a / b','c']]", .key = "['name','price']"}, "{}");
    assert_saves((struct step){"a.csv", SAVE_MERGE, "[['a','b / c']]", .key = "['name','price']"},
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

            put_file(examples[index][0], examples[index][1]);
            assert_null(save((struct step){examples[index][0], mode, FERN_AND_MOSS}));
            assert_has(failure.message, examples[index][2]);
            assert_true(g_file_get_contents(examples[index][0], &text, NULL, NULL));
            assert_string_equal(text, examples[index][1]);
            assert_int_equal(empty_folder(), 1);
        }
}

static void too_few_rows_fail(void **state G_GNUC_UNUSED)
{
    for (size_t index = 0; index < G_N_ELEMENTS(files); index++) {
        put_file(files[index], "");
        assert_saves((struct step){files[index], SAVE_REPLACE, FERN_AND_MOSS, .min_percent = 50}, "{}");
        assert_null(save((struct step){files[index], SAVE_REPLACE, "[['ivy',1]]", .min_percent = 51}));
        assert_string_equal(failure.code, "too_few_rows");
        assert_saves((struct step){files[index], SAVE_REPLACE, "[['ivy',1]]", .min_percent = 50},
                     "{'rows_before':2}");
        assert_saves((struct step){files[index], SAVE_REPLACE, "[]", "[]", "[]"}, "{'rows_after':0}");
        assert_saves((struct step){files[index], SAVE_APPEND, FERN_AND_MOSS}, "{'rows_before':0}");
    }
}

static void a_database_keeps_types_indexes_and_other_tables(void **state G_GNUC_UNUSED)
{
    assert_saves((struct step){"a.sqlite", SAVE_REPLACE, FERN_AND_MOSS}, "{}");
    assert_query("CREATE INDEX mine ON PLANTS (name); CREATE TABLE notes AS SELECT 1", "");
    assert_saves((struct step){"a.sqlite", SAVE_REPLACE, "[['007',7],['a',0.5]]"}, "{}");
    assert_query("SELECT quote(name), quote(price) FROM PLANTS INDEXED BY mine, notes", "'007'|7\n'a'|0.5\n");
    assert_null(save((struct step){"a.sqlite", SAVE_APPEND, FERN_AND_MOSS, "['name','Name']"}));
    assert_has(failure.message, "are the same column");
}

static void links_and_permissions_are_kept(void **state G_GNUC_UNUSED)
{
    struct stat status;

    assert_int_equal(symlink("target", "a.csv"), 0);
    assert_saves((struct step){"a.csv", SAVE_REPLACE, MOSS_AND_IVY}, "{}");
    chmod("target", 0640);
    assert_saves((struct step){"a.csv", SAVE_REPLACE, FERN_AND_MOSS}, "{}");
    assert_file("target", "name,price\nfern,4\nmoss,9\n");
    assert_int_equal(stat("target", &status), 0);
    assert_int_equal(status.st_mode & ACCESSPERMS, 0640);
}

static void kill_self(int number G_GNUC_UNUSED)
{
    raise(SIGKILL);
}

/* Saves in a child whose files cannot grow past 20 kB, and returns its status. */
static int save_past_limit(struct step step, void (*at_limit)(int))
{
    pid_t child = fork();
    int status;

    if (child == 0) {
        signal(SIGXFSZ, at_limit);
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){20000, 20000});
        _exit(save_rows(step, many_rows(3000)) || !failure_is(&failure, "output_error"));
    }
    waitpid(child, &status, 0);
    return status;
}

static void a_full_disk_or_a_kill_leaves_the_last_good_file(void **state G_GNUC_UNUSED)
{
    for (size_t index = 0; index < G_N_ELEMENTS(files); index++)
        for (enum save_mode mode = SAVE_REPLACE; mode <= SAVE_MERGE; mode++) {
            struct step step = {files[index], mode, FERN_AND_MOSS};

            assert_int_equal(save_past_limit(step, SIG_IGN), 0);
            assert_int_equal(WTERMSIG(save_past_limit(step, kill_self)), SIGKILL);
            assert_false(g_file_test(files[index], G_FILE_TEST_EXISTS));
            assert_saves(step, "{}");
            assert_int_equal(WTERMSIG(save_past_limit(step, kill_self)), SIGKILL);
            assert_int_equal(save_past_limit(step, SIG_IGN), 0);
            assert_false(g_file_test("a.sqlite-journal", G_FILE_TEST_EXISTS));
            assert_saves(step, "{'rows_before':2,'added':0,'changed':0}");
            assert_int_equal(empty_folder(), 1);
        }
}

static bool add_ten_rows(struct step step)
{
    for (int index = 0; index < 10; index++) {
        json_auto_t *rows = json_pack("[[oi]]", json_sprintf("%d %d", getpid(), index), index);
        json_auto_t *summary = save_rows(step, rows);

        if (!summary)
            return false;
    }
    return true;
}

static void overlapping_runs_lose_nothing(void **state G_GNUC_UNUSED)
{
    for (size_t index = 0; index < G_N_ELEMENTS(files); index++) {
        pid_t child = fork();
        int status;

        if (child == 0)
            _exit(!add_ten_rows((struct step){files[index], SAVE_APPEND}));
        assert_true(add_ten_rows((struct step){files[index], SAVE_MERGE}));
        waitpid(child, &status, 0);
        assert_int_equal(status, 0);
        assert_saves((struct step){files[index], SAVE_APPEND, "[]"}, "{'rows_before':20,'gone':20}");
    }
}

static void waiting_for_a_lock_ends_at_the_deadline(void **state G_GNUC_UNUSED)
{
    struct step step = {"a.sqlite", SAVE_APPEND, FERN_AND_MOSS, .is_impatient = true};
    int holder = open(".", O_RDONLY);
    sqlite3 *reader;

    flock(holder, LOCK_EX);
    assert_null(save(step));
    assert_string_equal(failure.code, "timeout");
    close(holder);
    assert_saves(step, "{}");
    sqlite3_open("a.sqlite", &reader);
    sqlite3_exec(reader, "BEGIN; SELECT * FROM sqlite_schema", NULL, NULL, NULL);
    assert_null(save(step));
    assert_string_equal(failure.code, "timeout");
    sqlite3_close(reader);
}

static int enter_folder(void **state G_GNUC_UNUSED)
{
    folder = g_dir_make_tmp("callsheet-store-XXXXXX", NULL);
    return chdir(folder);
}

static int leave_folder(void **state G_GNUC_UNUSED)
{
    empty_folder();
    g_rmdir(folder);
    g_free(folder);
    failure_clear(&failure);
    return 0;
}

#define in_folder(test) cmocka_unit_test_setup_teardown(test, enter_folder, leave_folder)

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
        in_folder(links_and_permissions_are_kept),
        in_folder(a_full_disk_or_a_kill_leaves_the_last_good_file),
        in_folder(overlapping_runs_lose_nothing),
        in_folder(waiting_for_a_lock_ends_at_the_deadline),
    };

    model_lock();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
