#include "browser/enforcement.h"

#include "browser/browser.h"
#include "browser/fence.h"
#include "browser/hosts.h"
#include "browser/journal.h"
#include "browser/policy.h"
#include "transport/gate.h"

#define BLOCKED "net::ERR_BLOCKED_BY_CLIENT"
#define MOST_HOSTS 200
#define PASS_LASTS_MS 2000
/* Word of a WebSocket comes from the page, by another way than its connection, and can be the later one. */
#define SOONEST_PASS_MS 50
#define LATEST_PASS_MS 500

static bool tab_admits(const struct tab *tab, const char *host)
{
    bool admits = policy_admits(tab->context->policy, host);

    for (; admits && tab; tab = tab->opener)
        admits = policy_admits(tab->policy, host);
    return admits;
}

static unsigned count_admitting(const struct context *context, const char *host)
{
    unsigned count = 0;

    for (unsigned index = 0; index < context->tabs->len; index++)
        count += tab_admits(context->tabs->pdata[index], host);
    return count;
}

static bool any_tab_admits(void *data, const char *host)
{
    const struct context *context = data;

    if (context->tabs->len)
        return count_admitting(context, host) > 0;
    return context->departed.head ? tab_admits(context->departed.head->data, host)
                                  : policy_admits(context->policy, host);
}

static bool every_tab_admits(struct context *context, const char *host)
{
    return any_tab_admits(context, host) && count_admitting(context, host) == context->tabs->len;
}

static bool may_be_reached(void *data, const char *host)
{
    struct context *context = data;

    return context->has_unheld_worker ? every_tab_admits(context, host) : any_tab_admits(context, host);
}

static enum admission gate_admits(void *data, const char *host, int64_t waited_ms)
{
    struct context *context = data;
    bool has_pass = clock_ms() - member_integer_or(context->passes, host, -PASS_LASTS_MS) < PASS_LASTS_MS;

    if (member_flag(context->options.emulation, "offline"))
        return REFUSE;
    if (every_tab_admits(context, host))
        return ADMIT;
    if (may_be_reached(context, host) && has_pass && waited_ms >= SOONEST_PASS_MS)
        return ADMIT;
    if (may_be_reached(context, host) && waited_ms < LATEST_PASS_MS)
        return ASK_AGAIN;
    journal_blocked(context, host);
    return REFUSE;
}

static void remember(json_t *by_host, const char *host, json_t *value)
{
    if (json_object_size(by_host) >= MOST_HOSTS)
        json_object_del(by_host, json_object_iter_key(json_object_iter(by_host)));
    json_object_set_new(by_host, host, value);
}

static void gate_could_not_reach(void *context, const char *host, const char *reason)
{
    remember(((struct context *)context)->unreachable, host, json_text(reason));
}

bool enforcement_confines(const struct context *context)
{
    return context->browser->driver->operations->tab_confine != NULL;
}

struct reply *enforcement_confine(const struct tab *tab)
{
    if (!enforcement_confines(tab->context))
        return reply_new();
    json_auto_t *policies = json_pack("[O*]", tab->context->policy);
    for (const struct tab *bound = tab; bound; bound = bound->opener)
        if (bound->policy)
            json_array_append(policies, bound->policy);
    return DRIVE(tab->context->browser, tab_confine, tab->handle, policies);
}

bool enforcement_spread(struct context *context, const struct deadline *deadline, struct failure *failure)
{
    g_autoptr(GPtrArray) replies = g_ptr_array_new_with_free_func((GDestroyNotify)reply_release);

    for (unsigned index = 0; index < context->tabs->len; index++)
        g_ptr_array_add(replies, enforcement_confine(context->tabs->pdata[index]));
    for (unsigned index = 0; index < replies->len; index++)
        if (!reply_wait(replies->pdata[index], deadline, failure))
            return false;
    return true;
}

bool enforcement_lacks_gate(const struct context *context, struct failure *failure)
{
    if (enforcement_confines(context))
        return fail(failure, "unsupported",
                    "offline and `proxy` need a browser whose connections go through callsheet\nleave "
                    "`--connect extension` out");
    return fail(failure, "unsupported",
                "set_policy, clear_policy, offline and `proxy` need a browser on this machine, run by this "
                "user\nany other can be held only to a playbook's own `policy`");
}

static bool put_up_fence(struct context *context, struct failure *failure)
{
    if (context->browser->driver->apart.ignores_proxies)
        return fail(failure, "unsupported",
                    "this browser cannot be held to a policy, since it ignores the proxy that it is given");
    context->fence = json_incref(context->options.fence);
    context->reachable = fence_patterns(context->fence, failure);
    return context->reachable != NULL;
}

bool enforcement_begin(struct context *context, struct failure *failure)
{
    if (enforcement_confines(context))
        return true;
    if (context->browser->driver->apart.gate)
        return !context->options.fence || put_up_fence(context, failure);
    context->gate = gate_open(&(struct gate_keeper){gate_admits, gate_could_not_reach, context},
                              context->options.proxy, failure);
    return context->gate != NULL;
}

void policy_replace(struct context *context, json_t **place, json_t *policy)
{
    json_decref(*place);
    *place = policy;
    json_object_clear(context->passes);
    if (context->gate)
        gate_review(context->gate, may_be_reached);
}

static bool keeps_none(void *context G_GNUC_UNUSED, const char *host G_GNUC_UNUSED)
{
    return false;
}

void enforcement_cut_connections(struct context *context)
{
    gate_review(context->gate, keeps_none);
}

/* NULL for an address that makes no connection. One that cannot be read gets a name that no policy admits. */
static char *network_host_of(const char *url)
{
    if (g_ascii_strncasecmp(url, "http", 4) != 0 && !g_str_has_prefix(url, "ws"))
        return NULL;
    return host_of(url) ?: g_strdup("an address that cannot be read");
}

bool policy_lets_request(struct context *context, const struct tab *tab, const char *url)
{
    bool is_enforced = context->gate || context->fence || enforcement_confines(context);
    g_autofree char *host = is_enforced ? network_host_of(url) : NULL;
    bool admitted = !host || (tab ? tab_admits(tab, host) : every_tab_admits(context, host));

    if (!admitted)
        journal_blocked(context, host);
    else if (host)
        remember(context->passes, host, json_integer(clock_ms()));
    return admitted;
}

bool policy_lets_open(struct context *context, const struct tab *tab, const char *url,
                      struct failure *failure)
{
    g_autofree char *host = network_host_of(url);

    if (!host || (tab ? tab_admits(tab, host)
                      : policy_admits(context->policy, host) && policy_admits(context->default_policy, host)))
        return true;
    journal_blocked(context, host);
    return fail(failure, "blocked_by_policy",
                "the policy blocks %s (" BLOCKED
                ")\nto reach it, add it to \"allow\" or take it out of \"block\"",
                host);
}

char *policy_explain_error(const struct tab *tab, const char *url, const char *error)
{
    g_autofree char *host = network_host_of(url);

    if (enforcement_confines(tab->context) && host && !tab_admits(tab, host))
        return g_strdup(BLOCKED);
    if (tab->context->fence && host && strstr(error, "ERR_PROXY_") && !tab_admits(tab, host)) {
        journal_blocked(tab->context, host);
        return g_strdup(BLOCKED);
    }
    if (!tab->context->gate || !host || (!strstr(error, "ERR_SOCKS_") && !tab->context->options.proxy))
        return g_strdup(error);
    return g_strdup(tab_admits(tab, host) ? member_text_or(tab->context->unreachable, host, error) : BLOCKED);
}

bool policy_is_cause(const char *cause)
{
    return g_str_has_prefix(cause, BLOCKED);
}

void policy_note_request(const struct tab *tab, const char *url)
{
    g_autofree char *host = enforcement_confines(tab->context) ? network_host_of(url) : NULL;

    if (host && !tab_admits(tab, host))
        journal_blocked(tab->context, host);
}

void on_unheld_worker_started(void *browser, const char *context_handle)
{
    struct context *context = g_hash_table_lookup(((struct browser *)browser)->contexts, context_handle);

    if (!context)
        return;
    context->has_unheld_worker = true;
    if (context->gate)
        gate_review(context->gate, may_be_reached);
}

void on_socket_opening(void *browser, const char *tab_handle, const char *url)
{
    struct tab *tab = browser_tab(browser, tab_handle);
    g_autofree char *host = network_host_of(url);

    if (!tab || !host)
        return;
    if (tab_admits(tab, host))
        remember(tab->context->passes, host, json_integer(clock_ms()));
    else if (!tab->context->gate)
        journal_blocked(tab->context, host);
    else
        json_object_del(tab->context->passes, host);
}
