/* The recorded steps of the pointer and the keyboard. */
#include "base/json.h"
#include "browser/keys.h"
#include "runner/import.h"
#include "runner/import_selectors.h"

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
    /* Filling a field gives it the focus, and a click would leave a list open. */
    else if (!member_is(import->next, "type", "change") || !selectors_meet(step, import->next))
        add_pointing(import, "click", step);
}

void import_hover(struct import *import, const json_t *step)
{
    add_pointing(import, "hover", step);
}

static json_t *typed_value(struct import *import, const char *value)
{
    size_t known = json_object_size(import->secrets);
    g_autofree char *literal = import_literal(value);

    if (import->is_in_password && *value && !member_text(import->secrets, value))
        json_object_set_new(import->secrets, value,
                            known ? json_sprintf("PASSWORD_%zu", known + 1) : json_string("PASSWORD"));
    const char *secret = import->is_in_password ? member_text(import->secrets, value) : NULL;

    return secret ? json_sprintf("${%s}", secret) : json_string(literal);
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
    if (member_is(import->next, "type", "change") && selectors_meet(step, import->next))
        return;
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

    if (modifier_named(key))
        import->held |= modifier_named(key);
    else if (complaint)
        import_lose(import, "a playbook cannot press the key \"%s\"", key);
    else if (types && import->is_in_password)
        import_lose(import, "it is a key of a password; use `fill` with a secret");
    else
        add_press(import, key);
}

/* `press` has let go of any other key, and the Recorder leaves stray ones behind after typing. */
void import_key_up(struct import *import, const json_t *step)
{
    g_autofree char *key = key_name(step);

    import->held &= ~modifier_named(key);
}
