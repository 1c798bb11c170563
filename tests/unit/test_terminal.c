#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
/* base/failure.h has a function of this name. */
#undef fail

#include <pty.h>
#include <unistd.h>

#include "base/wait.h"
#include "reports/plain.h"
#include "reports/secrets.h"
#include "reports/terminal.h"

static json_t *failed_test(const char *source, int column, int length)
{
    return json_pack("{s:s, s:s, s:i, s:s, s:{s:s, s:s, s:i, s:i, s:i, s:s, s:s, s:i}}", "name", "orders",
                     "status", "failed", "milliseconds", 10400, "picture", "/out/orders/failure.jpg",
                     "failure", "message",
                     "nothing on the page reads \"Sign on\"\ndid you mean the button \"Sign in\"?", "file",
                     "orders.yaml", "line", 12, "column", column, "length", length, "source", source, "url",
                     "https://shop.example/login", "milliseconds", 10000);
}

/* Shows a run of one test, whose step lasts `milliseconds`, with both streams sent to `ends[1]`. */
static char *shown(json_t *test, const int ends[2], int64_t milliseconds)
{
    auto_failure failure = {0};
    struct output *output = output_open_to_keep(g_get_tmp_dir(), &failure);
    json_auto_t *results = json_pack("{s:[o]}", "tests", test);
    int out = dup(STDOUT_FILENO), error = dup(STDERR_FILENO);
    GString *text = g_string_new(NULL);

    fflush(stdout);
    dup2(dup2(ends[1], STDOUT_FILENO), STDERR_FILENO);
    model_lock();

    struct terminal *terminal = terminal_new(1);

    terminal_progress(terminal, 2, "orders", "type: hunter2\033[2J");
    wait_out(milliseconds, &(struct deadline){0}, &failure);
    terminal_test_ended(terminal, test, output);
    terminal_finish(terminal, results, output);
    model_unlock();
    dup2(out, STDOUT_FILENO);
    dup2(error, STDERR_FILENO);
    close(ends[1]);
    for (char byte; read(ends[0], &byte, 1) == 1;)
        g_string_append_c(text, byte);
    assert_int_equal(close(out) | close(error) | close(ends[0]), 0);
    output_free(output);
    return g_string_free(text, false);
}

static char *shown_in_pipe(json_t *test)
{
    int ends[2];

    assert_int_equal(pipe(ends), 0);
    return shown(test, ends, 0);
}

static char *shown_in_terminal(json_t *test, int64_t milliseconds)
{
    int ends[2];

    g_setenv("TERM", "xterm", true);
    assert_int_equal(openpty(&ends[0], &ends[1], NULL, NULL, NULL), 0);
    return shown(test, ends, milliseconds);
}

static void a_failure_shows_its_line_and_what_to_do(G_GNUC_UNUSED void **state)
{
    static const char expected[] =
        "FAIL orders (10.4s)\n\n"
        "orders.yaml:12:12: error: nothing on the page reads \"Sign on\"\n"
        "   12 |   - click: Sign on\n"
        "      |            ^~~~~~~\n"
        "  did you mean the button \"Sign in\"?\n"
        "  waited 10s at https://shop.example/login; picture: /out/orders/failure.jpg\n\n"
        "1 failed, 0 passed in 10.4s\n";
    g_autofree char *text = shown_in_pipe(failed_test("  - click: Sign on", 12, 7));

    assert_memory_equal(text, expected, strlen(expected));
}

static void the_caret_allows_for_secrets_wide_letters_and_long_lines(G_GNUC_UNUSED void **state)
{
    g_autofree char *long_line = g_strdup_printf("%5000sx%5000s", "", "");
    g_autofree char *wide = shown_in_pipe(failed_test("密 hunter2 注文", 11, 2));
    g_autofree char *cut = shown_in_pipe(failed_test(long_line, 5001, 1));

    assert_non_null(strstr(wide, "| 密 *** 注文\n      |        ^~~~\n"));
    assert_true(g_regex_match_simple("\\| … {40}x +…\n +\\| {42}\\^\n", cut, 0, 0));
}

static void tolerated_steps_are_mentioned(G_GNUC_UNUSED void **state)
{
    g_autofree char *text = shown_in_pipe(
        json_pack("{s:s, s:s, s:[{s:s, s:s, s:i, s:s}]}", "name", "home", "status", "passed", "steps",
                  "status", "tolerated", "file", "a.yaml", "line", 3, "message", "no banner\nadvice"));

    assert_true(
        g_str_has_prefix(text, "pass home (0ms)\n  a.yaml:3: optional step failed: no banner\n\n1 passed"));
}

static void a_flaky_test_is_marked_and_counted(G_GNUC_UNUSED void **state)
{
    g_autofree char *text =
        shown_in_pipe(json_pack("{s:s, s:s, s:b, s:[{s:{s:s}}]}", "name", "home", "status", "passed", "flaky",
                                true, "earlier_tries", "failure", "message", "no hunter2\nadvice"));

    assert_true(g_str_has_prefix(text, "flaky home (0ms)\n  try 1 failed: no ***\n\n1 passed (1 flaky) in"));
}

static void every_failure_and_printed_line_is_shown(G_GNUC_UNUSED void **state)
{
    json_t *test = failed_test("  - click: Sign on", 12, 7);

    json_object_set_new(test, "more_failures",
                        json_pack("[{s:s}, {s:s}]", "message", "second", "message", "third"));
    json_object_set_new(test, "steps",
                        json_pack("[{s:s}, {s:s, s:[s]}, {s:s, s:{s:s}}]", "printed", "one\nhunter2\n",
                                  "status", "skipped", "notes", "routine", "status", "failed", "comparison",
                                  "actual", "/a.png"));

    g_autofree char *text = shown_in_pipe(test);

    assert_non_null(strstr(text, "(10.4s)\n  log: one\n    ***\n\n"));
    assert_non_null(strstr(text, "failure.jpg\n\nerror: second\n\nerror: third\n  actual: /a.png\n"));
}

static void a_terminal_gets_colour_and_redacted_progress(G_GNUC_UNUSED void **state)
{
    g_unsetenv("NO_COLOR");

    g_autofree char *coloured = shown_in_terminal(failed_test("", 1, 1), 400);

    g_setenv("NO_COLOR", "1", true);

    g_autofree char *plain = shown_in_terminal(failed_test("", 1, 1), 0);

    assert_non_null(strstr(coloured, "orders › type: ***␛[2J"));
    assert_non_null(strstr(coloured, "\033[1;31mFAIL"));
    assert_false(g_regex_match_simple("\033\\[[0-9;]*m", plain, 0, 0));
}

static void no_character_steers_the_terminal(G_GNUC_UNUSED void **state)
{
    g_autoptr(GString) text = g_string_new("\xff\uffff");

    for (gunichar character = 1; character < 0x3000; character++)
        g_string_append_unichar(text, character);

    g_autofree char *safe = printable(text->str);

    assert_int_equal(g_utf8_strlen(safe, -1), 0x3000 + 1);
    assert_false(
        g_regex_match_simple("[\\p{Cc}\\x{2028}-\\x{202e}\\x{2066}-\\x{2069}\\x{ffff}]", safe, 0, 0));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failure_shows_its_line_and_what_to_do),
        cmocka_unit_test(the_caret_allows_for_secrets_wide_letters_and_long_lines),
        cmocka_unit_test(tolerated_steps_are_mentioned),
        cmocka_unit_test(a_flaky_test_is_marked_and_counted),
        cmocka_unit_test(every_failure_and_printed_line_is_shown),
        cmocka_unit_test(a_terminal_gets_colour_and_redacted_progress),
        cmocka_unit_test(no_character_steers_the_terminal),
    };

    secrets_add("hunter2");
    return cmocka_run_group_tests(tests, NULL, NULL);
}
