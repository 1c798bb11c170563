/* Pictures as pixels, through libpng and libjpeg. Nothing here touches the model. */
#pragma once

#include "base/failure.h"

#define IMAGE_CHANNELS 3

/* Red, green and blue, row by row. */
struct image {
    unsigned width, height;
    unsigned char *pixels;
};

void image_clear(struct image *image);
#define auto_image __attribute__((cleanup(image_clear))) struct image

/* Decodes a PNG and adds its rows under those that the image has, which may be none. */
bool image_append_png(struct image *image, GBytes *png, struct failure *failure);

/* Both return NULL on failure. */
GBytes *image_to_png(const struct image *image, struct failure *failure);
GBytes *image_to_jpeg(const struct image *image, int quality, struct failure *failure);

/* Of a PNG or a JPEG, from its header. */
bool picture_size(GBytes *picture, unsigned *width, unsigned *height, struct failure *failure);
