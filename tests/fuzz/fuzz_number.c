/* Text of a page that is read as a number. */
#include "base/number.h"
#include "tests/fuzz/fuzz.h"

static json_t *read_with(const char *text, char decimal)
{
    auto_failure failure = {0};
    json_t *number = number_in(text, decimal, &failure);

    g_assert_true(number ? json_is_number(number) : g_utf8_validate(failure.message, -1, NULL));
    return number;
}

void fuzz(char *input, G_GNUC_UNUSED size_t length)
{
    g_autofree char *text = g_utf8_make_valid(input, -1);
    json_auto_t *unaided = read_with(text, 0), *by_point = read_with(text, '.'),
                *by_comma = read_with(text, ',');

    /* With no mark given it never guesses: no mark gives another number. */
    g_assert_true(!unaided || by_point || by_comma);
    g_assert_true(!unaided || !by_point || json_equal(unaided, by_point));
    g_assert_true(!unaided || !by_comma || json_equal(unaided, by_comma));
}
