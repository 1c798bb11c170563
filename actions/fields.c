/* Giving values to fields, and pressing keys. */
#include <unistd.h>

#include "actions/dialog.h"
#include "browser/controls.h"
#include "browser/input.h"
#include "browser/keyboard.h"
#include "browser/target.h"
#include "schema/scalar.h"
#include "schema/target.h"

struct entry {
    struct step *step;
    json_t *targets;
    const char *text;
};

static enum outcome use_field(struct errand *errand, const struct aimed *aimed, void *data,
                              struct failure *failure)
{
    const struct entry *entry = data;

    step_guard_typing(entry->step, NULL, aimed->facts, entry->text);
    return control_fill(errand, aimed, entry->text, failure);
}

static bool enter(struct entry *entry, struct intent intent, struct failure *failure)
{
    intent.data = entry;
    step_guard_typing(entry->step, entry->targets, NULL, entry->text);
    bool entered = target_use(&entry->step->errand, entry->targets, &intent, failure);
    /* A password field that is disabled or covered is one all the same. */
    step_guard_typing(entry->step, NULL, failure->details, entry->text);
    return entered;
}

static bool fill(struct step *step, struct failure *failure)
{
    return enter(&(struct entry){step, step_target(step), member_text(step->params, "with")},
                 (struct intent){"fill", false, use_field}, failure);
}

const struct action action_fill = {
    .verb = "fill",
    .family = FORMS_FAMILY,
    .summary = "Replace what is in a field, a text area or an editor, and check that the text arrived.",
    .example = "- fill: Email\n  with: ada@example.com",
    .value = {"target", TYPE_TARGET, "The field. Without it, the one that has the focus.",
              OPTION_MAIN_TARGET},
    .options = {(const struct option[]){
                    {"with", TYPE_TEXT,
                     "The text; \"\" clears the field. Write dates as 2026-03-04. A field that makes tags "
                     "may drop the text unless `press: Enter` or `press: Tab` follows.",
                     OPTION_REQUIRED | OPTION_MAY_BE_EMPTY | OPTION_TYPED},
                    {0}},
                dialog_options},
    .run = fill,
};

static enum outcome use_any_control(struct errand *errand, const struct aimed *aimed, void *data,
                                    struct failure *failure)
{
    const struct entry *entry = data;
    const char *kind = member_text_or(aimed->facts, "kind", "");
    json_auto_t *options = json_pack("[s]", entry->text);
    bool ticked;

    if (strcmp(kind, "text") == 0 || strcmp(kind, "picker") == 0)
        return use_field(errand, aimed, data, failure);
    if (strcmp(kind, "box") != 0 && strcmp(kind, "radio") != 0)
        return control_choose(errand, aimed, options, failure);
    if (!boolean_parse(entry->text, &ticked))
        return outcome_of(fail(failure, "invalid_value", "a box takes yes or no, not \"%s\"", entry->text));
    return control_tick(errand, aimed, &(struct tick){entry->targets, ticked}, failure);
}

static bool blame_entry(const json_t *targets, struct failure *failure)
{
    g_autofree char *name = targets_text(targets);
    const char *written = member_text(json_array_get(targets, 0), "text");

    if (written)
        failure_add_detail(failure, "entry", json_string(written));
    return strstr(failure->message, name) ? false
                                          : failure_add_line(failure, "this was at the field %s", name);
}

static bool fill_form(struct step *step, struct failure *failure)
{
    json_t *fields = json_object_get(step->params, "fields"), *field;
    int64_t timeout_ms = deadline_left_ms(&step->errand.deadline);
    size_t index;

    json_array_foreach(fields, index, field)
        step_guard_typing(step, json_object_get(field, "target"), NULL, member_text(field, "value"));
    json_array_foreach(fields, index, field) {
        struct entry entry = {step, json_object_get(field, "target"), member_text(field, "value")};

        errand_renew(&step->errand, timeout_ms);
        if (!enter(&entry, (struct intent){"form", false, use_any_control}, failure))
            return blame_entry(entry.targets, failure);
    }
    return true;
}

const struct action action_fill_form = {
    .verb = "fill_form",
    .family = FORMS_FAMILY,
    .summary = "Give each control its value, in order: a text, an option of a list, yes or no for a box, or "
               "the choice in a group of radio buttons. Each gets the whole timeout.",
    .example = "- fill_form:\n    Name: Ada\n    Country: Norway\n    Gift wrap: yes",
    .value = {"fields", TYPE_FORM,
              "Each control's label, and its value. The options that narrow a target hold for every one.",
              OPTION_REQUIRED | OPTION_MAY_BE_EMPTY},
    .options = {narrowing_options, dialog_options},
    .run = fill_form,
};

static bool send_keys(struct errand *errand, const char *frame, const char *text, const json_t *names,
                      struct failure *failure)
{
    struct chord chord;

    if (!keyboard_type(errand, text, failure))
        return false;
    for (size_t index = 0; index < json_array_size(names); index++) {
        g_free(chord_parse(item_text(names, index), &chord));
        if (!keyboard_press(errand, &chord, failure))
            return false;
    }
    return input_finish(errand, frame, failure);
}

static enum outcome use_keys(struct errand *errand, const struct aimed *aimed, void *data,
                             struct failure *failure)
{
    const struct entry *entry = data;
    const char *function = json_array_size(entry->targets) ? "takeFocus" : "watchKeys";
    bool is_boxed = *entry->text && member_flag(aimed->facts, "boxed");
    json_auto_t *order = is_boxed ? json_object() : keyboard_watch_order(errand->tab, entry->text),
                *ready = NULL;
    enum outcome outcome = json_array_size(entry->targets) || json_object_size(order)
                               ? page_try(errand, aimed->frame, function, json_incref(order), &ready, failure)
                               : OUTCOME_DONE;

    step_guard_typing(entry->step, NULL, aimed->facts, entry->text);
    if (outcome != OUTCOME_DONE)
        return outcome;
    input_begin(errand);
    if (!is_boxed && !member_flag(ready, "watched"))
        return outcome_of(send_keys(errand, aimed->frame, entry->text,
                                    json_object_get(entry->step->params, "keys"), failure));
    const char *rest = is_boxed ? keyboard_type_across_boxes(errand, aimed->frame, entry->text, failure)
                                : keyboard_type_ahead(errand, aimed->frame, entry->text, failure);
    return outcome_of(rest && (*rest ? send_keys(errand, aimed->frame, rest, NULL, failure)
                                     : input_follow(errand, failure)));
}

/* With nothing in focus the keys go to the page itself, for its shortcuts. */
static bool strike_keys(struct step *step, const char *text, const char *purpose, struct failure *failure)
{
    struct entry entry = {step, json_object_get(step->params, "into"), text};

    return enter(&entry, (struct intent){entry.targets ? purpose : "keys", false, use_keys}, failure);
}

static bool type(struct step *step, struct failure *failure)
{
    return strike_keys(step, member_text(step->params, "text"), "type", failure);
}

static const struct option into_options[] = {
    {"into", TYPE_TARGET, "What to give the focus to first. Without it, the keys go to whatever has it."},
    {0},
};

const struct action action_type = {
    .verb = "type",
    .family = FORMS_FAMILY,
    .summary = "Type a text key by key, after what is there already.",
    .example = "- type: fern\n  into: Search",
    .value = {"text", TYPE_TEXT, "What to type.", OPTION_REQUIRED | OPTION_TYPED},
    .options = {into_options, dialog_options},
    .run = type,
};

static char *chord_complaint(const char *text)
{
    struct chord chord;

    return chord_parse(text, &chord);
}

static bool has_keys(const struct stage *stage, const json_t *params, struct failure *failure)
{
    const struct driver *driver = stage->context->browser->driver;
    const json_t *keys = json_object_get(params, "keys");

    for (size_t index = 0; driver->operations->has_key && index < MAX(json_array_size(keys), 1); index++) {
        struct chord chord;
        g_autofree char *complaint = chord_parse(json_string_value(keys) ?: item_text(keys, index) ?: "", &chord);

        if (!complaint && !driver->operations->has_key(&chord.key))
            return fail(failure, "unsupported", "%s cannot press the key %s\nuse Chromium for this test",
                        driver->version, chord.key.key);
    }
    return true;
}

static bool press(struct step *step, struct failure *failure)
{
    return strike_keys(step, "", "press", failure);
}

const struct action action_press = {
    .verb = "press",
    .family = FORMS_FAMILY,
    .summary = "Press a key, alone or with others held.",
    .example = "- press: Enter\n- press: Control+A",
    .value = {"keys", TYPE_TEXT,
              "A key such as Enter, Tab, ArrowDown or Control+A; a list is pressed in order.",
              OPTION_REQUIRED | OPTION_LIST, .complain = chord_complaint},
    .options = {into_options, dialog_options},
    .is_possible = has_keys,
    .run = press,
};

static enum outcome use_list(struct errand *errand, const struct aimed *aimed, void *options,
                             struct failure *failure)
{
    return control_choose(errand, aimed, options, failure);
}

static bool select_options(struct step *step, struct failure *failure)
{
    return target_use(&step->errand, step_target(step),
                      &(struct intent){"select", false, use_list, json_object_get(step->params, "option")},
                      failure);
}

const struct action action_select = {
    .verb = "select",
    .family = FORMS_FAMILY,
    .summary = "Choose from a list or a combo box, in place of what was chosen.",
    .example = "- select: Size\n  option: Large",
    .value = MAIN_TARGET("The list."),
    .options = {(const struct option[]){{"option", TYPE_TEXT,
                                         "What the option reads; several, where the list takes several.",
                                         OPTION_REQUIRED | OPTION_LIST | OPTION_MAY_BE_EMPTY},
                                        {0}},
                dialog_options},
    .run = select_options,
};

static enum outcome use_file_field(struct errand *errand, const struct aimed *aimed, void *paths,
                                   struct failure *failure)
{
    return control_upload(errand, aimed, paths, failure);
}

static bool upload(struct step *step, struct failure *failure)
{
    json_t *paths = json_object_get(step->params, "file");

    /* The browser would take any name, and send an empty file. */
    for (size_t index = 0; index < json_array_size(paths); index++) {
        const char *path = item_text(paths, index);

        if (access(path, R_OK) != 0 || g_file_test(path, G_FILE_TEST_IS_DIR))
            return fail(failure, "file_not_found",
                        "there is no file to read at %s\npaths start from the playbook's folder", path);
    }
    return target_use(&step->errand, step_target(step),
                      &(struct intent){"upload", false, use_file_field, paths}, failure);
}

const struct action action_upload = {
    .verb = "upload",
    .family = FORMS_FAMILY,
    .summary = "Give files to a file field, or to the chooser that a button opens.",
    .example = "- upload: Receipt\n  file: receipt.pdf",
    .value = MAIN_TARGET("The field, or the button."),
    .options = {(const struct option[]){{"file", TYPE_PATH,
                                         "One file or several, from the playbook's folder.",
                                         OPTION_REQUIRED | OPTION_LIST | OPTION_READ},
                                        {0}},
                dialog_options},
    .run = upload,
};
