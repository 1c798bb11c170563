#include "runner/groundwork.h"

#include <fcntl.h>
#include <glib.h>
#include <jansson.h>
#include <malloc.h>
#include <openssl/crypto.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

/* Chromium keeps up to 256 connections to each test's gate, and each takes two descriptors. */
#define WANTED_DESCRIPTORS 16384

/*
 * Or the next file or socket would get the number, and with it all that is printed. Opened the wrong way
 * round, a stream still fails as a closed one does.
 */
static void occupy_closed_streams(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

static void allow_more_descriptors(void)
{
    struct rlimit limit;

    if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= WANTED_DESCRIPTORS)
        return;
    limit.rlim_cur = MIN(limit.rlim_max, WANTED_DESCRIPTORS);
    setrlimit(RLIMIT_NOFILE, &limit);
}

void groundwork_lay(void)
{
    occupy_closed_streams();
    allow_more_descriptors();
    /* A closed pipe or socket has to be an error that is handled, so that reports are still written. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    /* Threads mostly take turns under one lock, so a heap for each would only hold more memory. */
    mallopt(M_ARENA_MAX, 1);
    /* Short of memory, jansson would leave a value out and carry on. GLib ends the program. */
    json_set_alloc_funcs(g_malloc, g_free);
    /* libcurl's OpenSSL would free its state at exit, under threads of the gate that are still ending. */
    OPENSSL_init_crypto(OPENSSL_INIT_NO_ATEXIT, NULL);
}
