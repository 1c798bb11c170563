/* Reading back the results.json of an earlier run. */
#include <errno.h>

#include "base/json.h"
#include "reports/folder.h"
#include "reports/plain.h"
#include "reports/reports.h"
#include "reports/results.h"
#include "reports/shapes.h"

#define CODE "invalid_results"

static json_t *load(const char *folder, const char *path, struct failure *failure)
{
    FILE *file = folder_open_file(folder, "results.json");
    json_error_t error;

    if (!file) {
        if (errno == ENOENT)
            fail(failure, "no_results", "there is no %s: no run has finished with that folder as its --out",
                 path);
        else
            fail(failure, CODE, "cannot read %s: %s", path, folder_error_text(errno));
        return NULL;
    }

    json_t *results = json_loadf(file, JSON_DECODE_ANY, &error);

    fclose(file);
    if (!results) {
        g_autofree char *reason = printable(error.text);

        fail(failure, CODE, "%s is damaged at line %d: %s", path, error.line, reason);
    }
    return results;
}

static bool check(const json_t *results, const char *path, struct failure *failure)
{
    if (!member_text(results, "callsheet") || !json_is_integer(json_object_get(results, "format")))
        return fail(failure, CODE, "%s was not written by callsheet", path);
    if (member_integer(results, "format") != RESULTS_FORMAT)
        return fail(failure, CODE,
                    "%s has format %lld, and this callsheet reads format %d\nuse the release that wrote it",
                    path, (long long)member_integer(results, "format"), RESULTS_FORMAT);

    g_autofree char *fault = results_shape_fault(results);

    return !fault || fail(failure, CODE, "%s is damaged: %s", path, fault);
}

json_t *results_read(const char *folder, struct failure *failure)
{
    g_autofree char *path = g_build_filename(folder, "results.json", NULL);
    json_auto_t *results = load(folder, path, failure);

    return results && check(results, path, failure) ? json_incref(results) : NULL;
}
