/* Taking values from the page, and checking them. */
#include <inttypes.h>
#include <math.h>

#include "actions/compare.h"
#include "actions/options.h"
#include "base/number.h"
#include "base/pattern.h"
#include "base/text.h"
#include "browser/fetch.h"
#include "browser/input.h"
#include "browser/policy.h"
#include "browser/settle.h"
#include "browser/target.h"
#include "reports/secrets.h"
#include "schema/scalar.h"

#define FAMILY "Values"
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
                   failure))
        return reading.text;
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
    g_autofree char *text =
        value    ? pick(step->params, scalar_text(value) ?: json_dumps(value, JSON_ENCODE_ANY), failure)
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
    .family = FAMILY,
    .summary = "Put a value in a variable, for the rest of the test.",
    .example = "- remember: order\n  from: css=h1\n  pattern: Order (\\d+)\n- open: /orders/${order}",
    .gives = "`value`.",
    .value = {"variable", TYPE_VARIABLE, "The variable.", OPTION_REQUIRED | OPTION_STEP_ONLY},
    .options = {remember_options},
    .complain = remember_complaint,
    .run = remember,
};

/* The browser has one kind of number, and 7 is to be filled in as "7". */
static json_t *with_whole_numbers(json_t *value)
{
    json_t *copy = json_is_array(value) ? json_array() : json_is_object(value) ? json_object() : NULL, *part;
    double number = json_real_value(value);
    const char *name;
    size_t index;

    json_array_foreach(value, index, part)
        json_array_append_new(copy, with_whole_numbers(part));
    json_object_foreach(value, name, part)
        json_object_set_new(copy, name, with_whole_numbers(part));
    return copy
               ?: json_is_real(value) && number == floor(number) && fabs(number) < 0x1p53
                  ? json_integer((json_int_t)number)
                  : json_incref(value);
}

/* The value in a list of one, as JSON text, which keeps the order of its members; or else the word for what
 * cannot be kept. */
#define KEEP_VALUE                                                                                           \
    "value => value === undefined ? 'nothing' : value instanceof Node || value instanceof NodeList ? "       \
    "'elements' : JSON.stringify([value])"

/* Values reach it as JSON data, never as part of its source. */
static char *expression_for(const struct step *step)
{
    const char *body = member_text(step->params, "source");
    json_auto_t *variables =
        strstr(body, "vars") ? variables_snapshot(step->stage->variables) : json_object();
    g_autofree char *data = json_dumps(variables, JSON_COMPACT);

    return g_strdup_printf("(async function (vars) {%s\n})(%s).then(%s)", body, data,
                           member_text(step->params, "as") || step->result ? KEEP_VALUE : "() => []");
}

/* Takes the answer. */
static json_t *read_kept(json_t *answer)
{
    g_autofree char *text = g_strdup(json_string_value(answer));

    if (!text || *text != '[')
        return answer;
    json_decref(answer);
    return browser_json_parse(text, strlen(text), JSON_DECODE_INT_AS_REAL) ?: json_null();
}

static bool fail_without_value(const json_t *answer, struct failure *failure)
{
    if (!answer)
        return fail(failure, "script_failed", "the script gave no value: %s", failure->message);
    return fail(failure, "script_failed", "%s",
                g_strcmp0(json_string_value(answer), "elements") == 0
                    ? "a variable cannot hold an element\nreturn a part of it, such as its textContent"
                    : "the script returned nothing for \"as\" to keep\nend it with \"return\" and a value");
}

static bool script(struct step *step, struct failure *failure)
{
    struct errand *errand = &step->errand;
    g_autofree char *expression = expression_for(step);

    if (!settle(errand, SETTLE_TO_READ, failure))
        return false;
    input_begin(errand);
    struct deadline deadline = {errand->deadline.at, errand->deadline.cancellation, "the script to end"};
    json_auto_t *answer = read_kept(reply_take(
        DRIVE(errand->context->browser, evaluate, errand->tab->handle, expression), &deadline, failure));
    if (!answer && !failure_is(failure, "document_gone"))
        return false;
    if (!json_is_array(answer) && member_text(step->params, "as"))
        return fail_without_value(answer, failure);
    json_t *result = with_whole_numbers(json_array_get(answer, 0) ?: json_null());
    step_store(step, "as", json_incref(result));
    return step_give(step, json_pack("{so}", "value", result)) &&
           input_finish(errand, errand->tab->handle, failure);
}

const struct action action_script = {
    .verb = "script",
    .family = FAMILY,
    .summary = "Run JavaScript in the settled page. It may await and return; ${} is not filled in, and "
               "variables arrive as vars.name.",
    .example = "- script: return localStorage.length\n  as: stored",
    .gives = "`value`. Errors: `script_failed`.",
    .value = {"source", TYPE_SCRIPT, "The body of a function.", OPTION_REQUIRED},
    .options = {(const struct option[]){{"as", TYPE_VARIABLE, "A variable for what it returns."}, {0}},
                dialog_options},
    .run = script,
};

static bool log_text(struct step *step, struct failure *failure G_GNUC_UNUSED)
{
    json_t *value = json_object_get(step->params, "text");
    g_autofree char *text =
                        scalar_text(value) ?: json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15)),
                    *shortened = text_shortened(text, 10000);

    json_object_set_new(step->record, "printed", json_text(shortened));
    return step_give(step, json_pack("{sO}", "text", value));
}

const struct action action_log = {
    .verb = "log",
    .family = FAMILY,
    .summary = "Put a text in the output and the reports.",
    .example = "- log: Today is ${today}",
    .gives = "`text`. It needs no tab.",
    .value = {"text", TYPE_DATA, "The text.", OPTION_REQUIRED},
    .without_tab = true,
    .run = log_text,
};

/* 1.234 is what it is in a playbook or a script; only in a page's text is there doubt. */
static bool number_of(const char *text, double *number, struct failure *failure)
{
    json_auto_t *read = json_loads(text, JSON_DECODE_ANY, NULL);

    if (!json_is_number(read)) {
        json_decref(read);
        read = number_in(text, 0, failure);
    }
    if (!read)
        return fail(failure, "invalid_value", "%.*s", (int)strcspn(failure->message, "\n"), failure->message);
    *number = json_number_value(read);
    return true;
}

static bool is_within_bounds(const json_t *params, const char *text, struct failure *failure)
{
    const json_t *above = json_object_get(params, "above"), *below = json_object_get(params, "below");
    double number = 0;

    if ((above || below) && !number_of(text, &number, failure))
        return false;
    if (above && number <= json_number_value(above))
        return fail(failure, "check_failed", "the value is %.15g, which is not above %.15g", number,
                    json_number_value(above));
    return !below || number < json_number_value(below) ||
           fail(failure, "check_failed", "the value is %.15g, which is not below %.15g", number,
                json_number_value(below));
}

/* Whether any value of a row has the text. Their names do not count. */
static bool row_mentions(json_t *row, const char *wanted)
{
    g_autofree char *text = scalar_text(row), *plain = text ? text_plain(text) : NULL;
    bool found = plain && strstr(plain, wanted);
    const char *name;
    size_t index;
    json_t *part;

    json_object_foreach(row, name, part)
        found = found || row_mentions(part, wanted);
    json_array_foreach(row, index, part)
        found = found || row_mentions(part, wanted);
    return found;
}

/* A list of texts contains its items, and not parts of them. */
static bool list_contains(const json_t *list, const char *written, struct failure *failure)
{
    g_autofree char *wanted = text_plain(written);
    size_t index;
    json_t *item;

    json_array_foreach(list, index, item) {
        g_autofree char *text = scalar_text(item), *plain = text ? text_plain(text) : NULL;

        if (plain ? strcmp(plain, wanted) == 0 : row_mentions(item, wanted))
            return true;
    }
    return fail(failure, "check_failed", "the list has no item \"%s\"", written);
}

/* What suits a text would pass by chance on the JSON of anything else. */
static bool suits_its_kind(const json_t *value, const json_t *params, struct failure *failure)
{
    bool is_bounded = json_object_get(params, "above") || json_object_get(params, "below");

    if (json_is_null(value) && !member_is(params, "equals", "null"))
        return fail(failure, "check_failed", "there is no value: it is null");
    if (json_object_get(params, "count") && !json_is_array(value))
        return fail(failure, "invalid_value", "\"count\" is for a list, and this value is none");
    if (is_bounded && (json_is_array(value) || json_is_object(value)))
        return fail(failure, "invalid_value",
                    "\"above\" and \"below\" are for a number, and this value has parts\n"
                    "name one of them, or give a list's length as \"count\"");
    return true;
}

/* 4.5 is 4.50. Whole numbers are compared as they are, because long ones lose digits as fractions. */
static bool is_same_number(const json_t *value, const char *written)
{
    json_auto_t *number =
        written && json_is_number(value) ? json_loads(written, JSON_DECODE_ANY, NULL) : NULL;

    if (json_is_integer(value) && json_is_integer(number))
        return json_equal(value, number);
    return json_is_number(number) && json_number_value(number) == json_number_value(value);
}

static bool expect_value(struct step *step, struct failure *failure)
{
    json_t *value = json_object_get(step->params, "value"), *count = json_object_get(step->params, "count");
    g_autofree char *text =
        scalar_text(value) ?: json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    struct wanted_text wanted = wanted_text_of(step->params);

    if (!suits_its_kind(value, step->params, failure))
        return false;
    if (count && (json_int_t)json_array_size(value) != json_integer_value(count))
        return fail(failure, "check_failed", "the list has %zu items, not %" PRId64, json_array_size(value),
                    member_integer(step->params, "count"));
    if (wanted.contains && json_is_array(value) &&
        !list_contains(value, g_steal_pointer(&wanted.contains), failure))
        return false;
    if (is_same_number(value, wanted.equals))
        wanted.equals = NULL;
    return text_is_as_wanted("the value", text, &wanted, failure) &&
           is_within_bounds(step->params, text, failure);
}

static char *expect_value_complaint(const json_t *params)
{
    return json_object_size(params) > 1 ? NULL
                                        : g_strdup("this does not say what to expect\nadd equals, contains, "
                                                   "matches, above, below or count");
}

static const struct option expect_value_options[] = {
    {"equals", TYPE_TEXT, "The whole of it.", OPTION_MAY_BE_EMPTY},
    {"contains", TYPE_TEXT, "A part of a text, or an item of a list."},
    {"matches", TYPE_TEXT, "A regular expression for it.", .complain = pattern_complaint},
    {"above", TYPE_NUMBER, "Its number is greater than this.", .minimum = -1e15, .maximum = 1e15},
    {"below", TYPE_NUMBER, "Its number is less than this.", .minimum = -1e15, .maximum = 1e15},
    {"count", TYPE_INTEGER, "How many items the list has."},
    {0},
};

const struct action action_expect_value = {
    .verb = "expect_value",
    .family = "Checking",
    .summary = "Check a variable.",
    .example = "- expect_value: ${today}\n  matches: ^20",
    .value = {"value", TYPE_DATA, "The value.", OPTION_REQUIRED},
    .options = {expect_value_options},
    .is_check = true,
    .without_tab = true,
    .complain = expect_value_complaint,
    .run = expect_value,
};
