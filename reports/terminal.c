#include <unistd.h>

#include "base/file.h"
#include "base/json.h"
#include "base/text.h"
#include "reports/github.h"
#include "reports/progress.h"
#include "reports/results.h"
#include "reports/terminal.h"

#define MOST_NAMES_RECALLED 20

struct terminal {
    const struct palette *palette;
    struct progress *progress; /* NULL unless standard error is a terminal */
    bool after_blank_line;
};

static bool takes_escape_codes(int descriptor)
{
    return isatty(descriptor) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

static const struct palette *palette_for(int descriptor)
{
    return takes_escape_codes(descriptor) && !*(g_getenv("NO_COLOR") ?: "") ? &palette_colours
                                                                            : &palette_none;
}

struct terminal *terminal_new(size_t test_count)
{
    struct terminal *terminal = g_new0(struct terminal, 1);

    terminal->palette = palette_for(STDOUT_FILENO);
    if (takes_escape_codes(STDERR_FILENO))
        terminal->progress = progress_start(test_count, palette_for(STDERR_FILENO));
    return terminal;
}

void terminal_progress(struct terminal *terminal, unsigned job, const char *test_name, const char *activity)
{
    if (terminal->progress)
        progress_set_job(terminal->progress, job, test_name, activity);
}

/* From the working folder, if the file is under it. */
static char *path_to_show(const struct output *output, const char *path)
{
    if (!path)
        return NULL;

    g_autofree char *absolute = output_resolve(output, path);
    g_autofree char *here = realpath(".", NULL);

    return g_strdup(here ? path_from_folder(here, absolute) : absolute);
}

static void print(struct terminal *terminal, const GString *lines)
{
    github_print_as_text(stdout, lines->str);
    fflush(stdout);
    terminal->after_blank_line = g_str_has_suffix(lines->str, "\n\n");
}

static void append_outcome(GString *lines, const struct palette *palette, const json_t *test)
{
    bool skipped = member_is(test, "status", "skipped");
    g_autofree char *duration = duration_text(member_integer(test, "milliseconds"));
    const char *remark = skipped ? member_text(test, "skip_reason") : duration;
    g_autofree char *in_brackets = remark ? g_strdup_printf(" (%s)", remark) : NULL;

    if (skipped)
        append_styled(lines, palette, palette->warning, "skip ");
    else if (is_flaky(test))
        append_styled(lines, palette, palette->warning, "flaky ");
    else if (member_is(test, "status", "passed"))
        append_styled(lines, palette, palette->passed, "pass ");
    else
        append_styled(lines, palette, palette->failed, "FAIL ");
    append_styled(lines, palette, "", member_text(test, "name"));
    append_styled(lines, palette, palette->faint, in_brackets);
    g_string_append_c(lines, '\n');
}

struct comparisons {
    GString *lines;
    const struct palette *palette;
    const struct output *output;
};

static void append_comparison(const json_t *step, void *data)
{
    const struct comparisons *view = data;
    const char *key;
    json_t *path;

    if (!member_is(step, "status", "failed"))
        return;
    json_object_foreach(json_object_get(step, "comparison"), key, path) {
        g_autofree char *shown = path_to_show(view->output, json_string_value(path));
        g_autofree char *line = g_strconcat("  ", key, ": ", shown, NULL);

        append_styled(view->lines, view->palette, view->palette->faint, line);
        g_string_append_c(view->lines, '\n');
    }
}

/* The picture is named once, under the first failure. */
static void append_failures(GString *lines, const struct palette *palette, const json_t *test,
                            const struct output *output)
{
    g_autofree char *picture = path_to_show(output, member_text(test, "picture"));

    for (size_t index = 0; !index || failure_at(test, index); index++)
        append_failure(g_string_append_c(lines, '\n'), palette, test, failure_at(test, index),
                       index ? NULL : picture);
    each_step(test, append_comparison, &(struct comparisons){lines, palette, output});
    g_string_append_c(lines, '\n');
}

void terminal_test_ended(struct terminal *terminal, const json_t *test, const struct output *output)
{
    json_auto_t *redacted = results_redacted(test);
    g_autoptr(GString) lines = g_string_new(NULL);
    bool failed = member_is(redacted, "status", "failed");

    append_outcome(lines, terminal->palette, redacted);
    append_earlier_tries(lines, terminal->palette, redacted);
    append_notes(lines, terminal->palette, redacted);
    if (failed)
        append_failures(lines, terminal->palette, redacted, output);
    if (terminal->progress)
        progress_count_test(terminal->progress, failed);
    print(terminal, lines);
}

static bool has_failed(const json_t *test)
{
    return member_is(test, "status", "failed");
}

/* In a long run these tests have scrolled away by the end. */
static void append_names(GString *lines, const struct palette *palette, const json_t *tests,
                         const char *heading, bool (*belongs)(const json_t *test))
{
    size_t index, count = 0;
    json_t *test;

    json_array_foreach(tests, index, test) {
        if (!belongs(test) || ++count > MOST_NAMES_RECALLED)
            continue;

        json_auto_t *redacted = results_redacted(test);

        g_string_append_printf(lines, "%s  ", count == 1 ? heading : "");
        append_styled(lines, palette, "", member_text(redacted, "name"));
        g_string_append_c(lines, '\n');
    }
    if (count > MOST_NAMES_RECALLED)
        g_string_append_printf(lines, "  and %zu more\n", count - MOST_NAMES_RECALLED);
}

static void append_counts(GString *lines, const struct palette *palette, struct tally tally)
{
    if (tally.failed)
        g_string_append_printf(lines, "%s%zu failed%s, ", palette->failed, tally.failed, palette->reset);
    g_string_append_printf(lines, "%s%zu passed%s", tally.passed ? palette->passed : "", tally.passed,
                           palette->reset);
    if (tally.flaky)
        g_string_append_printf(lines, " (%s%zu flaky%s)", palette->warning, tally.flaky, palette->reset);
    if (tally.skipped)
        g_string_append_printf(lines, ", %s%zu skipped%s", palette->warning, tally.skipped, palette->reset);
}

static void append_summary(GString *lines, const struct palette *palette, const json_t *results)
{
    const json_t *tests = json_object_get(results, "tests");
    struct tally tally = tally_of(tests);
    g_autofree char *duration = duration_text(member_integer_or(results, "milliseconds", tally.milliseconds));

    if (tally.tests > 1) {
        append_names(lines, palette, tests, "Flaky:\n", is_flaky);
        append_names(lines, palette, tests, "Failed:\n", has_failed);
    }
    if (member_text(results, "interrupted")) {
        g_autofree char *cause = printable(member_text(results, "interrupted"));

        g_string_append_printf(lines, "%sInterrupted by %s%s\n", palette->warning, cause, palette->reset);
    }
    if (member_flag(results, "shared_profile"))
        g_string_append(lines, "The tests shared your browser's profile: its cookies, logins and storage.\n");
    append_counts(lines, palette, tally);
    g_string_append_printf(lines, " in %s\n", duration);
}

void terminal_finish(struct terminal *terminal, const json_t *results, const struct output *output)
{
    g_autoptr(GString) lines = g_string_new(terminal->after_blank_line ? "" : "\n");
    g_autofree char *report = path_to_show(output, "report.html");

    if (terminal->progress)
        progress_stop(terminal->progress);
    append_summary(lines, terminal->palette, results);
    if (g_file_test(report, G_FILE_TEST_EXISTS)) {
        append_styled(g_string_append(lines, "Report: "), terminal->palette, "", report);
        g_string_append_c(lines, '\n');
    }
    print(terminal, lines);
    g_free(terminal);
}

void terminal_summarize(const json_t *results, const struct output *output)
{
    struct terminal *terminal = g_new(struct terminal, 1);

    *terminal = (struct terminal){.palette = palette_for(STDOUT_FILENO), .after_blank_line = true};
    terminal_finish(terminal, results, output);
}
