#include "schema/trips.h"

#include <yaml.h>

#include "schema/mends.h"
#include "schema/tree.h"

/* Bytes that trying mends may parse in all, which keeps the time linear in the size of the file. */
#define PARSING_BUDGET (24 << 20)
#define LONGEST_MENDED_LINE 4096
#define MOST_TAG_DIRECTIVES 100

struct shift {
    struct span span; /* of the replacement, in the mended text */
    int growth;
};

/* Positions are bytes of the text that was parsed. */
struct trip {
    const char *problem; /* NULL if YAML did not trip */
    size_t at;
    size_t context;    /* where the unfinished list, mapping or value began */
    size_t last_value; /* where the last whole value began */
    bool in_flow;
};

struct mender {
    struct source *source;
    struct diagnostics *diagnostics;
    struct mended *mended;
    size_t mended_until;
    long budget;
    GHashTable *tab_indents; /* the same tabs must become the same spaces all through a file */
};

static size_t byte_of(const GString *text, size_t character)
{
    const char *at = text->str;

    for (; *at && character > 0; character--)
        at = g_utf8_next_char(at);
    return at - text->str;
}

static struct trip describe_trip(const yaml_parser_t *parser, const GString *text, size_t last_value)
{
    struct trip trip = {parser->problem ?: "it is not YAML", byte_of(text, parser->problem_mark.index)};

    if (parser->error == YAML_READER_ERROR)
        trip.at = parser->problem_offset;
    trip.context = parser->context ? byte_of(text, parser->context_mark.index) : trip.at;
    trip.last_value = byte_of(text, last_value);
    trip.in_flow = parser->context && strstr(parser->context, "flow");
    /* A quote or key that never ends is noticed far from where it is. */
    if (parser->error == YAML_SCANNER_ERROR && parser->context && text->str[trip.at] != '\t' &&
        parser->context_mark.line < parser->problem_mark.line)
        trip.at = trip.context;
    return trip;
}

/* libyaml compares each with all before it, inside one call that nothing can cut short. */
static const char *excess_directive(const char *text)
{
    unsigned count = 0;

    for (const char *at = text; (at = strchr(at, '%')); at++)
        if ((at == text || at[-1] == '\n') && strncmp(at, "%TAG", strlen("%TAG")) == 0 &&
            ++count > MOST_TAG_DIRECTIVES)
            return at;
    return NULL;
}

/* Gives up without a trip beyond the limits, where libyaml slows down and the reader refuses the file. */
static struct trip find_trip(const GString *text)
{
    struct trip trip = {0};
    yaml_parser_t parser;
    yaml_event_t event;
    size_t last_value = 0;
    int depth = 0, nodes = 0;

    yaml_parser_initialize(&parser);
    yaml_parser_set_input_string(&parser, (const unsigned char *)text->str, text->len);
    for (bool ended = false; !ended && depth <= DEPTH_LIMIT && nodes <= NODE_LIMIT;) {
        if (!yaml_parser_parse(&parser, &event)) {
            trip = describe_trip(&parser, text, last_value);
            break;
        }
        depth += event.type == YAML_SEQUENCE_START_EVENT || event.type == YAML_MAPPING_START_EVENT;
        depth -= event.type == YAML_SEQUENCE_END_EVENT || event.type == YAML_MAPPING_END_EVENT;
        nodes += event.type == YAML_SCALAR_EVENT;
        last_value = event.type == YAML_SCALAR_EVENT ? event.start_mark.index : last_value;
        ended = event.type == YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&parser);
    return trip;
}

static const char *line_start(const char *text, const char *at)
{
    const char *line_end = memrchr(text, '\n', at - text);

    return line_end ? line_end + 1 : text;
}

/* One level into a key that has no value yet; else a dash under the last dash, a key under the last key. */
static int likely_indent(const char *text, const char *line)
{
    bool is_item = line[strspn(line, " \t")] == '-', nearest = true;

    while (line > text) {
        line = line_start(text, line - 1);
        g_autofree char *above = g_strchomp(g_strndup(line, strcspn(line, "\n")));
        int indent = strspn(above, " "), key = strspn(above, " -");

        if (above[indent] == '\0' || above[indent] == '#')
            continue;
        if (nearest && g_str_has_suffix(above, ":") && (is_item || key == indent))
            return key + 2;
        if (!is_item || key > indent)
            return is_item ? indent : key;
        nearest = false;
    }
    return 0;
}

static int indent_for(struct mender *mender, const char *line)
{
    g_autofree char *blank = g_strndup(line, strspn(line, " \t"));
    void *known;

    if (g_hash_table_lookup_extended(mender->tab_indents, blank, NULL, &known))
        return GPOINTER_TO_INT(known);
    int indent = likely_indent(mender->mended->text->str, line);

    if (strchr(blank, '\t'))
        g_hash_table_insert(mender->tab_indents, g_steal_pointer(&blank), GINT_TO_POINTER(indent));
    return indent;
}

static struct span characters_of(const GString *text, size_t start, size_t end)
{
    return (struct span){g_utf8_strlen(text->str, start), g_utf8_strlen(text->str, end)};
}

static void record_mend(struct mender *mender, const struct mend *mend, const struct edit *edit)
{
    struct span span = characters_of(mender->mended->text, edit->start, edit->end);
    unsigned length = g_utf8_strlen(edit->replacement, -1);
    struct shift shift = {{span.start, span.start + length}, (int)length - (int)(span.end - span.start)};
    struct diagnostic *diagnostic = diagnose(mender->diagnostics, mender->source,
                                             mended_to_source(mender->mended, span), "%s", mend->message);

    diagnostic_hint(diagnostic, "%s", mend->hint);
    diagnostic_mend(diagnostic, edit->replacement);
    g_array_append_val(mender->mended->shifts, shift);
    mender->mended_until = edit->start + strlen(edit->replacement);
}

/* Keeps an edit of the whole text if YAML then gets further than it did. */
static bool try_edit(struct mender *mender, const struct mend *mend, const struct edit *edit,
                     struct trip *trip)
{
    GString *text = mender->mended->text;

    if ((size_t)edit->start < mender->mended_until || mender->budget < 0)
        return false;
    g_autoptr(GString) edited = g_string_new_len(text->str, edit->start);

    g_string_append(g_string_append(edited, edit->replacement), text->str + edit->end);
    if (g_string_equal(edited, text))
        return false;
    struct trip next = find_trip(edited);

    mender->budget -= text->len;
    if (next.problem &&
        next.at + text->len <= MAX(trip->at, (size_t)edit->end - (edit->end > 0)) + edited->len)
        return false;
    record_mend(mender, mend, edit);
    g_string_assign(text, edited->str);
    *trip = next;
    return true;
}

static bool try_mend(struct mender *mender, const struct mend *mend, size_t position, struct trip *trip)
{
    const char *text = mender->mended->text->str, *start = line_start(text, text + position);
    size_t offset = start - text, length = strcspn(start, "\n");

    if (length > LONGEST_MENDED_LINE)
        return false;
    g_autofree char *copy = g_strndup(start, length);
    struct tripped_line line = {copy, trip->at - offset <= length ? (int)(trip->at - offset) : -1,
                                indent_for(mender, start), trip->in_flow};
    struct edit edit = {0};
    bool proposed = mend->propose(&line, &edit);
    g_autofree char *replacement = edit.replacement;

    return proposed &&
           try_edit(mender, mend, &(struct edit){offset + edit.start, offset + edit.end, replacement}, trip);
}

/* The cause is on the line where YAML stopped, or where what it was reading began. */
static bool mend_trip(struct mender *mender, struct trip *trip)
{
    const char *text = mender->mended->text->str;
    size_t above = MAX(line_start(text, text + trip->at) - text, 1) - 1;
    size_t suspects[] = {trip->at, trip->in_flow ? trip->context : trip->last_value, above};

    for (const struct mend *mend = mends; mend->propose; mend++)
        for (size_t index = 0; index < G_N_ELEMENTS(suspects); index++)
            if (try_mend(mender, mend, suspects[index], trip))
                return true;
    return false;
}

/* Text that was copied from a page or a chat brings these along, and they are hard to see. */
static const char *likely_cause(const char *text, size_t at)
{
    const char *start = line_start(text, text + MAX(line_start(text, text + at) - text, 1) - 1);
    const char *end = strchrnul(text + at, '\n');

    if (g_strstr_len(start, end - start, "\u00A0"))
        return "this line or the one above holds a no-break space; type a plain space in its place";
    if (g_strstr_len(start, end - start, "```"))
        return "remove the lines with ```, which are not part of the playbook";
    return "look at the indentation, quotes and brackets of this line and those above it";
}

static void report_unmended(struct mender *mender, const struct trip *trip)
{
    const GString *text = mender->mended->text;
    size_t at = trip->at == text->len ? trip->context : trip->at;
    struct diagnostic *diagnostic = diagnose(mender->diagnostics, mender->source,
                                             mended_to_source(mender->mended, characters_of(text, at, at)),
                                             "YAML cannot be read from here on: %s", trip->problem);

    diagnostic_hint(diagnostic, "%s", likely_cause(text->str, at));
}

/* YAML allows tabs on a line with nothing else on it, but libyaml does not. */
static void blank_empty_lines(char *line)
{
    while (*line) {
        size_t length = strcspn(line, "\n");

        if (strspn(line, " \t") == length)
            memset(line, ' ', length);
        line += length + (line[length] != '\0');
    }
}

bool trips_mend(struct source *source, struct diagnostics *diagnostics, struct mended *mended)
{
    g_autofree char *text = source_text(source, (struct span){0, source->length});
    g_autoptr(GHashTable) tab_indents = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    struct mender mender = {source, diagnostics, mended, 0, PARSING_BUDGET, tab_indents};

    blank_empty_lines(text);
    *mended = (struct mended){g_string_new(text), g_array_new(false, false, sizeof(struct shift))};
    const char *excess = excess_directive(text);
    if (excess) {
        report_unmended(&mender, &(struct trip){"it has too many lines that begin with %TAG", excess - text});
        return false;
    }
    for (struct trip trip = find_trip(mended->text); trip.problem;)
        if (mended->shifts->len == MISTAKES_PER_FILE || !mend_trip(&mender, &trip)) {
            report_unmended(&mender, &trip);
            return false;
        }
    return true;
}

void mended_clear(struct mended *mended)
{
    g_string_free(mended->text, true);
    g_array_unref(mended->shifts);
}

static unsigned position_in_source(const struct mended *mended, unsigned position, bool is_end)
{
    int growth = 0;

    for (unsigned index = 0; index < mended->shifts->len; index++) {
        const struct shift *shift = &g_array_index(mended->shifts, struct shift, index);

        if (position <= shift->span.start && position < shift->span.end)
            break;
        if (position < shift->span.end)
            return (is_end ? shift->span.end - shift->growth : shift->span.start) - growth;
        growth += shift->growth;
    }
    return position - growth;
}

struct span mended_to_source(const struct mended *mended, struct span span)
{
    return (struct span){position_in_source(mended, span.start, false),
                         position_in_source(mended, span.end, true)};
}
