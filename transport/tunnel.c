#include "transport/tunnel.h"

#include <curl/curl.h>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#define CONNECT_SECONDS 30L
#define RELAY_BYTES 65536

const char *transfer_error_text(int error)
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

/* No proxy can reach this machine's own servers. */
static const char *proxy_of(const struct route *route)
{
    return g_strv_contains((const char *const[]){"localhost", "127.0.0.1", "::1", NULL}, route->host)
               ? NULL
               : route->proxy;
}

bool route_depends_on_protocol(const struct route *route)
{
    return g_str_has_prefix(proxy_of(route) ?: "", "http:");
}

void route_apply(const struct route *route, void *handle)
{
    const char *proxy = proxy_of(route);
    /* Where the environment names a proxy, the browser would have used it, for all but loopback. */
    g_autofree char *direct =
        g_strjoin(",", "localhost,127.0.0.0/8,::1", g_getenv("no_proxy") ?: g_getenv("NO_PROXY"), NULL);
    /* With the "h", names are looked up at the proxy, as a browser has it. */
    g_autofree char *remote =
        proxy && g_str_has_prefix(proxy, "socks5:") ? g_strconcat("socks5h", strchr(proxy, ':'), NULL) : NULL;

    curl_easy_setopt(handle, CURLOPT_NOSIGNAL, 1L);
    /* Or a name server that is silent would be waited for, past any timeout or signal. */
    curl_easy_setopt(handle, CURLOPT_QUICK_EXIT, 1L);
    curl_easy_setopt(handle, CURLOPT_PROXY, remote ?: proxy);
    curl_easy_setopt(handle, CURLOPT_NOPROXY, proxy ? "" : direct);
}

/* Only the socket is kept, since libcurl's handle holds two more descriptors. */
static int connect_by(const struct route *route, const char *address, struct failure *failure)
{
    CURL *handle = curl_easy_init();
    curl_socket_t connected = CURL_SOCKET_BAD;

    route_apply(route, handle);
    curl_easy_setopt(handle, CURLOPT_URL, address);
    curl_easy_setopt(handle, CURLOPT_CONNECT_ONLY, 1L);
    curl_easy_setopt(handle, CURLOPT_CONNECTTIMEOUT, CONNECT_SECONDS);
    curl_easy_setopt(handle, CURLOPT_HTTPPROXYTUNNEL, 1L);
    CURLcode error =
        curl_easy_perform(handle) ?: curl_easy_getinfo(handle, CURLINFO_ACTIVESOCKET, &connected);
    int host = error ? -1 : fcntl(connected, F_DUPFD_CLOEXEC, 0);
    curl_easy_cleanup(handle);
    if (host < 0)
        fail(failure, "unreachable", "%s",
             proxy_of(route) ? "net::ERR_TUNNEL_CONNECTION_FAILED"
                             : transfer_error_text(error ?: CURLE_COULDNT_CONNECT));
    return host;
}

/* The head of a plain HTTP request, taken from the browser. NULL for TLS and WebSockets, which stay unread.
 */
static char *take_plain_request(int browser)
{
    g_autofree char *head = g_malloc0(RELAY_BYTES);
    ssize_t count = 0;
    const char *end = NULL;

    while (!end && count < RELAY_BYTES - 1) {
        if (recv(browser, head, count + 1, MSG_PEEK | MSG_WAITALL) <= count || !g_ascii_isupper(*head))
            return NULL;
        count = recv(browser, head, RELAY_BYTES - 1, MSG_PEEK);
        end = strstr(head, "\r\n\r\n");
    }
    if (!end || !strchr(head, ' ') || g_strstr_len(head, end - head, "\r\nUpgrade: "))
        return NULL;
    recv(browser, head, end + 4 - head, MSG_WAITALL);
    return g_strndup(head, end + 2 - head);
}

/* Only a connection's first request is rewritten, so it has to be the last too. */
static GString *as_proxy_request(const char *head, const char *origin, const char *credentials)
{
    GString *request = g_string_insert(g_string_new(head), strchr(head, ' ') + 1 - head, origin);

    g_string_replace(request, "\r\nConnection: keep-alive", "", 1);
    if (credentials) {
        g_autofree char *encoded = g_base64_encode((const unsigned char *)credentials, strlen(credentials));

        g_string_append_printf(request, "Proxy-Authorization: Basic %s\r\n", encoded);
    }
    return g_string_append(request, "Connection: close\r\n\r\n");
}

/* A host that does not read is given up once the browser's connection has been shut down. */
static bool write_all(int descriptor, const char *bytes, size_t count, int browser)
{
    while (count) {
        ssize_t written = send(descriptor, bytes, count, MSG_NOSIGNAL);

        if (written < 0 && errno != EAGAIN)
            return false;
        if (written < 0) {
            struct pollfd ends[] = {{descriptor, POLLOUT}, {browser}};

            if (poll(ends, 2, -1) > 0 && ends[1].revents)
                return false;
            continue;
        }
        bytes += written;
        count -= written;
    }
    return true;
}

/* Most HTTP proxies tunnel to port 443 alone, and want plain requests handed to them. */
static int hand_to_proxy(const struct route *route, const char *head, const char *origin, int browser,
                         struct failure *failure)
{
    g_autofree char *credentials = NULL, *host = NULL;
    int port;

    g_uri_split(route->proxy, G_URI_FLAGS_PARSE_RELAXED, NULL, &credentials, &host, &port, NULL, NULL, NULL,
                NULL);
    g_autofree char *address = address_of(host, port);
    g_autoptr(GString) request = as_proxy_request(head, origin, credentials);
    int tunnel = connect_by(&(struct route){host, port, ""}, address, failure);
    if (tunnel >= 0)
        write_all(tunnel, request->str, request->len, browser);
    else
        fail(failure, "unreachable", "net::ERR_PROXY_CONNECTION_FAILED");
    return tunnel;
}

int tunnel_open(const struct route *route, int browser, struct failure *failure)
{
    g_autofree char *address = address_of(route->host, route->port);
    g_autofree char *head = route_depends_on_protocol(route) ? take_plain_request(browser) : NULL;

    return head ? hand_to_proxy(route, head, address, browser, failure) : connect_by(route, address, failure);
}

static void relay(int tunnel, int browser)
{
    struct pollfd ends[] = {{browser, POLLIN}, {tunnel, POLLIN}};
    char bytes[RELAY_BYTES];

    while (poll(ends, 2, -1) > 0 || errno == EINTR) {
        for (int side = 0; side < 2; side++) {
            if (!ends[side].revents)
                continue;
            ssize_t count = recv(ends[side].fd, bytes, sizeof bytes, 0);
            if (count <= 0 || !write_all(ends[!side].fd, bytes, count, browser))
                return;
        }
    }
}

void tunnel_carry(int tunnel, int browser)
{
    relay(tunnel, browser);
    close(tunnel);
}
