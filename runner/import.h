/* From a Chrome DevTools Recorder file, as the schema of @puppeteer/replay has it, to a playbook. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

/* The playbook, for the caller to release. `losses` gets a text for each thing that was not carried over. */
json_t *import_recording(const json_t *recording, json_t *losses);

/* The rest is what the files that convert steps share. */
struct import {
    json_t *settings, *steps, *losses;
    json_t *secrets;                   /* each password's name, by its value */
    json_t *tabs;                      /* the recording's names of those that have been used */
    const char *tab;                   /* the one in use */
    const json_t *next;                /* the next recorded step that does something, or NULL */
    const json_t *recorded, *previous; /* all of them, and the last that did something */
    size_t number;                     /* of this one, from 1 */
    unsigned held;                     /* modifier keys */
    unsigned stuck;      /* those of them that are never let go, which count only for the keys that follow */
    bool is_in_password; /* keys would go to a password field */
};

/* Takes the value. Returns the new step, borrowed. */
json_t *import_add(struct import *import, const char *verb, json_t *value);

/* Reports the loss, and marks its place in the playbook. */
void import_lose(struct import *import, const char *format, ...) G_GNUC_PRINTF(2, 3);

typedef void step_importer(struct import *import, const json_t *step);

step_importer import_click, import_hover, import_change, import_key_down, import_key_up; /* import_input.c */
step_importer import_wait_for_element, import_wait_for_expression;                       /* import_waits.c */

/* Whether it is a key that does nothing by itself, such as Shift or one that is let go. */
bool import_is_idle_key(const json_t *step);

#define NO_SELECTOR "it has no selector that a playbook can use"
