#include "schema/diagnostics.h"

#include "base/json.h"
#include "schema/excerpt.h"

struct diagnostics {
    GPtrArray *list;
    GString *unplaced;
    GHashTable *known;  /* of "source:position:message" */
    GHashTable *counts; /* by source */
};

static void diagnostic_free(void *data)
{
    struct diagnostic *diagnostic = data;

    g_free(diagnostic->message);
    g_free(diagnostic->hint);
    g_free(diagnostic->replacement);
    g_free(diagnostic);
}

struct diagnostics *diagnostics_new(void)
{
    struct diagnostics *diagnostics = g_new(struct diagnostics, 1);

    diagnostics->list = g_ptr_array_new_with_free_func(diagnostic_free);
    diagnostics->unplaced = g_string_new(NULL);
    diagnostics->known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    diagnostics->counts = g_hash_table_new(NULL, NULL);
    return diagnostics;
}

void diagnostics_free(struct diagnostics *diagnostics)
{
    g_ptr_array_unref(diagnostics->list);
    g_string_free(diagnostics->unplaced, true);
    g_hash_table_unref(diagnostics->known);
    g_hash_table_unref(diagnostics->counts);
    g_free(diagnostics);
}

static unsigned count_in(const struct diagnostics *diagnostics, const struct source *source)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(diagnostics->counts, source));
}

struct diagnostic *diagnose(struct diagnostics *diagnostics, const struct source *source, struct span span,
                            const char *format, ...)
{
    unsigned count = count_in(diagnostics, source);
    va_list arguments;

    if (count == MISTAKES_PER_FILE)
        return NULL;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (!g_hash_table_add(diagnostics->known, g_strdup_printf("%p:%u:%s", source, span.start, message)))
        return NULL;
    struct diagnostic *diagnostic = g_new(struct diagnostic, 1);

    *diagnostic = (struct diagnostic){source, span, g_steal_pointer(&message)};
    g_ptr_array_add(diagnostics->list, diagnostic);
    g_hash_table_insert(diagnostics->counts, (void *)source, GUINT_TO_POINTER(count + 1));
    return diagnostic;
}

static void append_message(GString *text, const char *message)
{
    g_auto(GStrv) lines = g_strsplit(message, "\n", -1);
    g_autofree char *indented = g_strjoinv("\n  ", lines);

    g_string_append_printf(text, "%s\n", indented);
}

void diagnose_whole(struct diagnostics *diagnostics, const char *subject, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_string_append_printf(diagnostics->unplaced, "%s: error: ", subject);
    append_message(diagnostics->unplaced, message);
}

void diagnostic_hint(struct diagnostic *diagnostic, const char *format, ...)
{
    va_list arguments;

    if (!diagnostic)
        return;
    g_free(diagnostic->hint);
    va_start(arguments, format);
    diagnostic->hint = g_strdup_vprintf(format, arguments);
    va_end(arguments);
}

void diagnostic_mend(struct diagnostic *diagnostic, const char *replacement)
{
    if (diagnostic)
        diagnostic->replacement = g_strdup(replacement);
}

void diagnostics_include(struct diagnostics *diagnostics, const struct diagnostics *others)
{
    for (unsigned index = 0; index < others->list->len; index++) {
        const struct diagnostic *other = others->list->pdata[index];
        struct diagnostic *copy = diagnose(diagnostics, other->source, other->span, "%s", other->message);

        if (other->hint)
            diagnostic_hint(copy, "%s", other->hint);
        diagnostic_mend(copy, other->replacement);
    }
}

void diagnostics_visit_lines(const struct diagnostics *diagnostics, struct source *source,
                             void (*visit)(struct source *source, struct span line))
{
    for (unsigned index = 0; index < diagnostics->list->len; index++) {
        const struct diagnostic *diagnostic = diagnostics->list->pdata[index];

        if (diagnostic->source == source)
            visit(source, source_line_around(source, diagnostic->span.start));
    }
}

bool diagnostics_any(const struct diagnostics *diagnostics)
{
    return diagnostics->list->len > 0 || diagnostics->unplaced->len > 0;
}

const struct diagnostic *diagnostics_first(const struct diagnostics *diagnostics)
{
    return diagnostics->list->len ? diagnostics->list->pdata[0] : NULL;
}

static int by_position(const void *left, const void *right)
{
    const struct diagnostic *first = *(struct diagnostic *const *)left;
    const struct diagnostic *second = *(struct diagnostic *const *)right;

    return strcmp(first->source->file, second->source->file)
               ?: (int)first->span.start - (int)second->span.start;
}

/* A message's further lines say what to do, so they go under the caret with the hint. */
static void append_wording(GString *text, const struct diagnostic *diagnostic)
{
    g_auto(GStrv) parts = g_strsplit(diagnostic->message, "\n", 2);
    const char *advice[] = {parts[1], diagnostic->hint};

    g_string_append_printf(text, "%s\n", parts[0]);
    excerpt_append(text, diagnostic->source, diagnostic->span);
    for (size_t index = 0; index < G_N_ELEMENTS(advice); index++)
        if (advice[index])
            append_message(g_string_append(text, "  "), advice[index]);
    if (diagnostic->replacement)
        excerpt_append_mended(text, diagnostic->source, diagnostic->span, diagnostic->replacement);
}

char *diagnostics_text(struct diagnostics *diagnostics)
{
    GString *text = g_string_new(diagnostics->unplaced->str);
    GPtrArray *list = diagnostics->list;

    g_ptr_array_sort(list, by_position);
    for (unsigned index = 0; index < list->len; index++) {
        const struct diagnostic *diagnostic = list->pdata[index];
        bool ends_file = index + 1 == list->len ||
                         ((struct diagnostic *)list->pdata[index + 1])->source != diagnostic->source;
        struct place place = source_place(diagnostic->source, diagnostic->span);

        g_string_append_printf(text, "%s:%u:%u: error: ", diagnostic->source->file, place.line, place.column);
        append_wording(text, diagnostic);
        if (ends_file && count_in(diagnostics, diagnostic->source) == MISTAKES_PER_FILE)
            g_string_append_printf(text, "%s: note: stopped after %d mistakes; there may be more\n",
                                   diagnostic->source->file, MISTAKES_PER_FILE);
    }
    return g_string_free(text, false);
}

json_t *diagnostics_placed(struct diagnostics *diagnostics)
{
    json_t *placed = json_array();

    g_ptr_array_sort(diagnostics->list, by_position);
    for (unsigned index = 0; index < diagnostics->list->len; index++) {
        const struct diagnostic *diagnostic = diagnostics->list->pdata[index];
        struct place place = source_place(diagnostic->source, diagnostic->span);
        g_autoptr(GString) text = g_string_new(NULL);

        append_wording(text, diagnostic);
        json_array_append_new(placed, json_pack("{so si si so}", "file", json_text(diagnostic->source->file),
                                                "line", (int)place.line, "column", (int)place.column,
                                                "message", json_text(g_strchomp(text->str))));
    }
    return placed;
}
