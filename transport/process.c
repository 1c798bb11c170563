#include "transport/process.h"

#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/text.h"

#define QUOTED_LINES 15
#define FIRST_CHANNEL 3

/*
 * The keeper waits for the end of its input, which comes when callsheet lets go of the pipe or dies, so one
 * piece of code cleans up after both. A dying process may still finish making a file: hence the second try.
 */
static const char keeper_script[] =
    "PATH=/usr/bin:/bin:$PATH; read -r _; tenths=$3;"
    "[ $tenths = 0 ] || kill -s TERM -- \"-$1\";"
    /* The group's leader stays as a zombie until it is reaped, so only the living are looked for. */
    "while [ $((tenths -= 1)) -ge 0 ] && grep -qsE \"\\) [^Z] [0-9]+ $1 \" /proc/[0-9]*/stat; do sleep 0.1; "
    "done;"
    "kill -s KILL -- \"-$1\"; rm -rf -- \"$2\" || { sleep 0.2; rm -rf -- \"$2\"; }";

struct process {
    pid_t id, keeper;
    int keeper_input;
    bool gently;
    char *output_file;
};

char *scratch_folder_new(struct failure *failure)
{
    /* Chromium puts a socket in there, and the path of a socket has at most 107 bytes. */
    const size_t longest_parent = 40;
    const char *parent = strlen(g_get_tmp_dir()) <= longest_parent ? g_get_tmp_dir() : "/tmp";
    g_autofree char *absolute = g_canonicalize_filename(parent, NULL);
    g_autofree char *folder = g_build_filename(absolute, "callsheet-XXXXXX", NULL);

    if (g_mkdtemp(folder))
        return g_steal_pointer(&folder);
    fail(failure, "no_resources",
         "no temporary folder can be made in %s: %s\nset TMPDIR to a folder that can be written", parent,
         g_strerror(errno));
    return NULL;
}

/* In a session of its own, so that Ctrl+C reaches callsheet alone and one signal ends all that it starts. */
static int spawn(pid_t *id, char *const *arguments, char *const *environment,
                 posix_spawn_file_actions_t *files)
{
    posix_spawnattr_t attributes;
    sigset_t none, all;

    sigemptyset(&none);
    sigfillset(&all);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    int error = posix_spawn(id, arguments[0], files, &attributes, arguments, environment);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(files);
    return error;
}

static void redirect_output(posix_spawn_file_actions_t *files, const char *path)
{
    posix_spawn_file_actions_addopen(files, STDOUT_FILENO, path, O_WRONLY | O_CREAT | O_APPEND, 0600);
    posix_spawn_file_actions_adddup2(files, STDOUT_FILENO, STDERR_FILENO);
}

static int spawn_program(struct process *process, const struct process_setup *setup)
{
    posix_spawn_file_actions_t files;

    posix_spawn_file_actions_init(&files);
    if (setup->channel) {
        posix_spawn_file_actions_adddup2(&files, setup->channel, FIRST_CHANNEL);
        posix_spawn_file_actions_adddup2(&files, FIRST_CHANNEL, FIRST_CHANNEL + 1);
    }
    posix_spawn_file_actions_addclosefrom_np(&files, setup->channel ? FIRST_CHANNEL + 2 : FIRST_CHANNEL);
    if (setup->folder)
        posix_spawn_file_actions_addchdir_np(&files, setup->folder);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    redirect_output(&files, process->output_file);
    return spawn(&process->id, setup->arguments, setup->environment, &files);
}

/*
 * A browser's threads wake one another thousands of times a second. As batch work, a thread that is woken
 * lets the running one finish, and then finds several messages waiting. Its share of the processor stays the
 * same. A child takes this from the thread that starts it, since posix_spawn() cannot set it.
 */
static int spawn_as_batch(struct process *process, const struct process_setup *setup)
{
    const struct sched_param no_priority = {0};
    bool changed =
        sched_getscheduler(0) == SCHED_OTHER && sched_setscheduler(0, SCHED_BATCH, &no_priority) == 0;
    int error = spawn_program(process, setup);

    if (changed)
        sched_setscheduler(0, SCHED_OTHER, &no_priority);
    return error;
}

static int spawn_keeper(struct process *process, const char *folder)
{
    g_autofree char *group = g_strdup_printf("%d", process->id);
    const char *arguments[] = {
        "/bin/sh", "-c", keeper_script, "callsheet-keeper", group, folder, process->gently ? "50" : "0",
        NULL};
    posix_spawn_file_actions_t files;
    int ends[2];

    if (pipe2(ends, O_CLOEXEC))
        return errno;
    process->keeper_input = ends[1];
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, ends[0], STDIN_FILENO);
    posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
    redirect_output(&files, "/dev/null");
    int error = spawn(&process->keeper, (char **)arguments, environ, &files);
    close(ends[0]);
    return error;
}

struct process *process_start(const struct process_setup *setup, struct failure *failure)
{
    struct process *process = g_new0(struct process, 1);

    process->keeper_input = -1;
    process->gently = setup->gently;
    process->output_file = g_build_filename(setup->scratch_folder, "output.txt", NULL);
    int error = (setup->unattended ? spawn_as_batch : spawn_program)(process, setup)
                    ?: spawn_keeper(process, setup->scratch_folder);
    if (!error)
        return process;
    fail(failure, "start_failed", "%s could not be started: %s", setup->arguments[0], g_strerror(error));
    unlink(process->output_file);
    rmdir(setup->scratch_folder);
    process_stop(process);
    return NULL;
}

bool process_has_ended(const struct process *process, int *status)
{
    siginfo_t ending = {0};

    waitid(P_PID, process->id, &ending, WEXITED | WNOHANG | WNOWAIT);
    *status = ending.si_status;
    return ending.si_pid != 0;
}

void process_quote_output(const struct process *process, struct failure *failure)
{
    g_autofree char *output = NULL;

    if (!g_file_get_contents(process->output_file, &output, NULL, NULL))
        return;
    g_auto(GStrv) lines = g_strsplit(g_strstrip(output), "\n", -1);
    unsigned count = g_strv_length(lines);
    for (unsigned index = count > QUOTED_LINES ? count - QUOTED_LINES : 0; index < count; index++) {
        g_autofree char *line = text_shortened(lines[index], 400);

        failure_add_line(failure, "it said: %s", line);
    }
}

void process_stop(struct process *process)
{
    if (process->id > 0 && (!process->gently || process->keeper <= 0))
        kill(-process->id, SIGKILL);
    if (process->keeper_input >= 0)
        close(process->keeper_input);
    /* The program is reaped last: until then no other process can be given its number. */
    if (process->keeper > 0)
        waitpid(process->keeper, NULL, 0);
    if (process->id > 0)
        waitpid(process->id, NULL, 0);
    g_free(process->output_file);
    g_free(process);
}
