/* A saved file changes whole or not at all, and runs take turns at it. */
#include <fcntl.h>
#include <signal.h>
#include <sqlite3.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/unit/saving.h"
#include "tests/unit/unit.h"

static void links_and_permissions_are_kept(void **state G_GNUC_UNUSED)
{
    struct stat status;

    assert_int_equal(symlink("target", "a.csv"), 0);
    assert_saves((struct trial){"a.csv", SAVE_REPLACE, MOSS_AND_IVY}, "{}");
    chmod("target", 0640);
    assert_saves((struct trial){"a.csv", SAVE_REPLACE, FERN_AND_MOSS}, "{}");
    assert_file("target", "name,price\nfern,4\nmoss,9\n");
    assert_int_equal(stat("target", &status), 0);
    assert_int_equal(status.st_mode & ACCESSPERMS, 0640);
}

static json_t *many_rows(int count)
{
    json_t *rows = json_array();

    for (int index = 0; index < count; index++)
        json_array_append_new(rows,
                              json_pack("[oi]", json_sprintf("a plant with the number %d", index), index));
    return rows;
}

static void kill_self(int number G_GNUC_UNUSED)
{
    raise(SIGKILL);
}

/* Saves in a child whose files cannot grow past 20 kB, and returns its status. */
static int save_past_limit(struct trial trial, void (*at_limit)(int))
{
    pid_t child = fork();
    int status;

    if (child == 0) {
        signal(SIGXFSZ, at_limit);
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){20000, 20000});
        _exit(save_rows(trial, many_rows(3000)) || !failure_is(&save_failure, "output_error"));
    }
    waitpid(child, &status, 0);
    return status;
}

static void a_full_disk_or_a_kill_leaves_the_last_good_file(void **state G_GNUC_UNUSED)
{
    for (size_t index = 0; index < G_N_ELEMENTS(store_files); index++)
        for (enum save_mode mode = SAVE_REPLACE; mode <= SAVE_MERGE; mode++) {
            struct trial trial = {store_files[index], mode, FERN_AND_MOSS};

            assert_int_equal(save_past_limit(trial, SIG_IGN), 0);
            assert_int_equal(WTERMSIG(save_past_limit(trial, kill_self)), SIGKILL);
            assert_false(g_file_test(store_files[index], G_FILE_TEST_EXISTS));
            assert_saves(trial, "{}");
            assert_int_equal(WTERMSIG(save_past_limit(trial, kill_self)), SIGKILL);
            assert_int_equal(save_past_limit(trial, SIG_IGN), 0);
            assert_false(g_file_test("a.sqlite-journal", G_FILE_TEST_EXISTS));
            assert_saves(trial, "{'rows_before':2,'added':0,'changed':0}");
            assert_int_equal(empty_folder(), 1);
        }
}

static bool add_ten_rows(struct trial trial)
{
    for (int index = 0; index < 10; index++) {
        json_auto_t *rows = json_pack("[[oi]]", json_sprintf("%d %d", getpid(), index), index);
        json_auto_t *summary = save_rows(trial, rows);

        if (!summary)
            return false;
    }
    return true;
}

static void overlapping_runs_lose_nothing(void **state G_GNUC_UNUSED)
{
    for (size_t index = 0; index < G_N_ELEMENTS(store_files); index++) {
        pid_t child = fork();
        int status;

        if (child == 0)
            _exit(!add_ten_rows((struct trial){store_files[index], SAVE_APPEND}));
        assert_true(add_ten_rows((struct trial){store_files[index], SAVE_MERGE}));
        waitpid(child, &status, 0);
        assert_int_equal(status, 0);
        assert_saves((struct trial){store_files[index], SAVE_APPEND, "[]"}, "{'rows_before':20,'gone':20}");
    }
}

static void waiting_for_a_lock_ends_at_the_deadline(void **state G_GNUC_UNUSED)
{
    struct trial trial = {"a.sqlite", SAVE_APPEND, FERN_AND_MOSS, .is_impatient = true};
    int holder = open(".", O_RDONLY);
    sqlite3 *reader;

    flock(holder, LOCK_EX);
    assert_null(save(trial));
    assert_string_equal(save_failure.code, "timeout");
    close(holder);
    assert_saves(trial, "{}");
    sqlite3_open("a.sqlite", &reader);
    sqlite3_exec(reader, "BEGIN; SELECT * FROM sqlite_schema", NULL, NULL, NULL);
    assert_null(save(trial));
    assert_string_equal(save_failure.code, "timeout");
    sqlite3_close(reader);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_folder(links_and_permissions_are_kept),
        in_folder(a_full_disk_or_a_kill_leaves_the_last_good_file),
        in_folder(overlapping_runs_lose_nothing),
        in_folder(waiting_for_a_lock_ends_at_the_deadline),
    };

    model_lock();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
