/* report.html: the page from reports/page/, the results as data for its script, and then the pictures. */
#include "base/embed.h"
#include "base/json.h"
#include "reports/paths.h"
#include "reports/results.h"
#include "reports/views.h"

EMBED(report_head, "reports/page/head.html");
EMBED(report_body, "reports/page/body.html");
EMBED(report_style, "reports/page/report.css");
EMBED(results_script, "reports/page/results.js");
EMBED(elements_script, "reports/page/elements.js");
EMBED(pictures_script, "reports/page/pictures.js");
EMBED(test_script, "reports/page/test.js");
EMBED(list_script, "reports/page/list.js");
EMBED(run_script, "reports/page/run.js");

/* A traced suite has gigabytes of pictures, which no browser opens as one file. */
#define MOST_EMBEDDED_BYTES ((size_t)32 << 20)

struct pictures {
    FILE *file;
    const struct output *output;
    GHashTable *first_paths; /* by the checksum of the content */
    size_t embedded_bytes;
};

/* Only the report's own script may run, and nothing may be fetched but the pictures beside the report. */
static void write_content_policy(FILE *file, const char *script)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    guint8 digest[32];
    gsize size = sizeof digest;

    g_checksum_update(checksum, (const guchar *)script, -1);
    g_checksum_get_digest(checksum, digest, &size);

    g_autofree char *hash = g_base64_encode(digest, size);

    fprintf(
        file,
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data: file: "
        "'self'; style-src 'unsafe-inline'; script-src 'sha256-%s'; base-uri 'none'; form-action 'none'\">\n",
        hash);
}

/* Without a "<", no text can end the element that holds the data or open a comment in it. */
static int write_inert_json(const char *json, size_t size, void *file)
{
    for (const char *end = json + size, *bracket; (bracket = memchr(json, '<', size)); size = end - json) {
        fwrite(json, 1, bracket - json, file);
        fputs("\\u003c", file);
        json = bracket + 1;
    }
    fwrite(json, 1, size, file);
    return 0;
}

static const char *picture_type(const char *bytes)
{
    return g_str_has_prefix(bytes, "\xff\xd8\xff") ? "jpeg"
           : g_str_has_prefix(bytes, "\x89PNG")    ? "png"
                                                   : NULL;
}

/* The browser keeps such an element as plain text, and decodes a picture only when the script shows it. */
static void write_picture(struct pictures *pictures, const char *path, const char *bytes, size_t size)
{
    g_autofree char *checksum = g_compute_checksum_for_data(G_CHECKSUM_SHA1, (const guchar *)bytes, size);
    const char *same = g_hash_table_lookup(pictures->first_paths, checksum);
    g_autofree char *name = g_markup_escape_text(path, -1);

    fprintf(pictures->file, "<script type=\"text/plain\" id=\"picture:%s\"", name);
    if (same) {
        fprintf(pictures->file, " data-same-as=\"%s\"></script>\n", same);
        return;
    }

    g_autofree char *base64 = g_base64_encode((const guchar *)bytes, size);

    fprintf(pictures->file, ">data:image/%s;base64,%s</script>\n", picture_type(bytes), base64);
    pictures->embedded_bytes += size;
    g_hash_table_insert(pictures->first_paths, g_steal_pointer(&checksum), g_steal_pointer(&name));
}

static void write_reference(FILE *file, const char *path)
{
    g_autofree char *name = g_markup_escape_text(path, -1);

    fprintf(file, "<script type=\"text/plain\" id=\"picture:%s\" data-beside></script>\n", name);
}

static void embed_picture(json_t *holder, const char *key, bool is_picture, void *data)
{
    struct pictures *pictures = data;
    const char *path = member_text(holder, key);
    g_autofree char *absolute = output_resolve(pictures->output, path);
    g_autofree char *bytes = NULL;
    gsize size;

    if (!is_picture || !g_file_test(absolute, G_FILE_TEST_IS_REGULAR))
        return;
    if (pictures->embedded_bytes >= MOST_EMBEDDED_BYTES && !g_path_is_absolute(path))
        write_reference(pictures->file, path);
    else if (g_file_get_contents(absolute, &bytes, &size, NULL) && picture_type(bytes))
        write_picture(pictures, path, bytes, size);
}

static void embed_test_pictures(struct pictures *pictures, const json_t *tests, bool of_troubled)
{
    json_auto_t *chosen = json_array();
    size_t index;
    json_t *test;

    json_array_foreach(tests, index, test)
        if ((member_is(test, "status", "failed") || is_flaky(test)) == of_troubled)
            json_array_append(chosen, test);
    json_array_foreach(chosen, index, test)
        each_path(test, embed_picture, pictures);
    json_array_foreach(chosen, index, test)
        each_frame(test, embed_picture, pictures);
}

void write_html(FILE *file, const json_t *results, const struct output *output)
{
    g_autoptr(GHashTable) first_paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    struct pictures pictures = {file, output, first_paths};
    g_autofree char *script = g_strjoin("\n", "'use strict';", results_script, elements_script,
                                        pictures_script, test_script, list_script, run_script, NULL);

    fputs(report_head, file);
    write_content_policy(file, script);
    fprintf(file, "<style>\n%s</style>\n%s", report_style, report_body);
    fputs("<script type=\"application/json\" id=\"results\">", file);
    json_dump_callback(results, write_inert_json, file, JSON_COMPACT);
    fprintf(file, "</script>\n<script>%s</script>\n", script);
    /* In the order that the page needs them, so that a large report is of use while it still loads. */
    embed_test_pictures(&pictures, json_object_get(results, "tests"), true);
    embed_test_pictures(&pictures, json_object_get(results, "tests"), false);
}
