#include "actions/address.h"

#include "actions/actions.h"
#include "browser/hosts.h"

static bool check_whole(const char *text, struct failure *failure)
{
    const char *scheme = g_uri_peek_scheme(text);

    if (!scheme)
        return fail(failure, "invalid_url",
                    "\"%s\" is not a whole address\nbegin it with https:// or http://", text);
    if (strcmp(scheme, "http") != 0 && strcmp(scheme, "https") != 0) {
        fail(failure, "invalid_url_scheme", "only http and https addresses can be opened, not \"%s\"", text);
        return g_ascii_isdigit(text[strlen(scheme) + 1]) &&
               failure_add_line(failure, "write http://%s", text);
    }
    const char *host = text + strlen(scheme) + 1;
    size_t length = g_str_has_prefix(host, "//") ? strcspn(host += 2, "/?#") : 0;
    if (!length || *host == ':' || strcspn(host, " \t\n\\") < length)
        return fail(failure, "invalid_url", "\"%s\" names no host", text);
    return true;
}

char *address_complaint(const char *text)
{
    auto_failure failure = {0};

    return check_whole(text, &failure) ? NULL : g_strdup(failure.message);
}

char *relative_address_complaint(const char *text)
{
    return g_uri_peek_scheme(text) ? address_complaint(text) : NULL;
}

/* The browser tidies dots and escapes. https://shop.example/app is taken for a folder, as people mean it. */
static char *join(const char *base, const char *text)
{
    const char *path = address_after_origin(base);
    g_autofree char *page = g_strndup(base, path - base + strcspn(path, "?#"));
    char *last_slash = strrchr(page + (path - base), '/');

    if (g_str_has_prefix(text, "//"))
        return g_strconcat(g_uri_peek_scheme(base), ":", text, NULL);
    if (*text == '/')
        return g_strdup_printf("%.*s%s", (int)(path - base), base, text);
    if (*text == '?' || *text == '#')
        return g_strconcat(page, text, NULL);
    if (last_slash && (!last_slash[1] || strchr(last_slash, '.')))
        *last_slash = '\0';
    return g_strconcat(page, "/", text, NULL);
}

char *address_resolve(const struct stage *stage, const char *text, struct failure *failure)
{
    const char *base = member_text(stage->settings, "base_url");
    g_autofree char *trimmed = g_strstrip(g_strdup(text));
    g_autofree char *url = base && !g_uri_peek_scheme(trimmed) ? join(base, trimmed) : g_strdup(trimmed);

    return check_whole(url, failure) ? g_steal_pointer(&url) : NULL;
}

char *address_from(const char *page, const char *text, struct failure *failure)
{
    g_autofree char *url =
        g_uri_resolve_relative(page, text, G_URI_FLAGS_PARSE_RELAXED | G_URI_FLAGS_ENCODED, NULL);

    return check_whole(url ?: text, failure) ? g_strdup(url ?: text) : NULL;
}
