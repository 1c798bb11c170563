#include "base/failure.h"

bool fail(struct failure *failure, const char *code, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    failure_clear(failure);
    failure->code = code;
    failure->message = g_utf8_make_valid(message, -1);
    return false;
}

bool failure_add_line(struct failure *failure, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *valid = g_utf8_make_valid(line, -1);
    g_autofree char *before = failure->message;
    failure->message = g_strjoin("\n", before, valid, NULL);
    return false;
}

bool failure_add_detail(struct failure *failure, const char *name, json_t *value)
{
    if (!failure->details)
        failure->details = json_object();
    json_object_set_new(failure->details, name, value);
    return false;
}

bool failure_copy(struct failure *failure, const struct failure *original)
{
    fail(failure, original->code, "%s", original->message);
    failure->details = json_deep_copy(original->details);
    return false;
}

bool failure_is(const struct failure *failure, const char *code)
{
    return g_strcmp0(failure->code, code) == 0;
}

void failure_clear(struct failure *failure)
{
    g_free(failure->message);
    json_decref(failure->details);
    *failure = (struct failure){0};
}
