/* A download's handle is the name of a file, and a browser on another machine chooses it. */
#include "transport/cdp/cdp.h"

#include "tests/unit/unit.h"

static void note_handle(void *handles, G_GNUC_UNUSED const char *frame, const char *download,
                        G_GNUC_UNUSED const char *url, G_GNUC_UNUSED const char *name)
{
    g_string_append_printf(handles, "[%s]", download);
}

static void only_a_plain_name_is_taken(G_GNUC_UNUSED void **state)
{
    static const char *const handles[] = {"../report.html", "a/../../b", "..", "", "0f1e-2d3c"};
    g_autoptr(GString) heard = g_string_new(NULL);
    struct cdp cdp = {
        .driver = {.events = &(struct driver_events){.download_began = note_handle}, .listener = heard}};

    for (size_t index = 0; index < G_N_ELEMENTS(handles); index++) {
        json_auto_t *params = json_pack("{ss}", "guid", handles[index]);

        cdp_handle_event(&cdp, NULL, "Browser.downloadWillBegin", params);
    }
    assert_string_equal(heard->str, "[0f1e-2d3c]");
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(only_a_plain_name_is_taken)};

    return cmocka_run_group_tests(tests, NULL, NULL);
}
