#include "base/text.h"
#include "browser/context.h"
#include "browser/controls.h"
#include "browser/input.h"
#include "browser/keyboard.h"

#define LONGEST_QUOTE 200

static char *only(const char *text, gboolean (*keeps)(gunichar))
{
    g_autofree char *normal = g_utf8_normalize(text, -1, G_NORMALIZE_NFC),
                    *folded = g_utf8_casefold(normal, -1);
    GString *kept = g_string_new(NULL);

    for (const char *at = folded; *at; at = g_utf8_next_char(at))
        if (keeps(g_utf8_get_char(at)))
            g_string_append_unichar(kept, g_utf8_get_char(at));
    return g_string_free(kept, false);
}

static gboolean is_visible(gunichar character)
{
    return g_unichar_isgraph(character) && !g_unichar_isspace(character);
}

static gboolean is_content(gunichar character)
{
    return is_visible(character) && !g_unichar_ispunct(character);
}

static bool is_subsequence(const char *part, const char *whole)
{
    for (; *whole && *part; whole = g_utf8_next_char(whole))
        if (g_utf8_get_char(whole) == g_utf8_get_char(part))
            part = g_utf8_next_char(part);
    return !*part;
}

/* "50" is another number than "5", as a field's own limits may make it, but "5.00" is not. */
static bool has_longer_number(const char *wanted, const char *value)
{
    return *wanted && !wanted[strspn(wanted, G_CSET_DIGITS)] && !value[strspn(value, G_CSET_DIGITS)] &&
           g_ascii_strtod(wanted, NULL) != g_ascii_strtod(value, NULL);
}

bool value_was_taken(const char *wanted, const char *before, const char *value)
{
    g_autofree char *all_wanted = only(wanted, is_visible), *all_held = only(value, is_visible);
    g_autofree char *asked = only(wanted, is_content), *held = only(value, is_content),
                    *old = only(before, is_content);

    if (is_subsequence(all_held, all_wanted))
        return strcmp(all_held, all_wanted) == 0;
    if (strcmp(asked, held) == 0)
        return true;
    g_autofree char *appended = g_strconcat(old, asked, NULL), *prepended = g_strconcat(asked, old, NULL);
    /* A mask's own prefix, such as a country code, may stay; what a person had entered may not. */
    bool kept_old = strlen(old) > 2 &&
                    (strcmp(held, appended) == 0 || strcmp(held, prepended) == 0 || strcmp(held, old) == 0);
    return !kept_old && !has_longer_number(all_wanted, all_held) && is_subsequence(asked, held);
}

static bool enter(struct errand *errand, const char *text, const char *before, struct failure *failure)
{
    struct chord delete;

    if (*text)
        return keyboard_paste(errand, text, failure);
    g_free(chord_parse("Delete", &delete));
    return !*before || keyboard_press(errand, &delete, failure);
}

static bool read_back(const json_t *after, const struct aimed *aimed, const char *text, const char *before,
                      struct failure *failure)
{
    const char *value = member_text(after, "value");

    if (!value || value_was_taken(text, before, value))
        return true;
    g_autofree char *held = text_shortened(value, LONGEST_QUOTE),
                    *wanted = text_shortened(text, LONGEST_QUOTE);
    if (member_flag(aimed->facts, "password") ||
        reads_like_password(member_text_or(aimed->facts, "name", "")))
        return fail(
            failure, "value_lost",
            "the field did not keep all that was typed\nit may limit the length, or refuse some characters");
    return fail(failure, "value_lost",
                "the field holds \"%s\", not \"%s\"\nit may limit the length, or refuse some characters",
                held, wanted);
}

static enum outcome set_picker(struct errand *errand, const struct aimed *aimed, const char *text,
                               struct failure *failure)
{
    json_auto_t *set = NULL;

    input_begin(errand);
    enum outcome outcome =
        page_try(errand, aimed->frame, "setPicker", json_pack("{ss}", "value", text), &set, failure);
    if (outcome != OUTCOME_DONE)
        return outcome;
    json_auto_t *after = input_end(errand, aimed->frame, failure);
    return outcome_of(after && read_back(after, aimed, member_text_or(set, "value", ""), "", failure));
}

enum outcome control_fill(struct errand *errand, const struct aimed *aimed, const char *text,
                          struct failure *failure)
{
    json_auto_t *focused = NULL;

    if (!member_flag(aimed->facts, "field"))
        return outcome_of(fail(failure, "target_not_usable",
                               "what has the focus is no field\nname the field, or click it first"));
    enum outcome outcome =
        page_try(errand, aimed->frame, "takeFocus", json_pack("{sb}", "replace", true), &focused, failure);
    if (outcome != OUTCOME_DONE)
        return outcome;
    if (member_text(focused, "emptied"))
        context_note(errand->context,
                     "the page emptied %s as the focus left it; if it makes tags or offers choices, put "
                     "`press: Enter` or `press: Tab` after filling it",
                     member_text(focused, "emptied"));
    if (member_is(aimed->facts, "kind", "picker"))
        return set_picker(errand, aimed, text, failure);
    const char *before = member_text_or(focused, "value", "");
    input_begin(errand);
    json_auto_t *after =
        enter(errand, text, before, failure) ? input_end(errand, aimed->frame, failure) : NULL;
    /* A mask that listens to keys alone has turned the text away whole, so keys deliver it for the first
     * time. */
    if (member_flag(after, "refused") && member_is(after, "value", before) && !strpbrk(text, "\n\t") &&
        strcmp(text, before) != 0) {
        json_decref(after);
        after = keyboard_type(errand, text, failure) ? input_end(errand, aimed->frame, failure) : NULL;
    }
    return outcome_of(after && read_back(after, aimed, text, before, failure));
}
