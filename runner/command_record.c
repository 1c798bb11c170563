#include <errno.h>
#include <glib/gstdio.h>
#include <stdio.h>

#include "base/file.h"
#include "browser/recorder.h"
#include "runner/commands.h"
#include "runner/complaints.h"
#include "runner/setup.h"
#include "runner/site.h"
#include "schema/writer.h"

static char *to_flag, *browser_flag;

static const GOptionEntry record_flags[] = {
    {"to", 0, 0, G_OPTION_ARG_FILENAME, &to_flag,
     "The playbook to write, which must be new (default: recording.yaml)", "FILE"},
    {"browser", 0, 0, G_OPTION_ARG_FILENAME, &browser_flag,
     "chromium, chrome, edge or a program (default: CALLSHEET_BROWSER, else the first found)",
     "NAME-OR-PATH"},
    {0},
};

struct recording {
    struct transcript transcript;
    char *path;
    char *project_site; /* or NULL */
    char *saved;        /* the text that the file has */
};

static char *text_of(const struct recording *recording)
{
    json_auto_t *playbook = transcript_playbook(&recording->transcript);

    site_leave_to_project(playbook, recording->project_site);
    return playbook_text(playbook);
}

static char *unused_path(void)
{
    GString *path = g_string_new("recording.yaml");

    for (int count = 2; g_file_test(path->str, G_FILE_TEST_EXISTS); count++)
        g_string_printf(path, "recording-%d.yaml", count);
    return g_string_free(path, false);
}

/* The file is replaced whole, so that it is a playbook at every moment. */
static bool save(struct recording *recording, struct failure *failure)
{
    g_autofree char *text = text_of(recording);
    g_autoptr(GError) error = NULL;

    if (g_str_equal(text, recording->saved))
        return true;
    if (!g_file_set_contents_full(recording->path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0666, &error))
        return fail(failure, "write_failed", "%s", error->message);
    g_free(recording->saved);
    recording->saved = g_steal_pointer(&text);
    return true;
}

static void show_last_step(struct recorder *recorder, const struct transcript *transcript)
{
    json_auto_t *steps = json_pack("[O]", transcript_last_step(transcript));
    g_autofree char *text = playbook_text(steps);

    recorder_show(recorder, text + strlen("- "));
}

static void print_summary(const struct recording *recording)
{
    json_auto_t *playbook = transcript_playbook(&recording->transcript);
    const json_t *secrets = json_object_get(playbook, "secrets");
    size_t steps = json_array_size(json_object_get(playbook, "steps"));
    g_autofree char *word = strpbrk(recording->path, " '\"$&;()") ? g_shell_quote(recording->path) : NULL;

    printf("Wrote %zu step%s to %s.\n", steps, steps == 1 ? "" : "s", recording->path);
    if (secrets)
        puts("Passwords were not saved. Put them in the environment, or in a file .env beside it:");
    for (size_t index = 0; index < json_array_size(secrets); index++)
        printf("  %s=...\n", item_text(secrets, index));
    printf("To run it: callsheet run %s\n", word ?: recording->path);
}

static void remove_downloads(const char *folder)
{
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);

    for (const char *name; files && (name = g_dir_read_name(files));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);

        g_remove(path);
    }
    g_rmdir(folder);
}

/* Returns false if the page never opened. */
static bool record_in_browser(struct recording *recording, const char *url, const struct cancellation *run,
                              struct failure *failure)
{
    g_autofree char *path = g_canonicalize_filename(recording->path, NULL),
                    *folder = g_path_get_dirname(path);
    g_autoptr(GError) error = NULL;
    g_autofree char *downloads = g_dir_make_tmp("callsheet-downloads-XXXXXX", &error);

    if (!downloads)
        return fail(failure, "write_failed", "%s", error->message);
    const struct recorder_options options = {
        {.browser = browser_flag, .headed = true}, run, &recording->transcript, folder, downloads};
    struct recorder *recorder = recorder_open(&options, url, failure);
    bool opened = recorder != NULL;

    if (opened) {
        fprintf(stderr, "Recording to %s. Close the browser's window when you are done.\n", recording->path);
        while (recorder_follow(recorder) && save(recording, failure))
            show_last_step(recorder, &recording->transcript);
        recorder_close(recorder);
    } else if (failure_is(failure, "navigation_failed")) {
        fail(failure, failure->code, "%s could not be opened: %s", recording->transcript.origin,
             failure->message);
    }
    remove_downloads(downloads);
    return opened;
}

static int record_to_file(struct recording *recording, const char *url)
{
    struct setup setup;
    auto_failure failure = {0};

    recording->saved = text_of(recording);
    int error = file_create(recording->path, recording->saved);

    if (error)
        return error == EEXIST ? invalid_call("%s exists already\nname a new file with --to", recording->path)
                               : invalid_call("%s cannot be written: %s", recording->path, g_strerror(error));
    if (setup_begin(&setup, &failure) && record_in_browser(recording, url, setup.supply.run, &failure))
        print_summary(recording);
    else
        g_remove(recording->path);
    return setup_end(&setup, failure.code ? EXIT_UNUSABLE : EXIT_PASSED, &failure);
}

static int record(char **arguments)
{
    g_autofree char *url = site_address(arguments[0], "record");

    if (!url)
        return EXIT_INVALID;
    if (!g_getenv("DISPLAY") && !g_getenv("WAYLAND_DISPLAY")) {
        tell_error("record opens a window, and there is no screen: DISPLAY is not set\nrun it on a desktop");
        return EXIT_UNUSABLE;
    }
    g_autofree char *path = to_flag ? g_strdup(to_flag) : unused_path();
    g_autofree char *project_site = site_of_project(path);
    struct recording recording = {.path = path, .project_site = project_site};

    transcript_begin(&recording.transcript, url);
    int status = record_to_file(&recording, url);
    transcript_clear(&recording.transcript);
    g_free(recording.saved);
    return status;
}

const struct subcommand subcommand_record = {
    .name = "record",
    .arguments = "URL",
    .summary = "Open a browser, and write what you do in it as a playbook.",
    .least_arguments = 1,
    .most_arguments = 1,
    .flags = {record_flags},
    .run = record,
};
