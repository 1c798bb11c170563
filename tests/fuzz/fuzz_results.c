/* A results.json, as `merge` reads it, and every view of what it accepts. */
#include "base/json.h"
#include "reports/merge.h"
#include "reports/parts.h"
#include "reports/results.h"
#include "reports/shapes.h"
#include "reports/terminal.h"
#include "reports/views.h"
#include "tests/fuzz/fuzz.h"

static void view(report_writer *write, const json_t *results, const struct output *output)
{
    g_autofree char *text = NULL;
    size_t length;
    FILE *file = open_memstream(&text, &length);

    write(file, results, output);
    fclose(file);
    g_assert_true(g_utf8_validate_len(text, length, NULL));
}

static void view_all(const json_t *results, const struct output *output)
{
    json_auto_t *redacted = results_redacted(results);
    const json_t *tests = json_object_get(results, "tests");
    struct terminal *terminal = terminal_new(json_array_size(tests));

    view(write_junit, redacted, output);
    view(write_html, redacted, output);
    for (size_t index = 0; index < json_array_size(tests); index++)
        terminal_test_ended(terminal, json_array_get(tests, index), output);
    terminal_finish(terminal, results, output);
}

void fuzz(char *input, size_t length)
{
    g_autofree char *out = g_build_filename(fuzz_folder(), "merged", NULL);
    auto_failure failure = {0};

    g_free(fuzz_file("results.json", input, length));
    g_autoptr(GArray) parts = parts_read((char *[]){(char *)fuzz_folder(), NULL}, out, &failure);

    g_assert_true(parts || failure.code);
    if (!parts)
        return;
    struct output *output = output_open(out, &failure);

    g_assert_true(output);
    json_auto_t *warnings = json_array(), *merged = results_merged(parts, output, warnings, &failure);

    /* What is merged can be merged again. */
    g_assert_true(merged && !results_shape_fault(merged));
    view_all(merged, output);
    output_free(output);
}
