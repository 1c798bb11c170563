/* A path on the first line, and then a robots.txt. */
#include "base/robots.h"
#include "tests/fuzz/fuzz.h"

void fuzz(char *input, size_t length)
{
    char *text = input, *path = strsep(&text, "\n");

    if (!text)
        return;
    g_autoptr(GPtrArray) rules = robots_rules(text, input + length - text);
    const char *pattern = robots_forbids(rules, path);

    /* Messages quote the pattern. */
    g_assert_true(!pattern || (*pattern && g_str_is_ascii(pattern) && !strchr(pattern, '\033')));
    g_assert_true(!robots_forbids(rules, "/robots.txt"));
}
