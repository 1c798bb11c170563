/* Making a picture smaller. */
#pragma once

#include "base/image.h"

/* Each new pixel is the average of the area that it covers. `scale` is at most 1. */
void image_shrink(struct image *image, double scale);
