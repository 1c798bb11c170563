#include "transport/socks.h"

#include <glib.h>
#include <linux/inet_diag.h>
#include <linux/netlink.h>
#include <linux/sock_diag.h>
#include <stdint.h>
#include <unistd.h>

enum {
    VERSION = 5,
    NO_AUTHENTICATION = 0,
    CONNECT = 1,
    BY_IPV4 = 1,
    BY_NAME = 3
};

static bool owner_of(const struct sockaddr_in *from, const struct sockaddr_in *to, uid_t *owner)
{
    struct {
        struct nlmsghdr header;
        struct inet_diag_req_v2 body;
    } question = {
        .header = {.nlmsg_len = sizeof question,
                   .nlmsg_type = SOCK_DIAG_BY_FAMILY,
                   .nlmsg_flags = NLM_F_REQUEST},
        .body = {.sdiag_family = AF_INET,
                 .sdiag_protocol = IPPROTO_TCP,
                 .idiag_states = ~0U,
                 .id = {.idiag_sport = from->sin_port,
                        .idiag_dport = to->sin_port,
                        .idiag_src = {from->sin_addr.s_addr},
                        .idiag_dst = {to->sin_addr.s_addr},
                        .idiag_cookie = {INET_DIAG_NOCOOKIE, INET_DIAG_NOCOOKIE}}},
    };
    struct {
        struct nlmsghdr header;
        struct inet_diag_msg body;
    } answer = {0};
    int kernel = socket(AF_NETLINK, SOCK_DGRAM | SOCK_CLOEXEC, NETLINK_SOCK_DIAG);

    if (kernel < 0)
        return false;
    bool known = send(kernel, &question, sizeof question, 0) > 0 &&
                 recv(kernel, &answer, sizeof answer, 0) == sizeof answer &&
                 answer.header.nlmsg_type == SOCK_DIAG_BY_FAMILY;
    close(kernel);
    *owner = answer.body.idiag_uid;
    /* A socket that its program has already closed has no inode, and reads as root's. */
    return known && answer.body.idiag_inode;
}

bool peer_is_this_user(int descriptor)
{
    struct sockaddr_in ours = {0}, theirs = {0};
    socklen_t length = sizeof ours;
    uid_t owner;

    return !getsockname(descriptor, (struct sockaddr *)&ours, &length) &&
           !getpeername(descriptor, (struct sockaddr *)&theirs, &length) &&
           owner_of(&theirs, &ours, &owner) && owner == geteuid();
}

static bool read_exactly(int descriptor, void *bytes, size_t count)
{
    return count && recv(descriptor, bytes, count, MSG_WAITALL) == (ssize_t)count;
}

static bool write_exactly(int descriptor, const void *bytes, size_t count)
{
    return send(descriptor, bytes, count, MSG_NOSIGNAL) == (ssize_t)count;
}

/* Only these can neither change the meaning of an address nor be read as another name than was judged. */
static bool is_plain_host(const char *host, size_t length)
{
    return strspn(host, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS ".-_:") == length;
}

/* Chromium names every host in text, numeric addresses too. */
char *socks_read_request(int descriptor, int *port)
{
    static const unsigned char welcome[] = {VERSION, NO_AUTHENTICATION};
    unsigned char greeting[2], methods[UINT8_MAX], request[5];
    char host[UINT8_MAX + 1] = "";
    uint16_t network_port;

    if (!read_exactly(descriptor, greeting, sizeof greeting) || greeting[0] != VERSION ||
        !read_exactly(descriptor, methods, greeting[1]) ||
        !write_exactly(descriptor, welcome, sizeof welcome))
        return NULL;
    if (!read_exactly(descriptor, request, sizeof request) || request[0] != VERSION ||
        request[1] != CONNECT || request[3] != BY_NAME)
        return NULL;
    if (!read_exactly(descriptor, host, request[4]) || !is_plain_host(host, request[4]) ||
        !read_exactly(descriptor, &network_port, sizeof network_port))
        return NULL;
    *port = ntohs(network_port);
    return g_strdup(host);
}

bool socks_answer(int descriptor, enum socks_answer answer)
{
    const unsigned char bytes[10] = {VERSION, answer, 0, BY_IPV4};

    return write_exactly(descriptor, bytes, sizeof bytes);
}
