#include "reports/output.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "reports/manifest.h"
#include "reports/names.h"

struct output {
    char *path;
    struct manifest *manifest; /* NULL where files are to stay */
    GHashTable *claims;        /* from a path, whatever its case, to how often it was asked for */
};

/*
 * Reports are known by how they begin and not from the manifest: other tools write files of the same names,
 * and a copy of the folder often lacks its hidden files.
 */
static const struct {
    const char *name, *beginning;
} reports[] = {
    {"results.json", "{\n  \"format\": *,\n  \"callsheet\": \"*"},
    {"junit.xml", "<?xml *<testsuites name=\"callsheet\" *"},
    {"report.html", "<!doctype html>*<meta name=\"generator\" content=\"callsheet\">*"},
};

static bool exists(const char *path)
{
    struct stat status;

    return lstat(path, &status) == 0;
}

static bool begins_like(const char *path, const char *pattern)
{
    char beginning[256] = "";
    FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "re") : NULL;

    if (!file)
        return false;

    size_t length = fread(beginning, 1, sizeof beginning - 1, file);
    g_autofree char *valid = g_utf8_make_valid(beginning, length);

    fclose(file);
    return g_pattern_match_simple(pattern, valid);
}

static bool check_reports_are_ours(const struct output *output, struct failure *failure)
{
    for (size_t index = 0; index < G_N_ELEMENTS(reports); index++) {
        g_autofree char *path = output_resolve(output, reports[index].name);

        if (exists(path) && !begins_like(path, reports[index].beginning))
            return fail(failure, "output_error",
                        "%s was not written by callsheet, which will not replace it; move it away", path);
    }
    return true;
}

/* Old reports go at once, so that a run which is killed leaves none that would pass for its own. */
static void remove_reports(const struct output *output)
{
    for (size_t index = 0; index < G_N_ELEMENTS(reports); index++) {
        g_autofree char *path = output_resolve(output, reports[index].name);

        unlink(path);
    }
}

static struct output *refuse_folder(struct failure *failure)
{
    failure_add_line(failure, "--out chooses another folder");
    return NULL;
}

struct output *output_open_to_keep(const char *path, struct failure *failure)
{
    bool usable = g_mkdir_with_parents(path, 0777) == 0 && access(path, W_OK | X_OK) == 0;
    char *real_path = usable ? realpath(path, NULL) : NULL;

    if (!real_path) {
        fail(failure, "output_error", "cannot use %s as the output folder: %s", path, g_strerror(errno));
        return refuse_folder(failure);
    }

    struct output *output = g_new0(struct output, 1);

    output->path = real_path;
    output->claims = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return output;
}

struct output *output_open(const char *path, struct failure *failure)
{
    struct output *output = output_open_to_keep(path, failure);

    if (!output)
        return NULL;
    if (check_reports_are_ours(output, failure))
        output->manifest = manifest_open(output->path, failure);
    if (!output->manifest) {
        output_free(output);
        return refuse_folder(failure);
    }
    remove_reports(output);
    return output;
}

void output_free(struct output *output)
{
    if (!output)
        return;
    if (output->manifest)
        manifest_close(output->manifest);
    g_hash_table_unref(output->claims);
    free(output->path);
    g_free(output);
}

const char *output_path(const struct output *output)
{
    return output->path;
}

char *output_resolve(const struct output *output, const char *path)
{
    return g_canonicalize_filename(path, output->path);
}

const char *output_relative(const struct output *output, const char *path)
{
    return path_from_folder(output->path, path);
}

/* Case is ignored because the folder may be copied to a file system that ignores it. */
static unsigned count_claim(struct output *output, const char *path)
{
    g_autofree char *valid = g_utf8_make_valid(path, -1);
    char *key = g_utf8_casefold(valid, -1);
    unsigned count = GPOINTER_TO_UINT(g_hash_table_lookup(output->claims, key)) + 1;

    g_hash_table_insert(output->claims, key, GUINT_TO_POINTER(count));
    return count;
}

/* Without an extension, the name is a folder's. */
static char *claim(struct output *output, const char *folder, const char *name, const char *extension)
{
    g_autofree char *wanted = g_build_filename(folder, name, NULL);
    int stem_length = (int)(strlen(wanted) - strlen(extension ?: ""));

    while (true) {
        unsigned number = count_claim(output, wanted);
        g_autofree char *path = number == 1 ? g_strdup(wanted)
                                : extension
                                    ? g_strdup_printf("%.*s (%u)%s", stem_length, wanted, number, extension)
                                    : g_strdup_printf("%s-%u", wanted, number);

        if (exists(path) || (number > 1 && count_claim(output, path) > 1))
            continue;
        if (output->manifest)
            manifest_add(output->manifest, path, !extension);
        return g_steal_pointer(&path);
    }
}

char *output_claim_folder(struct output *output, const char *name, struct failure *failure)
{
    g_autofree char *safe_name = folder_name_from(name);
    g_autofree char *path = claim(output, output->path, safe_name, NULL);

    if (mkdir(path, 0777) == 0)
        return g_steal_pointer(&path);
    fail(failure, "output_error", "cannot make the folder %s: %s", path, g_strerror(errno));
    return NULL;
}

char *output_claim_file(struct output *output, const char *folder, const char *name)
{
    const char *extension;
    g_autofree char *safe_name = file_name_from(name, &extension);
    g_autofree char *absolute = output_resolve(output, folder);

    return claim(output, absolute, safe_name, extension);
}

static bool close_whole(FILE *file)
{
    bool whole = !ferror(file);

    return fclose(file) == 0 && whole;
}

bool output_write_report(struct output *output, const char *name, report_writer *write, const json_t *results,
                         struct failure *failure)
{
    if (!check_reports_are_ours(output, failure))
        return false;

    g_autofree char *path = output_resolve(output, name);
    g_autofree char *draft = output_claim_file(output, output->path, "unfinished-report");
    FILE *file = fopen(draft, "wxe");

    if (file) {
        write(file, results, output);
        if (close_whole(file) && rename(draft, path) == 0)
            return true;
    }
    fail(failure, "output_error", "cannot write %s: %s", path, g_strerror(errno));
    if (file)
        unlink(draft);
    return false;
}
