#include "base/number.h"

#include "base/text.h"

#define MOST_EXACT_DIGITS 15

/* A number's digits, with '.', ',' or ' ' for each mark between them. */
struct numeral {
    GString *marks_and_digits;
    bool negative;
    const char *end;
};

static gunichar at(const char *text)
{
    return g_utf8_get_char(text);
}

static bool is_among(gunichar character, const char *set)
{
    return character && g_utf8_strchr(set, -1, character);
}

static size_t digits_at(const char *text)
{
    size_t count = 0;

    for (; g_unichar_isdigit(at(text)); text = g_utf8_next_char(text))
        count++;
    return count;
}

static char mark_of(gunichar character)
{
    if (is_among(character, ".٫．"))
        return '.';
    if (is_among(character, ",，"))
        return ',';
    return is_among(character, " \u00a0\u202f\u2009'’٬") ? ' ' : 0;
}

/*
 * A minus stands before the number or its currency, and is no hyphen after a word: -$5 and -CHF 5, not SKU-5.
 * Right-to-left scripts put an unseen mark after it.
 */
static bool has_minus(const char *text, const char *start)
{
    static GRegex *minus;

    if (g_once_init_enter(&minus))
        g_once_init_leave(
            &minus,
            g_regex_new(
                "(?<![\\pL\\pN])[-−–－]\\p{Cf}*(([A-Z]{0,3}\\p{Sc}|[A-Z]{3}|kr\\.?|Rs\\.?)\\p{Zs}?)?$", 0, 0,
                NULL));
    return g_regex_match_full(minus, text, start - text, 0, 0, NULL, NULL);
}

/* 12K, 1.2 million, 3万 and 1e5, but not 5 kg or 4 m. */
static bool is_shortened(const char *rest)
{
    static GRegex *suffix;

    if (g_once_init_enter(&suffix))
        g_once_init_leave(&suffix, g_regex_new("^(([kKM]|bn|\\p{Zs}?(?i:thousand|[mb]illions?|mio|mrd|lakh|"
                                               "crore))(?![\\pL\\pN])|[万萬億亿]|[eE][-+]?\\d)",
                                               0, 0, NULL));
    return g_regex_match(suffix, rest, 0, NULL);
}

/* ($12), $(12), (1,234.50) and (12,50 €), but not a count such as (12) or a rating such as (4.5). */
static bool is_amount_in_brackets(const char *text)
{
    static GRegex *amount;

    if (g_once_init_enter(&amount))
        g_once_init_leave(
            &amount,
            g_regex_new(
                "^(?=.*(\\p{Sc}|\\d[.,]\\d\\d(?!\\d)))(?<unit>\\s*([A-Z]{0,3}\\p{Sc}|[A-Z]{3}|%)?\\s*)"
                "\\((?&unit)\\d[\\d.,'’\\p{Zs}]*(?&unit)\\)(?&unit)$",
                0, 0, NULL));
    return strchr(text, '(') && g_regex_match(amount, text, 0, NULL);
}

/* A space joins only groups of three, and none after a decimal mark. */
static bool joins(const GString *so_far, char mark, size_t next_digits)
{
    size_t last_group =
        so_far->len - (strrchr(so_far->str, ' ') ? strrchr(so_far->str, ' ') + 1 - so_far->str : 0);

    return next_digits &&
           (mark != ' ' || (next_digits == 3 && last_group <= 3 && !strpbrk(so_far->str, ".,")));
}

static struct numeral scan(const char *text, const char *start)
{
    const char *before = g_utf8_find_prev_char(text, start),
               *earlier = before ? g_utf8_find_prev_char(text, before) : NULL;
    /* ".5", but not "No.5" or "...5" */
    bool is_fraction =
        before && *before == '.' && (!earlier || !(g_unichar_isalnum(at(earlier)) || *earlier == '.'));
    struct numeral numeral = {g_string_new(is_fraction ? "0." : NULL),
                              has_minus(text, is_fraction ? before : start), start};

    for (;; numeral.end = g_utf8_next_char(numeral.end)) {
        char mark = mark_of(at(numeral.end));

        if (g_unichar_isdigit(at(numeral.end)))
            g_string_append_c(numeral.marks_and_digits, '0' + g_unichar_digit_value(at(numeral.end)));
        else if (mark && joins(numeral.marks_and_digits, mark, digits_at(g_utf8_next_char(numeral.end))))
            g_string_append_c(numeral.marks_and_digits, mark);
        else
            return numeral;
    }
}

/* Whether it is a number with that decimal mark. Groups have three digits; in India, two but for the last. */
static bool reads_with(const char *numeral, char decimal)
{
    g_autofree char *pattern = g_strdup_printf(
        "^(\\d+|[1-9]\\d{0,2}( "
        "\\d{3})+|[1-9]\\d{0,2}(\\%1$c\\d{3})+|[1-9]\\d?(\\%1$c\\d\\d)+\\%1$c\\d{3})(\\%2$c\\d+)?$",
        decimal == '.' ? ',' : '.', decimal);
    static GRegex *forms[2];
    GRegex **form = &forms[decimal == '.'];

    if (g_once_init_enter(form))
        g_once_init_leave(form, g_regex_new(pattern, 0, 0, NULL));
    return g_regex_match(*form, numeral, 0, NULL);
}

static json_t *value_of(const struct numeral *numeral, char decimal)
{
    g_autoptr(GString) plain = g_string_new(numeral->negative ? "-" : NULL);
    gint64 whole;

    for (const char *character = numeral->marks_and_digits->str; *character; character++)
        if (g_ascii_isdigit(*character) || *character == decimal)
            g_string_append_c(plain, *character == decimal ? '.' : *character);
    if (!strchr(plain->str, '.'))
        return g_ascii_string_to_signed(plain->str, 10, G_MININT64, G_MAXINT64, &whole, NULL)
                   ? json_integer(whole)
                   : NULL;
    return strcspn(plain->str, ".") > MOST_EXACT_DIGITS ? NULL : json_real(g_ascii_strtod(plain->str, NULL));
}

static json_t *refuse(struct failure *failure, const char *code, const char *text, const char *why)
{
    g_autofree char *quoted = text_shortened(text, 80);

    fail(failure, code, "\"%s\" %s", quoted, why);
    return NULL;
}

json_t *number_in(const char *text, char decimal, struct failure *failure)
{
    const char *start = text;

    while (*start && !g_unichar_isdigit(at(start)))
        start = g_utf8_next_char(start);
    if (!*start)
        return refuse(failure, "no_number", text, "has no number");
    struct numeral numeral = scan(text, start);
    g_autoptr(GString) digits = numeral.marks_and_digits;
    bool by_point = decimal != ',' && reads_with(digits->str, '.'),
         by_comma = decimal != '.' && reads_with(digits->str, ',');
    if (by_point && by_comma && strpbrk(digits->str, ".,"))
        return refuse(failure, "invalid_number", text,
                      "can be read in two ways\nsay which mark this site has before its fractions: decimal: "
                      "\".\" or decimal: \",\"");
    if (!by_point && !by_comma)
        return refuse(failure, "invalid_number", text,
                      decimal ? "is no number with that `decimal`"
                              : "does not begin with one plain number\npick the number out with `pattern`");
    if (*numeral.end && is_shortened(numeral.end))
        return refuse(failure, "invalid_number", text,
                      "is a shortened number, whose digits alone would be wrong\nkeep it as text, or pick "
                      "the digits out with `pattern`");
    if (is_among(at(numeral.end), "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻₀₁₂₃₄₅₆₇₈₉"))
        return refuse(failure, "invalid_number", text,
                      "has small digits, which may be a power, cents or a footnote\nkeep it as text, or pick "
                      "the others out with `pattern`");
    if (is_amount_in_brackets(text))
        return refuse(failure, "invalid_number", text,
                      "is negative in accounts, and positive elsewhere\nkeep it as text, or if it is "
                      "positive pick the digits out with `pattern`");
    return value_of(&numeral, by_point ? '.' : ',')
               ?: refuse(failure, "invalid_number", text,
                         "has too many digits for a number\nkeep it as text");
}
