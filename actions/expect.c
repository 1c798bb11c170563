/* Checking the text, value, state or number of what a target matches. */
#include <inttypes.h>

#include "actions/expect_text.h"
#include "actions/step.h"
#include "base/pattern.h"
#include "base/text.h"
#include "browser/target.h"

#define LONGEST_QUOTE 300

struct expectation {
    json_t *params;
    const char *purpose, *read; /* of browser/page/find.js and questions.js */
    bool (*of_one)(const json_t *params, const char *name, json_t *value, struct failure *failure);
    bool (*of_all)(const json_t *params, const char *name, const struct matches *matches,
                   struct failure *failure);
};

static bool has_text(const json_t *params, const char *name, json_t *value, struct failure *failure)
{
    g_autofree char *subject = g_strconcat("the text of ", name, NULL);
    struct wanted_text wanted =
        member_text(params, "attribute") ? (struct wanted_text){0} : wanted_text_of(params);

    wanted.equals = member_text(params, "text");
    return text_is_as_wanted(subject, json_string_value(value) ?: "", &wanted, failure);
}

static bool has_attribute(const json_t *params, const char *name, json_t *value, struct failure *failure)
{
    const char *attribute = member_text(params, "attribute");
    g_autofree char *subject = g_strdup_printf("the attribute \"%s\" of %s", attribute, name);
    struct wanted_text wanted = wanted_text_of(params);

    if (!json_is_string(value))
        return fail(failure, "check_failed", "%s has no attribute \"%s\"", name, attribute);
    return text_is_as_wanted(subject, json_string_value(value), &wanted, failure);
}

/* A list has two: what its option reads, and what it sends. */
static bool has_value(const json_t *params, const char *name, json_t *values, struct failure *failure)
{
    g_autofree char *held = text_shortened(item_text(values, 0) ?: "", LONGEST_QUOTE);
    g_autofree char *wanted = text_shortened(member_text(params, "value"), LONGEST_QUOTE);

    return list_has_text(values, member_text(params, "value")) ||
           fail(failure, "check_failed", "%s holds \"%s\", not \"%s\"", name, held, wanted);
}

static const struct state {
    const char *name, *purpose, *read;
    bool reads_as;
} states[] = {
    {"enabled", "click", "disabled", false}, {"disabled", "click", "disabled", true},
    {"checked", "check", "checked", true},   {"unchecked", "check", "checked", false},
    {"focused", "press", "focused", true},   {"empty", "read", "empty", true},
};

static const struct state *state_named(const char *name)
{
    const struct state *state = states;

    while (g_ascii_strcasecmp(state->name, name) != 0)
        state++;
    return state;
}

static bool is_in_state(const json_t *params, const char *name, json_t *value, struct failure *failure)
{
    const struct state *state = state_named(member_text(params, "is"));

    return (json_is_boolean(value) && json_is_true(value) == state->reads_as) ||
           fail(failure, "check_failed", "%s is not %s", name, state->name);
}

static bool has_count(const json_t *params, const char *name, const struct matches *matches,
                      struct failure *failure)
{
    int64_t wanted = member_integer(params, "count");

    return (int64_t)matches->count == wanted ||
           fail(failure, "check_failed", "the page shows %zu of %s, not %" PRId64, matches->count, name,
                wanted);
}

static bool has_texts(const json_t *params, const char *name, const struct matches *matches,
                      struct failure *failure)
{
    const json_t *texts = json_object_get(params, "texts");

    for (size_t index = 0; index < MIN(matches->count, json_array_size(texts)); index++) {
        g_autofree char *subject = g_strdup_printf("the text of number %zu of %s", index + 1, name);

        if (!text_is_as_wanted(subject, json_string_value(matches_at(matches, index).value) ?: "",
                               &(struct wanted_text){item_text(texts, index)}, failure))
            return false;
    }
    return matches->count == json_array_size(texts) ||
           fail(failure, "check_failed", "the page shows %zu of %s, and \"texts\" lists %zu", matches->count,
                name, json_array_size(texts));
}

static enum verdict judge(const struct answers *answers, void *data, struct failure *failure)
{
    const struct expectation *expectation = data;
    struct matches matches = matches_of(answers, json_object_get(expectation->params, "target"));
    g_autofree char *name = target_text(matches.target);
    struct match match = {0};
    bool holds = expectation->of_all
                     ? matches_have_bearings(&matches, failure) &&
                           expectation->of_all(expectation->params, name, &matches, failure)
                     : matches_pick(&matches, &match, failure) &&
                           expectation->of_one(expectation->params, name, match.value, failure);

    if (!holds && failure_is(failure, "check_failed") && !expectation->of_all &&
        member_flag(match.answer, "hasValue"))
        target_offer_value(matches.target, failure);
    return holds ? VERDICT_HOLDS : VERDICT_NOT_YET;
}

static bool await(struct step *step, struct expectation expectation, struct failure *failure)
{
    json_auto_t *question = target_question(step_target(step), expectation.purpose, expectation.read);

    expectation.params = step->params;
    json_object_set(question, "attribute", json_object_get(step->params, "attribute"));
    if (survey_run(&step->errand,
                   &(struct survey){question, judge, &expectation,
                                    expectation.of_all ? JUDGE_WHEN_ANSWERED : JUDGE_ALL_FRAMES},
                   failure))
        return true;
    target_explain(&step->errand, step_target(step), expectation.purpose, failure);
    return false;
}

static bool gives(const json_t *params, const char *name)
{
    return json_object_get(params, name) != NULL;
}

static bool expect(struct step *step, struct failure *failure)
{
    const json_t *params = step->params;
    const struct state *state = gives(params, "is") ? state_named(member_text(params, "is")) : NULL;
    bool reads_text = gives(params, "text") || (!gives(params, "attribute") &&
                                                (gives(params, "contains") || gives(params, "matches")));

    return (!gives(params, "count") ||
            await(step, (struct expectation){.purpose = "list", .of_all = has_count}, failure)) &&
           (!gives(params, "texts") ||
            await(step, (struct expectation){NULL, "list", "text", .of_all = has_texts}, failure)) &&
           (!reads_text || await(step, (struct expectation){NULL, "read", "text", has_text}, failure)) &&
           (!gives(params, "value") ||
            await(step, (struct expectation){NULL, "value", "values", has_value}, failure)) &&
           (!gives(params, "attribute") ||
            await(step, (struct expectation){NULL, "read", "attribute", has_attribute}, failure)) &&
           (!state ||
            await(step, (struct expectation){NULL, state->purpose, state->read, is_in_state}, failure));
}

static const struct option expect_options[] = {
    {"text", TYPE_TEXT, "Its whole text.", OPTION_MAY_BE_EMPTY},
    {"contains", TYPE_TEXT, "A part of its text, or of the attribute."},
    {"matches", TYPE_TEXT, "A regular expression for its text, or for the attribute.",
     .complain = pattern_complaint},
    {"value", TYPE_TEXT, "Exactly what the field holds, or the option that the list shows.",
     OPTION_MAY_BE_EMPTY},
    {"count", TYPE_INTEGER, "How many matches the settled page shows."},
    {"texts", TYPE_TEXT, "The texts of all matches on the settled page, in order.",
     OPTION_LIST | OPTION_MAY_BE_EMPTY},
    {"attribute", TYPE_TEXT, "An attribute that it must have."},
    {"equals", TYPE_TEXT, "The attribute's whole value.", OPTION_MAY_BE_EMPTY},
    {"is", TYPE_CHOICE, "Its state.",
     .choices =
         (const char *const[]){"enabled", "disabled", "checked", "unchecked", "focused", "empty", NULL}},
    {0},
};

static char *expect_complaint(const json_t *params)
{
    if (gives(params, "equals") && !gives(params, "attribute"))
        return g_strdup("\"equals\" goes with \"attribute\"\nfor what it reads, write \"text\"; for what a "
                        "field holds, \"value\"");
    if (gives(params, "nth") && (gives(params, "count") || gives(params, "texts")))
        return g_strdup(
            "\"count\" and \"texts\" are about all matches, and \"nth\" picks one\nleave \"nth\" out");
    for (const struct option *option = expect_options; option->name; option++)
        if (gives(params, option->name))
            return NULL;
    return g_strdup("this does not say what to expect\nadd text, contains, matches, value, count, texts, "
                    "attribute or is; to check that it is shown, use \"see\"");
}

const struct action action_expect = {
    .verb = "expect",
    .family = CHECKING_FAMILY,
    .summary = "Check the text, value, state or number of something. Capitals count.",
    .example = "- expect: Email\n  value: ada@example.com\n- expect: css=.basket li\n  count: 3",
    .value = MAIN_TARGET("What to check."),
    .options = {expect_options},
    .complain = expect_complaint,
    .is_check = true,
    .run = expect,
};
