#include "browser/scripts.h"

#include <glib.h>

#include "base/embed.h"

EMBED(page_clock, PAGE_CLOCK);
EMBED(page_hook, PAGE_HOOK);
EMBED(page_library, PAGE_LIBRARY);

const char *clock_script(void)
{
    return page_clock;
}

const char *hook_script(void)
{
    return page_hook;
}

const char *library_script(void)
{
    static char *script;

    /* A popup keeps its first window object for its first real page, so the script may run twice in one. */
    if (!script)
        script = g_strconcat(
            "'use strict'; if (typeof callsheet !== 'function') globalThis.callsheet = (() => {\n",
            page_library, "\nreturn start();})();", NULL);
    return script;
}
