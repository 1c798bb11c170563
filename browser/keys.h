/* The keys of a US keyboard, by name and by character. */
#pragma once

#include "transport/driver.h"

struct chord {
    unsigned modifiers;
    struct key key;
};

/* Reads "Control+Shift+A", in any case. Returns what is wrong with it, for the caller to free, or NULL. */
char *chord_parse(const char *text, struct chord *chord);

/* The chord that types a character. One that no key has is typed as if there were a key for it. */
struct chord chord_for(gunichar character);

/* 0 if the name is that of no modifier. */
unsigned modifier_named(const char *name);
struct key modifier_key(enum modifier modifier);
