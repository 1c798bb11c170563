#include "browser/keys.h"

#include <stdio.h>

#define LAST_FUNCTION_KEY 12
#define FIRST_FUNCTION_CODE 112

static const struct named_key {
    const char *names; /* each between spaces */
    struct key key;
    unsigned modifier;
} named_keys[] = {
    {" enter return ", {"Enter", "Enter", 13, "\r"}},
    {" tab ", {"Tab", "Tab", 9}},
    {" space spacebar ", {" ", "Space", 32, " "}},
    {" backspace ", {"Backspace", "Backspace", 8}},
    {" delete del ", {"Delete", "Delete", 46}},
    {" escape esc ", {"Escape", "Escape", 27}},
    {" insert ", {"Insert", "Insert", 45}},
    {" home ", {"Home", "Home", 36}},
    {" end ", {"End", "End", 35}},
    {" pageup ", {"PageUp", "PageUp", 33}},
    {" pagedown ", {"PageDown", "PageDown", 34}},
    {" arrowleft left ", {"ArrowLeft", "ArrowLeft", 37}},
    {" arrowup up ", {"ArrowUp", "ArrowUp", 38}},
    {" arrowright right ", {"ArrowRight", "ArrowRight", 39}},
    {" arrowdown down ", {"ArrowDown", "ArrowDown", 40}},
    {" contextmenu ", {"ContextMenu", "ContextMenu", 93}},
    {" capslock ", {"CapsLock", "CapsLock", 20}},
    {" shift ", {"Shift", "ShiftLeft", 16}, MODIFIER_SHIFT},
    {" control ctrl ", {"Control", "ControlLeft", 17}, MODIFIER_CONTROL},
    {" alt option ", {"Alt", "AltLeft", 18}, MODIFIER_ALT},
    {" meta cmd command ", {"Meta", "MetaLeft", 91}, MODIFIER_META},
};

static const char shifted_digits[] = ")!@#$%^&*(";

static const struct {
    char plain, shifted;
    int key_code;
    const char *code;
} sign_keys[] = {
    {';', ':', 186, "Semicolon"},    {'=', '+', 187, "Equal"},       {',', '<', 188, "Comma"},
    {'-', '_', 189, "Minus"},        {'.', '>', 190, "Period"},      {'/', '?', 191, "Slash"},
    {'`', '~', 192, "Backquote"},    {'[', '{', 219, "BracketLeft"}, {'\\', '|', 220, "Backslash"},
    {']', '}', 221, "BracketRight"}, {'\'', '"', 222, "Quote"},
};

/* "Page Up" and "page_up" are PageUp too. */
static const struct named_key *key_named(const char *name)
{
    g_autoptr(GString) padded = g_string_new(" ");

    for (; *name; name++)
        if (!strchr(" _-", *name))
            g_string_append_c(padded, g_ascii_tolower(*name));
    g_string_append_c(padded, ' ');
    for (size_t index = 0; index < G_N_ELEMENTS(named_keys); index++)
        if (strstr(named_keys[index].names, padded->str))
            return &named_keys[index];
    return NULL;
}

unsigned modifier_named(const char *name)
{
    const struct named_key *named = key_named(name);

    return named ? named->modifier : 0;
}

struct key modifier_key(enum modifier modifier)
{
    size_t index = 0;

    while (named_keys[index].modifier != modifier)
        index++;
    return named_keys[index].key;
}

static void place_on_keyboard(struct chord *chord, char character)
{
    const char *shifted = character ? strchr(shifted_digits, character) : NULL;
    struct key *key = &chord->key;

    if (g_ascii_isalnum(character) || shifted) {
        key->key_code = shifted ? '0' + (int)(shifted - shifted_digits) : g_ascii_toupper(character);
        snprintf(key->code, sizeof key->code, "%s%c", g_ascii_isalpha(character) ? "Key" : "Digit",
                 key->key_code);
        chord->modifiers = shifted || g_ascii_isupper(character) ? MODIFIER_SHIFT : 0;
    }
    for (size_t index = 0; index < G_N_ELEMENTS(sign_keys); index++) {
        if (character == sign_keys[index].plain || character == sign_keys[index].shifted) {
            g_strlcpy(key->code, sign_keys[index].code, sizeof key->code);
            key->key_code = sign_keys[index].key_code;
            chord->modifiers = character == sign_keys[index].shifted ? MODIFIER_SHIFT : 0;
        }
    }
}

struct chord chord_for(gunichar character)
{
    struct chord chord = {0};

    if (character == '\n' || character == '\t' || character == ' ')
        return (struct chord){0, key_named(character == '\n'   ? "enter"
                                           : character == '\t' ? "tab"
                                                               : "space")
                                     ->key};
    g_unichar_to_utf8(character, chord.key.key);
    g_unichar_to_utf8(character, chord.key.text);
    if (character < 0x80)
        place_on_keyboard(&chord, (char)character);
    return chord;
}

static gunichar with_shift(gunichar character)
{
    for (size_t index = 0; index < G_N_ELEMENTS(sign_keys); index++)
        if (character == (gunichar)sign_keys[index].plain)
            return sign_keys[index].shifted;
    return character >= '0' && character <= '9' ? (gunichar)shifted_digits[character - '0']
                                                : g_unichar_toupper(character);
}

static bool read_last_key(const char *name, struct chord *chord)
{
    const struct named_key *named = key_named(name);
    guint64 number;

    if (g_utf8_strlen(name, -1) == 1) {
        gunichar character = g_utf8_get_char(name);
        /* Control+A is written with a capital, and pressed without Shift. */
        struct chord typed = chord_for(chord->modifiers & MODIFIER_SHIFT ? with_shift(character)
                                       : chord->modifiers                ? g_unichar_tolower(character)
                                                                         : character);

        *chord = (struct chord){chord->modifiers | typed.modifiers, typed.key};
    } else if (named) {
        chord->key = named->key;
    } else if (g_ascii_toupper(name[0]) == 'F' &&
               g_ascii_string_to_unsigned(name + 1, 10, 1, LAST_FUNCTION_KEY, &number, NULL)) {
        snprintf(chord->key.key, sizeof chord->key.key, "F%d", (int)number);
        g_strlcpy(chord->key.code, chord->key.key, sizeof chord->key.code);
        chord->key.key_code = FIRST_FUNCTION_CODE + (int)number - 1;
    }
    if (chord->modifiers & ~MODIFIER_SHIFT)
        chord->key.text[0] = '\0';
    return chord->key.key[0] != '\0';
}

char *chord_parse(const char *text, struct chord *chord)
{
    *chord = (struct chord){0};
    for (const char *plus; *text && (plus = strchr(text + 1, '+')); text = plus + 1 + strspn(plus + 1, " ")) {
        g_autofree char *name = g_strndup(text, plus - text);

        if (!modifier_named(name))
            return g_strdup_printf(
                "\"%s\" is no key that can be held\nwrite Control, Shift, Alt or Meta, as in Control+A",
                name);
        chord->modifiers |= modifier_named(name);
    }
    if (read_last_key(text, chord))
        return NULL;
    return g_strdup_printf("\"%s\" is no key\nwrite one character, or a name such as Enter, Tab, Escape, "
                           "Backspace, ArrowDown or F2; for text, use \"type\"",
                           text);
}
