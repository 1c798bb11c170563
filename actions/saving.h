/* Putting files where steps ask for them. A file is there whole or not at all. */
#pragma once

#include "actions/step.h"

#define SAVE_AS_OPTION                                                                                       \
    {                                                                                                        \
        "save_as", TYPE_PATH,                                                                                \
            "Where to keep a copy, from the playbook's folder. A file that is there is replaced."            \
    }

/* Into the stage's own folder, under a name that is not taken. Returns the path, to be freed, or NULL. */
char *stage_keep(struct stage *stage, const char *name, GBytes *content, struct failure *failure);

/* Replaces what is at `path`. */
bool save_bytes(const char *path, GBytes *content, struct failure *failure);

/* Fails if another test of the run has saved there. */
bool stage_claim_path(const struct stage *stage, const char *path, struct failure *failure);

/* Copies a file to `copy`. It fails if another test of the run has saved there. */
bool save_copy(struct step *step, const char *original, const char *copy, struct failure *failure);

/* For a further run in the same process, where a test may have another name. */
void claimed_paths_forget(void);
