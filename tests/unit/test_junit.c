#include "tests/unit/unit.h"

#include "reports/results.h"
#include "reports/secrets.h"
#include "reports/views.h"
#include "tests/unit/view.h"

static char *junit_of(const json_t *results)
{
    json_auto_t *redacted = results_redacted(results);

    return view_of(write_junit, redacted);
}

static void tests_are_grouped_by_file_and_counted(G_GNUC_UNUSED void **state)
{
    json_auto_t *results =
        json_pack("{s:i, s:[{s:s, s:s, s:s, s:s, s:i, s:s}, {s:s, s:s, s:s, s:s}, {s:s, s:s, s:s, s:i, "
                  "s:{s:s, s:s, s:s, s:s, s:i}}]}",
                  "milliseconds", 2500, "tests", "name", "Q&A", "playbook", "Shop", "file", "shop.yaml",
                  "status", "passed", "milliseconds", 7, "picture", "/q/last.jpg", "name", "gifts", "file",
                  "gifts.yaml", "status", "skipped", "skip_reason", "soon", "name", "sale", "file",
                  "shop.yaml", "status", "failed", "milliseconds", 2000, "failure", "code", "timeout",
                  "message", "no \"Sale\"\ntry again", "step", "see: Sale", "file", "shop.yaml", "line", 8);
    g_autofree char *xml = junit_of(results);

    assert_string_equal(
        xml,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
        "<testsuites name=\"callsheet\" tests=\"3\" failures=\"1\" errors=\"0\" time=\"2.500\">\n"
        "  <testsuite name=\"Shop\" tests=\"2\" failures=\"1\" errors=\"0\" skipped=\"0\" time=\"2.007\">\n"
        "    <testcase name=\"Q&amp;A\" classname=\"Shop\" time=\"0.007\">\n"
        "      <system-out>[[ATTACHMENT|/q/last.jpg]]\n</system-out>\n"
        "    </testcase>\n"
        "    <testcase name=\"sale\" time=\"2.000\">\n"
        "      <failure type=\"timeout\" message=\"no &quot;Sale&quot;\">"
        "shop.yaml:8: error: no &quot;Sale&quot;\n  try again\n  step: see: Sale\n</failure>\n"
        "    </testcase>\n"
        "  </testsuite>\n"
        "  <testsuite name=\"gifts.yaml\" tests=\"1\" failures=\"0\" errors=\"0\" skipped=\"1\" "
        "time=\"0.000\">\n"
        "    <testcase name=\"gifts\" time=\"0.000\">\n"
        "      <skipped message=\"soon\"/>\n"
        "    </testcase>\n"
        "  </testsuite>\n"
        "</testsuites>\n");
}

static void earlier_tries_and_further_failures_are_listed(G_GNUC_UNUSED void **state)
{
    json_auto_t *earlier =
        json_pack("[{s:{s:s}, s:[{s:s}]}]", "failure", "message", "busy", "steps", "printed", "hi");
    json_auto_t *results = json_pack("{s:[{s:s, s:s, s:O}, {s:s, s:s, s:O, s:{s:s}, s:[{s:s}]}]}", "tests",
                                     "name", "shaky", "status", "passed", "earlier_tries", earlier, "name",
                                     "broken", "status", "failed", "earlier_tries", earlier, "failure",
                                     "message", "first", "more_failures", "message", "second");
    g_autofree char *xml = junit_of(results);

    assert_non_null(strstr(xml, "\"shaky\" time=\"0.000\">\n"
                                "      <flakyFailure type=\"failed\" message=\"busy\">\n"
                                "        <stackTrace>error: busy\n</stackTrace>\n"
                                "        <system-out>  log: hi\n</system-out>\n"
                                "      </flakyFailure>\n"));
    assert_non_null(strstr(xml, ">error: first\n\nerror: second\n</failure>\n      <rerunFailure type="));
}

static void a_secret_is_hidden_in_a_try_but_spoils_no_path(G_GNUC_UNUSED void **state)
{
    json_auto_t *results =
        json_pack("{s:[{s:s, s:[{s:{s:s}, s:[{s:s, s:s, s:{s:s}}]}]}]}", "tests", "status", "passed",
                  "earlier_tries", "failure", "message", "no difference", "steps", "status", "failed",
                  "printed", "difference", "comparison", "difference", "shot/difference.png");

    secrets_add("difference");

    g_autofree char *xml = junit_of(results);

    assert_non_null(strstr(xml, "message=\"no ***\""));
    assert_non_null(strstr(xml, "log: ***\n"));
    assert_non_null(strstr(xml, "/shot/difference.png]]"));
}

static json_t *awkward_text(GRand *random)
{
    static const char *const pieces[] = {
        "<a>", "]]>", "&", "\"", "'", "\n", "\x1b", "\uffff", "\xc2\x9b", "密", "[[ATTACHMENT|x]]"};
    g_autoptr(GString) text = g_string_new(NULL);

    for (int count = 0; count < 12; count++)
        if (count % 3)
            g_string_append(text, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
        else
            g_string_append_c(text, (char)g_rand_int_range(random, 0, 0x80));
    return json_stringn(text->str, text->len);
}

static void any_text_leaves_the_xml_well_formed(G_GNUC_UNUSED void **state)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(4);

    for (int round = 0; round < 300; round++) {
        json_auto_t *text = awkward_text(random);
        json_auto_t *results =
            json_pack("{s:[{s:O, s:s, s:[{s:[O]}], s:{s:O, s:O, s:O, s:i, s:i}}]}", "tests", "name", text,
                      "status", "failed", "steps", "notes", text, "failure", "message", text, "step", text,
                      "source", text, "column", round % 90, "length", round % 7);
        g_autofree char *xml = junit_of(results);
        g_autoptr(GMarkupParseContext) parser =
            g_markup_parse_context_new(&(GMarkupParser){0}, 0, NULL, NULL);

        assert_true(g_markup_parse_context_parse(parser, xml, -1, NULL) &&
                    g_markup_parse_context_end_parse(parser, NULL));
        assert_false(g_regex_match_simple("(?!\\n)[\\p{Cc}\\x{ffff}]|&#|<a>|]]>", xml, 0, 0));
        assert_null(strstr(xml, "[[ATTACHMENT|"));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tests_are_grouped_by_file_and_counted),
        cmocka_unit_test(any_text_leaves_the_xml_well_formed),
        cmocka_unit_test(earlier_tries_and_further_failures_are_listed),
        cmocka_unit_test(a_secret_is_hidden_in_a_try_but_spoils_no_path),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
