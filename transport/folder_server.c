/*
 * The connections are raw sockets, because the HTTP role of libwebsockets 4.1 reads a path as if it were a
 * query: it turns `+` into a space and ends the name at `&` or `;`.
 */
#include "transport/folder_server.h"

#include <stdlib.h>
#include <string.h>

#include "transport/folder_answer.h"
#include "transport/loop.h"

#define CHUNK_BYTES 65536
#define MOST_UNANSWERED_BYTES 262144

struct connection {
    GString *input;
    struct folder_answer answer; /* what is left to send; its text is NULL between requests */
};

struct listener {
    const char *root;
    int port;
};

static const char *root_of(struct lws *socket)
{
    return lws_protocol_vh_priv_get(lws_get_vhost(socket), lws_get_protocol(socket));
}

static bool take_request(struct connection *connection, const char *root)
{
    GString *input = connection->input;
    const char *end = memmem(input->str, input->len, "\r\n\r\n", 4);

    if (!end)
        return false;
    gssize length = end + 4 - input->str;
    g_autofree char *head = g_strndup(input->str, length);
    g_string_erase(input, 0, length);
    connection->answer = folder_answer_for(root, head);
    return true;
}

/* Fails if the file has shrunk, when only a broken connection can tell the browser so. */
static bool append_chunk(struct folder_answer *answer)
{
    size_t start = answer->text->len;
    size_t length = MIN(answer->file_bytes, CHUNK_BYTES);

    g_string_set_size(answer->text, start + length);
    answer->file_bytes -= length;
    return length == 0 || fread(answer->text->str + start, 1, length, answer->file) == length;
}

/* libwebsockets keeps what the socket does not take, and asks for more only when that has gone. */
static bool send_chunk(struct lws *socket, struct folder_answer *answer)
{
    bool sent = append_chunk(answer) &&
                lws_write(socket, (unsigned char *)answer->text->str, answer->text->len, LWS_WRITE_RAW) >= 0;

    g_string_truncate(answer->text, 0);
    lws_callback_on_writable(socket);
    return sent;
}

/* Returns whether the connection stays open. */
static bool write_more(struct lws *socket, struct connection *connection)
{
    struct folder_answer *answer = &connection->answer;

    if (answer->file_bytes > 0)
        return send_chunk(socket, answer);
    if (answer->closes)
        return false;
    folder_answer_clear(answer);
    return !take_request(connection, root_of(socket)) || send_chunk(socket, answer);
}

static int on_event(struct lws *socket, enum lws_callback_reasons reason, void *user, void *data,
                    size_t length)
{
    struct connection *connection = user;

    if (!connection)
        return 0;
    switch (reason) {
    case LWS_CALLBACK_RAW_ADOPT:
        connection->input = g_string_new(NULL);
        return 0;
    case LWS_CALLBACK_RAW_RX:
        g_string_append_len(connection->input, data, (gssize)length);
        lws_callback_on_writable(socket);
        return connection->input->len > MOST_UNANSWERED_BYTES ? -1 : 0;
    case LWS_CALLBACK_RAW_WRITEABLE:
        return write_more(socket, connection) ? 0 : -1;
    case LWS_CALLBACK_RAW_CLOSE:
        folder_answer_clear(&connection->answer);
        if (connection->input)
            g_string_free(connection->input, true);
        return 0;
    default:
        return 0;
    }
}

static const struct lws_protocols protocols[] = {
    {"folder", on_event, sizeof(struct connection), .tx_packet_size = (size_t)2 * CHUNK_BYTES},
    {0},
};

static void start_listening(struct lws_context *context, void *data)
{
    struct listener *listener = data;
    const struct lws_context_creation_info settings = {
        .vhost_name = "folder",
        .iface = "127.0.0.1",
        /* With IPv6 left on, libwebsockets ignores `iface` and listens on every interface. */
        .options = LWS_SERVER_OPTION_DISABLE_IPV6 | LWS_SERVER_OPTION_ADOPT_APPLY_LISTEN_ACCEPT_CONFIG,
        .listen_accept_role = "raw-skt",
        .listen_accept_protocol = protocols->name,
        .protocols = protocols,
    };
    struct lws_vhost *vhost = lws_create_vhost(context, &settings);
    int size = (int)strlen(listener->root) + 1;
    char *root = vhost ? lws_protocol_vh_priv_zalloc(vhost, protocols, size) : NULL;

    if (!root)
        return;
    g_strlcpy(root, listener->root, size);
    listener->port = lws_get_vhost_listen_port(vhost);
}

char *folder_server_start(const char *folder, struct failure *failure)
{
    g_autofree char *real = realpath(folder, NULL);

    if (!real || !g_file_test(real, G_FILE_TEST_IS_DIR)) {
        fail(failure, "invalid_folder", "the folder \"%s\" cannot be served: %s", folder,
             g_strerror(real ? ENOTDIR : errno));
        return NULL;
    }
    g_autofree char *root = g_build_filename(real, "/", NULL);
    struct listener listener = {root};

    loop_call(start_listening, &listener);
    if (listener.port > 0)
        return g_strdup_printf("http://127.0.0.1:%d", listener.port);
    fail(failure, "no_resources", "no port on 127.0.0.1 could be opened to serve \"%s\"", folder);
    return NULL;
}
