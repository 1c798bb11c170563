#include "reports/reports.h"

#include "base/version.h"
#include "reports/results.h"
#include "reports/views.h"

json_t *results_new(void)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *started = g_date_time_format(now, "%Y-%m-%dT%H:%M:%SZ");

    return json_pack("{s:i, s:s, s:s, s:[]}", "format", RESULTS_FORMAT, "callsheet", CALLSHEET_VERSION,
                     "started", started, "tests");
}

static void write_json(FILE *file, const json_t *results, G_GNUC_UNUSED const struct output *output)
{
    json_dumpf(results, file, JSON_INDENT(2));
    fputc('\n', file);
}

bool reports_write(struct output *output, const json_t *results, struct failure *failure)
{
    json_auto_t *redacted = results_redacted(results);

    /* The largest comes last, so that a disk which is nearly full still gets what CI reads. */
    return output_write_report(output, "junit.xml", write_junit, redacted, failure) &&
           output_write_report(output, "results.json", write_json, redacted, failure) &&
           output_write_report(output, "report.html", write_html, redacted, failure);
}
