/* A .env file. Whatever is read from it reads the same once it is written out in quotes. */
#include "runner/dotenv.h"
#include "tests/fuzz/fuzz.h"

static char *written_out(json_t *values)
{
    GString *text = g_string_new(NULL);
    const char *name;
    json_t *value;

    json_object_foreach(values, name, value) {
        g_autoptr(GString) escaped = g_string_new(json_string_value(value));

        g_string_replace(escaped, "\\", "\\\\", 0);
        g_string_replace(escaped, "\"", "\\\"", 0);
        g_string_append_printf(text, "export %s=\"%s\"\n", name, escaped->str);
    }
    return g_string_free(text, false);
}

void fuzz(char *input, G_GNUC_UNUSED size_t length)
{
    g_autofree char *valid = g_utf8_make_valid(input, -1);
    json_auto_t *values = dotenv_parse(valid);
    g_autofree char *text = written_out(values);
    json_auto_t *again = dotenv_parse(text);

    g_assert_true(json_equal(values, again));
}
