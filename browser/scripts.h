/* The scripts of browser/page/, as the browser is given them. */
#pragma once

const char *clock_script(void);
const char *hook_script(void);
const char *library_script(void);

/* The library with browser/page/recorder/, in its place. */
const char *recorder_script(void);
