/* The lines on standard error that show what is running. Callers hold the model's lock. */
#pragma once

#include "reports/plain.h"

struct progress;

/* Starts a thread that redraws the lines a few times a second, so that reporting a step costs little. */
struct progress *progress_start(size_t test_count, const struct palette *palette);

/* A NULL `test_name` for an idle job. */
void progress_set_job(struct progress *progress, unsigned job, const char *test_name, const char *activity);

/* Also takes the lines off the screen, so that the test's result can be printed in their place. */
void progress_count_test(struct progress *progress, gboolean failed);

/* Takes the lines off the screen and frees them. Lets go of the lock meanwhile. */
void progress_stop(struct progress *progress);
