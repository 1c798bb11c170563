#include "tests/unit/unit.h"

#include <unistd.h>

#include "reports/views.h"
#include "tests/unit/view.h"

#define DATA_START "<script type=\"application/json\" id=\"results\">"

static unsigned occurrences(const char *text, const char *part)
{
    g_auto(GStrv) pieces = g_strsplit(text, part, -1);

    return g_strv_length(pieces) - 1;
}

static char *temporary_file(const char *content)
{
    char *path;

    close(g_file_open_tmp("callsheet-test-XXXXXX", &path, NULL));
    assert_true(g_file_set_contents(path, content, -1, NULL));
    return path;
}

static void each_picture_is_embedded_once(G_GNUC_UNUSED void **state)
{
    g_autofree char *first = temporary_file("\xff\xd8\xff same"),
                    *second = temporary_file("\xff\xd8\xff same");
    g_autofree char *shot = temporary_file("\x89PNG"), *text = temporary_file("no picture");
    json_auto_t *results =
        json_pack("{s:[{s:s}, {s:s}, {s:s}, {s:s, s:[{s:[{s:[{s:s, s:s}]}]}]}]}", "tests", "picture", first,
                  "picture", second, "picture", text, "picture", "missing.jpg", "steps", "steps", "files",
                  "kind", "picture", "path", shot);
    g_autofree char *html = view_of(write_html, results);

    assert_int_equal(unlink(first) | unlink(second) | unlink(shot) | unlink(text), 0);
    assert_int_equal(occurrences(html, "id=\"picture:"), 3);
    assert_int_equal(occurrences(html, "data:image/jpeg;base64,/9j/IHNhbWU=<"), 1);
    assert_int_equal(occurrences(html, "data:image/png;base64,"), 1);
    assert_int_equal(occurrences(html, "data-same-as="), 1);
}

static void pictures_past_the_limit_stay_beside_the_page(G_GNUC_UNUSED void **state)
{
    g_autofree char *large = temporary_file("\x89PNG"), *small = temporary_file("\x89PNG small");
    g_autofree char *frame = g_path_get_basename(small);
    json_auto_t *results = json_pack("{s:[{s:[{s:[{s:s}, {s:{s:s}}]}]}]}", "tests", "earlier_tries", "steps",
                                     "picture", frame, "comparison", "actual", large);

    assert_int_equal(truncate(large, 32 << 20), 0);

    g_autofree char *html = view_of(write_html, results);
    g_autofree char *reference = g_strdup_printf("id=\"picture:%s\" data-beside>", frame);

    assert_int_equal(unlink(large) | unlink(small), 0);
    assert_non_null(strstr(html, "data:image/png;base64,"));
    assert_non_null(strstr(html, reference));
}

static void any_text_arrives_unchanged_and_inert(G_GNUC_UNUSED void **state)
{
    static const char *const pieces[] = {"</script>", "<!--", "<",      "\\", "\"",
                                         "\n",        "\x1b", "\u2028", "é",  "&lt;"};
    g_autoptr(GRand) random = g_rand_new_with_seed(5);

    for (int round = 0; round < 100; round++) {
        g_autoptr(GString) text = g_string_new(NULL);

        for (int count = 0; count < round % 12; count++)
            g_string_append(text, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);

        json_auto_t *results = json_pack("{s:[{s:s}]}", "tests", "name", text->str);
        g_autofree char *html = view_of(write_html, results);
        const char *data = strstr(html, DATA_START) + strlen(DATA_START);
        json_auto_t *carried = json_loadb(data, strcspn(data, "<"), 0, NULL);

        assert_true(json_equal(carried, results));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_picture_is_embedded_once),
        cmocka_unit_test(pictures_past_the_limit_stay_beside_the_page),
        cmocka_unit_test(any_text_arrives_unchanged_and_inert),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
