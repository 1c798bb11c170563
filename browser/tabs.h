/* The life of tabs, and which of a context's is the current one. */
#pragma once

#include "browser/model.h"

/* Opens a blank tab. It belongs to the context. Returns NULL on failure. */
struct tab *tab_open(struct context *context, const struct deadline *deadline, struct failure *failure);
bool tab_close(struct tab *tab, const struct deadline *deadline, struct failure *failure);

/* {"url", "title"}, for the caller to release, or NULL on failure. */
json_t *tab_describe(struct tab *tab, const struct deadline *deadline, struct failure *failure);

struct tab *tab_hold(struct tab *tab);
void tab_release(struct tab *tab);
#define auto_tab __attribute__((cleanup(tab_release_at))) struct tab
void tab_release_at(struct tab **tab);

/* A list of the caller's, which holds each tab that is open now. */
GPtrArray *context_tabs(const struct context *context);

/* Takes it out of the model. Its opener, or else the newest tab, becomes current in its place. */
void tab_forget(struct tab *tab);

bool on_tab_opened(void *browser, const char *context_handle, const char *handle, const char *opener_handle);
void on_tab_announced(void *browser, const char *opener, const char *url);
void on_tab_closed(void *browser, const char *handle);
void on_tab_crashed(void *browser, const char *handle);
