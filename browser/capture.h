/* Pictures and prints of a tab. What shows a secret is covered for as long as a picture takes. */
#pragma once

#include "browser/errand.h"

struct picture_request {
    json_t *secrets; /* a list of texts */
    json_t *of;      /* targets, or NULL for the window */
    json_t *masks;   /* targets, each of which is covered; or NULL */
    bool full_page, jpeg;
    bool still; /* no caret, and every animation at its end, or an endless one at its start */
    int64_t max_tokens, max_bytes; /* 0 for no limit */
};

/* Each waits for the settled page with its fonts and images, and returns NULL on failure. */
GBytes *capture_picture(struct errand *errand, const struct picture_request *request,
                        struct failure *failure);
GBytes *capture_pdf(struct errand *errand, const struct paper *paper, struct failure *failure);

/* A JPEG of the window as it is now, if that can be had at once and without disturbing the page; else NULL.
 */
GBytes *capture_glimpse(struct tab *tab, json_t *secrets, bool outlined);

/* A JPEG of the window as it is now, even if the page is stuck, which this ends. NULL if there is none to
 * have. `outlined` marks what the last question was about: browser/page/outlines.js. */
GBytes *capture_last_moment(struct tab *tab, json_t *secrets, bool outlined);

/* Where in the tab's window the first thing is that a frame would mark. False if it has none. */
bool capture_box_of_mark(struct errand *errand, const char *frame, struct box *box);
