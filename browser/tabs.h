/* The life of tabs, and which of a context's is the current one. */
#pragma once

#include "browser/model.h"

/*
 * Opens a blank tab, which belongs to the context, beside those of `window` if that is given. It has no
 * number until browser/windows.h adds it to a window. Returns NULL on failure.
 */
struct tab *tab_open(struct context *context, const struct window *window, const struct deadline *deadline,
                     struct failure *failure);
/* As tab_open, but for a tab that is to show no page, and so need not wait until it can run scripts in one.
 */
struct tab *tab_open_unready(struct context *context, const struct window *window,
                             const struct deadline *deadline, struct failure *failure);
/* As tab_open, but for a tab of that window which the person shares. */
struct tab *tab_borrow(struct context *context, const struct window *window, const char *handle,
                       const struct deadline *deadline, struct failure *failure);
bool tab_close(struct tab *tab, const struct deadline *deadline, struct failure *failure);

/* {"url", "title"}, for the caller to release, or NULL on failure. */
json_t *tab_describe(struct tab *tab, const struct deadline *deadline, struct failure *failure);

struct tab *tab_hold(struct tab *tab);
void tab_release(struct tab *tab);
#define auto_tab __attribute__((cleanup(tab_release_at))) struct tab
void tab_release_at(struct tab **tab);

/* A list of the caller's, which holds each tab that is open now. */
GPtrArray *context_tabs(const struct context *context);

/* The open tab of that number, or NULL. */
struct tab *context_tab(const struct context *context, int64_t id);

/* Whether it is the other, or a popup of it at any remove. */
bool tab_descends_from(const struct tab *tab, const struct tab *ancestor);

/* As browser_tab(), but it also knows the tabs that have just closed. */
struct tab *tab_of_frame(const struct browser *browser, const char *frame);

/* Takes it out of the model. Its opener, or else the newest tab, becomes current in its place. */
void tab_forget(struct tab *tab);

bool on_tab_opened(void *browser, const char *context_handle, const char *handle, const char *opener_handle);
void on_tab_announced(void *browser, const char *opener, const char *url);
void on_tab_closed(void *browser, const char *handle);
void on_tab_lost(void *browser, const char *handle, const char *code, const char *why);
void on_tab_crashed(void *browser, const char *handle);
