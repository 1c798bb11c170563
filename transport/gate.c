#include "transport/gate.h"

#include <netinet/tcp.h>
#include <unistd.h>

#include "base/wait.h"
#include "transport/socks.h"
#include "transport/tunnel.h"

#define MOST_CONNECTIONS 512
#define ASK_AGAIN_MS 25

struct gate {
    struct gate_keeper keeper;
    const char *proxy; /* interned */
    int listener, port;
    GQueue connections;
    bool closed;
};

struct connection {
    struct gate *gate;
    int browser;
    char *host; /* once admitted */
};

static void pause_briefly(void)
{
    auto_failure failure = {0};

    wait_out(ASK_AGAIN_MS, &(struct deadline){0}, &failure);
}

static bool admit(struct connection *connection, const char *host)
{
    struct gate *gate = connection->gate;
    int64_t start = clock_ms();
    enum admission admission = REFUSE;

    model_lock();
    while (!gate->closed &&
           (admission = gate->keeper.admits(gate->keeper.data, host, clock_ms() - start)) == ASK_AGAIN)
        pause_briefly();
    if (admission == ADMIT)
        connection->host = g_strdup(host);
    model_unlock();
    return admission == ADMIT;
}

static void report_unreachable(struct connection *connection, const char *reason)
{
    struct gate *gate = connection->gate;

    model_lock();
    if (!gate->closed)
        gate->keeper.unreachable(gate->keeper.data, connection->host, reason);
    model_unlock();
}

static void carry(struct connection *connection)
{
    auto_failure failure = {0};
    int port;
    g_autofree char *host = socks_read_request(connection->browser, &port);

    if (!host)
        return;
    if (!admit(connection, host)) {
        socks_answer(connection->browser, SOCKS_NOT_ALLOWED);
        return;
    }
    const struct route route = {host, port, connection->gate->proxy};
    bool granted = route_depends_on_protocol(&route) && socks_answer(connection->browser, SOCKS_GRANTED);
    int tunnel = tunnel_open(&route, connection->browser, &failure);
    if (tunnel < 0)
        report_unreachable(connection, failure.message);
    if (!granted)
        socks_answer(connection->browser, tunnel >= 0 ? SOCKS_GRANTED : SOCKS_UNREACHABLE);
    if (tunnel >= 0)
        tunnel_carry(tunnel, connection->browser);
}

static void connection_free(struct connection *connection)
{
    g_queue_remove(&connection->gate->connections, connection);
    close(connection->browser);
    g_rc_box_release(connection->gate);
    g_free(connection->host);
    g_free(connection);
}

static void *serve_connection(void *data)
{
    struct connection *connection = data;
    const struct gate *gate = connection->gate;
    bool is_ours = peer_is_this_user(connection->browser);

    if (is_ours)
        carry(connection);
    model_lock();
    if (!is_ours && !gate->closed && gate->keeper.stranger_came)
        gate->keeper.stranger_came(gate->keeper.data);
    connection_free(connection);
    model_unlock();
    return NULL;
}

static void take_connection(struct gate *gate, int browser)
{
    struct connection *connection = g_new(struct connection, 1);
    int enabled = 1;

    setsockopt(browser, IPPROTO_TCP, TCP_NODELAY, &enabled, sizeof enabled);
    *connection = (struct connection){g_rc_box_acquire(gate), browser};
    g_queue_push_tail(&gate->connections, connection);
    if (gate->closed || gate->connections.length > MOST_CONNECTIONS ||
        thread_start(serve_connection, connection) != 0)
        connection_free(connection);
}

static void *accept_connections(void *data)
{
    struct gate *gate = data;

    for (bool open = true; open;) {
        int browser = accept4(gate->listener, NULL, NULL, SOCK_CLOEXEC);

        model_lock();
        if (browser >= 0)
            take_connection(gate, browser);
        else if (!gate->closed)
            pause_briefly(); /* out of descriptors, it would fail again at once */
        open = !gate->closed;
        if (!open) {
            close(gate->listener);
            g_rc_box_release(gate);
        }
        model_unlock();
    }
    return NULL;
}

struct gate *gate_open(const struct gate_keeper *keeper, const char *proxy, struct failure *failure)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t length = sizeof address;
    struct gate *gate = g_rc_box_new0(struct gate);

    gate->keeper = *keeper;
    gate->proxy = g_intern_string(proxy);
    gate->listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (gate->listener >= 0 && !bind(gate->listener, (struct sockaddr *)&address, length) &&
        !listen(gate->listener, SOMAXCONN) &&
        !getsockname(gate->listener, (struct sockaddr *)&address, &length) &&
        thread_start(accept_connections, gate) == 0) {
        gate->port = ntohs(address.sin_port);
        return g_rc_box_acquire(gate);
    }
    fail(failure, "no_resources", "the policy's gate cannot listen on 127.0.0.1: %s", g_strerror(errno));
    if (gate->listener >= 0)
        close(gate->listener);
    g_rc_box_release(gate);
    return NULL;
}

int gate_port(const struct gate *gate)
{
    return gate->port;
}

void gate_review(struct gate *gate, bool (*keeps)(void *data, const char *host))
{
    for (GList *link = gate->connections.head; link; link = link->next) {
        const struct connection *connection = link->data;

        if (gate->closed || (connection->host && !keeps(gate->keeper.data, connection->host)))
            shutdown(connection->browser, SHUT_RDWR);
    }
}

void gate_close(struct gate *gate)
{
    gate->closed = true;
    gate_review(gate, NULL);
    shutdown(gate->listener, SHUT_RDWR);
    g_rc_box_release(gate);
}
