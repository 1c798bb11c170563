/* Sending a tab to a page, and knowing whether it is on its way to one. */
#pragma once

#include "browser/errand.h"

/* Returns once the browser has accepted the address, or within a moment has refused it. */
bool navigation_start(struct errand *errand, const char *url, struct failure *failure);

/* Back or forward, or with 0 a reload. Returns once the page has arrived. */
bool navigation_through_history(struct errand *errand, int steps, struct failure *failure);

/* Until its document can be asked, which in a new process is a while after that has arrived. */
bool frame_is_on_its_way(const struct frame *frame);
bool tab_is_navigating(const struct tab *tab);

/* The address that a frame is on its way to, as far as it is known. */
const char *frame_destination(const struct frame *frame);

/* Waits for a page or a popup that is on its way. Passing the moment `until` is no failure. */
bool navigation_await(struct errand *errand, int64_t until, struct failure *failure);

/* Fails if the tab's page could not be loaded. */
bool navigation_succeeded(const struct tab *tab, struct failure *failure);

/* The same, and if its status is not `wanted`, or with 0 is one of error. */
bool navigation_check(const struct tab *tab, int wanted, struct failure *failure);

void frame_expect_navigation(struct frame *frame);
void navigation_began(struct frame *frame, const char *request);

/* With no `cause` it was called off, as by a download, and the page stays. */
void navigation_failed(struct frame *frame, const struct request *request, const char *cause);

void on_navigation_asked(void *browser, const char *handle, const char *url);
void on_navigation_dropped(void *browser, const char *handle);
void on_navigated(void *browser, const char *handle, const char *url, const char *request_handle);
void on_loading_stopped(void *browser, const char *handle);
