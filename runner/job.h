/* A thread that runs tests one after another, and what it shares with the others. */
#pragma once

#include "actions/extract_appended.h"
#include "reports/terminal.h"
#include "runner/suite.h"
#include "runner/supply.h"

/* What the command line says of every test. */
struct habits {
    int retries; /* negative where each playbook decides */
    gboolean fails_fast, traces, updates_screenshots, pauses;
};

struct job {
    unsigned number;
    const struct habits *habits;
    struct supply *supply;
    GHashTable *logins; /* runner/login.h */
    struct output *output;
    struct terminal *terminal;
    const struct plan *plan;  /* that it is running */
    struct appended appended; /* by all tries of that */
};
