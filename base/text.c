#include "base/text.h"

#include <glib.h>

#include "base/pattern.h"

char *duration_text(int64_t milliseconds)
{
    int tenths = (int)((milliseconds + 50) / 100);

    if (milliseconds < 1000)
        return g_strdup_printf("%dms", (int)milliseconds);
    if (tenths >= 600)
        return g_strdup_printf("%dm %ds", tenths / 600, tenths % 600 / 10);
    return tenths % 10 ? g_strdup_printf("%d.%ds", tenths / 10, tenths % 10)
                       : g_strdup_printf("%ds", tenths / 10);
}

char *text_shortened(const char *text, long characters)
{
    const char *end = text;

    for (long count = 0; *end && count < characters; count++)
        end = g_utf8_find_next_char(end, NULL);
    return g_strdup_printf("%.*s%s", (int)(end - text), text, *end ? "…" : "");
}

char *text_on_one_line(const char *text, long characters)
{
    return g_strdelimit(text_shortened(text, characters), "\n", ' ');
}

char *text_first_line(const char *text)
{
    return g_strndup(text, strcspn(text, "\n"));
}

char *text_as_literal(const char *text)
{
    GString *escaped = g_string_new(text);

    g_string_replace(escaped, "${", "$${", 0);
    return g_string_free(escaped, false);
}

size_t byte_order_mark_length(const char *text)
{
    return strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0 ? strlen(BYTE_ORDER_MARK) : 0;
}

bool reads_like_password(const char *label)
{
    static const char words[] =
        "(?i)pass[ _-]?(?:word|wort|wd|phrase|code)|kennwort|mot de passe|contraseña|wachtwoord|"
        "lösenord|passord|пароль|密码|パスワード|(?:api|access)[ _-]?(?:key|token)|"
        "(?<![a-z])(?:pwd|pin|senha|secret|cvv|cvc)(?![a-z])";
    auto_failure failure = {0};
    g_autofree char *found = NULL;

    return pattern_search(words, label, strlen(label), &found, &failure) && found;
}

/* The page's side of this is plain() in browser/page/text.js. */
char *text_plain(const char *text)
{
    g_autofree char *normal = g_utf8_normalize(text, -1, G_NORMALIZE_NFC);
    GString *plain = g_string_new(NULL);

    for (const char *at = normal ?: ""; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);

        if (g_unichar_isspace(character))
            g_string_append(plain, plain->len && plain->str[plain->len - 1] != ' ' ? " " : "");
        else if (g_utf8_strchr("‘’‚ʼ", -1, character))
            g_string_append_c(plain, '\'');
        else if (g_utf8_strchr("“”„", -1, character))
            g_string_append_c(plain, '"');
        else if (g_unichar_type(character) != G_UNICODE_FORMAT)
            g_string_append_unichar(plain, character == 0x2011 || character == 0x2212 ? '-' : character);
    }
    return g_strchomp(g_string_free(plain, false));
}

bool reads_like_credential(const char *header)
{
    static const char *const parts[] = {"token", "key", "cookie", "auth", "session"};

    for (size_t index = 0; index < G_N_ELEMENTS(parts); index++)
        if (text_mentions(header, parts[index]))
            return true;
    return reads_like_password(header);
}

static char *folded(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1), *without_case = g_utf8_casefold(valid, -1);

    return g_utf8_normalize(without_case, -1, G_NORMALIZE_NFC);
}

bool text_mentions(const char *text, const char *part)
{
    g_autofree char *whole = folded(text), *wanted = folded(part);

    return strstr(whole, wanted) != NULL;
}
