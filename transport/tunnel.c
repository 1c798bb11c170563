#include "transport/tunnel.h"

#include <curl/curl.h>
#include <poll.h>

#define CONNECT_SECONDS 30L
#define RELAY_BYTES 65536

struct tunnel {
    CURL *connection;
    curl_socket_t host;
};

/* In the browser's own words, which are what people search for. */
static const char *reason_for(CURLcode error)
{
    switch (error) {
    case CURLE_COULDNT_RESOLVE_HOST:
        return "net::ERR_NAME_NOT_RESOLVED";
    case CURLE_COULDNT_CONNECT:
        return "net::ERR_CONNECTION_REFUSED";
    case CURLE_OPERATION_TIMEDOUT:
        return "net::ERR_CONNECTION_TIMED_OUT";
    default:
        return curl_easy_strerror(error);
    }
}

/* Browsers take these names for loopback without asking. libcurl does too, but not with a final dot. */
static char *address_of(const char *host, int port)
{
    if (g_str_has_suffix(host, ".localhost.") || strcmp(host, "localhost.") == 0)
        host = "localhost";
    return g_strdup_printf(strchr(host, ':') ? "http://[%s]:%d" : "http://%s:%d", host, port);
}

struct tunnel *tunnel_open(const char *host, int port, struct failure *failure)
{
    g_autofree char *address = address_of(host, port);
    g_autofree char *direct =
        g_strjoin(",", "localhost,127.0.0.0/8,::1", g_getenv("no_proxy") ?: g_getenv("NO_PROXY"), NULL);
    struct tunnel tunnel = {curl_easy_init()};

    curl_easy_setopt(tunnel.connection, CURLOPT_URL, address);
    curl_easy_setopt(tunnel.connection, CURLOPT_CONNECT_ONLY, 1L);
    curl_easy_setopt(tunnel.connection, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(tunnel.connection, CURLOPT_CONNECTTIMEOUT, CONNECT_SECONDS);
    /* Where the environment names a proxy, the browser would have used it, for all but loopback. */
    curl_easy_setopt(tunnel.connection, CURLOPT_HTTPPROXYTUNNEL, 1L);
    curl_easy_setopt(tunnel.connection, CURLOPT_NOPROXY, direct);
    CURLcode error = curl_easy_perform(tunnel.connection)
                         ?: curl_easy_getinfo(tunnel.connection, CURLINFO_ACTIVESOCKET, &tunnel.host);
    if (!error)
        return g_memdup2(&tunnel, sizeof tunnel);
    curl_easy_cleanup(tunnel.connection);
    fail(failure, "unreachable", "%s", reason_for(error));
    return NULL;
}

static bool write_all(int descriptor, const char *bytes, size_t count)
{
    while (count) {
        ssize_t written = send(descriptor, bytes, count, MSG_NOSIGNAL);

        if (written < 0 && errno != EAGAIN)
            return false;
        if (written < 0) {
            poll(&(struct pollfd){descriptor, POLLOUT}, 1, -1);
            continue;
        }
        bytes += written;
        count -= written;
    }
    return true;
}

void tunnel_relay(struct tunnel *tunnel, int browser)
{
    struct pollfd ends[] = {{browser, POLLIN}, {tunnel->host, POLLIN}};
    char bytes[RELAY_BYTES];

    while (poll(ends, 2, -1) > 0 || errno == EINTR) {
        for (int side = 0; side < 2; side++) {
            if (!ends[side].revents)
                continue;
            ssize_t count = recv(ends[side].fd, bytes, sizeof bytes, 0);
            if (count <= 0 || !write_all(ends[!side].fd, bytes, count))
                return;
        }
    }
}

void tunnel_close(struct tunnel *tunnel)
{
    curl_easy_cleanup(tunnel->connection);
    g_free(tunnel);
}
