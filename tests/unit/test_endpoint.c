#include "base/json.h"
#include "tests/unit/unit.h"
#include "transport/endpoint.h"

static void credentials_go_into_a_header_and_are_not_shown(void **state G_GNUC_UNUSED)
{
    auto_failure failure = {0};
    auto_endpoint *grid =
        endpoint_parse("HTTPS://ada:p%40ss@grid.example/wd/hub/?token=t0k&team=qa", &failure);
    auto_endpoint *socket = endpoint_socket_at(grid, "/session/1");

    assert_string_equal(grid->shown, "https://grid.example/wd/hub");
    assert_string_equal(socket->shown, "wss://grid.example/wd/hub/session/1");
    assert_int_equal(socket->port, 443);
    assert_string_equal(socket->query, "?token=t0k&team=qa");
    assert_string_equal(socket->authorization, "Basic YWRhOnBAc3M=");
    for (const char *const *secret = (const char *const[]){"p@ss", "p%40ss", "YWRhOnBAc3M=", "t0k", NULL};
         *secret; secret++)
        assert_true(list_has_text(grid->secrets, *secret));
    assert_false(list_has_text(grid->secrets, "qa"));
}

static void an_address_of_six_keeps_its_brackets(void **state G_GNUC_UNUSED)
{
    auto_failure failure = {0};
    auto_endpoint *browser = endpoint_parse("ws://[::1]:9222/devtools/", &failure);

    assert_string_equal(browser->host, "::1");
    assert_string_equal(browser->shown, "ws://[::1]:9222/devtools/");
    assert_null(browser->authorization);
}

static void other_addresses_are_refused(void **state G_GNUC_UNUSED)
{
    for (const char *const *url = (const char *const[]){"", "grid:4444", "ftp://grid", "http://",
                                                        "http://grid:x", "ws://a b", NULL};
         *url; url++) {
        auto_failure failure = {0};

        assert_null(endpoint_parse(*url, &failure));
        assert_string_equal(failure.code, "invalid_url");
    }
}

static void no_password_is_ever_shown(void **state G_GNUC_UNUSED)
{
    static const char marks[] = "@/?#:%&= \\[]12";
    g_autoptr(GRand) random = g_rand_new_with_seed(11);

    for (int round = 0; round < 5000; round++) {
        g_autoptr(GString) url = g_string_new("http://ada:");
        auto_failure failure = {0};

        for (int length = g_rand_int_range(random, 1, 6); length; length--)
            g_string_append_c(url, g_rand_boolean(random) ? 'Z' : marks[g_rand_int(random) % strlen(marks)]);
        auto_endpoint *endpoint = endpoint_parse(g_string_append(url, "@grid:4444")->str, &failure);
        if (endpoint)
            assert_string_equal(endpoint->shown, "http://grid:4444");
        else
            assert_null(strchr(failure.message, 'Z'));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(credentials_go_into_a_header_and_are_not_shown),
        cmocka_unit_test(an_address_of_six_keeps_its_brackets),
        cmocka_unit_test(other_addresses_are_refused),
        cmocka_unit_test(no_password_is_ever_shown),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
