/* Keys, and judging what a field has made of a text. */

#include "browser/controls.h"
#include "browser/keys.h"

#include "tests/unit/unit.h"

static void assert_chord(const char *text, unsigned modifiers, const char *key, const char *code,
                         const char *typed)
{
    struct chord chord;

    assert_null(chord_parse(text, &chord));
    assert_int_equal(chord.modifiers, modifiers);
    assert_string_equal(chord.key.key, key);
    assert_string_equal(chord.key.code, code);
    assert_string_equal(chord.key.text, typed);
}

static void chords_are_read_as_people_write_them(void **state G_GNUC_UNUSED)
{
    assert_chord("enter", 0, "Enter", "Enter", "\r");
    assert_chord("Page Down", 0, "PageDown", "PageDown", "");
    assert_chord("Ctrl + A", MODIFIER_CONTROL, "a", "KeyA", "");
    assert_chord("Shift+1", MODIFIER_SHIFT, "!", "Digit1", "!");
    assert_chord("A", MODIFIER_SHIFT, "A", "KeyA", "A");
    assert_chord("+", MODIFIER_SHIFT, "+", "Equal", "+");
    assert_chord("Control++", MODIFIER_CONTROL | MODIFIER_SHIFT, "+", "Equal", "");
    assert_chord("f12", 0, "F12", "F12", "");
    assert_chord("é", 0, "é", "", "é");
}

static void what_is_no_key_is_refused(void **state G_GNUC_UNUSED)
{
    const char *wrong[] = {"", "hello", "F13", "A+B", "Control+", "enter return", "__"};
    struct chord chord;

    for (size_t index = 0; index < G_N_ELEMENTS(wrong); index++) {
        g_autofree char *complaint = chord_parse(wrong[index], &chord);

        assert_non_null(complaint);
    }
}

static void masks_may_add_and_change_but_not_lose(void **state G_GNUC_UNUSED)
{
    assert_true(value_was_taken("555-010-4477", "", "(555) 010-4477"));
    assert_true(value_was_taken("5550104477", "+1 (", "+1 (555) 010-4477"));
    assert_true(value_was_taken("ab 1", "", "AB1"));
    assert_true(value_was_taken("12", "", "$12.00"));
    assert_true(value_was_taken("", "old", ""));
    assert_false(value_was_taken("12.50", "", "1250"));
    assert_false(value_was_taken("-5", "", "5"));
    assert_false(value_was_taken("SPRING25", "", "SPRI"));
    assert_false(value_was_taken("Ada", "Grace", "GraceAda"));
    assert_false(value_was_taken("", "old", "old"));
    assert_false(value_was_taken("1", "10", "10"));
    assert_false(value_was_taken("5", "", "50"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chords_are_read_as_people_write_them),
        cmocka_unit_test(what_is_no_key_is_refused),
        cmocka_unit_test(masks_may_add_and_change_but_not_lose),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
