/* A visible browser in which a person works, while what they do goes into a transcript. */
#pragma once

#include "browser/transcript.h"
#include "transport/driver.h"

struct recorder;

/* Borrowed, for as long as the recorder lasts. */
struct recorder_options {
    struct browser_choice choice;
    const struct cancellation *run;
    struct transcript *transcript;
    const char *folder; /* the playbook's, as an absolute path */
    const char *download_folder;
};

/* Starts the browser and opens the address. Returns NULL on failure. */
struct recorder *recorder_open(const struct recorder_options *options, const char *url,
                               struct failure *failure);
void recorder_close(struct recorder *recorder);

/* Waits for the next thing to happen, and transcribes it. False once the last tab has closed, or on a signal.
 */
bool recorder_follow(struct recorder *recorder);

/* Puts a line on the toolbar of every tab. */
void recorder_show(struct recorder *recorder, const char *line);
