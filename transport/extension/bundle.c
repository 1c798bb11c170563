#include "transport/extension/bundle.h"

#include <errno.h>

#include "base/embed.h"
#include "base/version.h"

#define FILES "transport/extension/files/"
#define PAIRING_FILE "pairing.json"
#define DIGEST_LENGTH 8

EMBED(consent_js, FILES "consent.js");
EMBED(downloads_js, FILES "downloads.js");
EMBED(link_js, FILES "link.js");
EMBED(manifest_json, FILES "manifest.json");
EMBED(pages_css, FILES "pages.css");
EMBED(pairing_js, FILES "pairing.js");
EMBED(parked_html, FILES "parked.html");
EMBED(popup_html, FILES "popup.html");
EMBED(popup_js, FILES "popup.js");
EMBED(relay_js, FILES "relay.js");
EMBED(rules_js, FILES "rules.js");
EMBED(tabs_js, FILES "tabs.js");
EMBED(windows_js, FILES "windows.js");
EMBED(worker_js, FILES "worker.js");

static const struct {
    const char *name, *text;
} files[] = {
    {"consent.js", consent_js},       {"downloads.js", downloads_js}, {"link.js", link_js},
    {"manifest.json", manifest_json}, {"pages.css", pages_css},       {"pairing.js", pairing_js},
    {"parked.html", parked_html},     {"popup.html", popup_html},     {"popup.js", popup_js},
    {"relay.js", relay_js},           {"rules.js", rules_js},         {"tabs.js", tabs_js},
    {"windows.js", windows_js},       {"worker.js", worker_js},
};

const char *bundle_version(void)
{
    static char *version;

    if (version)
        return version;
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    for (size_t index = 0; index < G_N_ELEMENTS(files); index++)
        g_checksum_update(digest, (const unsigned char *)files[index].text, -1);
    version = g_strdup_printf(CALLSHEET_VERSION "+%.*s", DIGEST_LENGTH, g_checksum_get_string(digest));
    return version;
}

static bool write_file(const char *folder, const char *name, const char *text, struct failure *failure)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GError) error = NULL;

    return g_file_set_contents_full(path, text, -1,
                                    G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, 0600,
                                    &error) ||
           fail(failure, "output_error", "%s", error->message);
}

static char *manifest_with_version(void)
{
    json_auto_t *manifest = json_loads(manifest_json, 0, NULL);

    json_object_update_new(
        manifest, json_pack("{ss ss}", "version", CALLSHEET_VERSION, "version_name", bundle_version()));
    return json_dumps(manifest, JSON_INDENT(2));
}

static bool prepare_folder(const char *folder, struct failure *failure)
{
    g_autofree char *pairing = g_build_filename(folder, PAIRING_FILE, NULL);

    if (g_mkdir_with_parents(folder, 0700) != 0)
        return fail(failure, "output_error", "%s cannot be made: %s", folder, g_strerror(errno));
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    if (listing && g_dir_read_name(listing) && !g_file_test(pairing, G_FILE_TEST_EXISTS))
        return fail(failure, "output_error",
                    "%s holds other files, which the extension's could replace\nname a folder that is new or "
                    "empty",
                    folder);
    return true;
}

bool bundle_write(const char *folder, int port, const char *key, struct failure *failure)
{
    g_autofree char *manifest = manifest_with_version();
    g_autofree char *pairing = g_strdup_printf("{\"port\": %d, \"key\": \"%s\"}\n", port, key);
    g_autofree char *version = g_strdup_printf("export const VERSION = '%s';\n", bundle_version());
    bool written = prepare_folder(folder, failure) && write_file(folder, PAIRING_FILE, pairing, failure) &&
                   write_file(folder, "version.js", version, failure);

    for (size_t index = 0; written && index < G_N_ELEMENTS(files); index++)
        written = write_file(folder, files[index].name,
                             files[index].text == manifest_json ? manifest : files[index].text, failure);
    return written;
}
