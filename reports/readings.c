#include "reports/readings.h"

#include <stdbool.h>
#include <stdio.h>

/* Such as HTML, inside JSON, inside a URL. */
#define MOST_LAYERS 3
#define LONGEST_ESCAPE 12

/* What the start of an escape amounts to. Both may hold: "%C3" is a Latin-1 letter, and half a UTF-8 one. */
struct meaning {
    gunichar character; /* 0 for none */
    bool may_go_on;
};

/* HTML's names for U+0021 to U+007E and for U+00A0 to U+00FF, in order, with "-" where there is none. */
static const char ascii_names[] =
    " excl quot num dollar percnt amp apos lpar rpar ast plus comma - period sol - - - - - - - - - - colon "
    "semi lt equals gt quest commat - - - - - - - - - - - - - - - - - - - - - - - - - - lsqb bsol rsqb Hat "
    "lowbar grave - - - - - - - - - - - - - - - - - - - - - - - - - - lcub vert rcub - ";
static const char latin_names[] =
    " nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr deg plusmn sup2 sup3 "
    "acute micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 iquest Agrave Aacute Acirc Atilde "
    "Auml Aring AElig Ccedil Egrave Eacute Ecirc Euml Igrave Iacute Icirc Iuml ETH Ntilde Ograve Oacute "
    "Ocirc Otilde Ouml times Oslash Ugrave Uacute Ucirc Uuml Yacute THORN szlig agrave aacute acirc atilde "
    "auml aring aelig ccedil egrave eacute ecirc euml igrave iacute icirc iuml eth ntilde ograve oacute "
    "ocirc otilde ouml divide oslash ugrave uacute ucirc uuml yacute thorn yuml ";

static gunichar find_name(const char *names, gunichar first, const char *spaced_name)
{
    const char *found = strstr(names, spaced_name);

    if (!found)
        return 0;
    for (const char *at = names; at < found; at++)
        first += *at == ' ';
    return first;
}

static gunichar named_character(const char *name, size_t length)
{
    char spaced[LONGEST_ESCAPE + 3];

    snprintf(spaced, sizeof spaced, " %.*s ", (int)length, name);
    return find_name(ascii_names, '!', spaced)       ?: find_name(latin_names, 0xa0, spaced)
                                                     ?: find_name(" euro ", 0x20ac, spaced);
}

/* In a shape, "h" is any hexadecimal digit. */
static bool begins_shape(const char *escape, const char *shape)
{
    for (; *escape; escape++, shape++)
        if (*shape == 'h' ? !g_ascii_isxdigit(*escape) : *shape != *escape)
            return false;
    return true;
}

static gunichar number_at(const char *digits, unsigned base)
{
    return g_ascii_strtoull(digits, NULL, base) % READING_CUT;
}

static struct meaning url_meaning(const char *escape, size_t length)
{
    char bytes[4] = {0};

    if (!begins_shape(escape, "%hh%hh%hh%hh"))
        return (struct meaning){0};
    if (length % 3)
        return (struct meaning){.may_go_on = true};
    for (size_t index = 0; index < length / 3; index++)
        bytes[index] = (char)number_at(escape + index * 3 + 1, 16);

    gunichar character = g_utf8_get_char_validated(bytes, length / 3);
    bool partial = character == (gunichar)-2;

    if (length == 3)
        return (struct meaning){(guchar)bytes[0], partial};
    return (struct meaning){g_unichar_validate(character) ? character : 0, partial};
}

static struct meaning utf16_meaning(const char *escape, size_t length)
{
    if (length != 6 && length != 12)
        return (struct meaning){.may_go_on = true};

    gunichar first = number_at(escape + 2, 16);
    bool is_half = first >= 0xd800 && first < 0xdc00;

    if (length == 6)
        return (struct meaning){is_half ? 0 : first, is_half};
    return (struct meaning){0x10000 + (first - 0xd800) * 0x400 + number_at(escape + 8, 16) % 0x400};
}

static struct meaning backslash_meaning(const char *escape, size_t length)
{
    static const char letters[] = "abefnrtv", controls[] = "\a\b\x1b\f\n\r\t\v";

    if (begins_shape(escape, "\\uhhhh\\uhhhh"))
        return utf16_meaning(escape, length);
    if (begins_shape(escape, "\\xhh") || begins_shape(escape, "\\Uhhhhhhhh")) {
        bool whole = length == (escape[1] == 'x' ? 4 : 10);

        return (struct meaning){whole ? number_at(escape + 2, 16) : 0, !whole};
    }
    if (length != 2)
        return (struct meaning){0};

    const char *letter = strchr(letters, escape[1]);

    return (struct meaning){letter ? controls[letter - letters] : g_ascii_isalnum(escape[1]) ? 0 : escape[1]};
}

static struct meaning html_meaning(const char *escape, size_t length)
{
    char last = escape[length - 1];

    if (last != ';')
        return (struct meaning){.may_go_on =
                                    length == 1 || g_ascii_isalnum(last) || g_str_equal(escape, "&#")};
    if (escape[1] != '#')
        return (struct meaning){named_character(escape + 1, length - 2)};
    if (g_ascii_tolower(escape[2]) == 'x')
        return (struct meaning){number_at(escape + 3, 16)};
    return (struct meaning){number_at(escape + 2, 10)};
}

static struct meaning meaning_of(const char *escape, size_t length)
{
    switch (escape[0]) {
    case '%':
        return url_meaning(escape, length);
    case '\\':
        return backslash_meaning(escape, length);
    case '&':
        return html_meaning(escape, length);
    case '+':
        return (struct meaning){' '};
    default: /* YAML and CSV double their quotes, and playbooks the "$" of a literal "${". */
        return (struct meaning){length == 2 && escape[1] == escape[0] ? escape[0] : 0, length == 1};
    }
}

gboolean begins_escape(gunichar character)
{
    return character && character < 0x80 && strchr("%\\&+'\"$", (int)character);
}

struct reading literal_reading(const char *at, const char *end)
{
    gunichar character = (guchar)*at < 0x80 ? (guchar)*at : g_utf8_get_char_validated(at, end - at);

    if (character >= READING_CUT)
        return (struct reading){(guchar)*at, at + 1};
    return (struct reading){character, g_utf8_next_char(at)};
}

static void add_reading(struct readings *readings, struct reading reading)
{
    for (unsigned index = 0; index < readings->count; index++)
        if (readings->items[index].character == reading.character &&
            readings->items[index].end == reading.end)
            return;
    if (readings->count < G_N_ELEMENTS(readings->items))
        readings->items[readings->count++] = reading;
}

/* An escape as far as it has been read. Its own characters may be escaped, `layers` deep. */
struct escape {
    char text[LONGEST_ESCAPE + 1];
    size_t length;
    unsigned layers;
};

static void read_layers(const char *at, const char *end, unsigned layers, struct readings *readings);

static void extend_escape(struct escape escape, struct reading last, const char *end, struct readings *found)
{
    struct readings following;

    if (last.character == READING_CUT)
        add_reading(found, last);
    if (!last.character || last.character >= 0x80)
        return;
    escape.text[escape.length++] = (char)last.character;

    struct meaning meaning = meaning_of(escape.text, escape.length);

    if (meaning.character)
        add_reading(found, (struct reading){meaning.character, last.end});
    if (!meaning.may_go_on || escape.length == LONGEST_ESCAPE || last.end == end)
        return;
    read_layers(last.end, end, escape.layers, &following);
    for (unsigned index = 0; index < following.count; index++)
        extend_escape(escape, following.items[index], end, found);
}

static void read_layers(const char *at, const char *end, unsigned layers, struct readings *readings)
{
    readings->items[0] = literal_reading(at, end);
    readings->count = 1;
    if (readings->items[0].character == 0x2026)
        add_reading(readings, (struct reading){READING_CUT, at});
    if (!begins_escape((guchar)*at))
        return;
    for (unsigned layer = 0; layer < layers; layer++)
        for (unsigned index = 0, count = readings->count; index < count; index++)
            if (begins_escape(readings->items[index].character))
                extend_escape((struct escape){.layers = layer}, readings->items[index], end, readings);
}

void readings_at(const char *at, const char *end, struct readings *readings)
{
    read_layers(at, end, MOST_LAYERS, readings);
}
