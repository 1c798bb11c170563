/* Checking steps against their descriptors, and compiling them to commands. */
#include "base/json.h"
#include "schema/written_step.h"

static bool has_value(const struct written_step *step)
{
    return step->value && step->value->kind != NODE_NOTHING;
}

/* The main value, unless that is a block on the lines below. */
static struct span step_span(const struct written_step *step)
{
    bool on_one_line =
        has_value(step) && (step->value->text || step->value->span.start <= step->verb->span.end + 2);

    return on_one_line ? step->value->span : step->verb->span;
}

static void check_main_value(struct checker *checker, const struct written_step *step, json_t *params)
{
    const struct option *option = &step->action->value;
    const char *verb = step->action->verb;
    struct node nothing = {NODE_NOTHING, step->verb->span, "", NULL,
                           step->value && step->value->before_comment};

    if (!option->name || option->flags & OPTION_COMMAND_ONLY) {
        if (has_value(step))
            diagnostic_hint(checker_report(checker, step->value->span, "`%s` takes no value", verb),
                            "write `- %s` alone, or with its options lined up under the verb", verb);
    } else if (!has_value(step) && option->flags & OPTION_MAIN_TARGET) {
        check_absent_target(checker, option, verb, step->node, step->verb->span);
    } else if (has_value(step) || option->flags & OPTION_REQUIRED) {
        g_autofree char *key = option_key(option, IN_COMMAND);

        json_object_set_new(params, key,
                            check_value(checker, option, verb, has_value(step) ? step->value : &nothing));
    }
}

/* `own` are the action's options; every step may have the language's as well. */
static void check_step_keys(struct checker *checker, const struct written_step *step, const GPtrArray *own)
{
    g_autoptr(GPtrArray) known = g_ptr_array_copy((GPtrArray *)own, NULL, NULL);
    g_autofree char *owner = g_strdup_printf("`%s`", step->action->verb);
    unsigned before = checker->mistakes;

    options_add(known, checker->language->step_options, IN_PLAYBOOK);
    for (unsigned pair = 0; pair < node_pairs(step->node); pair++) {
        const struct node *key = node_key(step->node, pair);

        if (key != step->verb && !is_known_key(checker, known, key->text))
            report_unknown_key(checker, known, owner, step->node, pair);
    }
    /* Options that are misspelt, or nested under the verb, are not missing as well. */
    if (checker->mistakes == before &&
        (node_pairs(step->value) == 0 || step->action->value.type != TYPE_TARGET))
        check_required(checker, own, owner, step->node, step->verb->span);
}

static void define_names(struct variables *scope, const GPtrArray *options, const json_t *params)
{
    for (unsigned index = 0; index < options->len; index++) {
        const struct option *option = options->pdata[index];

        if (option->type == TYPE_VARIABLE && member_text(params, option->name))
            variables_bind(scope, member_text(params, option->name), json_null());
    }
}

/* A name belongs to the step's own steps if it has any, and else to the rest of the test. */
static void check_names_and_block(struct checker *checker, const struct written_step *step,
                                  const GPtrArray *options, json_t *params)
{
    struct variables *outer = checker->scope;
    bool has_block = false;

    for (unsigned index = 0; index < options->len; index++) {
        const struct option *option = options->pdata[index];

        if (option->type != TYPE_STEPS || option == &step->action->value)
            continue;
        has_block = true;
        checker->scope = variables_new(outer);
        define_names(checker->scope, options, params);
        check_member(checker, option, step->node, params);
        variables_free(checker->scope);
        checker->scope = outer;
    }
    if (!has_block)
        define_names(checker->test_scope, options, params);
}

static json_t *check_params(struct checker *checker, const struct written_step *step, const GPtrArray *own)
{
    g_autoptr(GPtrArray) all = options_of_action(step->action, IN_EITHER);
    json_t *params = json_object();

    check_main_value(checker, step, params);
    for (unsigned index = 0; index < own->len; index++)
        if (((const struct option *)own->pdata[index])->type != TYPE_STEPS)
            check_member(checker, own->pdata[index], step->node, params);
    options_add_fallbacks(all, params);
    size_t earlier_passwords = json_array_size(checker->passwords);

    if (step->action->includes && has_value(step) && step->value->text)
        checker->include(checker, step->value, params);
    else
        check_names_and_block(checker, step, all, params);
    if (json_array_size(checker->passwords) > earlier_passwords)
        step_unroll_passwords(checker, earlier_passwords, member_text(params, "as"),
                              json_object_get(params, "items"));
    return params;
}

static json_t *check_step_options(struct checker *checker, const struct written_step *step,
                                  const GPtrArray *own)
{
    g_autofree char *title = step_title(step, step_hide_passwords(checker, step));
    json_t *about = json_pack("{s:s, s:s}", "verb", step->action->verb, "title", title);

    for (const struct option *option = checker->language->step_options; option && option->name; option++)
        if (!is_known_key(checker, own, option->name))
            check_member(checker, option, step->node, about);
    return about;
}

json_t *compiled_source(const struct source *source, struct span span)
{
    struct place place = source_place(source, span);

    return json_pack("{s:s, s:i, s:i, s:i}", "file", source->file, "line", place.line, "column", place.column,
                     "length", place.length);
}

static void compile_step(struct checker *checker, const struct written_step *step, json_t *params,
                         json_t *about, json_t *commands)
{
    const struct action *action = step->action;
    json_auto_t *source = compiled_source(checker->source, step_span(step));
    json_auto_t *compiled = action->compile ? action->compile(params) : as_one_command(action->verb, params);
    size_t index;
    json_t *command;

    checker->needs |= action->needs | (action->is_possible ? NEED_ASKING : 0);
    json_array_foreach(compiled, index, command) {
        const struct action *executed =
            language_command(checker->language, member_text(command, "command_type"));

        checker->needs |= executed ? executed->needs : 0;
        json_object_set(command, "source", source);
        if (index == 0)
            json_object_set(command, "step", about);
    }
    json_array_extend(commands, compiled);
}

static void check_step(struct checker *checker, const struct node *node, json_t *commands)
{
    unsigned before = checker->mistakes;
    struct written_step step;

    if (!step_find_verb(checker, node, &step))
        return;
    g_autoptr(GPtrArray) own = options_of_action(step.action, IN_PLAYBOOK);

    /* Under a verb that is only a guess, further mistakes would be guesses too. */
    if (checker->mistakes == before)
        check_step_keys(checker, &step, own);
    json_auto_t *about = check_step_options(checker, &step, own);
    json_auto_t *params = check_params(checker, &step, own);

    step_check_folds(checker, &step, own);
    if (checker->mistakes > before)
        return;
    g_autofree char *complaint = step.action->complain ? step.action->complain(params) : NULL;

    if (complaint)
        checker_report(checker, step_span(&step), "%s", complaint);
    else
        compile_step(checker, &step, params, about, commands);
}

json_t *check_steps(struct checker *checker, const struct node *steps)
{
    json_t *commands = json_array();

    for (unsigned index = 0; index < node_items(steps); index++)
        check_step(checker, node_item(steps, index), commands);
    return commands;
}
