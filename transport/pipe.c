#include <sys/socket.h>
#include <unistd.h>

#include "transport/channel.h"
#include "transport/loop.h"

#define READ_SIZE 65536

struct pipe_channel {
    struct channel channel;
    struct channel_listener listener;
    int descriptor;
    struct lws *connection; /* NULL once it has closed */
    GString *incoming;      /* the I/O thread's own */
    GString *backlog;       /* what the socket would not take at once */
    bool closing;
};

static bool receive(struct pipe_channel *pipe)
{
    GString *incoming = pipe->incoming;
    size_t searched = incoming->len, start = 0;

    g_string_set_size(incoming, searched + READ_SIZE);
    ssize_t count = recv(pipe->descriptor, incoming->str + searched, READ_SIZE, MSG_DONTWAIT);
    g_string_truncate(incoming, searched + MAX(count, 0));
    if (count <= 0)
        return count < 0 && (errno == EAGAIN || errno == EINTR);
    for (char *end; (end = memchr(incoming->str + searched, '\0', incoming->len - searched));) {
        pipe->listener.received(pipe->listener.data, incoming->str + start, end - incoming->str - start);
        start = searched = end + 1 - incoming->str;
    }
    g_string_erase(incoming, 0, (gssize)start);
    pipe->listener.grew(pipe->listener.data, incoming, MIN((size_t)count, incoming->len));
    return true;
}

/* How much the socket took. A broken one shows itself to the reading side. */
static size_t send_some(struct pipe_channel *pipe, const char *bytes, size_t length)
{
    ssize_t count = send(pipe->descriptor, bytes, length, MSG_DONTWAIT | MSG_NOSIGNAL);

    return MAX(count, 0);
}

static void ask_to_write(struct lws_context *context G_GNUC_UNUSED, void *data)
{
    struct pipe_channel *pipe = data;

    if (pipe->connection)
        lws_callback_on_writable(pipe->connection);
}

/* For a descriptor, libwebsockets 4.1 forgets a wish to write that is made inside the callback for writing.
 */
static void send_backlog(struct pipe_channel *pipe)
{
    g_string_erase(pipe->backlog, 0, (gssize)send_some(pipe, pipe->backlog->str, pipe->backlog->len));
    if (pipe->backlog->len && !pipe->closing)
        loop_post(ask_to_write, pipe);
}

static int on_event(struct lws *connection, enum lws_callback_reasons reason, void *user G_GNUC_UNUSED,
                    void *received G_GNUC_UNUSED, size_t length G_GNUC_UNUSED)
{
    if (reason != LWS_CALLBACK_RAW_RX_FILE && reason != LWS_CALLBACK_RAW_WRITEABLE_FILE &&
        reason != LWS_CALLBACK_RAW_CLOSE_FILE)
        return 0;
    struct pipe_channel *pipe = lws_get_opaque_user_data(connection);
    if (!pipe)
        return -1;
    if (reason == LWS_CALLBACK_RAW_RX_FILE)
        return receive(pipe) ? 0 : -1;
    model_lock();
    if (reason == LWS_CALLBACK_RAW_WRITEABLE_FILE) {
        send_backlog(pipe);
    } else {
        pipe->connection = NULL;
        pipe->listener.lost(pipe->listener.data);
    }
    model_unlock();
    return 0;
}

/* The caller writes to the socket itself, which saves a hop to the I/O thread on every call. */
static void pipe_send(struct channel *channel, const char *text, size_t length)
{
    struct pipe_channel *pipe = (struct pipe_channel *)channel;
    size_t with_end = length + 1;

    if (!pipe->connection || pipe->closing)
        return;
    size_t sent = pipe->backlog->len ? 0 : send_some(pipe, text, with_end);
    if (sent < with_end && !pipe->backlog->len)
        loop_post(ask_to_write, pipe);
    g_string_append_len(pipe->backlog, text + sent, (gssize)(with_end - sent));
}

static void disown(struct lws_context *context G_GNUC_UNUSED, void *data)
{
    struct pipe_channel *pipe = data;

    if (!pipe->connection)
        return;
    lws_set_opaque_user_data(pipe->connection, NULL);
    lws_callback_on_writable(pipe->connection);
}

static void pipe_close(struct channel *channel)
{
    struct pipe_channel *pipe = (struct pipe_channel *)channel;

    pipe->closing = true;
    loop_call(disown, pipe);
    g_string_free(pipe->incoming, true);
    g_string_free(pipe->backlog, true);
    g_free(pipe);
}

static void adopt(struct lws_context *context, void *data)
{
    static const struct lws_protocols protocols[] = {{.name = "pipe", .callback = on_event}, {0}};
    const struct lws_context_creation_info settings = {
        .port = CONTEXT_PORT_NO_LISTEN, .protocols = protocols, .vhost_name = "pipe"};
    struct pipe_channel *pipe = data;
    struct lws_vhost *host = lws_get_vhost_by_name(context, "pipe") ?: lws_create_vhost(context, &settings);
    lws_sock_file_fd_type descriptor = {.filefd = pipe->descriptor};

    if (host)
        pipe->connection =
            lws_adopt_descriptor_vhost(host, LWS_ADOPT_RAW_FILE_DESC, descriptor, "pipe", NULL);
    if (pipe->connection)
        lws_set_opaque_user_data(pipe->connection, pipe);
}

struct channel *pipe_open(int descriptor, const struct channel_listener *listener, struct failure *failure)
{
    struct pipe_channel *pipe = g_new(struct pipe_channel, 1);

    *pipe = (struct pipe_channel){
        .channel = {pipe_send, pipe_close},
        .listener = *listener,
        .descriptor = descriptor,
        .incoming = g_string_new(NULL),
        .backlog = g_string_new(NULL),
    };
    loop_call(adopt, pipe);
    if (pipe->connection)
        return &pipe->channel;
    pipe_close(&pipe->channel);
    fail(failure, "browser_lost", "the browser closed its pipe");
    return NULL;
}
