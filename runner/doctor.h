/* The checks of `callsheet doctor`. Each prints what it finds as it goes. */
#pragma once

#include "runner/setup.h"

enum verdict {
    VERDICT_FINE,
    VERDICT_NOTE, /* playbooks run, with a limit */
    VERDICT_PROBLEM,
};

/* `mend` is what to type, or NULL. */
void doctor_says(enum verdict verdict, const char *subject, const char *mend, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* The browser, its version, sandbox and fonts; and a screenshot, if the setup has an output folder. */
void doctor_examine_browser(struct setup *setup);
