/* A context's windows. A window goes with its last tab. */
#pragma once

#include "browser/model.h"

struct window *context_window(const struct context *context, int64_t id);

/* One of the person's, which gets its number when it is first asked for. */
struct window *window_of_person(struct context *context, const char *handle, bool is_normal);

/* Makes such a window ready to have tabs of the context's. */
bool window_prepare(struct context *context, struct window *window, const struct deadline *deadline,
                    struct failure *failure);

/* With a NULL window, in the newest one that is no worker window, or else in a new one. NULL on failure. */
struct tab *window_open_tab(struct context *context, struct window *window, bool worker,
                            const struct deadline *deadline, struct failure *failure);

/* A new worker window. Returns its first tab, or NULL on failure. */
struct tab *window_open_for_workers(struct context *context, const struct deadline *deadline,
                                    struct failure *failure);

/* Makes it its window's active tab, and on a screen brings both forward. */
bool tab_bring_forward(struct tab *tab, const struct deadline *deadline, struct failure *failure);

/* Its place among its window's tabs. */
unsigned tab_index(const struct tab *tab);

unsigned window_tab_count(const struct context *context, const struct window *window);
void window_add_tab(struct window *window, struct tab *tab, bool active);
void window_remove_tab(struct tab *tab);
void windows_clear(struct context *context);
