#include "reports/github.h"

#include <errno.h>

#include "base/file.h"
#include "base/json.h"
#include "base/text.h"
#include "reports/plain.h"
#include "reports/results.h"
#include "reports/secrets.h"

/* GitHub drops a summary of more than 1 MiB, and one job step may run callsheet several times. */
#define SUMMARY_BYTES 200000
/* The runner cuts an annotation at 4,096 characters. */
#define LONGEST_TEXT 4000
/* Of each level, in one job step. It drops the rest without a word. */
#define MOST_ANNOTATIONS 10

static bool is_under_actions(void)
{
    return g_strcmp0(g_getenv("GITHUB_ACTIONS"), "true") == 0;
}

/* The runner finds "::" after any indent, and the older "##[" anywhere in a line. */
void github_print_as_text(FILE *stream, const char *lines)
{
    if (!is_under_actions() || (!strstr(lines, "::") && !strstr(lines, "##["))) {
        fputs(lines, stream);
        return;
    }
    g_autofree char *token = g_uuid_string_random();

    fprintf(stream, "::stop-commands::%s\n%s::%s::\n", token, lines, token);
}

static void print_escaped(FILE *stream, const char *text, const char *special)
{
    for (; *text; text++)
        if (strchr(special, *text))
            fprintf(stream, "%%%02X", *text);
        else
            fputc(*text, stream);
}

static void print_property(FILE *stream, const char *lead, const char *value)
{
    g_autofree char *line = printable(value);

    fputs(lead, stream);
    print_escaped(stream, line, "%:,");
}

/* The working folder is known without its symbolic links, and the workspace may be named with them. */
static char *real_path(const char *path)
{
    return realpath(path, NULL) ?: g_canonicalize_filename(path, NULL);
}

/* GitHub knows a file by its path from the repository's root, wherever the run was started. */
static char *path_in_workspace(const char *file)
{
    g_autofree char *whole = real_path(file);
    g_autofree char *root = real_path(g_getenv("GITHUB_WORKSPACE") ?: ".");

    return g_strdup(path_from_folder(root, whole));
}

static void print_message(FILE *stream, const char *message)
{
    g_autofree char *shortened = text_shortened(message, LONGEST_TEXT);
    g_auto(GStrv) lines = g_strsplit(shortened, "\n", -1);

    for (size_t index = 0; lines[index]; index++) {
        g_autofree char *line = printable(lines[index]);

        fputs(index ? "%0A" : "", stream);
        print_escaped(stream, line, "%");
    }
}

static void annotate(FILE *stream, const char *level, const json_t *place, const char *title,
                     const char *message)
{
    g_autofree char *file = path_in_workspace(member_text_or(place, "file", ""));
    int line = (int)member_integer(place, "line"), column = (int)member_integer(place, "column");

    fprintf(stream, "::%s ", level);
    print_property(stream, "file=", file);
    fprintf(stream, ",line=%d", MAX(line, 1));
    if (column)
        fprintf(stream, ",col=%d", column);
    print_property(stream, ",title=", title);
    fputs("::", stream);
    print_message(stream, message);
    fputc('\n', stream);
}

static void tell_of_rest(FILE *stream, const char *level, size_t count, const char *where)
{
    if (count > MOST_ANNOTATIONS)
        fprintf(stream, "::notice title=callsheet::GitHub shows only %d of %zu %ss. See the %s.\n",
                MOST_ANNOTATIONS, count, level, where);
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

static const json_t *failed_try_of(const json_t *test)
{
    return is_flaky(test) ? json_array_get(json_object_get(test, "earlier_tries"), 0) : test;
}

/* Every test's first failure goes before any test's second, so that one test does not use them all up. */
static void annotate_tests(const char *level, const json_t *tests)
{
    size_t count = 0;

    for (size_t number = 0, earlier = SIZE_MAX; count != earlier; number++) {
        earlier = count;
        for (size_t index = 0; index < json_array_size(tests); index++) {
            const json_t *test = json_array_get(tests, index),
                         *failure = failure_at(failed_try_of(test), number);

            if (failure && count++ < MOST_ANNOTATIONS)
                annotate(stdout, level, member_text(failure, "file") ? failure : test,
                         member_text(test, "name"), member_text_or(failure, "message", "the test failed"));
        }
    }
    tell_of_rest(stdout, level, count, "job summary");
}

/* Returns how many of them the summary had no room for. */
static size_t report_tests(GString *summary, const json_t *tests, bool flaky)
{
    json_auto_t *chosen = json_array();
    size_t index;
    json_t *test;

    json_array_foreach(tests, index, test)
        if (flaky ? is_flaky(test) : member_is(test, "status", "failed"))
            json_array_append_new(chosen, results_redacted(test));
    annotate_tests(flaky ? "warning" : "error", chosen);
    for (index = 0; index < json_array_size(chosen) && summary->len < SUMMARY_BYTES; index++)
        append_test(summary, json_array_get(chosen, index), failed_try_of(json_array_get(chosen, index)));
    return json_array_size(chosen) - index;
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

/* On the stream that has the mistakes' text: the other might be read while that has commands stopped. */
void github_report_mistakes(const json_t *mistakes)
{
    if (!is_under_actions())
        return;
    for (size_t index = 0; index < MIN(json_array_size(mistakes), MOST_ANNOTATIONS); index++) {
        const json_t *mistake = json_array_get(mistakes, index);
        g_autofree char *message = redact_text(member_text(mistake, "message"));

        annotate(stderr, "error", mistake, "A mistake in a playbook", message);
    }
    tell_of_rest(stderr, "error", json_array_size(mistakes), "log");
}
