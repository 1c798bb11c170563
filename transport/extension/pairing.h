/* The key that the runner and the extension share, and their proofs of it. files/pairing.js is the other
 * half. */
#pragma once

#include "base/failure.h"

#define DEFAULT_EXTENSION_PORT 29417

/* The port that `extension` or `extension:PORT` names: 0 for any other address, and -1 for a bad port. */
int pairing_port_of(const char *address);

/* All of these texts are to be freed. Returns NULL on failure, as when there is no key and none is to be
 * made. */
char *pairing_key(bool makes_one, struct failure *failure);

char *pairing_challenge(void);

/* The port is part of it, so a program that has taken the extension's port cannot pass it on to another. */
struct claim {
    int port;
    const char *runners_challenge, *extensions_challenge;
};

/* `side` is "runner" or "extension", so that neither's proof can be played back to it. */
char *pairing_proof(const char *key, const char *side, const struct claim *claim);
bool pairing_is_proved(const char *key, const char *side, const struct claim *claim, const char *proof);
