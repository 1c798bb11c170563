#include "actions/credentials.h"

#include <glib.h>

#include "base/json.h"
#include "base/text.h"
#include "reports/secrets.h"

/* Anything shorter is no credential, and hiding it everywhere would leave nothing to read. */
#define SHORTEST_CREDENTIAL 3
#define SHORTEST_SECRET_COOKIE 8

static void hide(const char *value)
{
    if (value && strlen(value) >= SHORTEST_CREDENTIAL)
        secrets_add(value);
}

/* Short ones are choices such as "en", which would be hidden wherever they occur. */
static void hide_cookie_values(const char *header)
{
    g_auto(GStrv) cookies = g_strsplit(header, ";", -1);

    for (char **cookie = cookies; *cookie; cookie++) {
        const char *sign = strchr(g_strstrip(*cookie), '=');

        if (sign && strlen(sign + 1) >= SHORTEST_SECRET_COOKIE)
            secrets_add(sign + 1);
    }
}

void hide_named_values(const json_t *values, bool (*is_secret)(const char *name))
{
    const char *name;
    json_t *value;

    json_object_foreach((json_t *)values, name, value) {
        const char *text = is_secret(name) ? json_string_value(value) : NULL;

        hide(text);
        /* The token alone, without its "Bearer". */
        if (text && g_ascii_strcasecmp(name, "authorization") == 0 && strchr(text, ' '))
            hide(strchr(text, ' ') + 1);
        if (text && g_ascii_strcasecmp(name, "cookie") == 0)
            hide_cookie_values(text);
        hide_named_values(value, is_secret);
    }
    for (size_t index = 0; index < json_array_size(values); index++)
        hide_named_values(json_array_get(values, index), is_secret);
}

void hide_address_password(const char *address)
{
    const char *scheme_end = address ? strstr(address, "://") : NULL;

    if (!scheme_end)
        return;
    const char *start = scheme_end + strlen("://"), *end = memrchr(start, '@', strcspn(start, "/?#"));
    g_autofree char *credentials = end ? g_strndup(start, end - start) : NULL;
    const char *colon = credentials ? strchr(credentials, ':') : NULL;

    if (!colon || !colon[1])
        return;
    g_autofree char *password = g_uri_unescape_string(colon + 1, NULL) ?: g_strdup(colon + 1);

    /* Together with its user, even a short password is unlikely to occur by chance. */
    secrets_add(credentials);
    secrets_add_password(password);
}

/* Credentials are sent unasked, so that no challenge has to be told from another origin's. */
json_t *home_headers_of(const json_t *browser)
{
    const json_t *credentials = json_object_get(browser, "basic_auth");
    json_t *headers = json_deep_copy(json_object_get(browser, "headers"));
    g_autofree char *proxy_password = NULL;

    if (credentials) {
        g_autofree char *pair =
            g_strjoin(":", member_text(credentials, "user"), member_text(credentials, "password"), NULL);
        g_autofree char *encoded = g_base64_encode((unsigned char *)pair, strlen(pair));

        headers = headers ?: json_object();
        json_object_set_new(headers, "Authorization", json_sprintf("Basic %s", encoded));
    }
    g_uri_split_with_user(member_text_or(browser, "proxy", ""),
                          G_URI_FLAGS_PARSE_RELAXED | G_URI_FLAGS_HAS_PASSWORD, NULL, NULL, &proxy_password,
                          NULL, NULL, NULL, NULL, NULL, NULL, NULL);
    hide(proxy_password);
    hide(member_text(credentials, "password"));
    hide_named_values(headers, reads_like_credential);
    return headers;
}
