/* Checking, compiling and resolving, against a small language of the test's own. JSON here has ' for ". */
#include "tests/unit/unit.h"

#include "base/json.h"
#include "schema/checker.h"
#include "schema/command.h"
#include "schema/reader.h"
#include "schema/resolve.h"

static bool succeed(struct step *step G_GNUC_UNUSED, struct failure *failure G_GNUC_UNUSED)
{
    return true;
}

static json_t *compile_twice(json_t *params G_GNUC_UNUSED)
{
    return json_pack("[{ss s{}} {ss s{}}]", "command_type", "save", "params", "command_type", "save",
                     "params");
}

static const struct option put_options[] = {
    {"with", TYPE_TEXT, "", OPTION_REQUIRED | OPTION_MAY_BE_EMPTY | OPTION_TYPED}, {0}};
static const struct option key_options[] = {{"into", TYPE_TARGET}, {0}};
static const struct option save_options[] = {
    {"count", TYPE_INTEGER, .minimum = 1, .maximum = 9},
    {"delay", TYPE_DURATION},
    {"format", TYPE_CHOICE, .choices = (const char *const[]){"png", "jpeg", NULL}},
    {"labels", TYPE_TEXT, "", OPTION_LIST},
    {"as", TYPE_VARIABLE, "", OPTION_STEP_ONLY},
    {"raw", TYPE_BOOLEAN, "", OPTION_COMMAND_ONLY},
    {0},
};
static const struct option loop_options[] = {
    {"as", TYPE_VARIABLE, .fallback = "item"}, {"steps", TYPE_STEPS, "", OPTION_REQUIRED}, {0}};

static const struct action *const actions[] = {
    &(struct action){"put", .value = {"target", TYPE_TARGET, "", OPTION_REQUIRED | OPTION_MAIN_TARGET},
                     .options = {put_options}, .run = succeed},
    &(struct action){"keys", .value = {"text", TYPE_TEXT, "", OPTION_REQUIRED | OPTION_TYPED},
                     .options = {key_options}, .run = succeed},
    &(struct action){"form", .value = {"fields", TYPE_FORM, "", OPTION_REQUIRED}, .run = succeed},
    &(struct action){"save", .value = {"path", TYPE_PATH}, .options = {save_options}, .needs = NEED_DOWNLOADS,
                     .run = succeed},
    &(struct action){"loop", .value = {"items", TYPE_DATA, "", OPTION_REQUIRED | OPTION_LIST},
                     .options = {loop_options}, .run = succeed},
    &(struct action){"twice", .compile = compile_twice},
    NULL,
};
static const struct option step_options[] = {{"timeout", TYPE_DURATION}, {"optional", TYPE_BOOLEAN}, {0}};
static const struct language small = {actions, step_options};

struct outcome {
    json_t *commands, *passwords;
    char *report;
    unsigned needs;
    struct variables *scope;
};

static void outcome_clear(struct outcome *outcome)
{
    json_decref(outcome->commands);
    json_decref(outcome->passwords);
    g_free(outcome->report);
    variables_free(outcome->scope);
}

#define auto_outcome __attribute__((cleanup(outcome_clear))) struct outcome

static struct outcome compile(const char *steps)
{
    struct checker checker = {&small, IN_PLAYBOOK, source_keep("a.yaml", steps), diagnostics_new()};
    struct tree *tree = tree_read(checker.source, checker.diagnostics);

    checker.scope = checker.test_scope = variables_new(NULL);
    checker.passwords = json_array();
    variables_define(checker.scope, "three", json_string("3"));
    variables_define(checker.scope, "trap", json_string("css=${three}"));
    variables_define(checker.scope, "list", json_pack("[ss]", "a", "${three}"));
    json_t *commands = check_steps(&checker, tree->root);
    struct outcome outcome = {commands, checker.passwords, diagnostics_text(checker.diagnostics),
                              checker.needs, checker.scope};

    diagnostics_free(checker.diagnostics);
    tree_free(tree);
    return outcome;
}

static char *dump(const json_t *value)
{
    return g_strdelimit(json_dumps(value, JSON_COMPACT | JSON_SORT_KEYS), "\"", '\'');
}

/* The first command's resolved params, or why there are none, must be `wanted`. */
static void assert_resolves(const char *step, const char *wanted)
{
    auto_outcome outcome = compile(step);
    auto_failure failure = {0};
    json_t *command = json_array_get(outcome.commands, 0);

    assert_string_equal(outcome.report, "");
    json_auto_t *params = resolve_params(&(struct resolver){outcome.scope, "/here"},
                                         language_command(&small, member_text(command, "command_type")),
                                         json_object_get(command, "params"), &failure);
    g_autofree char *text = params ? dump(params) : g_strdup(failure.message);

    assert_has(text, wanted);
}

static void steps_compile_with_their_source(void **state G_GNUC_UNUSED)
{
    auto_outcome outcome = compile("- with: 007\n  put: Name\n  timeout: 1.5s\n  optional: YES\n- twice\n");
    g_autofree char *first = dump(json_array_get(outcome.commands, 0));

    assert_string_equal(first,
                        "{'command_type':'put','params':{'target':'Name','with':'007'},"
                        "'source':{'column':8,'file':'a.yaml','length':4,'line':2},"
                        "'step':{'optional':true,'timeout_ms':1500,'title':'put: Name','verb':'put'}}");
    assert_non_null(json_object_get(json_array_get(outcome.commands, 1), "step"));
    assert_null(json_object_get(json_array_get(outcome.commands, 2), "step"));
    assert_non_null(json_object_get(json_array_get(outcome.commands, 2), "source"));
    assert_int_equal(outcome.needs, NEED_DOWNLOADS);
}

static void mistakes_are_named(void **state G_GNUC_UNUSED)
{
    static const char *const cases[][2] = {
        {"- svae: a\n", "did you mean `save`?"},
        {"- save:a\n", "- save: a"},
        {"- {save: a, timout: 2s}\n", "did you mean `timeout`?"},
        {"- {save: a, raw: true}\n", "unknown key `raw`"},
        {"- {save: a, twice: }\n", "one verb"},
        {"- count: 2\n", "no verb"},
        {"- twice: a\n", "takes no value"},
        {"- {save: a, count: 10}\n", "from 1 to 9"},
        {"- {save: a, delay: 5}\n", "write 5s or 5ms"},
        {"- {save: a, format: jpg}\n", "did you mean `jpeg`?"},
        {"- {save: a, labels: []}\n", "empty list"},
        {"- save: ''\n", "cannot be empty"},
        {"- put: a\n", "needs `with`"},
        {"- put: a\n  with:\n", "write \"\""},
        {"- put: a\n  with: [b]\n", "with: \"[b]\""},
        {"- {put: css=, with: b}\n", "is empty"},
        {"- {put: , with: b}\n", "needs a target"},
        {"- put: {target: a, with: b}\n", "no keys under it"},
        {"- {put: a, with: b, role: buton}\n", "did you mean `button`?"},
        {"- {put: a, with: b, near: {nth: 2}}\n", "needs a target"},
        {"- {keys: a, into: b, near: c}\n", "`into: {target: ..., near: ...}`"},
        {"- save: ${tree}\n", "did you mean `three`?"},
        {"- save: ${list.2}\n", "a list of 2"},
        {"- save: ${later}\n- {save: a, as: later}\n", "1:9: error: nothing defines"},
        {"- {loop: a, steps: [twice]}\n- save: ${item}\n", "2:9: error: nothing defines"},
        {"- {loop: a, steps: []}\n", "`steps` is empty"},
    };

    for (size_t index = 0; index < G_N_ELEMENTS(cases); index++) {
        auto_outcome outcome = compile(cases[index][0]);

        assert_has(outcome.report, cases[index][1]);
    }
}

static void names_reach_inner_and_later_steps(void **state G_GNUC_UNUSED)
{
    auto_outcome outcome =
        compile("- loop: [a]\n  steps:\n    - save: ${item.any}\n      as: file\n- save: ${file.path}\n");

    assert_string_equal(outcome.report, "");
}

static void values_resolve_to_their_types(void **state G_GNUC_UNUSED)
{
    assert_resolves("- {save: 'b/${three}', count: '${three}', delay: '${three}s', format: PNG}",
                    "{'count':3,'delay_ms':3000,'format':'png','path':'/here/b/3'}");
    assert_resolves("- {save: , count: '${three}0'}", "from 1 to 9, not \"30\"");
    assert_resolves("- {save: , labels: ['${list}', c]}", "{'labels':['a','${three}','c']}");
    assert_resolves("- {save: , labels: 'a ${list}'}", "not text but a list");
    assert_resolves("- {loop: '${list}', steps: twice}", "'items':['a','${three}']");
    assert_resolves("- {loop: ['${list}', b], steps: twice}", "'items':[['a','${three}'],'b']");
    assert_resolves("- form: {B: '${three}', css=a: ''}",
                    "[{'target':[{'by':'words','text':'B'}],'value':'3'},{'target':[{'by':'css','text':'a'}],"
                    "'value':''}]");
}

static void targets_resolve_to_alternatives(void **state G_GNUC_UNUSED)
{
    assert_resolves("- {put: '${trap}', with: ''}",
                    "{'target':[{'by':'words','text':'css=${three}'}],'with':''}");
    assert_resolves("- {put: , role: Textbox, with: a}",
                    "{'target':[{'by':'any','role':'textbox','text':''}],'with':'a'}");
    assert_resolves("- {put: [a, {target: css=b, nth: 2}], nth: last, with: c}",
                    "[{'by':'words','nth':-1,'text':'a'},{'by':'css','nth':2,'text':'b'}]");
    assert_resolves("- {keys: a, into: {target: b, within: {role: dialog}}}",
                    "[{'by':'words','text':'b','within':[{'by':'any','role':'dialog','text':''}]}]");
}

static void passwords_are_covered(void **state G_GNUC_UNUSED)
{
    auto_outcome outcome = compile("- {keys: 'hunter', into: PIN}\n- form: {Name: Ada, Password: hünter}\n");
    g_autofree char *first = source_line("a.yaml", 1), *second = source_line("a.yaml", 2);
    g_autofree char *passwords = dump(outcome.passwords);

    assert_string_equal(first, "- {keys: '••••••', into: PIN}");
    assert_string_equal(second, "- form: {Name: Ada, Password: ••••••}");
    assert_string_equal(passwords, "['hunter','hünter']");
    for (size_t index = 0; index < 2; index++)
        assert_lacks(member_text(json_object_get(json_array_get(outcome.commands, index), "step"), "title"),
                     "nter");
}

static void mistakes_quote_no_password(void **state G_GNUC_UNUSED)
{
    static const char *const broken[] = {
        "- put: Password\n  with: a: hunter\n",    "- put: Password\n  with: a #hunter\n",
        "- put: Password\n  with: *hunter\n",      "- put: Password\n  with: [hunter]\n",
        "- put: Password\n  wiht: hunter\n",       "- put: Password\n- with: hunter\n",
        "- put: Password\n  with:hunter\n- twice", "- {pt: Password, with: hunter}\n",
        "- {put: Password, with: a,hunter}\n",     "- put: {target: Password, with: hunter}\n",
    };

    for (size_t index = 0; index < G_N_ELEMENTS(broken); index++) {
        auto_outcome outcome = compile(broken[index]);

        assert_has(outcome.report, "error");
        assert_lacks(outcome.report, "hunter");
    }
}

static void compiled_params_pass_as_commands_unchanged(void **state G_GNUC_UNUSED)
{
    auto_outcome outcome = compile("- {put: [a, {role: link}], near: b, nth: 2, with: '${three} $${'}\n"
                                   "- {save: a, count: 2, delay: 2s, labels: b}\n"
                                   "- {loop: [{a: b}], steps: [form: {a: b}, twice]}\n");
    size_t index;
    json_t *command;

    assert_int_equal(json_array_size(outcome.commands), 3);
    json_array_foreach(outcome.commands, index, command) {
        auto_failure failure = {0};
        json_t *params = json_object_get(command, "params");
        json_auto_t *checked = command_check_params(
            &small, language_command(&small, member_text(command, "command_type")), params, &failure);

        assert_string_equal(failure.message ?: "", "");
        assert_true(json_equal(checked, params));
    }
}

static void wrong_commands_are_invalid(void **state G_GNUC_UNUSED)
{
    static const char *const cases[][2] = {
        {"{\"raw\": true, \"count\": 2, \"path\": null}", ""},
        {"{\"delay\": \"2s\"}", "did you mean `delay_ms`?"},
        {"{\"delay_ms\": \"2s\"}", "whole number"},
        {"{\"count\": \"${three}\"}", "whole number"},
        {"{\"as\": \"a\"}", "unknown key `as`"},
        {"[]", "has to be an object"},
    };

    for (size_t index = 0; index < G_N_ELEMENTS(cases); index++) {
        auto_failure failure = {0};
        json_auto_t *params = json_loads(cases[index][0], 0, NULL);
        json_auto_t *checked =
            command_check_params(&small, language_command(&small, "save"), params, &failure);
        const char *message = failure.message ?: "";

        assert_true(*cases[index][1] ? !checked && failure_is(&failure, "invalid_command") : checked != NULL);
        assert_has(message, cases[index][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steps_compile_with_their_source),
        cmocka_unit_test(mistakes_are_named),
        cmocka_unit_test(names_reach_inner_and_later_steps),
        cmocka_unit_test(values_resolve_to_their_types),
        cmocka_unit_test(targets_resolve_to_alternatives),
        cmocka_unit_test(passwords_are_covered),
        cmocka_unit_test(mistakes_quote_no_password),
        cmocka_unit_test(compiled_params_pass_as_commands_unchanged),
        cmocka_unit_test(wrong_commands_are_invalid),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
