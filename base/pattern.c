#include "base/pattern.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(pcre2_code, pcre2_code_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(pcre2_match_data, pcre2_match_data_free)

static bool fail_by_library(struct failure *failure, const char *pattern, const char *what, int error)
{
    PCRE2_UCHAR reason[256];

    pcre2_get_error_message(error, reason, sizeof reason);
    return fail(failure, "invalid_pattern", "the pattern \"%s\" %s: %s", pattern, what, (char *)reason);
}

static pcre2_code *compile(const char *pattern, struct failure *failure)
{
    int error;
    size_t offset;
    /* A download that is searched need not be UTF-8 throughout. */
    pcre2_code *code = pcre2_compile((PCRE2_SPTR)pattern, PCRE2_ZERO_TERMINATED,
                                     PCRE2_UTF | PCRE2_UCP | PCRE2_MATCH_INVALID_UTF, &error, &offset, NULL);

    if (!code)
        fail_by_library(failure, pattern, "is not a regular expression", error);
    return code;
}

char *pattern_complaint(const char *pattern)
{
    auto_failure failure = {0};
    g_autoptr(pcre2_code) code = compile(pattern, &failure);

    return code ? NULL : g_strdup(failure.message);
}

bool pattern_search(const char *pattern, const char *text, size_t length, char **found,
                    struct failure *failure)
{
    g_autoptr(pcre2_code) code = compile(pattern, failure);

    *found = NULL;
    if (!code)
        return false;
    g_autoptr(pcre2_match_data) match = pcre2_match_data_create_from_pattern(code, NULL);
    int groups = pcre2_match(code, (PCRE2_SPTR)text, length, 0, 0, match, NULL);
    if (groups == PCRE2_ERROR_NOMATCH)
        return true;
    if (groups < 0)
        return fail_by_library(failure, pattern, "could not be decided", groups);
    const size_t *bounds = pcre2_get_ovector_pointer(match) + (pcre2_get_ovector_count(match) > 1 ? 2 : 0);
    *found = bounds[0] < bounds[1] ? g_utf8_make_valid(text + bounds[0], (gssize)(bounds[1] - bounds[0]))
                                   : g_strdup("");
    return true;
}
