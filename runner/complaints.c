#include "runner/complaints.h"

#include <stdio.h>

#include "reports/github.h"
#include "reports/plain.h"
#include "reports/secrets.h"

static void print_complaint(const char *opening, const char *format, va_list arguments)
{
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    g_autofree char *redacted = redact_text(message);
    g_auto(GStrv) lines = g_strsplit(redacted, "\n", -1);
    g_autoptr(GString) text = g_string_new(NULL);

    for (char **line = lines; *line; line++) {
        g_autofree char *safe = printable(*line);

        g_string_append_printf(text, "%s%s\n", line == lines ? opening : "  ", safe);
    }
    github_print_as_text(stderr, text->str);
}

void tell_error(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    print_complaint("callsheet: error: ", format, arguments);
    va_end(arguments);
}

void tell_warning(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    print_complaint("callsheet: warning: ", format, arguments);
    va_end(arguments);
}

int invalid_call(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    print_complaint("callsheet: error: ", format, arguments);
    va_end(arguments);
    return EXIT_INVALID;
}

int unknown_word(const char *kind, const char *word, const char *meant, const char *listed_by)
{
    if (meant)
        return invalid_call("unknown %s `%s`\ndid you mean `%s`?", kind, word, meant);
    return invalid_call("unknown %s `%s`\n`callsheet %s` lists them", kind, word, listed_by);
}
