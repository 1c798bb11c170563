/* junit.xml, by Jenkins' junit-10.xsd: a suite for each playbook file. */
#include "base/json.h"
#include "base/text.h"
#include "reports/plain.h"
#include "reports/results.h"
#include "reports/views.h"

#define ATTACHMENT "[[ATTACHMENT|"

static void write_escaped(FILE *file, const char *printable_text)
{
    g_autofree char *escaped = g_markup_escape_text(printable_text, -1);
    g_autoptr(GString) text = g_string_new(escaped);

    /* A CI server attaches any file that such a mark names, so a page's text must not spell one. */
    g_string_replace(text, ATTACHMENT, "[[ATTACHMENT |", 0);
    fputs(text->str, file);
}

static void write_attribute(FILE *file, const char *name, const char *value)
{
    if (!value)
        return;

    g_autofree char *safe = printable(value);

    fprintf(file, " %s=\"", name);
    write_escaped(file, safe);
    fputc('"', file);
}

/* Not with %f, whose decimal sign depends on the locale. */
static void write_time(FILE *file, int64_t milliseconds)
{
    long long time = MAX(milliseconds, 0);

    fprintf(file, " time=\"%lld.%03lld\"", time / 1000, time % 1000);
}

static void write_counts(FILE *file, struct tally tally)
{
    fprintf(file, " tests=\"%zu\" failures=\"%zu\" errors=\"0\"", tally.tests, tally.failed);
}

static void write_failure_attributes(FILE *file, const json_t *test, const char *default_type)
{
    const json_t *failure = failure_at(test, 0);
    const char *message = member_text_or(failure, "message", "");
    g_autofree char *first_line = text_first_line(message);

    write_attribute(file, "type", member_text_or(failure, "code", default_type));
    write_attribute(file, "message", first_line);
}

/* All in one element, since most CI servers read only the first `failure` of a case. */
static void write_failure_texts(FILE *file, const json_t *test)
{
    g_autoptr(GString) lines = g_string_new(NULL);

    for (size_t index = 0; !index || failure_at(test, index); index++) {
        g_autofree char *step = printable(member_text(failure_at(test, index), "step"));

        append_failure(g_string_append(lines, index ? "\n" : ""), &palette_none, test,
                       failure_at(test, index), NULL);
        if (*step)
            g_string_append_printf(lines, "  step: %s\n", step);
    }
    write_escaped(file, lines->str);
}

static void write_failure(FILE *file, const json_t *test)
{
    fputs("      <failure", file);
    write_failure_attributes(file, test, NULL);
    fputc('>', file);
    write_failure_texts(file, test);
    fputs("</failure>\n", file);
}

static void list_comparison(const json_t *step, void *paths)
{
    const char *key;
    json_t *path;

    if (member_is(step, "status", "failed"))
        json_object_foreach(json_object_get(step, "comparison"), key, path)
            json_array_append(paths, path);
}

static void write_attachment(FILE *file, const char *path, const struct output *output)
{
    if (!path)
        return;

    g_autofree char *absolute = output_resolve(output, path);
    g_autofree char *safe = printable(absolute);

    fputs(ATTACHMENT, file);
    write_escaped(file, safe);
    fputs("]]\n", file);
}

static void write_system_out(FILE *file, const char *indent, const json_t *test, const struct output *output)
{
    g_autoptr(GString) lines = g_string_new(NULL);
    json_auto_t *pictures = json_array();

    append_notes(lines, &palette_none, test);
    json_array_append(pictures, json_object_get(test, "picture"));
    each_step(test, list_comparison, pictures);
    if (!lines->len && !json_array_size(pictures))
        return;
    fprintf(file, "%s<system-out>", indent);
    write_escaped(file, lines->str);
    for (size_t index = 0; index < json_array_size(pictures); index++)
        write_attachment(file, item_text(pictures, index), output);
    fputs("</system-out>\n", file);
}

static void write_earlier_tries(FILE *file, const json_t *test, const struct output *output)
{
    const char *element = member_is(test, "status", "passed") ? "flakyFailure" : "rerunFailure";
    size_t index;
    json_t *earlier;

    json_array_foreach(json_object_get(test, "earlier_tries"), index, earlier) {
        fprintf(file, "      <%s", element);
        /* The schema demands a type here. */
        write_failure_attributes(file, earlier, "failed");
        fputs(">\n        <stackTrace>", file);
        write_failure_texts(file, earlier);
        fputs("</stackTrace>\n", file);
        write_system_out(file, "        ", earlier, output);
        fprintf(file, "      </%s>\n", element);
    }
}

static void write_case(FILE *file, const json_t *test, const struct output *output)
{
    fputs("    <testcase", file);
    write_attribute(file, "name", member_text(test, "name"));
    write_attribute(file, "classname", member_text(test, "playbook"));
    write_time(file, member_integer(test, "milliseconds"));
    fputs(">\n", file);
    if (member_is(test, "status", "skipped")) {
        fputs("      <skipped", file);
        write_attribute(file, "message", member_text(test, "skip_reason"));
        fputs("/>\n", file);
    }
    if (member_is(test, "status", "failed"))
        write_failure(file, test);
    write_earlier_tries(file, test, output);
    write_system_out(file, "      ", test, output);
    fputs("    </testcase>\n", file);
}

static void write_suite(FILE *file, const char *path, const json_t *tests, const char *browser,
                        const struct output *output)
{
    const json_t *first = json_array_get(tests, 0);
    struct tally tally = tally_of(tests);

    fputs("  <testsuite", file);
    write_attribute(file, "name", member_text_or(first, "playbook", path));
    write_counts(file, tally);
    fprintf(file, " skipped=\"%zu\"", tally.skipped);
    write_time(file, tally.milliseconds);
    write_attribute(file, "timestamp", member_text(first, "started"));
    fputs(">\n", file);
    if (browser) {
        fputs("    <properties><property name=\"browser\"", file);
        write_attribute(file, "value", browser);
        fputs("/></properties>\n", file);
    }
    for (size_t index = 0; index < tally.tests; index++)
        write_case(file, json_array_get(tests, index), output);
    fputs("  </testsuite>\n", file);
}

void write_junit(FILE *file, const json_t *results, const struct output *output)
{
    json_t *tests = json_object_get(results, "tests"), *test, *suite;
    json_auto_t *suites = json_object();
    struct tally tally = tally_of(tests);
    const char *path;
    size_t index;

    json_array_foreach(tests, index, test)
        json_array_append(member_list(suites, member_text_or(test, "file", "")), test);
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"callsheet\"", file);
    write_counts(file, tally);
    write_time(file, member_integer_or(results, "milliseconds", tally.milliseconds));
    fputs(">\n", file);
    json_object_foreach(suites, path, suite)
        write_suite(file, path, suite, member_text(results, "browser"), output);
    fputs("</testsuites>\n", file);
}
