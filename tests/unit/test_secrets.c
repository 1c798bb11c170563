#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
/* base/failure.h has a function of this name. */
#undef fail

#include "base/json.h"
#include "reports/results.h"
#include "reports/secrets.h"

#include <glib.h>

#define SECRET "Kx7vRq \"a&b<c>+/\\?é🌿Wm4tZp"

static void assert_hidden_as(const char *text, const char *value, const char *expected)
{
    g_autofree char *redacted = redact_value(text, value);

    assert_string_equal(redacted, expected);
}

static void without_secrets_text_stays(G_GNUC_UNUSED void **state)
{
    secrets_add("");

    g_autofree char *text = redact_text("100% &amp; \\n…");

    assert_string_equal(text, "100% &amp; \\n…");
    assert_int_equal(json_array_size(secrets_list()), 0);
    assert_null(redact_text(NULL));
}

static void known_forms_are_hidden(G_GNUC_UNUSED void **state)
{
    static const char *const forms[][2] = {
        {"a b&c", "a b&c"},
        {"a b&c", "a+b%26c"},
        {"a b/c", "%61%20b%2fc"},
        {"a b&c", "a%2520b%2526c"},
        {"a b&c", "a%20b%26amp%3Bc"},
        {"a \t b", "a b"},
        {"a b", "a&nbsp;\n b"},
        {"a\"é<", "a\\&quot;&eacute;\\u003C"},
        {"a'b~{`", "a&#039;b&#x7E;&lcub;&grave;"},
        {"@[_ÿ", "&commat;&lsqb;&lowbar;&yuml;"},
        {"it's", "it''s"},
        {"a\\nb", "a\\\\nb"},
        {"50%41", "50%2541"},
        {"x🌿", "x\\ud83c\\udf3f"},
        {"xé", "x%E9"},
        {"a/b:c", "a_b_c"},
        {"hunter2", "aHVudGVyMg=="},
        {"hunter2", "aHVudGVyMg%3D%3D"},
        {"café-crème", "Y2Fm6S1jcuhtZQ=="},
        {"??\?>>>", "Pz8_Pj4-"},
    };

    for (size_t index = 0; index < G_N_ELEMENTS(forms); index++) {
        g_autofree char *text = g_strdup_printf("(%s)", forms[index][1]);

        assert_hidden_as(text, forms[index][0], "(***)");
    }
}

static void neighbours_are_not_taken_for_escapes(G_GNUC_UNUSED void **state)
{
    assert_hidden_as("100%ab%26cd", "ab&cd", "100%***");
    assert_hidden_as("C:\\new&amp;old", "new&old", "C:\\***");
    assert_hidden_as("\xff hunter2 \xc3", "hunter2", "\xff *** \xc3");
    assert_hidden_as("hunter hunter3 M", "hunter2", "hunter hunter3 M");
    assert_hidden_as("a  b", "  ", "a  b");
}

static void what_an_address_makes_of_it_is_hidden(G_GNUC_UNUSED void **state)
{
    assert_hidden_as("Summer24 at /in?key=Summer24", "Summer24#x", "Summer24 at /in?key=***");
    assert_hidden_as("/in/v-Summer24 answered", "Summer24#x", "/in/v-*** answered");
    assert_hidden_as("/in?key=Summer24", "Summer24&x", "/in?key=***");
    assert_hidden_as("/ab/cab /in?key=ab ab", "ab#cdefgh", "/ab/cab /in?key=*** ab");
    assert_hidden_as("/in/fern/moss", "fern\\moss", "/in/***");
    assert_hidden_as("/in/fern/moss", "fern\\moss#ivy", "/in/***");
    assert_hidden_as("/in/moss", "fern/../moss", "/in/***");
    assert_hidden_as("/in?key=fernmoss", "fern\nmoss", "/in?key=***");
    assert_hidden_as("fernmoss at http://fernmoss.example/", "FernMoss", "fernmoss at http://***.example/");
}

static void a_cut_beginning_is_hidden(G_GNUC_UNUSED void **state)
{
    assert_hidden_as("got hunt… here", "hunter2", "got ***… here");
    assert_hidden_as("got hun…", "hunter2", "got hun…");
    assert_hidden_as("got hunt …", "hunter2", "got hunt …");
    assert_hidden_as("?p=hunt%2…", "hunt&er2", "?p=***…");
    assert_hidden_as("hunt%26am…", "hunt&er2", "***…");
    assert_hidden_as("aHVudG…", "hunter2", "***…");
}

static void append_encoded(GString *text, gunichar character, GRand *random)
{
    char bytes[8] = "";
    gunichar2 *units;

    g_unichar_to_utf8(character, bytes);
    switch (g_rand_int_range(random, 0, 7)) {
    case 0:
        for (const char *byte = bytes; *byte; byte++)
            g_string_append_printf(text, g_rand_boolean(random) ? "%%%02x" : "%%%02X", (guchar)*byte);
        break;
    case 1:
        g_string_append_printf(text, g_rand_boolean(random) ? "&#%u;" : "&#x%x;", character);
        break;
    case 2:
        units = g_utf8_to_utf16(bytes, -1, NULL, NULL, NULL);
        for (const gunichar2 *unit = units; *unit; unit++)
            g_string_append_printf(text, "\\u%04x", *unit);
        g_free(units);
        break;
    default:
        g_string_append(text, bytes);
    }
}

static char *encoded(const char *plain, int layers, GRand *random)
{
    if (!layers)
        return g_strdup(plain);

    g_autoptr(GString) text = g_string_new(NULL);

    for (const char *at = plain; *at; at = g_utf8_next_char(at))
        append_encoded(text, g_utf8_get_char(at), random);
    return encoded(text->str, layers - 1, random);
}

static char *random_secret(GRand *random)
{
    static const char alphabet[] = "abnu25C%&#;\\\"'<+/ $é密🌿";
    GString *secret = g_string_new("Kx7v");

    for (int count = g_rand_int_range(random, 2, 14); count > 0; count--) {
        int index = g_rand_int_range(random, 0, (int)g_utf8_strlen(alphabet, -1));

        g_string_append_unichar(secret, g_utf8_get_char(g_utf8_offset_to_pointer(alphabet, index)));
    }
    return g_string_free(g_string_append(secret, "Zp"), false);
}

static void any_mixture_is_hidden_whole_or_cut(G_GNUC_UNUSED void **state)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);

    for (int round = 0; round < 1000; round++) {
        g_autofree char *secret = random_secret(random);
        g_autofree char *start = encoded("Kx7v", round % 4, random);
        g_autofree char *rest = encoded(secret + 4, round % 4, random);
        g_autofree char *part =
            g_utf8_substring(rest, 0, g_rand_int_range(random, 0, (int)g_utf8_strlen(rest, -1)));
        g_autofree char *whole = g_strdup_printf("(%s%s)", start, rest);
        g_autofree char *cut = g_strdup_printf("(%s%s…)", start, part);

        assert_hidden_as(whole, secret, "(***)");
        assert_hidden_as(cut, secret, "(***…)");
    }
}

static void base64_is_hidden_at_every_alignment(G_GNUC_UNUSED void **state)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);

    for (int round = 0; round < 300; round++) {
        g_autofree char *secret = random_secret(random);
        g_autofree char *plain = g_strdup_printf("%.*s%s%.*s", round % 3, "a:", secret, round / 3 % 3, "!!");
        g_autofree char *base64 = g_base64_encode((const guchar *)plain, strlen(plain));
        g_autofree char *text = encoded(base64, round % 2, random);
        g_autofree char *redacted = redact_value(base64, secret);
        g_autofree char *redacted_encoded = redact_value(text, secret);

        assert_in_range(strlen(redacted), 3, 12);
        assert_non_null(strstr(redacted_encoded, "***"));
    }
}

static void overlapping_secrets_are_both_hidden(G_GNUC_UNUSED void **state)
{
    secrets_add("overlap-one");
    secrets_add("one-more");
    secrets_add("lap");
    secrets_add("lap");

    g_autofree char *text = redact_text("an overlap-one-more, a lap");

    assert_string_equal(text, "an ***, a ***");
    assert_int_equal(json_array_size(secrets_list()), 3);
}

static void ambiguous_text_takes_no_longer_than_its_length(G_GNUC_UNUSED void **state)
{
    for (const char *filler = "\\%&'"; *filler; filler++) {
        g_autofree char *text = g_strnfill(20000, *filler);
        g_autofree char *value = g_strdup_printf("%.8sx", text);

        assert_hidden_as(text, value, text);
    }
}

static void json_is_redacted_past_a_nul_and_in_keys(G_GNUC_UNUSED void **state)
{
    secrets_add(SECRET);

    json_auto_t *value = json_pack("{s:[s#, i]}", SECRET, "a\0" SECRET, (int)sizeof SECRET + 1, 7);
    json_auto_t *expected = json_pack("{s:[s#, i]}", "***", "a\0***", 5, 7);
    json_auto_t *redacted = redact_json(value);

    assert_true(json_equal(redacted, expected));
}

static void the_span_follows_its_text(G_GNUC_UNUSED void **state)
{
    static const int64_t spans[][4] = {
        {1, 1, 1, 1}, {3, 8, 3, 3}, {5, 2, 3, 3}, {12, 3, 7, 3}, {1, 14, 1, 9}};

    secrets_add("pässword");
    for (size_t index = 0; index < G_N_ELEMENTS(spans); index++) {
        int64_t column = spans[index][0], length = spans[index][1];
        g_autofree char *line = redact_source("é pässword end", &column, &length);

        assert_string_equal(line, "é *** end");
        assert_int_equal(column, spans[index][2]);
        assert_int_equal(length, spans[index][3]);
    }
}

static void the_model_keeps_its_own_words(G_GNUC_UNUSED void **state)
{
    static const char model[] =
        "{\"started\": \"2031\", \"tests\": [{\"name\": \"%s\", \"status\": \"passed\", \"picture\": "
        "\"a/1.jpg\","
        "\"failure\": {\"code\": \"passed\", \"source\": \"%s x\", \"column\": %d, \"length\": 1},"
        "\"rows\": [{\"code\": \"%s\"}]}, {\"name\": \"%s\"}]}";
    g_autofree char *before = g_strdup_printf(model, "1", "passed", 8, "1", "passed");
    g_autofree char *after = g_strdup_printf(model, "***", "***", 5, "***", "*** (2)");
    json_auto_t *results = json_loads(before, 0, NULL), *expected = json_loads(after, 0, NULL);

    secrets_add("passed");
    secrets_add("1");
    secrets_add("status");

    json_auto_t *redacted = results_redacted(results);

    assert_true(json_equal(redacted, expected));
}

static void a_known_secret_is_passed_over_at_once(void **state G_GNUC_UNUSED)
{
    size_t before = json_array_size(secrets_list());

    for (int index = 0; index < 20000; index++) {
        g_autofree char *value = g_strdup_printf("many-%d", index);

        secrets_add(value);
    }
    clock_t started = clock();

    for (int round = 0; round < 100000; round++)
        secrets_add("many-19999");
    assert_true(clock() - started < 3 * CLOCKS_PER_SEC);
    assert_int_equal(json_array_size(secrets_list()), before + 20000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(without_secrets_text_stays),
        cmocka_unit_test(known_forms_are_hidden),
        cmocka_unit_test(neighbours_are_not_taken_for_escapes),
        cmocka_unit_test(what_an_address_makes_of_it_is_hidden),
        cmocka_unit_test(a_cut_beginning_is_hidden),
        cmocka_unit_test(any_mixture_is_hidden_whole_or_cut),
        cmocka_unit_test(base64_is_hidden_at_every_alignment),
        cmocka_unit_test(overlapping_secrets_are_both_hidden),
        cmocka_unit_test(ambiguous_text_takes_no_longer_than_its_length),
        cmocka_unit_test(json_is_redacted_past_a_nul_and_in_keys),
        cmocka_unit_test(the_span_follows_its_text),
        cmocka_unit_test(the_model_keeps_its_own_words),
        cmocka_unit_test(a_known_secret_is_passed_over_at_once),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
