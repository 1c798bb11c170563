/*
 * Policies as declarativeNetRequest rules, which the browser applies by itself. Every rule blocks, so those
 * of several policies add up.
 */
#include <arpa/inet.h>

#include "transport/extension/extension.h"

/* That of what a page sends as it goes, and of shared and service workers. */
#define NO_TAB (-1)

/* Without a list, a rule would leave out a tab's own page, which is the first. */
static const char *const resource_types[] = {"main_frame",   "sub_frame",  "stylesheet", "script",
                                             "image",        "font",       "object",     "xmlhttprequest",
                                             "ping",         "csp_report", "media",      "websocket",
                                             "webtransport", "webbundle",  "other"};

static json_t *types_from(size_t first)
{
    json_t *types = json_array();

    for (size_t index = first; index < G_N_ELEMENTS(resource_types); index++)
        json_array_append_new(types, json_string(resource_types[index]));
    return types;
}

/* As the browser spells them, for which an IPv4 address inside an IPv6 one is another host. */
static json_t *spellings_of(const json_t *domains)
{
    json_t *spellings = json_array();

    for (size_t index = 0; index < json_array_size(domains); index++) {
        const char *domain = item_text(domains, index);
        struct in_addr address;

        json_array_append_new(spellings, json_sprintf(strchr(domain, ':') ? "[%s]" : "%s", domain));
        if (inet_pton(AF_INET, domain, &address) == 1)
            json_array_append_new(spellings, json_sprintf("[::ffff:%x:%x]", ntohl(address.s_addr) >> 16,
                                                          ntohl(address.s_addr) & 0xffff));
    }
    return spellings;
}

/* Takes the condition, which says whose requests are meant. */
static void add_rules(json_t *rules, const json_t *policy, json_t *whose)
{
    static const char *const lists[][2] = {{"block", "requestDomains"}, {"allow", "excludedRequestDomains"}};
    json_auto_t *taken = whose;

    for (size_t index = 0; index < G_N_ELEMENTS(lists); index++) {
        const json_t *domains = json_object_get(policy, lists[index][0]);

        if (!json_array_size(domains))
            continue;
        json_t *condition = json_copy(taken);
        json_object_set_new(condition, lists[index][1], spellings_of(domains));
        json_array_append_new(rules, json_pack("{si s{ss} so}", "id", (int)json_array_size(rules) + 1,
                                               "action", "type", "block", "condition", condition));
    }
}

/* The tabs that are under one policy, and the hosts whose documents they have shown. */
static void add_to_group(json_t *groups, json_t *policy, const struct held_tab *tab)
{
    g_autofree char *key = json_dumps(policy, JSON_COMPACT);
    const char *host;
    json_t *value;

    if (!json_object_get(groups, key))
        json_object_set_new(groups, key, json_pack("{sO}", "policy", policy));
    json_t *group = json_object_get(groups, key);
    json_array_append_new(member_list(group, "tabs"), json_integer(tab->number));
    json_object_foreach(tab->hosts, host, value)
        if (!list_has_text(json_object_get(group, "hosts"), host))
            json_array_append_new(member_list(group, "hosts"), json_string(host));
}

/*
 * A popup has no rule of its own at first, and a page that has gone no tab. So what those hosts ask for
 * outside every known tab is bound too, and so is what a page asks for in a tab that has only just come.
 */
static void add_group(json_t *rules, const json_t *group, json_t *known)
{
    const json_t *policy = json_object_get(group, "policy"), *allowed = json_object_get(policy, "allow");
    json_t *hosts = json_object_get(group, "hosts"), *known_or_none = json_copy(known);

    json_array_append_new(known_or_none, json_integer(NO_TAB));
    add_rules(rules, policy,
              json_pack("{sO so}", "tabIds", json_object_get(group, "tabs"), "resourceTypes", types_from(0)));
    if (hosts)
        add_rules(rules, policy,
                  json_pack("{sO sO so}", "excludedTabIds", known, "initiatorDomains", hosts, "resourceTypes",
                            types_from(0)));
    add_rules(rules, policy,
              json_pack("{so so* so}", "excludedTabIds", known_or_none, "initiatorDomains",
                        json_array_size(allowed) ? spellings_of(allowed) : NULL, "resourceTypes",
                        types_from(1)));
}

json_t *rules_for(GHashTable *held)
{
    json_auto_t *groups = json_object(), *known = json_array();
    json_t *rules = json_array(), *group;
    GHashTableIter tabs;
    const struct held_tab *tab;
    const char *key;

    g_hash_table_iter_init(&tabs, held);
    while (g_hash_table_iter_next(&tabs, NULL, (void **)&tab)) {
        json_array_append_new(known, json_integer(tab->number));
        for (size_t index = 0; index < json_array_size(tab->policies); index++)
            add_to_group(groups, json_array_get(tab->policies, index), tab);
    }
    json_object_foreach(groups, key, group)
        add_group(rules, group, known);
    return rules;
}
