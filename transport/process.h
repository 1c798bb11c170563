/* A program that callsheet starts, and that cannot outlive it, even if callsheet is killed outright. */
#pragma once

#include "base/failure.h"

struct process;

struct process_setup {
    char **arguments;
    char **environment;
    const char *scratch_folder; /* removed with the process; takes what it prints */
    int channel;                /* becomes its descriptors 3 and 4; 0 for none */
    const char *folder;         /* to start in, or NULL */
    bool gently;                /* it is asked to end, and has a few seconds to, before it is made to */
    bool unattended;            /* no person waits for it, so how much it gets done is all that counts */
};

/* Makes a folder that only this user can enter. Returns its path, to be freed, or NULL. */
char *scratch_folder_new(struct failure *failure);

/* Returns NULL on failure, having removed the scratch folder. */
struct process *process_start(const struct process_setup *setup, struct failure *failure);

/* Whether it has ended, and with what status. */
bool process_has_ended(const struct process *process, int *status);

/* Adds the last lines that the program printed to a failure's message. */
void process_quote_output(const struct process *process, struct failure *failure);

/* Ends it with all that it started, and removes its scratch folder. */
void process_stop(struct process *process);
