/* All that a client sends to the gate before it hangs up. */
#include <unistd.h>

#include "tests/fuzz/fuzz.h"
#include "transport/socks.h"

/* Past the longest request, and less than a socket takes without blocking. */
#define MOST_BYTES 1024

/* The request follows the greeting's list of methods, and its host follows five bytes. */
static void require_as_sent(const unsigned char *sent, const char *host, int port)
{
    const unsigned char *name = sent + 2 + sent[1] + 5;
    size_t length = name[-1];

    g_assert_true(length && strlen(host) == length && memcmp(name, host, length) == 0);
    g_assert_true(port == name[length] * 256 + name[length + 1]);
    g_assert_true(g_str_is_ascii(host) && !strpbrk(host, "/\\@%?#[] \t\r\n"));
}

void fuzz(char *input, size_t length)
{
    int ends[2], port;

    g_assert_true(socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0);
    g_assert_true(write(ends[0], input, MIN(length, MOST_BYTES)) >= 0 && shutdown(ends[0], SHUT_WR) == 0);
    g_autofree char *host = socks_read_request(ends[1], &port);

    if (host)
        require_as_sent((unsigned char *)input, host, port);
    close(ends[0]);
    close(ends[1]);
}
