/* From files to plans: finding, precedence, secrets, names and selection. */
#include "tests/unit/unit.h"

#include <stdio.h>
#include <unistd.h>

#include "base/json.h"
#include "reports/secrets.h"
#include "runner/suite.h"
#include "schema/descriptor.h"
#include "tests/unit/scratch.h"

#define STEPS "steps: [see: a]\n"

static void assert_selects(struct selection selection, const char *wanted)
{
    struct suite *suite = suite_load(&selection, true);
    g_autoptr(GString) names = g_string_new(NULL);

    assert_non_null(suite);
    for (unsigned index = 0; index < suite->plans->len; index++)
        g_string_append_printf(names, "%s;", ((struct plan *)suite->plans->pdata[index])->name);
    assert_string_equal(names->str, wanted);
    suite_free(suite);
}

/* Fills in a text for the first test, in which ${settings} holds its settings. */
static void assert_prepares(struct selection selection, const char *text, const char *wanted)
{
    struct suite *suite = suite_load(&selection, true);
    auto_failure failure = {0};
    struct variables *variables;
    json_t *settings;

    assert_non_null(suite);
    assert_true(plan_prepare(suite->plans->pdata[0], &variables, &settings, &failure));
    variables_bind(variables, "settings", settings);
    g_autofree char *filled = variables_fill(variables, text, &failure);

    assert_string_equal(filled ?: failure.message, wanted);
    variables_free(variables);
    suite_free(suite);
}

static void folders_give_each_playbook_once_in_order(void **state G_GNUC_UNUSED)
{
    put("suite/b.yml", STEPS);
    put("suite/a/c.yaml", STEPS);
    put("suite/_d.yaml", STEPS);
    put("suite/.e/f.yaml", "[");
    put("suite/callsheet.yaml", "");
    put("suite/g.txt", "[");
    assert_int_equal(symlink("..", "suite/a/loop"), 0);
    assert_selects((struct selection){(char *[]){"suite", "./suite/b.yml", NULL}}, "c;b;");
    assert_selects((struct selection){(char *[]){"suite/_d.yaml", NULL}}, "_d;");
}

static void tests_are_named_uniquely_and_selected(void **state G_GNUC_UNUSED)
{
    char *paths[] = {".", NULL};

    put("a.yaml", "tags: shop\ntests:\n- {name: Pay, steps: back}\n- {name: Été, tags: slow, steps: back}\n"
                  "- {name: Été, steps: back}\n");
    put("b.yaml", "name: Pay\ntags: other\n" STEPS);
    assert_selects((struct selection){paths}, "Pay (a.yaml);Été;Été (2);Pay (b.yaml);");
    assert_selects((struct selection){paths, .tags = (char *[]){"slow", "other", NULL}}, "Été;Pay (b.yaml);");
    assert_selects((struct selection){paths, .tags = (char *[]){"shop", NULL}, .grep = "PAY"},
                   "Pay (a.yaml);");
    assert_selects((struct selection){paths, .grep = "éTÉ (2"}, "Été (2);");
}

static void nearer_values_win(void **state G_GNUC_UNUSED)
{
    const char *text = "${settings.base_url} ${who} ${settings.timeout_ms} ${settings.settle_timeout_ms} "
                       "${settings.browser.viewport}";
    char *paths[] = {"deep/a.yaml", NULL};

    put("callsheet.yaml", "vars: {host: p, site: 'http://${host}.example', who: p}\nbase_url: ${site}\n"
                          "timeout: 1s\nbrowser: {viewport: 300x400}\n");
    put("deep/a.yaml", "vars: {host: a, who: '${who}${host}'}\ntimeout: 2s\nbrowser: {}\n" STEPS);
    assert_prepares((struct selection){paths}, text, "http://a.example pa 2000 3000 300x400");
    assert_prepares((struct selection){paths, (char *[]){"host=${x}", NULL}, "http://c.example"}, text,
                    "http://c.example p${x} 2000 3000 300x400");
}

static void secrets_come_from_the_environment_then_dotenv(void **state G_GNUC_UNUSED)
{
    put("callsheet.yaml", "secrets: THIRD\n");
    put(".env", "FIRST=no\nSECOND=no\nTHIRD=from-project\n");
    put("deep/.env", "\uFEFFSECOND='from-beside'\r\nFIRST=no\r\n");
    put("deep/a.yaml", "secrets: [FIRST, SECOND]\nvars: {pw: never-reached}\n"
                       "steps:\n- {fill: Password, with: '${pw}'}\n- {fill: PIN, with: 1234}\n");
    g_setenv("FIRST", "from-${outside}", true);
    assert_prepares((struct selection){(char *[]){"deep", NULL}}, "${FIRST} ${SECOND} ${THIRD}",
                    "from-${outside} from-beside from-project");
    assert_true(list_has_text(secrets_list(), "from-project"));
    assert_true(list_has_text(secrets_list(), "never-reached"));
    assert_false(list_has_text(secrets_list(), "1234"));
}

static void a_policy_is_the_first_command(void **state G_GNUC_UNUSED)
{
    put("a.yaml", "policy: {allow: a.example}\nskip: later\ntests: [{name: one, steps: back}]\n");
    struct suite *suite = suite_load(&(struct selection){(char *[]){"a.yaml", NULL}}, true);
    const struct plan *plan = suite->plans->pdata[0];
    json_t *first = json_array_get(plan->commands, 0);

    assert_true(member_is(first, "command_type", "set_policy"));
    assert_true(member_flag(json_object_get(first, "params"), "playbook"));
    assert_null(json_object_get(first, "step"));
    assert_int_equal(plan->needs, NEED_GATE);
    assert_string_equal(plan->skip, "later");
    suite_free(suite);
}

static void a_playbook_keeps_what_its_project_blocks(void **state G_GNUC_UNUSED)
{
    static const char *const cases[][2] = {
        {"policy: {allow: c}\n" STEPS, "{\"allow\":[\"c\"],\"block\":[\"b\"],\"playbook\":true}"},
        {"policy: {block: c}\n" STEPS, "{\"allow\":[\"a\"],\"block\":[\"c\",\"b\"],\"playbook\":true}"},
    };

    put("callsheet.yaml", "policy: {allow: a, block: b}\n");
    for (size_t index = 0; index < G_N_ELEMENTS(cases); index++) {
        put("a.yaml", cases[index][0]);
        struct suite *suite = suite_load(&(struct selection){(char *[]){"a.yaml", NULL}}, true);
        const struct plan *plan = suite->plans->pdata[0];
        g_autofree char *policy = json_dumps(json_object_get(json_array_get(plan->commands, 0), "params"),
                                             JSON_COMPACT | JSON_SORT_KEYS);

        assert_string_equal(policy, cases[index][1]);
        suite_free(suite);
    }
}

static void a_password_in_an_address_is_hidden(void **state G_GNUC_UNUSED)
{
    g_setenv("SITE", "http://cy:from-outside@c.example", true);
    put("a.yaml", "vars: {word: p%40ss-phrase}\nsteps:\n- open: http://ada:${word}@a.example/\n"
                  "- open: ${env.SITE}\n- open: http://a.example:80/to@b\n");
    assert_selects((struct selection){(char *[]){"a.yaml", NULL}, NULL, "http://bo:admin@b.example"}, "a;");
    g_autofree char *text = redact_text("//bo:admin@b admin p@ss-phrase from-outside a.example:80/to@b");

    assert_string_equal(text, "//***@b admin *** *** a.example:80/to@b");
}

static void passwords_that_a_loop_would_type_are_hidden(void **state G_GNUC_UNUSED)
{
    put("a.yaml", "steps:\n- for_each: [first-in-loop, second-in-loop]\n"
                  "  steps: {fill: Password, with: '${item}'}\n"
                  "- for_each: [{name: someone-in-loop, word: third-in-loop}]\n  as: user\n"
                  "  steps: {fill_form: {Name: '${user.name}', Password: '${user.word}'}}\n");
    assert_selects((struct selection){(char *[]){"a.yaml", NULL}}, "a;");
    g_autofree char *text = redact_text("first-in-loop second-in-loop third-in-loop someone-in-loop");

    assert_string_equal(text, "*** *** *** someone-in-loop");
}

static void misnamed_settings_are_not_passed_over(void **state G_GNUC_UNUSED)
{
    struct selection selection = {(char *[]){"a.yaml", NULL}};

    put("a.yaml", STEPS);
    put("callsheet.yml", "policy: {block: a.example}\n");
    assert_null(suite_load(&selection, true));
    put("callsheet.yml", STEPS);
    assert_selects(selection, "a;");
}

#define test_in_folder(test) cmocka_unit_test_setup_teardown(test, enter_new_folder, remove_folder)

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(folders_give_each_playbook_once_in_order),
        test_in_folder(tests_are_named_uniquely_and_selected),
        test_in_folder(nearer_values_win),
        test_in_folder(secrets_come_from_the_environment_then_dotenv),
        test_in_folder(a_policy_is_the_first_command),
        test_in_folder(a_playbook_keeps_what_its_project_blocks),
        test_in_folder(a_password_in_an_address_is_hidden),
        test_in_folder(passwords_that_a_loop_would_type_are_hidden),
        test_in_folder(misnamed_settings_are_not_passed_over),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
