/* Getting a part of a page as a picture of the size that is wanted. */
#pragma once

#include "browser/capture.h"

/* In the page's own pixels. */
struct scene {
    struct box box, window;
    double density;
};

/* What a vision model is charged for a picture: its blocks of 28 by 28 pixels. */
int64_t picture_tokens(double width, double height);

/* Both return NULL on failure. The second releases the reply. */
GBytes *shoot_scene(struct errand *errand, const struct scene *scene, const struct picture_request *request,
                    struct failure *failure);
GBytes *take_file(struct errand *errand, struct reply *reply, struct failure *failure);
