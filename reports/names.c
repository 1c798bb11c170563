#include "reports/names.h"

#include <glib.h>
#include <stdbool.h>

#include "reports/secrets.h"

/* In bytes. A report is often unpacked on Windows, where a whole path has 260 characters. */
#define LONGEST_FOLDER_NAME 60
#define LONGEST_STEM 120

/* An extension this short is kept even where it is part of a secret: it gives little away. */
#define LONGEST_HARMLESS_EXTENSION 5

static gunichar for_folder(gunichar character)
{
    return g_unichar_isalnum(character) || g_unichar_ismark(character) ? g_unichar_tolower(character) : '-';
}

static gunichar for_file(gunichar character)
{
    bool forbidden = character < 0x80 && strchr("\"*/:<>?\\|", (int)character);

    return !forbidden && (character == ' ' || g_unichar_isgraph(character)) ? character : '_';
}

static char *mapped_without_secrets(const char *text, gunichar (*map)(gunichar))
{
    g_autofree char *hidden = redact_text(text);
    g_autofree char *valid = g_utf8_make_valid(hidden, -1);
    g_autofree char *composed = g_utf8_normalize(valid, -1, G_NORMALIZE_NFC);
    GString *result = g_string_new(NULL);

    for (const char *at = composed; *at; at = g_utf8_next_char(at)) {
        gunichar character = map(g_utf8_get_char(at));

        if (map != for_folder || character != '-' || !g_str_has_suffix(result->str, "-"))
            g_string_append_unichar(result, character);
    }
    return g_string_free(result, false);
}

/* Twice, because the first mapping may itself spell a secret. */
static char *cleaned(const char *text, gunichar (*map)(gunichar))
{
    g_autofree char *once = mapped_without_secrets(text, map);

    return mapped_without_secrets(once, map);
}

/* Shortens the stem in place, and keeps it from being hidden, empty or the name of a Windows device. */
static char *finished_name(char *stem, size_t longest, const char *otherwise, const char *extension)
{
    stem += strspn(stem, ". -");

    char *end = strlen(stem) > longest ? g_utf8_find_prev_char(stem, stem + longest + 1) : strchr(stem, '\0');

    while (end > stem && strchr(". -", end[-1]))
        end--;
    *end = '\0';

    bool is_device =
        g_regex_match_simple("^(con|prn|aux|nul|(com|lpt)\\d)(\\.|$)", stem, G_REGEX_CASELESS, 0);

    return g_strconcat(is_device ? "_" : "", *stem ? stem : otherwise, extension, NULL);
}

char *folder_name_from(const char *text)
{
    g_autofree char *words = cleaned(text, for_folder);

    return finished_name(words, LONGEST_FOLDER_NAME, "test", "");
}

static const char *extension_of(const char *name)
{
    const char *dot = strrchr(name, '.') ?: "";
    size_t length = *dot ? strspn(dot + 1, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS) : 0;

    if (!length || length > 16 || dot[length + 1])
        return "";
    return dot - name > 4 && g_str_has_prefix(dot - 4, ".tar") ? dot - 4 : dot;
}

char *file_name_from(const char *text, const char **extension)
{
    g_autofree char *stem = cleaned(text, for_file);
    const char *kept = extension_of(text);

    if (g_str_has_suffix(stem, kept))
        stem[strlen(stem) - strlen(kept)] = '\0';
    else if (strlen(kept) > LONGEST_HARMLESS_EXTENSION)
        kept = "";

    char *name = finished_name(stem, LONGEST_STEM, "file", kept);

    *extension = name + strlen(name) - strlen(kept);
    return name;
}
