/* Keeping a value from the page for later steps. */
#include "actions/step.h"
#include "base/pattern.h"
#include "base/text.h"
#include "browser/context.h"
#include "browser/fetch.h"
#include "browser/hosts.h"
#include "browser/settle.h"
#include "browser/target.h"
#include "reports/secrets.h"
#include "schema/scalar.h"

#define LONGEST_QUOTE 200

/* What a secret is picked out of is not quoted either. Takes the text. */
static char *pick(const json_t *params, char *text, struct failure *failure)
{
    const char *pattern = member_text(params, "pattern");
    g_autofree char *whole = text, *quoted = text_shortened(whole, LONGEST_QUOTE);
    char *found = NULL;

    if (!pattern)
        return g_steal_pointer(&whole);
    if (pattern_search(pattern, whole, strlen(whole), &found, failure) && !found)
        fail(failure, "check_failed", "the pattern \"%s\" matches nothing in \"%s\"", pattern,
             member_flag(params, "secret") ? "***" : quoted);
    return found;
}

struct reading {
    const json_t *params;
    char *text;
    const char *label; /* the words, if they read a label that has a value */
};

static enum verdict judge_reading(const struct answers *answers, void *data, struct failure *failure)
{
    struct reading *reading = data;
    struct matches matches = matches_of(answers, json_object_get(reading->params, "from"));
    struct match match;

    if (!matches_pick(&matches, &match, failure))
        return failure_is(failure, "target_ambiguous") ? VERDICT_NEVER : VERDICT_NOT_YET;
    if (!json_is_string(match.value)) {
        fail(failure, "check_failed", "it has no attribute \"%s\"",
             member_text(reading->params, "attribute"));
        return VERDICT_NOT_YET;
    }
    g_free(reading->text);
    reading->text = pick(reading->params, g_strdup(json_string_value(match.value)), failure);
    reading->label = member_flag(match.answer, "isLabel") ? member_text(matches.target, "text") : NULL;
    if (!reading->text && member_flag(match.answer, "hasValue"))
        target_offer_value(matches.target, failure);
    return reading->text ? VERDICT_HOLDS : VERDICT_NOT_YET;
}

static char *read_page(struct step *step, struct failure *failure)
{
    json_t *from = json_object_get(step->params, "from"),
           *attribute = json_object_get(step->params, "attribute");
    json_auto_t *question = target_question(from, "read", attribute ? "attribute" : "text");
    struct reading reading = {step->params};

    json_object_set(question, "attribute", attribute);
    if (survey_run(&step->errand, &(struct survey){question, judge_reading, &reading, JUDGE_WHEN_ANSWERED},
                   failure)) {
        if (reading.label)
            context_note(step->errand.context,
                         "this read the label itself; for its value, write \"from: beside=%s\"",
                         reading.label);
        return reading.text;
    }
    g_free(reading.text);
    target_explain(&step->errand, from, "read", failure);
    return NULL;
}

/* The page's own host's cookie comes before another's of that name. */
static char *read_cookie(struct step *step, const char *name, struct failure *failure)
{
    json_auto_t *cookies =
        settle(&step->errand, SETTLE_TO_READ, failure) ? cookies_get(&step->errand, failure) : NULL;
    g_autofree char *host = cookies ? host_of(step->errand.tab->url) : NULL;
    const char *value = NULL;
    size_t index;
    json_t *cookie;

    json_array_foreach(cookies, index, cookie) {
        const char *domain = member_text_or(cookie, "domain", "");

        if (member_is(cookie, "name", name) &&
            (!value || g_str_has_suffix(host ?: "", domain + (*domain == '.'))))
            value = member_text(cookie, "value");
    }
    if (cookies && !value)
        fail(failure, "check_failed", "there is no cookie \"%s\"", name);
    return value ? pick(step->params, g_strdup(value), failure) : NULL;
}

static json_t *value_to_remember(struct step *step, struct failure *failure)
{
    json_t *value = json_object_get(step->params, "value");
    const char *cookie = member_text(step->params, "cookie");

    if (value && !member_text(step->params, "pattern"))
        return json_incref(value);
    g_autofree char *text = value    ? pick(step->params, value_text(value), failure)
                            : cookie ? read_cookie(step, cookie, failure)
                                     : read_page(step, failure);
    return text ? json_text(text) : NULL;
}

static bool remember(struct step *step, struct failure *failure)
{
    json_t *value = value_to_remember(step, failure);
    g_autofree char *text = value ? scalar_text(value) : NULL;

    if (!value)
        return false;
    if (member_flag(step->params, "secret") && !text) {
        json_decref(value);
        return fail(failure, "invalid_value",
                    "only a text can be a secret, and this is a list or names with values");
    }
    if (member_flag(step->params, "secret"))
        secrets_add(text);
    step_store(step, "variable", json_incref(value));
    return step_give(step, json_pack("{so}", "value", value));
}

static char *remember_complaint(const json_t *params)
{
    if (!!json_object_get(params, "from") + !!json_object_get(params, "value") +
            !!json_object_get(params, "cookie") !=
        1)
        return g_strdup("\"remember\" takes one of \"from\", \"value\" and \"cookie\"");
    return json_object_get(params, "attribute") && !json_object_get(params, "from")
               ? g_strdup("\"attribute\" goes with \"from\"")
               : NULL;
}

static const struct option remember_options[] = {
    {"from", TYPE_TARGET, "What to take the text of, or for a field the value."},
    {"attribute", TYPE_TEXT, "Take this attribute of it instead."},
    {"value", TYPE_DATA, "Or the value itself.", OPTION_MAY_BE_EMPTY | OPTION_MARKABLE},
    {"cookie", TYPE_TEXT, "Or the cookie of this name."},
    {"pattern", TYPE_TEXT, "A regular expression: only its first group, or else its match, is kept.",
     .complain = pattern_complaint},
    {"secret", TYPE_BOOLEAN, "Keep it out of every report."},
    {0},
};

const struct action action_remember = {
    .verb = "remember",
    .family = VALUES_FAMILY,
    .summary = "Put a value in a variable, for the rest of the test.",
    .example = "- remember: order\n  from: css=h1\n  pattern: Order (\\d+)\n- open: /orders/${order}",
    .gives = "`value`.",
    .value = {"variable", TYPE_VARIABLE, "The variable.", OPTION_REQUIRED | OPTION_STEP_ONLY},
    .options = {remember_options},
    .complain = remember_complaint,
    .run = remember,
};
