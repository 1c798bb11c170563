#include "reports/github.h"

#include <errno.h>

#include "base/json.h"
#include "base/text.h"
#include "reports/plain.h"
#include "reports/results.h"

/* GitHub drops a summary of more than 1 MiB, and one job step may run callsheet several times. */
#define SUMMARY_BYTES 200000
#define LONGEST_TEXT 4000

static bool is_under_actions(void)
{
    return g_strcmp0(g_getenv("GITHUB_ACTIONS"), "true") == 0;
}

/* The runner finds "::" after any indent, and the older "##[" anywhere in a line. */
void github_print_as_text(const char *lines)
{
    if (!is_under_actions() || (!strstr(lines, "::") && !strstr(lines, "##["))) {
        fputs(lines, stdout);
        return;
    }
    g_autofree char *token = g_uuid_string_random();

    printf("::stop-commands::%s\n%s::%s::\n", token, lines, token);
}

static void print_escaped(const char *text, const char *special)
{
    for (; *text; text++)
        if (strchr(special, *text))
            printf("%%%02X", *text);
        else
            putchar(*text);
}

static void print_property(const char *lead, const char *value)
{
    g_autofree char *line = printable(value);

    fputs(lead, stdout);
    print_escaped(line, "%:,");
}

/* GitHub knows a file by its path from the repository's root, wherever the run was started. */
static char *path_in_workspace(const char *file)
{
    g_autofree char *whole = g_canonicalize_filename(file, NULL);
    g_autofree char *root = g_canonicalize_filename(g_getenv("GITHUB_WORKSPACE") ?: ".", NULL);
    bool is_inside = g_str_has_prefix(whole, root) && whole[strlen(root)] == '/';

    return g_strdup(is_inside ? whole + strlen(root) + 1 : file);
}

static void print_message(const char *message)
{
    g_autofree char *shortened = text_shortened(message, LONGEST_TEXT);
    g_auto(GStrv) lines = g_strsplit(shortened, "\n", -1);

    for (size_t index = 0; lines[index]; index++) {
        g_autofree char *line = printable(lines[index]);

        fputs(index ? "%0A" : "", stdout);
        print_escaped(line, "%");
    }
}

static void annotate(const char *level, const json_t *test, const json_t *failure)
{
    const json_t *place = member_text(failure, "file") ? failure : test;
    g_autofree char *file = path_in_workspace(member_text_or(place, "file", ""));
    int line = (int)member_integer(place, "line"), column = (int)member_integer(place, "column");

    printf("::%s ", level);
    print_property("file=", file);
    printf(",line=%d", MAX(line, 1));
    if (column)
        printf(",col=%d", column);
    print_property(",title=", member_text(test, "name"));
    fputs("::", stdout);
    print_message(member_text_or(failure, "message", "the test failed"));
    putchar('\n');
}

/* Markdown is not read inside these elements, so escaping for HTML is all that keeps a text a text. */
static void append_element(GString *summary, const char *name, const char *text)
{
    g_autofree char *shortened = text_shortened(text, LONGEST_TEXT);
    g_autofree char *escaped = g_markup_escape_text(shortened, -1);

    g_string_append_printf(summary, "<%s>%s</%s>\n\n", name, escaped, name);
}

static void append_test(GString *summary, const json_t *test, const json_t *failed_try)
{
    g_autofree char *name = printable(member_text(test, "name"));
    g_autofree char *heading = g_strconcat(is_flaky(test) ? "Flaky: " : "Failed: ", name, NULL);
    g_autoptr(GString) lines = g_string_new(NULL);

    for (size_t index = 0; failure_at(failed_try, index); index++)
        append_failure(lines, &palette_none, test, failure_at(failed_try, index), NULL);
    append_element(summary, "h4", heading);
    append_element(summary, "pre", lines->str);
}

/* Returns how many of them the summary had no room for. */
static size_t report_tests(GString *summary, const json_t *tests, bool flaky)
{
    size_t index, left_out = 0;
    json_t *original;

    json_array_foreach(tests, index, original) {
        if (flaky ? !is_flaky(original) : !member_is(original, "status", "failed"))
            continue;
        json_auto_t *test = results_redacted(original);
        const json_t *failed_try = flaky ? json_array_get(json_object_get(test, "earlier_tries"), 0) : test;

        for (size_t number = 0; failure_at(failed_try, number); number++)
            annotate(flaky ? "warning" : "error", test, failure_at(failed_try, number));
        if (summary->len < SUMMARY_BYTES)
            append_test(summary, test, failed_try);
        else
            left_out++;
    }
    return left_out;
}

static void write_summary(const char *path, const GString *summary)
{
    FILE *file = fopen(path, "ae");
    bool written = file && fputs(summary->str, file) >= 0;

    if ((file && fclose(file) != 0) || !written)
        fprintf(stderr, "callsheet: warning: cannot write the job summary: %s\n", g_strerror(errno));
}

void github_report(const json_t *results)
{
    if (!is_under_actions())
        return;
    const json_t *tests = json_object_get(results, "tests");
    const char *path = g_getenv("GITHUB_STEP_SUMMARY");
    struct tally tally = tally_of(tests);
    g_autoptr(GString) summary = g_string_new(NULL);

    g_string_printf(summary, "\n### callsheet: %zu failed, %zu passed, %zu skipped%s\n\n", tally.failed,
                    tally.passed, tally.skipped, member_text(results, "interrupted") ? " (interrupted)" : "");
    size_t left_out = report_tests(summary, tests, false);

    left_out += report_tests(summary, tests, true);
    if (left_out)
        g_string_append_printf(summary, "And %zu more in report.html.\n", left_out);
    fflush(stdout);
    if (path && *path)
        write_summary(path, summary);
}
