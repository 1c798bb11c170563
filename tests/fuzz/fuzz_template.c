/* Texts with ${}. The first line is filled in, and the rest is a value that a page has given. */
#include "schema/template.h"
#include "schema/variables.h"
#include "tests/fuzz/fuzz.h"

static struct variables *variables_with(const char *from_page)
{
    struct variables *variables = variables_new(NULL);

    variables_define(variables, "name", json_string("Fern"));
    variables_bind(
        variables, "books",
        json_pack("[{ss si sf sb sn} []]", "title", "Moss", "pages", 7, "price", 1.5, "new", true, "note"));
    variables_store(variables, "page", json_string(from_page));
    variables_store_packed(variables, "packed", json_string(from_page));
    return variables;
}

static void look_up_each(const struct variables *variables, const char *text)
{
    for (struct piece piece; template_next(&text, &piece);) {
        if (piece.kind != PIECE_REFERENCE)
            continue;
        auto_failure failure = {0};
        g_autofree char *reference = piece_reference(&piece);
        json_auto_t *value = variables_get(variables, reference, &failure);

        g_assert_true(value || failure.code);
        if (!value)
            variables_advise(variables, reference, &failure);
    }
}

static void require_inert(const struct variables *variables, const char *from_page)
{
    auto_failure failure = {0};
    g_autofree char *filled = variables_fill(variables, "${page}", &failure);
    g_autofree char *path = variables_fill_path(variables, "saved/${page}", &failure);

    g_assert_true(g_strcmp0(filled, from_page) == 0);
    g_assert_true(!path || (!strchr(path + strlen("saved/"), '/') && strcmp(path, "saved/..") != 0));
}

void fuzz(char *input, G_GNUC_UNUSED size_t length)
{
    g_autofree char *valid = g_utf8_make_valid(input, -1);
    char *rest = valid, *text = strsep(&rest, "\n");
    struct variables *variables = variables_with(rest ?: "");
    auto_failure failure = {0};
    g_autofree char *filled = variables_fill(variables, text, &failure);

    g_assert_true(filled ? g_utf8_validate(filled, -1, NULL) : failure.code != NULL);
    g_assert_true(strstr(text, "${") || g_strcmp0(filled, text) == 0);
    g_free(variables_fill_path(variables, text, &failure));
    look_up_each(variables, text);
    require_inert(variables, rest ?: "");
    variables_free(variables);
}
