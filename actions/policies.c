/* Which hosts pages may reach. */
#include "actions/actions.h"
#include "actions/step.h"
#include "browser/policy.h"

const struct option policy_options[] = {
    {"allow", TYPE_TEXT, "The only domains that may be reached, with their subdomains.", OPTION_LIST,
     .complain = domain_complaint},
    {"block", TYPE_TEXT, "Domains that may not be reached, even if they are allowed.", OPTION_LIST,
     .complain = domain_complaint},
    {0},
};

static bool set_policy(struct step *step, struct failure *failure G_GNUC_UNUSED)
{
    policy_bind_context(step->stage->context, policy_new(json_object_get(step->params, "allow"),
                                                         json_object_get(step->params, "block")));
    return true;
}

const struct action action_set_policy = {
    .command = "set_policy",
    .family = "Policies",
    .summary = "Keep pages from reaching some hosts.",
    .example =
        "{\"command_type\": \"set_policy\", \"params\": {\"allow\": [\"shop.example\"], \"playbook\": true}}",
    .options = {policy_options,
                (const struct option[]){
                    {"playbook", TYPE_BOOLEAN, "Bind every tab, for good, as a playbook's policy does."},
                    {0}}},
    .needs = NEED_GATE,
    .without_tab = true,
    .run = set_policy,
};
