/* What a subcommand that drives a browser sets up first and takes down last. */
#pragma once

#include "reports/output.h"
#include "runner/supply.h"

struct setup {
    struct supply supply;
    const char *output_path;
    struct output *output; /* opened by the subcommand, and freed with the setup */
    int64_t started_at;
    bool has_loop;
};

/* --out, and those that choose a browser. */
extern const GOptionEntry setup_flags[];

/* Says so on standard error if they do not. */
bool setup_flags_agree(void);

/* Whether they name a browser that a person may be able to see. */
bool setup_has_window(void);
bool setup_is_headed(void);

/* Takes the model's lock, even if it fails. */
bool setup_begin(struct setup *setup, struct failure *failure);

/* Lets go of the lock, and prints any failure. Returns the exit status, given that of the work. */
int setup_end(struct setup *setup, int status, const struct failure *failure);
