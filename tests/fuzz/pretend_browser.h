/* The real driver and model, over a channel with no browser behind it. */
#pragma once

#include "browser/model.h"

/* Has the context "C", with the tab "T" in the session "S". Calls made after this are not answered. */
struct context *pretend_context_open(void);
void pretend_context_close(struct context *context);

/* Hands the driver a message, as the I/O thread does. */
void pretend_browser_says(const char *message);
