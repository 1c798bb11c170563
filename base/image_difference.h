/* Comparing two pictures of one size. */
#pragma once

#include <stdint.h>

#include "base/image.h"

/*
 * Counts the pixels that differ by more than the smoothing of an edge explains. `*marked` becomes the
 * expected picture, faded, with those in red on yellow.
 */
uint64_t image_difference(const struct image *expected, const struct image *actual, struct image *marked);
