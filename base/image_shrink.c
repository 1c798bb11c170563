#include "base/image_shrink.h"

#include <math.h>

struct span {
    double from, to;
};

static double share_of(unsigned pixel, struct span span)
{
    return (fmin(pixel + 1, span.to) - fmax(pixel, span.from)) / (span.to - span.from);
}

static struct span span_of(unsigned pixel, unsigned count, unsigned old_count)
{
    return (struct span){(double)pixel * old_count / count, (pixel + 1.0) * old_count / count};
}

static void average(const struct image *image, struct span across, struct span down, unsigned char *pixel)
{
    double sums[IMAGE_CHANNELS] = {0};

    for (unsigned row = (unsigned)down.from; row < down.to; row++) {
        for (unsigned column = (unsigned)across.from; column < across.to; column++) {
            const unsigned char *old = image->pixels + ((size_t)row * image->width + column) * IMAGE_CHANNELS;
            double share = share_of(row, down) * share_of(column, across);

            for (int channel = 0; channel < IMAGE_CHANNELS; channel++)
                sums[channel] += share * old[channel];
        }
    }
    for (int channel = 0; channel < IMAGE_CHANNELS; channel++)
        pixel[channel] = (unsigned char)lround(sums[channel]);
}

void image_shrink(struct image *image, double scale)
{
    struct image small = {MAX((unsigned)lround(image->width * scale), 1),
                          MAX((unsigned)lround(image->height * scale), 1)};

    if (small.width >= image->width && small.height >= image->height)
        return;
    small.pixels = g_malloc_n((size_t)small.width * small.height, IMAGE_CHANNELS);
    for (unsigned row = 0; row < small.height; row++)
        for (unsigned column = 0; column < small.width; column++)
            average(image, span_of(column, small.width, image->width),
                    span_of(row, small.height, image->height),
                    small.pixels + ((size_t)row * small.width + column) * IMAGE_CHANNELS);
    image_clear(image);
    *image = small;
}
