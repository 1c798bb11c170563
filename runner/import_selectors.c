#include "runner/import_selectors.h"

#include <glib.h>

#include "base/json.h"
#include "base/text.h"
#include "schema/target.h"

/* The Recorder cuts a longer text to the shortest start, of at least this length, that is unique. */
#define SHORTEST_CUT_TEXT 12

static size_t selector_count(const json_t *step)
{
    return json_array_size(json_object_get(step, "selectors"));
}

/* A selector is a text, or a list of them from an ancestor down to the element. NULL beyond the first. */
static const char *part_of(const json_t *step, size_t index, size_t above)
{
    const json_t *selector = json_array_get(json_object_get(step, "selectors"), index);
    size_t parts = json_array_size(selector);

    if (above < parts)
        return item_text(selector, parts - 1 - above);
    return above ? NULL : json_string_value(selector);
}

static const char *after(const char *prefix, const char *part)
{
    return part && g_str_has_prefix(part, prefix) ? part + strlen(prefix) : NULL;
}

static bool says_something(const char *text)
{
    return text && text[strspn(text, " \t\n")];
}

static char *target_of(const char *prefix, const char *text)
{
    g_autofree char *literal = text_as_literal(text);

    return g_strconcat(prefix, literal, NULL);
}

static char *words_target(const char *words)
{
    const char *rest = words;

    target_read_prefix(&rest);
    return target_of(rest == words ? "" : "text=", words);
}

/* Of `Save[role="button"]`. NULL for one that has only a role. */
static char *aria_name(const char *selector)
{
    const char *role = strstr(selector, "[role=");
    g_autofree char *name =
        g_strstrip(g_strndup(selector, role ? (size_t)(role - selector) : strlen(selector)));

    return *name ? words_target(name) : NULL;
}

/* A click on the nameless icon in a button is a click on the button. */
static char *aria_words(const json_t *step, size_t index, bool is_field)
{
    const char *own = after("aria/", part_of(step, index, 0));
    const char *parent = after("aria/", part_of(step, index, 1));

    if (!own)
        return NULL;
    bool is_ornament =
        g_regex_match_simple("^\\[role=\"(img|image|generic|none|graphics-\\w+)\"]$", own, 0, 0);
    bool takes_parent = is_ornament && parent && !is_field;
    g_autofree char *path = selectors_path(step);

    /* The Recorder adds an ancestor where the name is not unique, and such words would fail the step. */
    if (path && part_of(step, index, 1 + takes_parent))
        return NULL;
    return aria_name(takes_parent ? parent : own);
}

static char *text_words(const json_t *step, size_t index)
{
    const char *text = after("text/", part_of(step, index, 0));

    if (!says_something(text))
        return NULL;
    return g_utf8_strlen(text, -1) < SHORTEST_CUT_TEXT ? words_target(text) : target_of("contains=", text);
}

char *selectors_words(const json_t *step, bool is_field)
{
    bool trusts_text = !is_field && !selectors_mention_password(step);
    char *words = NULL;

    for (size_t index = 0; !words && index < selector_count(step); index++)
        words = aria_words(step, index, is_field);
    for (size_t index = 0; !words && trusts_text && index < selector_count(step); index++)
        words = text_words(step, index);
    return words;
}

static bool is_css(const char *part)
{
    return says_something(part) && !g_regex_match_simple("^(aria|text|xpath|pierce)/|::-p-|>>>", part, 0, 0);
}

/* css= looks inside every shadow root, so the last part of a chain will do. */
char *selectors_path(const json_t *step)
{
    const char *xpath = NULL;

    for (size_t index = 0; index < selector_count(step); index++) {
        const char *part = part_of(step, index, 0), *css = is_css(part) ? part : after("pierce/", part);

        if (says_something(css))
            return target_of("css=", css);
        if (!xpath && !part_of(step, index, 1))
            xpath = after("xpath/", part);
    }
    return says_something(xpath) ? target_of("xpath=", xpath) : NULL;
}

/* The last part of a chain is unique only within its host. Takes the target. */
static json_t *within_hosts(json_t *target, const json_t *step, size_t index, size_t above)
{
    const char *host = part_of(step, index, above);

    if (!is_css(host))
        return target;
    g_autofree char *css = target_of("css=", host);

    return json_pack("{so so}", "target", target, "within",
                     within_hosts(json_string(css), step, index, above + 1));
}

static json_t *path_target(const json_t *step)
{
    g_autofree char *path = selectors_path(step);

    for (size_t index = 0; path && index < selector_count(step); index++) {
        const char *part = part_of(step, index, 0);

        if (is_css(part))
            return within_hosts(json_string(path), step, index, 1);
        if (after("pierce/", part))
            break;
    }
    return json_string(path);
}

json_t *selectors_target(const json_t *step)
{
    g_autofree char *words = selectors_words(step, false);
    json_t *path = path_target(step);

    if ((words && path) || json_is_object(path))
        return json_pack("[s* o]", words, path);
    return path ?: json_string(words);
}

const char *selectors_plain_css(const json_t *step)
{
    for (size_t index = 0; index < selector_count(step); index++)
        if (is_css(part_of(step, index, 0)) && !part_of(step, index, 1))
            return part_of(step, index, 0);
    return NULL;
}

/* What stands before the last combinator is about ancestors, such as the form `#reset-password`. */
static const char *about_element(const char *part)
{
    return after("aria/", part) ?: strrchr(part, after("xpath/", part) ? '/' : '>') ?: part;
}

bool selectors_mention_password(const json_t *step)
{
    for (size_t index = 0; index < selector_count(step); index++) {
        const char *part = part_of(step, index, 0);

        if (part && !after("text/", part) &&
            (reads_like_password(about_element(part)) ||
             g_regex_match_simple("(?i)[#_'\"-](pass|pw)\\b", about_element(part), 0, 0)))
            return true;
    }
    return false;
}

/* A field and the suggestion under it may have the same words, so those count only where there is no path. */
bool selectors_meet(const json_t *step, const json_t *other)
{
    const json_t *own = json_object_get(step, "selectors"), *others = json_object_get(other, "selectors");
    g_autofree char *path = selectors_path(step), *other_path = selectors_path(other);

    for (size_t index = 0; index < json_array_size(own); index++) {
        const char *part = part_of(step, index, 0);

        if (path && other_path && (after("text/", part) || after("aria/", part)))
            continue;
        for (size_t place = 0; place < json_array_size(others); place++)
            if (json_equal(json_array_get(own, index), json_array_get(others, place)))
                return true;
    }
    return false;
}

bool selectors_name_tag(const json_t *step, const char *tag)
{
    g_autofree char *pattern = g_strdup_printf("(^|[ />])%s([.#:[][^ />]*)?$", tag);

    for (size_t index = 0; index < selector_count(step); index++) {
        const char *part = part_of(step, index, 0);

        if ((is_css(part) || after("xpath/", part)) && g_regex_match_simple(pattern, part, 0, 0))
            return true;
    }
    return false;
}

static const char *first_of_kind(const json_t *step, const char *prefix)
{
    const char *found = NULL;

    for (size_t index = 0; !found && index < selector_count(step); index++)
        found = after(prefix, part_of(step, index, 0));
    return found;
}

bool selectors_label_of(const json_t *step, const json_t *control)
{
    const char *text = first_of_kind(step, "text/"), *name = first_of_kind(control, "aria/");

    return text && name && g_str_has_prefix(name + strspn(name, " "), text) &&
           selectors_name_tag(step, "label") && !selectors_meet(step, control);
}
