/* The recorded steps of the pointer and the keyboard. */
#include "base/json.h"
#include "base/text.h"
#include "browser/keys.h"
#include "runner/import.h"
#include "runner/import_selectors.h"

/* The Recorder notes any press from 350 ms on, and most of those are just slow clicks. */
#define LONG_PRESS_MS 1000
/* All that a page is told of a chosen file's folder. */
#define CHOSEN_FILE "C:\\fakepath\\"

static const char *const modifiers[] = {"Control", "Alt", "Meta", "Shift"};

static void add_pointing(struct import *import, const char *verb, const json_t *step)
{
    json_t *target = selectors_target(step);

    if (!target) {
        import_lose(import, NO_SELECTOR);
        return;
    }
    json_t *added = import_add(import, verb, target);

    for (size_t index = 0; index < G_N_ELEMENTS(modifiers); index++)
        if (import->held & modifier_named(modifiers[index]))
            json_array_append_new(member_list(added, "holding"), json_string(modifiers[index]));
    if (member_number(step, "duration") >= LONG_PRESS_MS)
        import_lose(import, "the click is kept, but not how long it was held");
    if (selectors_name_tag(step, "canvas"))
        import_lose(import, "the click is kept, but not its place on the canvas");
}

static bool changes_same(const json_t *click, const json_t *other)
{
    return member_is(other, "type", "change") && selectors_meet(click, other);
}

/*
 * Filling a field gives it the focus, and a click before or after would leave a list open. A click on a label
 * is recorded again on its box, and the two would undo each other.
 */
static bool is_needless_click(const struct import *import, const json_t *step)
{
    return changes_same(step, import->next) || changes_same(step, import->previous) ||
           (member_is(import->next, "type", "click") && selectors_label_of(step, import->next));
}

void import_click(struct import *import, const json_t *step)
{
    const char *button = member_text_or(step, "button", "primary");

    import->is_in_password = selectors_mention_password(step);
    if (g_str_equal(button, "back") || g_str_equal(button, "forward"))
        json_array_append_new(import->steps, json_string(button));
    else if (g_str_equal(button, "secondary"))
        add_pointing(import, "right_click", step);
    else if (!g_str_equal(button, "primary"))
        import_lose(import, "a playbook has no middle click; `create_tab` opens an address in a new tab");
    else if (member_is(step, "type", "doubleClick"))
        add_pointing(import, "double_click", step);
    else if (!is_needless_click(import, step))
        add_pointing(import, "click", step);
}

void import_hover(struct import *import, const json_t *step)
{
    add_pointing(import, "hover", step);
}

static json_t *typed_value(struct import *import, const char *value)
{
    size_t known = json_object_size(import->secrets);
    g_autofree char *literal = text_as_literal(value);

    if (import->is_in_password && *value && !member_text(import->secrets, value))
        json_object_set_new(import->secrets, value,
                            known ? json_sprintf("PASSWORD_%zu", known + 1) : json_string("PASSWORD"));
    const char *secret = import->is_in_password ? member_text(import->secrets, value) : NULL;

    return secret ? json_sprintf("${%s}", secret) : json_string(literal);
}

static void add_upload(struct import *import, const char *field, const char *name)
{
    g_autofree char *file = text_as_literal(name);

    json_object_set_new(import_add(import, "upload", json_string(field)), "file", json_string(file));
    import_lose(import, "a recording has only the name of the first file: put %s beside the playbook", name);
}

/* The recording does not say whether this is a field or a list, and `fill_form` takes both. */
void import_change(struct import *import, const json_t *step)
{
    g_autofree char *field = selectors_words(step, true) ?: selectors_path(step);
    const char *value = member_text(step, "value");
    json_t *form =
        json_object_get(json_array_get(import->steps, json_array_size(import->steps) - 1), "fill_form");

    import->is_in_password = selectors_mention_password(step);
    if (!field || !value) {
        import_lose(import, field ? "it has no value" : NO_SELECTOR);
        return;
    }
    /* Each change holds the whole value, so the last of a row is enough. */
    if (changes_same(step, import->next))
        return;
    if (g_str_has_prefix(value, CHOSEN_FILE)) {
        add_upload(import, field, value + strlen(CHOSEN_FILE));
        return;
    }
    if (!form || json_object_get(form, field) || json_object_get(step, "timeout"))
        form = json_object_get(import_add(import, "fill_form", json_object()), "fill_form");
    json_object_set_new(form, field, typed_value(import, value));
}

/* A recording may name a key by its place: ShiftLeft, KeyA, Digit1, NumpadEnter. */
static char *key_name(const json_t *step)
{
    g_autoptr(GRegex) place =
        g_regex_new("^(Key|Digit|Numpad)(?=.$|Enter$)|(?<=Shift|Control|Alt|Meta)(Left|Right)$", 0, 0, NULL);
    const char *key = member_text_or(step, "key", "");

    if (strlen(key) == 1 && strchr(" \r\n", *key))
        return g_strdup(*key == ' ' ? "Space" : "Enter");
    char *name = g_regex_replace_literal(place, key, -1, 0, "", 0, NULL);

    if (g_str_has_prefix(key, "Key"))
        *name = g_ascii_tolower(*name);
    return name;
}

/* What these keys help to type is in the `change` that follows. */
static bool only_composes(const char *key)
{
    return g_regex_match_simple("^(CapsLock|NumLock|AltGraph|Dead|Process|Unidentified)$", key, 0, 0);
}

bool import_is_idle_key(const json_t *step)
{
    g_autofree char *key = key_name(step);

    return member_is(step, "type", "keyUp") ||
           (member_is(step, "type", "keyDown") && (modifier_named(key) || only_composes(key)));
}

/* After Alt+Tab or Control+L the key is let go outside the page, and the recording never says so. */
static bool is_let_go(const struct import *import, const char *key)
{
    for (size_t index = import->number; index < json_array_size(import->recorded); index++) {
        const json_t *step = json_array_get(import->recorded, index);
        g_autofree char *other = key_name(step);

        if (member_is(step, "type", "keyUp") && g_str_equal(key, other))
            return true;
        if (member_is(step, "type", "navigate") || member_is(step, "type", "change"))
            break;
    }
    return false;
}

static void add_press(struct import *import, const char *key)
{
    g_autoptr(GString) chord = g_string_new(NULL);

    for (size_t index = 0; index < G_N_ELEMENTS(modifiers); index++)
        if (import->held & modifier_named(modifiers[index]))
            g_string_append_printf(chord, "%s+", modifiers[index]);
    import_add(import, "press", json_string(g_string_append(chord, key)->str));
}

void import_key_down(struct import *import, const json_t *step)
{
    g_autofree char *key = key_name(step);
    struct chord chord;
    g_autofree char *complaint = chord_parse(key, &chord);
    bool types = g_utf8_strlen(key, -1) == 1 && !(import->held & (MODIFIER_CONTROL | MODIFIER_META));

    if (import_is_idle_key(step)) {
        import->held |= modifier_named(key);
        import->stuck |= modifier_named(key) && !is_let_go(import, key) ? modifier_named(key) : 0;
    } else if (types && import->is_in_password) {
        import_lose(import, "it is a key of a password; use `fill` with a secret");
    } else if (complaint) {
        import_lose(import, "a playbook cannot press the key \"%s\"", key);
    } else {
        add_press(import, key);
    }
}

/* `press` has let go of any other key, and the Recorder leaves stray ones behind after typing. */
void import_key_up(struct import *import, const json_t *step)
{
    g_autofree char *key = key_name(step);

    import->held &= ~modifier_named(key);
}
