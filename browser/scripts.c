#include "browser/scripts.h"

#include <glib.h>

#include "base/embed.h"

EMBED(page_clock, PAGE_CLOCK);
EMBED(page_hook, PAGE_HOOK);
EMBED(page_library, PAGE_LIBRARY);
EMBED(page_recorder, PAGE_RECORDER);

const char *clock_script(void)
{
    return page_clock;
}

/* A popup keeps its first window object for its first real page, so this and the library may come twice. */
const char *hook_script(void)
{
    static char *script;

    if (!script)
        script = g_strconcat(
            "if (performance.dispatchEvent(new CustomEvent('callsheet-hooked', {cancelable: true}))) "
            "(() => {'use strict';\n",
            page_hook, "})();", NULL);
    return script;
}

static char *library_ending_with(const char *more, const char *start)
{
    return g_strconcat("'use strict'; if (typeof callsheet !== 'function') globalThis.callsheet = (() => {\n",
                       page_library, more, "\nreturn ", start, "();})();", NULL);
}

const char *library_script(void)
{
    static char *script;

    if (!script)
        script = library_ending_with("", "start");
    return script;
}

const char *recorder_script(void)
{
    static char *script;

    if (!script)
        script = library_ending_with(page_recorder, "startRecording");
    return script;
}
