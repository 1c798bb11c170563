#include <errno.h>
#include <stdio.h>

#include "base/file.h"
#include "base/json.h"
#include "base/text.h"
#include "runner/commands.h"
#include "runner/import.h"
#include "runner/site.h"
#include "schema/writer.h"

#define HOW_TO_EXPORT "in Chrome's Recorder panel, choose Export and then JSON"

static char *destination;

static const GOptionEntry flags[] = {
    {"to", 0, 0, G_OPTION_ARG_FILENAME, &destination,
     "Write the playbook to this new file, and not to standard output", "FILE"},
    {0},
};

/* NULL once it has said what is wrong. jansson's own message would quote the file, which holds passwords. */
static json_t *read_recording(const char *path)
{
    g_autofree char *text = NULL;
    g_autoptr(GError) error = NULL;
    json_error_t mistake;

    if (!g_file_get_contents(path, &text, NULL, &error)) {
        invalid_call("%s cannot be read: %s", path, (strrchr(error->message, ':') ?: ": it is no file") + 2);
        return NULL;
    }
    json_auto_t *recording = json_loads(text + byte_order_mark_length(text), 0, &mistake);

    if (!recording)
        invalid_call("%s is not JSON, from line %d on\n" HOW_TO_EXPORT, path, mistake.line);
    else if (!json_array_size(json_object_get(recording, "steps")))
        invalid_call("%s is no recording, or one with no steps\n" HOW_TO_EXPORT, path);
    else
        return json_incref(recording);
    return NULL;
}

static int deliver(json_t *playbook)
{
    g_autofree char *project_site = destination ? site_of_project(destination) : NULL;

    site_leave_to_project(playbook, project_site);
    g_autofree char *text = playbook_text(playbook);
    int error = destination ? file_create(destination, text) : 0;

    if (error == EEXIST)
        return invalid_call("%s is there already\nremove it, or give --to another name", destination);
    if (error) {
        tell_error("%s cannot be written: %s", destination, g_strerror(error));
        return EXIT_UNUSABLE;
    }
    if (destination)
        printf("Wrote %s. Next: callsheet run %s\n", destination, destination);
    else
        fputs(text, stdout);
    return EXIT_PASSED;
}

static void tell_what_is_left(const json_t *losses, const json_t *secrets)
{
    for (size_t index = 0; index < json_array_size(losses); index++)
        tell_warning("%s", item_text(losses, index));
    for (size_t index = 0; index < json_array_size(secrets); index++)
        fprintf(stderr,
                "callsheet: a password was left out: write %s=... in a file named .env beside the playbook\n",
                item_text(secrets, index));
}

static int import_file(char **arguments)
{
    json_auto_t *recording = read_recording(arguments[0]), *losses = json_array();

    if (!recording)
        return EXIT_INVALID;
    json_auto_t *playbook = import_recording(recording, losses);

    if (!json_array_size(json_object_get(playbook, "steps")))
        return invalid_call("nothing is done in the recording %s", arguments[0]);
    int status = deliver(playbook);

    if (status == EXIT_PASSED)
        tell_what_is_left(losses, json_object_get(playbook, "secrets"));
    return status;
}

const struct subcommand subcommand_import = {
    .name = "import",
    .arguments = "FILE",
    .summary = "Turn a recording from Chrome's Recorder panel into a playbook.",
    .least_arguments = 1,
    .most_arguments = 1,
    .flags = {flags},
    .run = import_file,
};
