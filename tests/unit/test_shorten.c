#include "transport/shorten.h"

#include "base/json.h"
#include "tests/unit/unit.h"
#include "transport/bidi/bidi.h"

static void a_message_stays_valid_wherever_it_breaks_off(void **state G_GNUC_UNUSED)
{
    static const char whole[] =
        "{\"text\":\"begin\\\\\\\"é😀\\u00e9\\n\\\\\",\"list\":[12345678,\"\"],\"last\":\"tail\"}";

    for (size_t cut = 0; cut <= strlen(whole); cut++) {
        g_autoptr(GString) text = g_string_new_len(whole, (gssize)cut);

        shorten_json_texts(text, strlen("begin"));
        json_auto_t *message = json_loads(g_string_append(text, whole + cut)->str, 0, NULL);
        assert_true(g_str_has_prefix(member_text_or(message, "text", ""), "begin"));
        assert_int_equal(json_integer_value(json_array_get(json_object_get(message, "list"), 0)), 12345678);
        assert_string_equal(member_text(message, "last"), "tail");
        if (cut == strlen(whole))
            assert_string_equal(member_text(message, "text"), "begin");
    }
}

static void only_the_member_that_is_named_is_cut(void **state G_GNUC_UNUSED)
{
    g_autofree char *filling = g_strnfill((size_t)2 * KEPT_TEXT_BYTES, 'x');
    g_autoptr(GString) text = g_string_new(NULL);

    g_string_printf(text, "{\"url\":\"data:%s\",\"body\":\"data:%s\"}", filling, filling);
    shorten_json_member(text, DATA_URL_LEAD);
    json_auto_t *message = json_loads(text->str, 0, NULL);
    assert_int_equal(strlen(member_text_or(message, "url", "")), KEPT_TEXT_BYTES);
    assert_true(g_str_has_suffix(member_text_or(message, "body", ""), filling));
}

static void a_list_loses_only_whole_items_wherever_it_breaks_off(void **state G_GNUC_UNUSED)
{
    static const char whole[] =
        "{\"args\":[{\"a\":[1,2]},\"],\\\"é,\",{\"b\":\"}\",\"c\":3},[4,5],6],\"rest\":[7,8,9]}";

    for (size_t cut = 0; cut <= strlen(whole); cut++) {
        g_autoptr(GString) text = g_string_new_len(whole, (gssize)cut);

        shorten_json_list(text, "\"args\":[", 1);
        g_string_append(text, whole + cut);
        shorten_json_list(text, "\"args\":[", 1);
        assert_string_equal(text->str, "{\"args\":[{\"a\":[1,2]},6],\"rest\":[7,8,9]}");
    }
}

static char *firefox_entry(const char *level, const char *text)
{
    return g_strdup_printf(
        "{\"type\":\"event\",\"method\":\"log.entryAdded\",\"params\":{\"args\":[{\"value\":\"%s\"}],"
        "\"level\":\"%s\",\"text\":\"%s\"}}",
        text, level, text);
}

static void firefox_loses_only_long_arguments_wherever_an_error_breaks_off(void **state G_GNUC_UNUSED)
{
    g_autofree char *text = g_strnfill(KEPT_TEXT_BYTES + 50, 'x'), *whole = firefox_entry("error", text);
    size_t end = strstr(whole, "],") - whole;

    for (size_t cut = end - 80; cut < end + 80; cut++) {
        g_autoptr(GString) entry = g_string_new_len(whole, (gssize)cut);

        bidi_shorten(entry);
        assert_true(bidi_wants_message(g_string_append(entry, whole + cut)->str));
        json_auto_t *message = json_loads(entry->str, 0, NULL);
        assert_string_equal(member_text_or(json_object_get(message, "params"), "text", ""), text);
        assert_int_equal(json_array_size(json_object_get(json_object_get(message, "params"), "args")), 0);
    }
}

static void firefox_lines_that_are_no_errors_go_unread(void **state G_GNUC_UNUSED)
{
    g_autofree char *entry = firefox_entry("info", "\\\"level\\\":\\\"error\\\"");

    assert_false(bidi_wants_message(entry));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_message_stays_valid_wherever_it_breaks_off),
        cmocka_unit_test(only_the_member_that_is_named_is_cut),
        cmocka_unit_test(a_list_loses_only_whole_items_wherever_it_breaks_off),
        cmocka_unit_test(firefox_loses_only_long_arguments_wherever_an_error_breaks_off),
        cmocka_unit_test(firefox_lines_that_are_no_errors_go_unread),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
