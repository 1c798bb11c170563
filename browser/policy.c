#include "browser/policy.h"

#include <arpa/inet.h>
#include <idn2.h>

#include "base/json.h"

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

/* One spelling for each host, or NULL if it is none. */
static char *normal_form(const char *host)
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

char *domain_complaint(const char *text)
{
    g_autofree char *normal = normal_form(text);

    if (normal)
        return NULL;
    const char *bare = text + strspn(text, "*.");
    g_autofree char *url = strstr(bare, "://") ? g_strdup(bare) : g_strconcat("http://", bare, NULL);
    g_autofree char *host = host_of(url), *meant = host ? normal_form(host) : NULL;
    return g_strdup_printf(
        "\"%s\" is not a domain\nwrite the name alone, such as %s; it covers its subdomains, on every port",
        text, meant ? host : "shop.example");
}

static json_t *normal_forms(const json_t *domains)
{
    json_t *list = json_array();

    for (size_t index = 0; index < json_array_size(domains); index++) {
        g_autofree char *normal = normal_form(item_text(domains, index));

        json_array_append_new(list, json_string(normal ?: item_text(domains, index)));
    }
    return list;
}

json_t *policy_new(const json_t *allow, const json_t *block)
{
    return json_pack("{so so}", "allow", normal_forms(allow), "block", normal_forms(block));
}

static bool covers(const json_t *domains, const char *host)
{
    for (size_t index = 0; index < json_array_size(domains); index++) {
        const char *domain = item_text(domains, index);

        if (g_str_has_suffix(host, domain) &&
            (strcmp(host, domain) == 0 || host[strlen(host) - strlen(domain) - 1] == '.'))
            return true;
    }
    return false;
}

bool policy_admits(const json_t *policy, const char *host)
{
    const json_t *allow = json_object_get(policy, "allow"), *block = json_object_get(policy, "block");

    if (!json_array_size(allow) && !json_array_size(block))
        return true;
    g_autofree char *normal = normal_form(host);
    return normal && !covers(block, normal) && (!json_array_size(allow) || covers(allow, normal));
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
    g_autofree char *normal = normal_form(host);
    bool is_usual_port = port < 0 || port == (strcmp(scheme, "https") == 0 ? 443 : 80);
    g_autofree char *suffix = is_usual_port ? g_strdup("") : g_strdup_printf(":%d", port);
    return normal ? g_strdup_printf(strchr(normal, ':') ? "%s://[%s]%s" : "%s://%s%s", scheme, normal, suffix)
                  : NULL;
}
