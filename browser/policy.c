#include "browser/policy.h"

#include "base/json.h"
#include "browser/hosts.h"

char *domain_complaint(const char *text)
{
    g_autofree char *normal = host_normal_form(text);

    if (normal)
        return NULL;
    const char *bare = text + strspn(text, "*.");
    g_autofree char *url = strstr(bare, "://") ? g_strdup(bare) : g_strconcat("http://", bare, NULL);
    g_autofree char *host = host_of(url), *meant = host ? host_normal_form(host) : NULL;
    return g_strdup_printf(
        "\"%s\" is not a domain\nwrite the name alone, such as %s; it covers its subdomains, on every port",
        text, meant ? host : "shop.example");
}

static json_t *normal_forms(const json_t *domains)
{
    json_t *list = json_array();

    for (size_t index = 0; index < json_array_size(domains); index++) {
        g_autofree char *normal = host_normal_form(item_text(domains, index));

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
    g_autofree char *normal = host_normal_form(host);
    return normal && !covers(block, normal) && (!json_array_size(allow) || covers(allow, normal));
}
