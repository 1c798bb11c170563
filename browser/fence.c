/*
 * No pattern can say "but not", so `block` is spelt out from the end of a name: all but ads.net is whatever
 * ends in another letter than t, or in another than e before the t, and so on.
 */
#include "browser/fence.h"

#include "base/json.h"
#include "browser/policy.h"

/* The browser tries them one by one for each request. */
#define MOST_PATTERNS 50000
#define LETTERS G_CSET_a_2_z G_CSET_DIGITS "-_"

/* The endings that do not settle a host's fate yet, as a set. */
static void add_endings(json_t *endings, const json_t *domains)
{
    for (size_t index = 0; index < 2 * json_array_size(domains); index++) {
        g_autofree char *domain = g_strconcat(item_text(domains, index / 2), index % 2 ? "." : "", NULL);

        for (size_t start = 0; start <= strlen(domain) && !strchr(domain, ':'); start++)
            json_object_set_new(endings, domain + start, json_true());
    }
}

/* `*verdict` is negative until it is known. */
static void add_if_settled(json_t *patterns, const json_t *policy, const json_t *endings, const char *ending,
                           int *verdict)
{
    if (json_object_get(endings, ending))
        return;
    if (*verdict < 0) {
        g_autofree char *sample = g_strconcat("x", ending, NULL);

        *verdict = policy_admits(policy, sample);
    }
    if (*verdict)
        json_array_append_new(patterns, json_sprintf("*%s", ending));
}

static void add_around(json_t *patterns, const json_t *policy, const json_t *endings, const char *ending)
{
    g_autofree char *longer = g_strconcat(".", ending, NULL);
    int after_dot = -1, after_letter = -1;

    if (policy_admits(policy, ending))
        json_array_append_new(patterns, json_string(ending));
    if (*ending != '.')
        add_if_settled(patterns, policy, endings, longer, &after_dot);
    for (const char *letter = LETTERS; *letter; letter++) {
        *longer = *letter;
        add_if_settled(patterns, policy, endings, longer, &after_letter);
    }
}

/* An IPv4 address has a second spelling among them, so once any number is blocked only those named pass. */
static void add_addresses_of_six(json_t *patterns, const json_t *policy)
{
    const json_t *allow = json_object_get(policy, "allow"), *block = json_object_get(policy, "block");
    bool admits_all = !json_array_size(allow);

    for (size_t index = 0; index < json_array_size(block); index++)
        admits_all &= !g_hostname_is_ip_address(item_text(block, index));
    if (admits_all)
        json_array_append_new(patterns, json_string("*]"));
    for (size_t index = 0; index < json_array_size(allow); index++)
        if (strchr(item_text(allow, index), ':') && policy_admits(policy, item_text(allow, index)))
            json_array_append_new(patterns, json_sprintf("[%s]", item_text(allow, index)));
}

json_t *fence_patterns(const json_t *policy, struct failure *failure)
{
    json_auto_t *endings = json_pack("{sb sb}", "", true, ".", true), *patterns = json_array();
    const char *ending;
    json_t *unused;

    if (policy_admits(policy, ""))
        return json_pack("[s]", "*");
    add_endings(endings, json_object_get(policy, "allow"));
    add_endings(endings, json_object_get(policy, "block"));
    add_addresses_of_six(patterns, policy);
    json_object_foreach(endings, ending, unused) {
        add_around(patterns, policy, endings, ending);
        if (json_array_size(patterns) > MOST_PATTERNS) {
            fail(failure, "unsupported",
                 "the policy blocks more domains than a browser on another machine can be held to\nuse "
                 "\"allow\" instead, or a browser on this machine");
            return NULL;
        }
    }
    return json_incref(patterns);
}
