#include "browser/hosts.h"

#include <arpa/inet.h>
#include <glib.h>
#include <idn2.h>
#include <stdbool.h>

/* Browsers read 0x7f.1 as 127.0.0.1, and give an IPv4 address a second spelling inside an IPv6 one. */
static char *numeric_form(const char *host)
{
    struct in_addr four;
    struct in6_addr six;
    char text[INET6_ADDRSTRLEN];

    if (inet_pton(AF_INET6, host, &six) == 1)
        return g_strdup(IN6_IS_ADDR_V4MAPPED(&six) ? inet_ntop(AF_INET, &six.s6_addr[12], text, sizeof text)
                                                   : inet_ntop(AF_INET6, &six, text, sizeof text));
    return inet_aton(host, &four) ? g_strdup(inet_ntop(AF_INET, &four, text, sizeof text)) : NULL;
}

char *host_normal_form(const char *host)
{
    size_t length = strlen(host);
    bool bracketed = length > 2 && host[0] == '[' && host[length - 1] == ']';
    g_autofree char *name =
        bracketed ? g_ascii_strdown(host + 1, (gssize)length - 2) : g_ascii_strdown(host, -1);

    if (!g_str_is_ascii(name)) {
        uint8_t *encoded = NULL;

        if (idn2_lookup_u8((const uint8_t *)name, &encoded, IDN2_NFC_INPUT | IDN2_NONTRANSITIONAL) != IDN2_OK)
            return NULL;
        g_free(name);
        name = g_strdup((char *)encoded);
        idn2_free(encoded);
    }
    for (length = strlen(name); length && name[length - 1] == '.'; length--)
        name[length - 1] = '\0';
    bool is_name = length && name[0] != '.' && !strstr(name, "..") &&
                   strspn(name, G_CSET_a_2_z G_CSET_DIGITS ".-_") == length;
    return (strchr(name, ' ') ? NULL : numeric_form(name)) ?: is_name ? g_steal_pointer(&name) : NULL;
}

char *host_of(const char *url)
{
    char *host = NULL;

    /* Decoding would fail on a user name that is not UTF-8, which browsers accept. */
    g_uri_split(url, G_URI_FLAGS_PARSE_RELAXED | G_URI_FLAGS_ENCODED, NULL, NULL, &host, NULL, NULL, NULL,
                NULL, NULL);
    return host;
}

const char *address_after_origin(const char *url)
{
    const char *authority = strstr(url, "://");

    return authority ? authority + 3 + strcspn(authority + 3, "/?#") : "";
}

char *origin_of(const char *url)
{
    g_autofree char *scheme = NULL, *host = NULL;
    g_autofree char *start = g_strndup(url, strstr(url, "://") ? address_after_origin(url) - url : 0);
    int port;

    if (!g_uri_split_network(start, G_URI_FLAGS_PARSE_RELAXED, &scheme, &host, &port, NULL) ||
        !g_str_has_prefix(scheme, "http"))
        return NULL;
    g_autofree char *normal = host_normal_form(host);
    bool is_usual_port = port < 0 || port == (strcmp(scheme, "https") == 0 ? 443 : 80);
    g_autofree char *suffix = is_usual_port ? g_strdup("") : g_strdup_printf(":%d", port);
    return normal ? g_strdup_printf(strchr(normal, ':') ? "%s://[%s]%s" : "%s://%s%s", scheme, normal, suffix)
                  : NULL;
}
