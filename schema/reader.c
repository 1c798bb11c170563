#include "schema/reader.h"

#include <yaml.h>

#include "base/file_text.h"
#include "base/text.h"
#include "schema/likely_password.h"
#include "schema/mends.h"
#include "schema/trips.h"

#define EXPANDED_TEXT_LIMIT_MB 64

/* What a value amounts to once its aliases are expanded, which they never are here. */
struct extent {
    size_t nodes, bytes;
    unsigned depth;
};

struct anchor {
    struct node *node;
    struct extent extent;
};

struct reader {
    yaml_parser_t parser;
    yaml_event_t event;
    struct mended mended;
    struct diagnostics *diagnostics;
    struct tree *tree;
    GHashTable *anchors;
    struct extent read; /* so far; its depth is the deepest within the value being read */
};

#define report(reader, span, ...) diagnose((reader)->diagnostics, (reader)->tree->source, span, __VA_ARGS__)

static struct node *read_node(struct reader *reader, unsigned depth);

static struct span event_span(const struct reader *reader)
{
    struct span span = {reader->event.start_mark.index, reader->event.end_mark.index};

    span = mended_to_source(&reader->mended, span);
    return (struct span){MIN(span.start, reader->tree->source->length),
                         MIN(span.end, reader->tree->source->length)};
}

static bool advance(struct reader *reader)
{
    struct span last = event_span(reader);

    yaml_event_delete(&reader->event);
    if (yaml_parser_parse(&reader->parser, &reader->event))
        return true;
    report(reader, last, "YAML cannot be read from here on: %s", reader->parser.problem);
    return false;
}

static bool count(struct reader *reader, struct extent extent, unsigned depth)
{
    struct span span = event_span(reader);

    reader->read.nodes += extent.nodes;
    reader->read.bytes += extent.bytes;
    reader->read.depth = MAX(reader->read.depth, depth + extent.depth);
    if (reader->read.depth > DEPTH_LIMIT)
        report(reader, span, "this is nested deeper than the limit of %d levels", DEPTH_LIMIT);
    else if (reader->read.nodes > NODE_LIMIT)
        report(reader, span, "with its aliases expanded, this file passes the limit of a million nodes");
    else if (reader->read.bytes > EXPANDED_TEXT_LIMIT_MB << 20)
        report(reader, span, "with its aliases expanded, this file passes the limit of %d MB of text",
               EXPANDED_TEXT_LIMIT_MB);
    else
        return true;
    return false;
}

/* Reports text that YAML took for something else, and goes on with all of it as the value. */
static struct node *misread_text(struct reader *reader, struct span span, const char *message)
{
    char *text = source_text(reader->tree->source, span);
    g_autofree char *quoted = yaml_quoted(text);
    struct diagnostic *diagnostic = report(reader, span, "%s", message);

    diagnostic_hint(diagnostic, "if it is all text, put it in quotes:");
    diagnostic_mend(diagnostic, strchr(text, '\n') ? NULL : quoted);
    return tree_add(reader->tree, NODE_TEXT, span, text);
}

/* The comment that follows a span on its line, or an empty span. */
static struct span comment_after(const struct source *source, struct span span)
{
    const gunichar *characters = source->characters;
    struct span comment = {span.end, span.end};

    while (characters[comment.start] == ' ' || characters[comment.start] == '\t')
        comment.end = ++comment.start;
    if (characters[comment.start] != '#')
        return comment;
    for (comment.end = source_line_around(source, comment.start).end;
         g_unichar_isspace(characters[comment.end - 1]);)
        comment.end--;
    return comment;
}

/*
 * YAML joins a line that is indented too far to the plain value above it. That is welcome for prose, but a
 * step or an option would vanish, and `not_see` would pass on the text that results.
 */
static void report_swallowed_lines(struct reader *reader, struct span span)
{
    struct source *source = reader->tree->source;

    for (unsigned start = span.start + 1; start < span.end; start++) {
        if (source->characters[start - 1] != '\n')
            continue;
        struct span line = source_line_around(source, start);

        while (line.start < line.end && g_unichar_isspace(source->characters[line.start]))
            line.start++;
        g_autofree char *text = source_text(source, line);
        const char *after_word = text + strspn(text, G_CSET_a_2_z "_");
        bool is_option = after_word > text && *after_word == ':' && !g_str_has_prefix(after_word, "://");

        if (*text != '-' && !is_option)
            continue;
        struct diagnostic *diagnostic =
            report(reader, line, "this line is indented so far that it becomes part of the value above");

        if (diagnostic)
            cover_likely_password_line(source, line);
        diagnostic_hint(diagnostic, "%s; if it is all one text, put it in quotes",
                        is_option ? "line it up with the key above, and put a space after its colon"
                                  : "line its dash up with the dash above");
    }
}

static struct node *read_plain_scalar(struct reader *reader, const char *text, struct span span)
{
    const struct source *source = reader->tree->source;
    struct span comment = comment_after(source, span);

    report_swallowed_lines(reader, span);
    if (comment.end > comment.start + 1 && !g_unichar_isspace(source->characters[comment.start + 1]))
        return *text ? misread_text(reader, (struct span){span.start, comment.end},
                                    "# starts a comment, which cuts this value short")
                     : misread_text(reader, comment, "# starts a comment, which swallows this value");
    if (!*text && reader->event.data.scalar.anchor)
        return misread_text(reader, span, "& starts the name of an anchor, which swallows this value");
    struct node *node = tree_add(reader->tree, *text ? NODE_TEXT : NODE_NOTHING, span, g_strdup(text));

    node->unquoted = true;
    node->before_comment = comment.end > comment.start;
    return node;
}

static struct node *read_scalar(struct reader *reader, unsigned depth)
{
    const char *text = (const char *)reader->event.data.scalar.value;
    const char *tag = (const char *)reader->event.data.scalar.tag;
    struct span span = event_span(reader);

    if (!count(reader, (struct extent){1, reader->event.data.scalar.length}, depth))
        return NULL;
    if (tag && !g_str_equal(tag, YAML_STR_TAG))
        return misread_text(reader, span, "! starts a YAML tag, and playbooks have none");
    if (strlen(text) < reader->event.data.scalar.length)
        report(reader, span, "a value cannot hold the NUL character");
    if (reader->event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE)
        return read_plain_scalar(reader, text, span);
    return tree_add(reader->tree, NODE_TEXT, span, g_strdup(text));
}

static struct node *read_alias(struct reader *reader, unsigned depth)
{
    const struct anchor *anchor = g_hash_table_lookup(reader->anchors, reader->event.data.alias.anchor);

    if (!count(reader, anchor ? anchor->extent : (struct extent){1}, depth))
        return NULL;
    return anchor ? anchor->node
                  : misread_text(reader, event_span(reader),
                                 "* repeats a value marked with &, and none above has this name");
}

static void add_pair(struct node *mapping, GHashTable *keys, const struct node *key, const struct node *value)
{
    g_hash_table_insert(keys, key->text, (void *)key);
    g_ptr_array_add(mapping->children, (void *)key);
    g_ptr_array_add(mapping->children, (void *)value);
}

static void merge_into(struct reader *reader, struct node *mapping, GHashTable *keys,
                       const struct node *merged)
{
    for (unsigned index = 0; index < node_items(merged); index++) {
        const struct node *other = node_item(merged, index);

        if (other->kind != NODE_MAPPING)
            report(reader, other->span, "<< takes keys with their values, as in `<<: *name`");
        for (unsigned pair = 0; pair < node_pairs(other); pair++)
            if (!g_hash_table_contains(keys, node_key(other, pair)->text))
                add_pair(mapping, keys, node_key(other, pair), node_value(other, pair));
    }
}

static void report_duplicate(struct reader *reader, const struct node *key, const struct node *value,
                             const struct node *first)
{
    g_autofree char *name = text_shortened(key->text, 40);
    struct diagnostic *diagnostic = report(reader, key->span, "duplicate key `%s`", name);

    if (diagnostic)
        cover_likely_password(reader->tree->source, value->span);
    /* The field's name may stand above the first of the two, too far from this one. */
    if (diagnostic && mentions_password(reader->tree->source, first->span))
        source_cover(reader->tree->source, value->span);
    diagnostic_hint(diagnostic, "it is on line %u already; remove one, or begin a new step with a dash",
                    source_place(reader->tree->source, first->span).line);
}

/* Leaves distinct text keys, with those that `<<` brings after the mapping's own. */
static void settle_keys(struct reader *reader, struct node *mapping)
{
    g_autoptr(GPtrArray) written = g_steal_pointer(&mapping->children);
    g_autoptr(GHashTable) keys = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) merges = g_ptr_array_new();

    mapping->children = g_ptr_array_sized_new(written->len);
    for (unsigned index = 0; index < written->len; index += 2) {
        struct node *key = written->pdata[index], *value = written->pdata[index + 1];

        if (key->kind != NODE_TEXT)
            diagnostic_hint(report(reader, key->span, "a key has to be text"),
                            "put text with brackets in quotes; a variable is written ${name}");
        else if (g_str_equal(key->text, "<<"))
            g_ptr_array_add(merges, value);
        else if (g_hash_table_contains(keys, key->text))
            report_duplicate(reader, key, value, g_hash_table_lookup(keys, key->text));
        else
            add_pair(mapping, keys, key, value);
    }
    for (unsigned index = 0; index < merges->len; index++)
        merge_into(reader, mapping, keys, merges->pdata[index]);
}

static struct node *read_collection(struct reader *reader, enum node_kind kind, unsigned depth)
{
    struct node *node = tree_add(reader->tree, kind, event_span(reader), NULL);

    if (!count(reader, (struct extent){1, 0, 1}, depth))
        return NULL;
    while (advance(reader)) {
        if (reader->event.type == YAML_SEQUENCE_END_EVENT || reader->event.type == YAML_MAPPING_END_EVENT) {
            node->span.end = event_span(reader).end;
            if (kind == NODE_MAPPING)
                settle_keys(reader, node);
            return node;
        }
        struct node *child = read_node(reader, depth + 1);

        if (!child)
            return NULL;
        g_ptr_array_add(node->children, child);
    }
    return NULL;
}

static const char *anchor_name(const yaml_event_t *event)
{
    return (const char *)(event->type == YAML_SCALAR_EVENT           ? event->data.scalar.anchor
                          : event->type == YAML_SEQUENCE_START_EVENT ? event->data.sequence_start.anchor
                          : event->type == YAML_MAPPING_START_EVENT  ? event->data.mapping_start.anchor
                                                                     : NULL);
}

/* An anchor is known only once its value is whole, so no value can hold itself. */
static struct node *read_node(struct reader *reader, unsigned depth)
{
    g_autofree char *name = g_strdup(anchor_name(&reader->event));
    yaml_event_type_t type = reader->event.type;
    struct extent before = reader->read;

    reader->read.depth = depth;
    struct node *node =
        type == YAML_SCALAR_EVENT ? read_scalar(reader, depth)
        : type == YAML_ALIAS_EVENT
            ? read_alias(reader, depth)
            : read_collection(reader, type == YAML_MAPPING_START_EVENT ? NODE_MAPPING : NODE_LIST, depth);
    struct anchor anchor = {
        node,
        {reader->read.nodes - before.nodes, reader->read.bytes - before.bytes, reader->read.depth - depth}};

    if (node && name)
        g_hash_table_insert(reader->anchors, g_steal_pointer(&name), g_memdup2(&anchor, sizeof anchor));
    reader->read.depth = MAX(reader->read.depth, before.depth);
    return node;
}

static bool read_documents(struct reader *reader)
{
    struct tree *tree = reader->tree;

    tree->root = tree_add(tree, NODE_NOTHING, (struct span){0}, g_strdup(""));
    while (advance(reader)) {
        struct span start = event_span(reader);

        if (reader->event.type == YAML_STREAM_END_EVENT)
            return true;
        if (reader->event.type != YAML_DOCUMENT_START_EVENT)
            continue;
        struct node *root = advance(reader) ? read_node(reader, 0) : NULL;

        if (!root)
            return false;
        if (tree->root->kind == NODE_NOTHING)
            tree->root = root;
        else if (root->kind != NODE_NOTHING)
            diagnostic_hint(report(reader, start, "a second document begins here, and a file holds one"),
                            "move it to a file of its own, or list both under `tests`");
    }
    return false;
}

struct tree *tree_read(struct source *source, struct diagnostics *diagnostics)
{
    g_autoptr(GHashTable) anchors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    struct reader reader = {.diagnostics = diagnostics, .tree = tree_new(source), .anchors = anchors};
    bool readable = trips_mend(source, diagnostics, &reader.mended);
    const GString *text = reader.mended.text;

    yaml_parser_initialize(&reader.parser);
    yaml_parser_set_input_string(&reader.parser, (const unsigned char *)text->str, text->len);
    if (!readable || !read_documents(&reader)) {
        diagnostics_visit_lines(diagnostics, source, cover_likely_password_line);
        g_clear_pointer(&reader.tree, tree_free);
    }
    diagnostics_visit_lines(diagnostics, source, cover_named_password_line);
    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    mended_clear(&reader.mended);
    return reader.tree;
}

struct tree *tree_read_file(const char *file, struct diagnostics *diagnostics)
{
    auto_failure failure = {0};
    g_autofree char *text = file_text_read(file, &failure);

    if (text)
        return tree_read(source_keep(file, text), diagnostics);
    diagnose_whole(diagnostics, file, "%s", failure.message);
    return NULL;
}

struct tree *tree_read_quietly(const char *file)
{
    struct diagnostics *unheeded = diagnostics_new();
    struct tree *tree = tree_read_file(file, unheeded);

    diagnostics_free(unheeded);
    return tree;
}
