#include "runner/signals.h"

#include <pthread.h>
#include <signal.h>
#include <unistd.h>

#include "runner/complaints.h"
#include "transport/grid.h"

/* A terminal and a wrapper such as `timeout` often pass on the same signal twice. */
#define SAME_SIGNAL_MS 500

static struct cancellation interruption;
static sigset_t watched;
static int received;

static void *await_signals(void *unused G_GNUC_UNUSED)
{
    int number;

    sigwait(&watched, &number);
    int64_t first_at = clock_ms();
    g_autofree char *message = g_strdup_printf("the run was stopped by SIG%s", sigabbrev_np(number));
    model_lock();
    received = number;
    cancel(&interruption, "interrupted", message);
    model_unlock();
    do
        sigwait(&watched, &number);
    while (clock_ms() - first_at < SAME_SIGNAL_MS);
    grid_free_all_slots();
    _exit(EXIT_SIGNAL_BASE + number);
}

const struct cancellation *signals_watch(void)
{
    struct sigaction hangup;

    sigemptyset(&watched);
    sigaddset(&watched, SIGINT);
    sigaddset(&watched, SIGTERM);
    /* Under nohup it is to be ignored. */
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN)
        sigaddset(&watched, SIGHUP);
    pthread_sigmask(SIG_BLOCK, &watched, NULL);
    if (thread_start(await_signals, NULL) != 0)
        pthread_sigmask(SIG_UNBLOCK, &watched, NULL);
    return &interruption;
}

int signal_received(void)
{
    return received;
}
