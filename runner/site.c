#include "runner/site.h"

#include "browser/transcript.h"
#include "runner/complaints.h"
#include "runner/discovery.h"
#include "schema/reader.h"

/* As in an address bar, the scheme may be left out. */
char *site_address(const char *typed, const char *command)
{
    bool is_text = g_utf8_validate(typed, -1, NULL);
    bool is_local =
        is_text && g_regex_match_simple("^(([\\w.-]+\\.)?localhost|[\\d.]+)([:/]|$)", typed, 0, 0);
    g_autofree char *url = g_strconcat(strstr(typed, "://") ? ""
                                       : is_local           ? "http://"
                                                            : "https://",
                                       typed, NULL);

    if (is_text && is_web_address(url) && !strchr("./", *typed))
        return g_steal_pointer(&url);
    invalid_call("%s takes the http or https address to start at, such as https://shop.example", command);
    return NULL;
}

char *site_of_project(const char *path)
{
    g_autofree char *file = discover_project_file(path);
    struct tree *tree = file ? tree_read_quietly(file) : NULL;
    const struct node *root = tree ? tree->root : NULL;
    const struct node *address =
        node_member(root, "base_url") ?: node_member(node_member(root, "server"), "url");
    char *site = address ? g_strdup(address->text) : NULL;

    tree_free(tree);
    if (site && g_str_has_suffix(site, "/"))
        site[strlen(site) - 1] = '\0';
    return site;
}

void site_leave_to_project(json_t *playbook, const char *project_site)
{
    if (project_site && member_is(playbook, "base_url", project_site))
        json_object_del(playbook, "base_url");
}
