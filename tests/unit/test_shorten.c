#include "transport/shorten.h"

#include "base/json.h"
#include "tests/unit/unit.h"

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

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_message_stays_valid_wherever_it_breaks_off)};

    return cmocka_run_group_tests(tests, NULL, NULL);
}
