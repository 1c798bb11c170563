/* Pictures of a tab. Whatever shows a secret is covered for as long as the picture takes. */
#pragma once

#include "browser/errand.h"

struct picture_request {
    json_t *secrets; /* a list of texts */
    bool jpeg;
};

/* Of the settled page, with its fonts and images in. Returns NULL on failure. */
GBytes *capture_picture(struct errand *errand, const struct picture_request *request,
                        struct failure *failure);

/* A JPEG of the window as it is now, even if the page is stuck, which this ends. NULL if there is none to
 * have. */
GBytes *capture_last_moment(struct tab *tab, json_t *secrets);
