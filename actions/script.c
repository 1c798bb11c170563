/* Running a playbook's own JavaScript, and printing a value. */
#include <math.h>

#include "actions/dialog.h"
#include "base/text.h"
#include "browser/input.h"
#include "browser/settle.h"
#include "schema/scalar.h"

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

/* A list of the one value as JSON text, which keeps its members' order; or a word for what cannot be kept. */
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
    .family = VALUES_FAMILY,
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
    g_autofree char *text = value_text(value), *shortened = text_shortened(text, 10000);

    json_object_set_new(step->record, "printed", json_text(shortened));
    return step_give(step, json_pack("{sO}", "text", value));
}

const struct action action_log = {
    .verb = "log",
    .family = VALUES_FAMILY,
    .summary = "Put a text in the output and the reports.",
    .example = "- log: Today is ${today}",
    .gives = "`text`. It needs no tab.",
    .value = {"text", TYPE_DATA, "The text.", OPTION_REQUIRED},
    .without_tab = true,
    .run = log_text,
};
