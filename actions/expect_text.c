#include "actions/expect_text.h"

#include "base/json.h"
#include "base/pattern.h"
#include "base/text.h"

#define LONGEST_QUOTE 300

struct wanted_text wanted_text_of(const json_t *params)
{
    return (struct wanted_text){member_text(params, "equals"), member_text(params, "contains"),
                                member_text(params, "matches")};
}

static bool fail_as(const char *subject, const char *text, const char *relation, const char *wanted,
                    struct failure *failure)
{
    g_autofree char *quoted = text_shortened(text, LONGEST_QUOTE),
                    *asked = text_shortened(wanted, LONGEST_QUOTE);
    g_autofree char *folded = g_utf8_casefold(text, -1), *folded_wanted = g_utf8_casefold(wanted, -1);

    fail(failure, "check_failed", "%s is \"%s\", %s \"%s\"", subject, quoted, relation, asked);
    if (strstr(folded, folded_wanted) && !strstr(text, wanted))
        failure_add_line(failure, "capitals count here; write them as the page has them, before any styling");
    return false;
}

bool text_is_as_wanted(const char *subject, const char *text, const struct wanted_text *wanted,
                       struct failure *failure)
{
    g_autofree char *plain = text_plain(text), *found = NULL;
    g_autofree char *equals = wanted->equals ? text_plain(wanted->equals) : NULL;
    g_autofree char *contains = wanted->contains ? text_plain(wanted->contains) : NULL;

    if (equals && strcmp(plain, equals) != 0)
        return fail_as(subject, plain, "not", equals, failure);
    if (contains && !strstr(plain, contains))
        return fail_as(subject, plain, "which does not contain", contains, failure);
    if (wanted->matches && !pattern_search(wanted->matches, text, strlen(text), &found, failure))
        return false;
    return !wanted->matches || found ||
           fail_as(subject, plain, "which does not match", wanted->matches, failure);
}
