/* The real drivers and model, over a channel with no browser behind it. */
#pragma once

#include "browser/model.h"
#include "transport/channel.h"

/*
 * In "chromium" or "firefox". It is the context "C", with the tab "T", which in Chromium has the session "S".
 * Calls made after this are numbered from 101, and are not answered.
 */
struct context *pretend_context_open(char *browser_name);
void pretend_context_close(struct context *context);

/* Hands the driver a message, as the I/O thread does. */
void pretend_browser_says(const char *message);

/* For pretend_chromium.c and pretend_firefox.c, which stand in for starting a browser. */
struct channel *pretend_channel_open(const struct channel_listener *listener);
