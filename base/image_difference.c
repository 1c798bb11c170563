#include "base/image_difference.h"

/* Rounding in gradients and shadows differs by this much between processors. */
#define UNNOTICED 3

static const unsigned char *pixel(const struct image *image, int x, int y)
{
    return image->pixels + ((size_t)y * image->width + x) * IMAGE_CHANNELS;
}

static bool is_inside(const struct image *image, int x, int y)
{
    return x >= 0 && y >= 0 && x < (int)image->width && y < (int)image->height;
}

static bool look_alike(const unsigned char *one, const unsigned char *other)
{
    return abs(one[0] - other[0]) <= UNNOTICED && abs(one[1] - other[1]) <= UNNOTICED &&
           abs(one[2] - other[2]) <= UNNOTICED;
}

static int brightness(const unsigned char *colour)
{
    return 3 * colour[0] + 6 * colour[1] + colour[2];
}

static int equal_neighbours(const struct image *image, int x, int y)
{
    int count = -1;

    for (int place = 0; place < 9; place++) {
        int near_x = x - 1 + place % 3, near_y = y - 1 + place / 3;

        count += is_inside(image, near_x, near_y) &&
                 memcmp(pixel(image, x, y), pixel(image, near_x, near_y), IMAGE_CHANNELS) == 0;
    }
    return count;
}

/*
 * A pixel that smooths an edge lies between a darker and a brighter neighbour, is like few of the others, and
 * borders on a plain area that both pictures have.
 */
static bool smooths_an_edge(const struct image *image, const struct image *other, int x, int y)
{
    int own = brightness(pixel(image, x, y)), extremes[2] = {own, own}, places[2] = {0};

    for (int place = 0; place < 9; place++) {
        int near_x = x - 1 + place % 3, near_y = y - 1 + place / 3;
        int near = is_inside(image, near_x, near_y) ? brightness(pixel(image, near_x, near_y)) : own;
        bool brighter = near > own;

        if (brighter ? near > extremes[1] : near < extremes[0]) {
            extremes[brighter] = near;
            places[brighter] = place;
        }
    }
    if (extremes[0] == own || extremes[1] == own || equal_neighbours(image, x, y) > 2)
        return false;
    for (int side = 0; side < 2; side++) {
        int near_x = x - 1 + places[side] % 3, near_y = y - 1 + places[side] / 3;

        if (equal_neighbours(image, near_x, near_y) > 2 && equal_neighbours(other, near_x, near_y) > 2 &&
            look_alike(pixel(image, near_x, near_y), pixel(other, near_x, near_y)))
            return true;
    }
    return false;
}

uint64_t image_difference(const struct image *expected, const struct image *actual, struct image *marked)
{
    static const unsigned char red[] = {230, 0, 40};
    uint64_t count = 0;

    *marked = (struct image){expected->width, expected->height,
                             g_malloc_n((size_t)expected->width * expected->height, IMAGE_CHANNELS)};
    for (int y = 0; y < (int)expected->height; y++) {
        for (int x = 0; x < (int)expected->width; x++) {
            unsigned char *mark = (unsigned char *)pixel(marked, x, y);
            bool differs = !look_alike(pixel(expected, x, y), pixel(actual, x, y)) &&
                           !smooths_an_edge(expected, actual, x, y) &&
                           !smooths_an_edge(actual, expected, x, y);

            count += differs;
            if (differs)
                memcpy(mark, red, IMAGE_CHANNELS);
            else
                memset(mark, 191 + brightness(pixel(expected, x, y)) / 40, IMAGE_CHANNELS);
        }
    }
    return count;
}
