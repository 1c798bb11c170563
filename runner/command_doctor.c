#include <stdio.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "base/version.h"
#include "reports/secrets.h"
#include "runner/commands.h"
#include "runner/doctor.h"
#include "transport/process.h"

#define LEAST_ROOM_MB 256
#define OTHER_TEMPORARY "mkdir -p ~/tmp && export TMPDIR=~/tmp"
#define MARGIN "\n                       "

static unsigned problems;

void doctor_says(enum verdict verdict, const char *subject, const char *mend, const char *format, ...)
{
    static const char *const words[] = {"ok", "note", "PROBLEM"};
    g_autoptr(GString) finding = g_string_new(NULL);
    va_list arguments;

    va_start(arguments, format);
    g_string_vprintf(finding, format, arguments);
    va_end(arguments);
    if (mend)
        g_string_append_printf(finding, "\nto mend it: %s", mend);
    g_string_replace(finding, "\n", MARGIN, 0);
    g_autofree char *redacted = redact_text(finding->str);
    printf("%-7s %-14s %s\n", words[verdict], subject, redacted);
    fflush(stdout);
    problems += verdict == VERDICT_PROBLEM;
}

static guint64 free_megabytes(const char *folder)
{
    struct statvfs disk;

    return statvfs(folder, &disk) == 0 ? (guint64)disk.f_bavail * disk.f_frsize >> 20 : 0;
}

/* The browser is started so that it keeps its shared memory there, since a container's /dev/shm is small. */
static void examine_temporary_folder(void)
{
    auto_failure failure = {0};
    g_autofree char *scratch = scratch_folder_new(&failure);

    if (!scratch) {
        doctor_says(VERDICT_PROBLEM, "temporary", OTHER_TEMPORARY, "%s", failure.message);
        return;
    }
    g_autofree char *folder = g_path_get_dirname(scratch);
    guint64 room = free_megabytes(scratch);
    bool is_enough = room >= LEAST_ROOM_MB;

    rmdir(scratch);
    doctor_says(VERDICT_FINE, "temporary", NULL, "%s can be written", folder);
    doctor_says(
        is_enough ? VERDICT_FINE : VERDICT_PROBLEM, "shared memory", is_enough ? NULL : OTHER_TEMPORARY,
        "%" G_GUINT64_FORMAT " MB free in %s, which the browser uses in place of /dev/shm", room, folder);
}

static void examine_output_folder(struct setup *setup)
{
    auto_failure failure = {0};

    setup->output = output_open_to_keep(setup->output_path, &failure);
    if (setup->output)
        doctor_says(VERDICT_FINE, "reports", NULL, "%s can be written", output_path(setup->output));
    else
        doctor_says(VERDICT_PROBLEM, "reports", "add --out ~/callsheet-report", "%s", failure.message);
}

static void examine_screen(void)
{
    const char *screen = g_getenv("DISPLAY") ?: g_getenv("WAYLAND_DISPLAY");

    if (screen)
        doctor_says(VERDICT_FINE, "screen", NULL, "%s", screen);
    else
        doctor_says(VERDICT_NOTE, "screen", NULL,
                    "there is none, so playbooks run but no window can be shown");
}

static int doctor(char **arguments G_GNUC_UNUSED)
{
    struct setup setup;
    auto_failure failure = {0};

    if (!setup_flags_agree())
        return EXIT_INVALID;
    if (!setup_begin(&setup, &failure))
        return setup_end(&setup, EXIT_UNUSABLE, &failure);
    doctor_says(VERDICT_FINE, "callsheet", NULL, CALLSHEET_VERSION);
    examine_temporary_folder();
    examine_output_folder(&setup);
    examine_screen();
    doctor_examine_browser(&setup);
    if (problems)
        printf("\n%u problem%s to mend.\n", problems, problems == 1 ? "" : "s");
    else
        puts("\nReady to run playbooks.");
    return setup_end(&setup, problems ? EXIT_UNUSABLE : EXIT_PASSED, &failure);
}

const struct subcommand subcommand_doctor = {
    .name = "doctor",
    .summary = "Check that this computer can run playbooks, and say how to mend what is wrong.",
    .flags = {setup_flags},
    .run = doctor,
};
