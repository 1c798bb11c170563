#include "base/image_difference.h"

/* Rounding in gradients and shadows differs by this much between processors. */
#define UNNOTICED 3
#define SQUARE 32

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

static int contrast_around(const struct image *image, int x, int y, int channel)
{
    int least = UINT8_MAX, most = 0;

    for (int place = 0; place < 9; place++) {
        int near_x = x - 1 + place % 3, near_y = y - 1 + place / 3;

        if (is_inside(image, near_x, near_y)) {
            least = MIN(least, pixel(image, near_x, near_y)[channel]);
            most = MAX(most, pixel(image, near_x, near_y)[channel]);
        }
    }
    return most - least;
}

/* Smoothing takes a pixel part of the way across an edge. Over half is a stroke that has come or gone. */
static bool changes_slightly(const struct image *expected, const struct image *actual, int x, int y)
{
    for (int channel = 0; channel < IMAGE_CHANNELS; channel++) {
        int change = abs(pixel(expected, x, y)[channel] - pixel(actual, x, y)[channel]);
        int contrast = MAX(contrast_around(expected, x, y, channel), contrast_around(actual, x, y, channel));

        if (change > UNNOTICED && 2 * change > contrast)
            return false;
    }
    return true;
}

static int brightening(const struct image *expected, const struct image *actual, int x, int y)
{
    return is_inside(expected, x, y) ? brightness(pixel(actual, x, y)) - brightness(pixel(expected, x, y))
                                     : 0;
}

/* Small print has no plain areas. Unless it is recoloured, what one pixel loses another nearby gains. */
static bool is_made_up_nearby(const struct image *expected, const struct image *actual, int x, int y)
{
    int own = brightening(expected, actual, x, y);

    for (int place = 0; place < 25; place++) {
        int near = brightening(expected, actual, x - 2 + place % 5, y - 2 + place / 5);

        if (near * own < 0 && 3 * abs(near) >= abs(own))
            return true;
    }
    return false;
}

static bool differs(const struct image *expected, const struct image *actual, int x, int y)
{
    if (look_alike(pixel(expected, x, y), pixel(actual, x, y)))
        return false;
    return !changes_slightly(expected, actual, x, y) ||
           !(smooths_an_edge(expected, actual, x, y) || smooths_an_edge(actual, expected, x, y) ||
             is_made_up_nearby(expected, actual, x, y));
}

static struct image faded(const struct image *image)
{
    size_t count = (size_t)image->width * image->height;
    struct image copy = {image->width, image->height, g_malloc_n(count, IMAGE_CHANNELS)};

    for (size_t at = 0; at < count * IMAGE_CHANNELS; at += IMAGE_CHANNELS)
        memset(copy.pixels + at, 191 + brightness(image->pixels + at) / 40, IMAGE_CHANNELS);
    return copy;
}

/* A few pixels cannot be found in a picture that is shown small, so the square that has them turns yellow. */
static void mark(struct image *marked, int x, int y)
{
    static const unsigned char red[] = {230, 0, 40};
    int left = x - x % SQUARE, top = y - y % SQUARE;
    bool is_first = pixel(marked, left, top)[2] > red[2];

    for (int place = 0; is_first && place < SQUARE * SQUARE; place++)
        if (is_inside(marked, left + place % SQUARE, top + place / SQUARE))
            ((unsigned char *)pixel(marked, left + place % SQUARE, top + place / SQUARE))[2] = 0;
    memcpy((unsigned char *)pixel(marked, x, y), red, IMAGE_CHANNELS);
}

uint64_t image_difference(const struct image *expected, const struct image *actual, struct image *marked)
{
    uint64_t count = 0;

    *marked = faded(expected);
    for (int y = 0; y < (int)expected->height; y++) {
        for (int x = 0; x < (int)expected->width; x++) {
            if (differs(expected, actual, x, y)) {
                mark(marked, x, y);
                count++;
            }
        }
    }
    return count;
}
