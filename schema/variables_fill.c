/* Filling in the ${} of a text. */
#include "schema/scalar.h"
#include "schema/template.h"
#include "schema/variables.h"

#define FILLED_LIMIT_MB 64

/* Nothing, or one dot, would do it too, by joining the slashes or dots that are written around it. */
static bool could_change_folder(const char *part)
{
    return !*part || g_str_equal(part, ".") || strchr(part, '/') || strstr(part, "..");
}

static bool append_value(const struct variables *variables, const char *reference, bool in_path,
                         GString *filled, struct failure *failure)
{
    json_auto_t *value = variables_get(variables, reference, failure);
    g_autofree char *text = scalar_text(value);

    if (!value)
        return false;
    if (json_is_null(value))
        return fail(failure, "invalid_value", "${%s} has no value", reference);
    if (!text)
        return fail(failure, "invalid_value", "${%s} is not text but %s\nname one part of it, as in ${%s.%s}",
                    reference, json_is_array(value) ? "a list" : "a group of values", reference,
                    json_object_iter_key(json_object_iter(value)) ?: "0");
    if (in_path && could_change_folder(text) && !variables_is_from_user(variables, reference))
        return fail(failure, "invalid_value",
                    "${%s} is \"%s\", which could lead the path into another folder", reference, text);
    if (filled->len + strlen(text) > FILLED_LIMIT_MB << 20)
        return fail(failure, "invalid_value", "filled in, this text passes the limit of %d MB",
                    FILLED_LIMIT_MB);
    g_string_append(filled, text);
    return true;
}

static char *fill(const struct variables *variables, const char *text, bool in_path, struct failure *failure)
{
    g_autoptr(GString) filled = g_string_new(NULL);

    for (struct piece piece; template_next(&text, &piece);) {
        g_autofree char *reference = piece.kind == PIECE_REFERENCE ? piece_reference(&piece) : NULL;

        if (piece.kind == PIECE_UNCLOSED) {
            fail(failure, "invalid_value", "this ${ is never closed");
            return NULL;
        }
        if (!reference)
            g_string_append_len(filled, piece.text, piece.length);
        else if (!append_value(variables, reference, in_path, filled, failure))
            return NULL;
    }
    return g_string_free(g_steal_pointer(&filled), false);
}

char *variables_fill(const struct variables *variables, const char *text, struct failure *failure)
{
    return fill(variables, text, false, failure);
}

char *variables_fill_path(const struct variables *variables, const char *text, struct failure *failure)
{
    return fill(variables, text, true, failure);
}
