/* The tree of a tab's frames. */
#pragma once

#include "browser/model.h"

struct frame *frame_add(struct tab *tab, struct frame *parent, const char *handle);
void frame_remove(struct frame *frame);
void frame_remove_children(struct frame *frame);

/* All of an open tab's frames, each before its children. The list is the caller's, and good until a wait. */
GPtrArray *tab_frames(const struct tab *tab);

void on_frame_attached(void *browser, const char *handle, const char *parent_handle);
void on_frame_detached(void *browser, const char *handle);
void on_document_changed(void *browser, const char *handle, bool callable);
