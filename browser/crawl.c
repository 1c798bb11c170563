#include "browser/crawl.h"

#include "base/robots.h"
#include "base/text.h"
#include "browser/context.h"
#include "browser/fetch.h"
#include "browser/hosts.h"
#include "browser/navigation.h"

#define MORE_TRIES 3
#define FIRST_BACKOFF_MS 250

/* When each host may next be asked for a page. Tests that run side by side share it. */
static json_t *turns(void)
{
    static json_t *by_host;

    return by_host = by_host ?: json_object();
}

bool crawl_pause(struct errand *errand, const char *url, struct failure *failure)
{
    int64_t delay = member_integer(errand->context->options.crawl, "delay_ms"), start = clock_ms();
    g_autofree char *host = host_of(url) ?: g_strdup("");

    for (int64_t left; (left = member_integer(turns(), host) - clock_ms()) > 0;)
        if (!wait_out(left, &errand->deadline, failure))
            return false;
    if (delay)
        json_object_set_new(turns(), host, json_integer(clock_ms() + delay));
    errand->deadline.at += clock_ms() - start;
    errand_note_wait(errand, "the delay between pages", clock_ms() - start);
    return true;
}

bool crawl_back_off(struct errand *errand, const char *url, int *tries, struct failure *failure)
{
    int64_t asked = errand->tab->retry_at - clock_ms(), pause = MAX(asked, FIRST_BACKOFF_MS << *tries);
    g_autofree char *host = host_of(url) ?: g_strdup(""), *duration = duration_text((pause + 99) / 100 * 100),
                    *cause = text_first_line(failure->message);

    if (pause == asked && pause >= deadline_left_ms(&errand->deadline))
        return failure_add_line(
            failure, "it asks for a pause of %s; to wait for that, give the step a longer \"timeout\"",
            duration);
    if (*tries == MORE_TRIES || pause >= deadline_left_ms(&errand->deadline))
        return *tries &&
               failure_add_line(failure, "it was tried %d times; a \"delay\" under \"crawl\" may help",
                                *tries + 1);
    ++*tries;
    context_note(errand->context, "%s; it was tried again", cause);
    /* The other tabs keep off as well. */
    json_object_set_new(turns(), host, json_integer(MAX(member_integer(turns(), host), clock_ms() + pause)));
    failure_clear(failure);
    return wait_out(pause, &errand->deadline, failure) && crawl_pause(errand, url, failure);
}

static void rules_free(void *rules)
{
    g_clear_pointer(&rules, g_ptr_array_unref);
}

/* A missing file allows everything, and one that cannot be had nothing. */
static GPtrArray *fetch_rules(struct errand *errand, const char *origin, struct failure *failure)
{
    g_autofree char *url = g_strconcat(origin, "/robots.txt", NULL);
    int tries = 0;

    do {
        auto_http_answer answer = {0};

        if (!fetch(errand, &(struct http_request){url, "GET"}, true, &answer, failure))
            continue;
        if (answer.status < 500 && answer.status != 429)
            return robots_rules(answer.body->str, answer.status < 300 ? answer.body->len : 0);
        fail(failure, "error_status", "%s answered %d", url, answer.status);
    } while (!failure_is(failure, "blocked_by_policy") && crawl_back_off(errand, url, &tries, failure));
    failure_add_line(failure,
                     "without robots.txt, no further page of %s may be read; on a site of your own, "
                     "set \"crawl: {robots: ignore}\"",
                     origin);
    return NULL;
}

/* One tab fetches the file, and the others wait for it. */
static const GPtrArray *rules_of(struct errand *errand, const char *origin, struct failure *failure)
{
    struct context *context = errand->context;
    GPtrArray *rules = NULL;

    if (!context->robots)
        context->robots = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, rules_free);
    while (g_hash_table_lookup_extended(context->robots, origin, NULL, (void **)&rules)) {
        if (rules)
            return rules;
        if (!errand_wait(errand, INT64_MAX, "robots.txt", failure))
            return NULL;
    }
    g_hash_table_insert(context->robots, g_strdup(origin), NULL);
    rules = fetch_rules(errand, origin, failure);
    if (rules)
        g_hash_table_insert(context->robots, g_strdup(origin), rules);
    else
        g_hash_table_remove(context->robots, origin);
    model_changed();
    return rules;
}

bool crawl_may_visit(struct errand *errand, const char *url, struct failure *failure)
{
    g_autofree char *origin = origin_of(url);

    if (!origin || member_is(errand->context->options.crawl, "robots", "ignore"))
        return true;
    const GPtrArray *rules = rules_of(errand, origin, failure);
    const char *rest = address_after_origin(url);
    g_autofree char *path = g_strndup(rest, strcspn(rest, "#"));
    const char *rule = rules ? robots_forbids(rules, path) : NULL;

    return rule ? fail(failure, "forbidden_by_robots",
                       "robots.txt forbids %s, by \"Disallow: %s\"\nif the site is yours or you have leave, "
                       "set \"crawl: {robots: ignore}\"",
                       url, rule)
                : rules != NULL;
}

static bool may_pass(const struct tab *tab)
{
    return tab->load_error ? g_regex_match_simple("ERR_(CONNECTION|EMPTY_RESPONSE|TIMED_OUT|NETWORK_CHANGED|"
                                                  "HTTP2|QUIC|SOCKS_CONNECTION|INCOMPLETE|CONTENT_LENGTH)",
                                                  tab->load_error, 0, 0)
                           : status_is_passing(tab->status);
}

/* Waits for the page's last byte too: half a page would pass for a short one. */
static bool await_page(struct errand *errand, struct failure *failure)
{
    struct tab *tab = errand->tab;

    if (failure_is(&tab->trouble.reason, "error_status") ||
        failure_is(&tab->trouble.reason, "navigation_failed"))
        failure_clear(&tab->trouble.reason);
    tab->opening = true;
    if (!navigation_await(errand, INT64_MAX, failure))
        return false;
    while (tab->receiving)
        if (!errand_wait(errand, INT64_MAX, "the rest of the page", failure))
            return false;
    return true;
}

bool crawl_arrive(struct errand *errand, struct failure *failure)
{
    struct tab *tab = errand->tab;
    bool arrived = await_page(errand, failure);

    for (int tries = 0; arrived && !navigation_check(tab, 0, failure);) {
        g_autofree char *url = g_strdup(tab->url);

        arrived = may_pass(tab) && crawl_back_off(errand, url, &tries, failure) &&
                  navigation_through_history(errand, 0, failure) && await_page(errand, failure);
    }
    tab->opening = false;
    return arrived;
}

bool crawl_visit(struct errand *errand, const char *url, struct failure *failure)
{
    struct tab *tab = errand->tab;
    unsigned arrivals = tab->arrivals;

    if (!crawl_may_visit(errand, url, failure) || !crawl_pause(errand, url, failure) ||
        (!navigation_start(errand, url, failure) && !(tab->load_error && may_pass(tab))) ||
        !crawl_arrive(errand, failure))
        return false;
    if (tab->arrivals == arrivals)
        return fail(failure, "navigation_failed", "%s is a file to download, and no page", url);
    /* It may have been sent on. */
    return crawl_may_visit(errand, tab->url, failure);
}
