#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
/* base/failure.h has a function of this name. */
#undef fail

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "reports/names.h"
#include "reports/reports.h"
#include "reports/secrets.h"
#include "tests/unit/scratch.h"

static bool exists(const char *path)
{
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

static struct output *open_out(void)
{
    auto_failure failure = {0};
    struct output *output = output_open("out", &failure);

    assert_non_null(output);
    return output;
}

static void assert_refused(const char *path, const char *words)
{
    auto_failure failure = {0};

    assert_null(output_open(path, &failure));
    assert_non_null(strstr(failure.message, words));
}

/* Writes a picture for a test called "Home", claims a name that it never uses, and writes the reports. */
static struct output *run(struct output *output)
{
    auto_failure failure = {0};
    json_auto_t *results = results_new();
    g_autofree char *folder = output_claim_folder(output, "Home", &failure);
    g_autofree char *picture = output_claim_file(output, folder, "last.jpg");

    put(picture, "picture");
    g_free(output_claim_file(output, folder, "unused.txt"));
    assert_true(reports_write(output, results, &failure));
    return output;
}

static void only_its_own_files_are_removed(G_GNUC_UNUSED void **state)
{
    put("out/home/plan.txt", "mine");
    output_free(run(open_out()));
    assert_true(exists("out/home-2/last.jpg"));
    put("out/home-2/unused.txt", "mine");
    output_free(open_out());
    assert_false(exists("out/home-2/last.jpg") || exists("out/junit.xml"));
    assert_true(exists("out/home/plan.txt") && exists("out/home-2/unused.txt"));
}

static void a_killed_run_is_cleaned_up(G_GNUC_UNUSED void **state)
{
    pid_t child = fork();

    if (!child) {
        run(open_out());
        raise(SIGKILL);
    }
    waitpid(child, NULL, 0);
    assert_true(exists("out/home/last.jpg"));
    output_free(open_out());
    assert_false(exists("out/home"));
}

static void the_manifest_leads_nowhere_else(void **folder)
{
    g_autofree char *manifest =
        g_strdup_printf("../other/a\nlink/a\n%s/other/a\n../empty/\n./\ncut", (char *)*folder);

    put("other/a", "mine");
    put("out/cut", "mine");
    put("out/.callsheet-files", manifest);
    assert_int_equal(symlink("../other", "out/link") || mkdir("empty", 0777), 0);
    output_free(open_out());
    assert_true(exists("other/a") && exists("empty") && exists("out/cut"));
}

static void kept_files_outlast_a_run(G_GNUC_UNUSED void **state)
{
    auto_failure failure = {0};

    output_free(run(output_open_to_keep("out", &failure)));
    output_free(open_out());
    assert_true(exists("out/home/last.jpg"));
}

static void a_report_of_another_tool_is_not_replaced(G_GNUC_UNUSED void **state)
{
    static const char *const paths[] = {"out/junit.xml", "out/results.json", "out/report.html"};

    for (size_t index = 0; index < G_N_ELEMENTS(paths); index++) {
        output_free(run(open_out()));
        put(paths[index], "<?xml version=\"1.0\"?><testsuites name=\"pytest\" />");
        assert_refused("out", paths[index]);
        assert_int_equal(remove(paths[index]), 0);
    }
}

static void unusable_and_busy_folders_are_refused(G_GNUC_UNUSED void **state)
{
    struct output *first = open_out();

    assert_refused("out", "another run");
    output_free(first);
    output_free(open_out());
    put("taken", "a file");
    assert_refused("taken", "taken");
    assert_refused("taken/out", "--out");
}

static void a_report_that_does_not_fit_is_left_out(G_GNUC_UNUSED void **state)
{
    auto_failure failure = {0};
    json_auto_t *results = results_new();
    struct output *output = open_out();
    struct rlimit before;

    signal(SIGXFSZ, SIG_IGN);
    getrlimit(RLIMIT_FSIZE, &before);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){2000, before.rlim_max});

    bool written = reports_write(output, results, &failure);

    setrlimit(RLIMIT_FSIZE, &before);
    assert_false(written || exists("out/report.html"));
    assert_true(exists("out/junit.xml"));
    assert_non_null(strstr(failure.message, "report.html: File too large"));
    output_free(output);
}

static void files_get_safe_and_unused_names(G_GNUC_UNUSED void **state)
{
    static const char *const names[][2] = {
        {"report.csv", "report.csv"},
        {"Report.csv", "Report (2).csv"},
        {"report (2).csv", "report (2) (2).csv"},
        {"a.tar.gz", "a.tar.gz"},
        {"a.tar.gz", "a (2).tar.gz"},
        {"../../etc/passwd", "_.._etc_passwd"},
        {"..", "file"},
        {"NUL.txt", "_NUL.txt"},
        {"März\n請求書?.pdf", "März_請求書_.pdf"},
        {"for hunter%32.csv", "for ___.csv"},
    };
    struct output *output = open_out();

    secrets_add("hunter2");
    for (size_t index = 0; index < G_N_ELEMENTS(names); index++) {
        g_autofree char *path = output_claim_file(output, output_path(output), names[index][0]);

        assert_string_equal(path + strlen(output_path(output)) + 1, names[index][1]);
    }
    output_free(output);
}

static void folders_are_named_in_words(G_GNUC_UNUSED void **state)
{
    static const char *const names[][2] = {{"../Cart: total!", "cart-total"},
                                           {"Köpa växter", "köpa-växter"},
                                           {"?!", "test"},
                                           {"as HUNTER2", "as"}};

    secrets_add("hunter2");
    for (size_t index = 0; index < G_N_ELEMENTS(names); index++) {
        g_autofree char *name = folder_name_from(names[index][0]);

        assert_string_equal(name, names[index][1]);
    }
}

static void any_text_gives_a_safe_name(G_GNUC_UNUSED void **state)
{
    static const char *const pieces[] = {"a",    ".",  "/",      "\\",   " ", "\n",
                                         "\xff", "密", "\u200b", ".tar", "-", ":"};
    g_autoptr(GRand) random = g_rand_new_with_seed(3);

    for (int round = 0; round < 1000; round++) {
        g_autoptr(GString) text = g_string_new(NULL);
        const char *extension;

        for (int count = g_rand_int_range(random, 0, round % 2 ? 6 : 300); count > 0; count--)
            g_string_append(text, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);

        g_autofree char *name =
            round % 3 ? file_name_from(text->str, &extension) : folder_name_from(text->str);

        assert_true(g_utf8_validate(name, -1, NULL));
        assert_in_range(strlen(name), 1, 150);
        assert_true(g_regex_match_simple("^(?![. -])[^/\\\\:\\pC]*[^. ]$", name, 0, 0));
    }
}

#define in_new_folder(test) cmocka_unit_test_setup_teardown(test, enter_new_folder, remove_folder)

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_new_folder(only_its_own_files_are_removed),
        in_new_folder(a_killed_run_is_cleaned_up),
        in_new_folder(the_manifest_leads_nowhere_else),
        in_new_folder(kept_files_outlast_a_run),
        in_new_folder(a_report_of_another_tool_is_not_replaced),
        in_new_folder(unusable_and_busy_folders_are_refused),
        in_new_folder(a_report_that_does_not_fit_is_left_out),
        in_new_folder(files_get_safe_and_unused_names),
        cmocka_unit_test(folders_are_named_in_words),
        cmocka_unit_test(any_text_gives_a_safe_name),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
