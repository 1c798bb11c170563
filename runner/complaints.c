#include "runner/complaints.h"

#include <stdio.h>

#include "reports/github.h"
#include "reports/plain.h"
#include "reports/secrets.h"

static void print_complaint(const char *opening, const char *message)
{
    g_autofree char *redacted = redact_text(message);
    g_auto(GStrv) lines = g_strsplit(redacted, "\n", -1);
    g_autoptr(GString) text = g_string_new(NULL);

    for (char **line = lines; *line; line++) {
        g_autofree char *safe = printable(*line);

        g_string_append_printf(text, "%s%s\n", line == lines ? opening : "  ", safe);
    }
    github_print_as_text(stderr, text->str);
}

void tell_error(const char *message)
{
    print_complaint("callsheet: error: ", message);
}

void tell_warning(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    print_complaint("callsheet: warning: ", message);
}
