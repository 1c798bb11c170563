/* Which hosts pages may reach. */
#include "actions/actions.h"
#include "actions/step.h"
#include "browser/context.h"
#include "browser/enforcement.h"
#include "browser/policy.h"

const struct option policy_options[] = {
    {"allow", TYPE_TEXT, "The only domains that may be reached, with their subdomains.", OPTION_LIST,
     .complain = domain_complaint},
    {"block", TYPE_TEXT, "Domains that may not be reached, even if they are allowed.", OPTION_LIST,
     .complain = domain_complaint},
    {0},
};

static const struct option default_options[] = {
    {"default", TYPE_BOOLEAN,
     "For the tabs that are opened from now on. In a playbook, for the current one as well."},
    {0},
};

static bool give_policy(struct step *step, json_t *policy)
{
    return step_give(step, policy ? json_incref(policy) : policy_new(NULL, NULL));
}

static json_t *inherited_policy(const struct tab *tab)
{
    while (tab && !tab->policy)
        tab = tab->opener;
    return tab ? tab->policy : NULL;
}

/* An answer has room for one policy, and a popup can be under several. */
static bool give_tab_policy(struct step *step, const struct tab *tab)
{
    if (inherited_policy(tab->opener))
        context_note(tab->context, "this tab is also bound by the policy of the tab that opened it");
    return give_policy(step, inherited_policy(tab));
}

/* Takes the policy. */
static bool put_in_place(struct step *step, json_t *policy, struct failure *failure)
{
    struct context *context = step->stage->context;
    bool is_default = member_flag(step->params, "default");
    json_auto_t *taken = policy;

    if (!context->gate && !enforcement_confines(context))
        return enforcement_lacks_gate(context, failure);
    if ((step->errand.tab || !is_default) && !errand_has_tab(&step->errand, failure))
        return false;
    if (is_default)
        policy_replace(context, &context->default_policy, json_incref(taken));
    if (step->errand.tab || !is_default)
        policy_replace(context, &step->errand.tab->policy, json_incref(taken));
    return enforcement_spread(context, &step->errand.deadline, failure) &&
           (is_default ? give_policy(step, taken) : give_tab_policy(step, step->errand.tab));
}

static bool set_policy(struct step *step, struct failure *failure)
{
    struct context *context = step->stage->context;
    bool for_good = member_flag(step->params, "playbook");

    if (for_good && context->policy)
        return fail(failure, "invalid_command",
                    "there is a policy for every tab already, and nothing replaces it");
    json_t *policy =
        policy_new(json_object_get(step->params, "allow"), json_object_get(step->params, "block"));
    if (!for_good)
        return put_in_place(step, policy, failure);
    if (!context->gate && !enforcement_confines(context) && !json_equal(policy, context->fence)) {
        json_decref(policy);
        return enforcement_lacks_gate(context, failure);
    }
    policy_replace(context, &context->policy, policy);
    return enforcement_spread(context, &step->errand.deadline, failure) && give_policy(step, policy);
}

static char *needs_a_list(const json_t *params)
{
    const json_t *allow = json_object_get(params, "allow");

    if (json_is_array(allow) && !json_array_size(allow))
        return g_strdup("\"allow\" cannot be an empty list\nto allow all that is not blocked, leave it out");
    return allow || json_object_get(params, "block")
               ? NULL
               : g_strdup("a policy needs \"allow\" or \"block\"\nto lift one, use \"clear_policy\"");
}

const struct action action_set_policy = {
    .verb = "set_policy",
    .family = POLICIES_FAMILY,
    .summary = "Keep this tab and its popups from reaching some hosts, in place of what an earlier step set. "
               "The playbook's own policy holds as well.",
    .example = "- set_policy:\n  block: ads.example",
    .gives = "the policy, as `allow` and `block`. It needs a tab, or `default`.",
    .options = {policy_options, default_options,
                (const struct option[]){{"playbook", TYPE_BOOLEAN,
                                         "Bind every tab, for good, as a playbook's policy does.",
                                         OPTION_COMMAND_ONLY},
                                        {0}}},
    .needs = NEED_GATE | NEED_GATE_ITSELF | NEED_INTERCEPTION,
    .without_tab = true,
    .complain = needs_a_list,
    .run = set_policy,
};

static bool clear_policy(struct step *step, struct failure *failure)
{
    return put_in_place(step, NULL, failure);
}

const struct action action_clear_policy = {
    .verb = "clear_policy",
    .family = POLICIES_FAMILY,
    .summary = "Lift what set_policy has set. The playbook's own policy stays.",
    .example = "- clear_policy",
    .gives = "`allow` and `block`: empty, unless the tab is a popup that its opener's policy binds.",
    .options = {default_options},
    .needs = NEED_GATE | NEED_GATE_ITSELF,
    .without_tab = true,
    .run = clear_policy,
};

static bool policy_status(struct step *step, struct failure *failure)
{
    if (member_flag(step->params, "default"))
        return give_policy(step, step->stage->context->default_policy);
    return errand_has_tab(&step->errand, failure) && give_tab_policy(step, step->errand.tab);
}

const struct action action_policy_status = {
    .command = "policy_status",
    .family = POLICIES_FAMILY,
    .summary = "Tell a tab's policy, or the default one.",
    .example = "{\"command_type\": \"policy_status\", \"params\": {\"default\": true}}",
    .gives = "`allow` and `block`.",
    .options = {default_options},
    .without_tab = true,
    .run = policy_status,
};
