#include "base/json.h"
#include "reports/merge.h"
#include "reports/parts.h"
#include "reports/reports.h"
#include "reports/results.h"
#include "reports/terminal.h"
#include "runner/commands.h"

#define MOST_WARNINGS 10

static char *out_flag;

static const GOptionEntry merge_flags[] = {
    {"out", 'o', 0, G_OPTION_ARG_FILENAME, &out_flag,
     "The folder for the merged reports and files (default: callsheet-report)", "DIR"},
    {0},
};

static int report_failure(const struct failure *failure, int status)
{
    tell_error("%s", failure->message);
    return status;
}

static void print_warnings(const json_t *warnings)
{
    size_t count = json_array_size(warnings);

    for (size_t index = 0; index < MIN(count, MOST_WARNINGS); index++)
        tell_warning("%s", item_text(warnings, index));
    if (count > MOST_WARNINGS)
        tell_warning("%zu more files were left out", count - MOST_WARNINGS);
}

static int write_merged(const GArray *parts, struct output *output, struct failure *failure)
{
    json_auto_t *warnings = json_array();
    json_auto_t *results = results_merged(parts, output, warnings, failure);

    print_warnings(warnings);
    if (!results || !reports_write(output, results, failure))
        return report_failure(failure, EXIT_UNUSABLE);
    terminal_summarize(results, output);
    return tally_of(json_object_get(results, "tests")).failed ? EXIT_TEST_FAILED : EXIT_PASSED;
}

static int merge(char **folders)
{
    const char *out = out_flag ?: DEFAULT_OUTPUT_FOLDER;
    auto_failure failure = {0};
    g_autoptr(GArray) parts = parts_read(folders, out, &failure);

    if (!parts)
        return report_failure(&failure, EXIT_INVALID);

    /* Not before the folders have been checked, because opening it removes the last report. */
    struct output *output = output_open(out, &failure);
    int status = output ? write_merged(parts, output, &failure) : report_failure(&failure, EXIT_UNUSABLE);

    output_free(output);
    return status;
}

const struct subcommand subcommand_merge = {
    .name = "merge",
    .arguments = "DIR...",
    .summary = "Make one report from the output folders of shards or of other runs.",
    .least_arguments = 1,
    .most_arguments = ANY_NUMBER,
    .flags = {merge_flags},
    .run = merge,
};
