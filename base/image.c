#include "base/image.h"

#include <png.h>
#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

#define MOST_PIXELS 500000000

struct jpeg_trouble {
    struct jpeg_error_mgr manager;
    jmp_buf exit;
};

void image_clear(struct image *image)
{
    g_free(image->pixels);
    *image = (struct image){0};
}

static bool begin_png(png_image *png, GBytes *bytes, struct failure *failure)
{
    *png = (png_image){.version = PNG_IMAGE_VERSION};
    return png_image_begin_read_from_memory(png, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)) ||
           fail(failure, "invalid_picture", "that is no PNG picture: %s", png->message);
}

bool image_append_png(struct image *image, GBytes *bytes, struct failure *failure)
{
    static const png_color white = {255, 255, 255};
    png_image png;

    if (!begin_png(&png, bytes, failure))
        return false;
    size_t row = (size_t)png.width * IMAGE_CHANNELS, height = (size_t)image->height + png.height;
    bool fits = (!image->height || image->width == png.width) && png.width * height <= MOST_PIXELS;
    unsigned char *pixels = fits ? g_try_realloc(image->pixels, row * height) : NULL;
    if (!pixels) {
        png_image_free(&png);
        return fail(failure, "invalid_picture",
                    "a picture of %u by %zu pixels is too large; the limit is 500 million", png.width,
                    height);
    }
    unsigned char *end = pixels + row * image->height;
    *image = (struct image){png.width, (unsigned)height, pixels};
    png.format = PNG_FORMAT_RGB;
    return png_image_finish_read(&png, &white, end, 0, NULL) ||
           fail(failure, "invalid_picture", "the PNG picture is damaged: %s", png.message);
}

GBytes *image_to_png(const struct image *image, struct failure *failure)
{
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = image->width,
                     .height = image->height,
                     .format = PNG_FORMAT_RGB,
                     .flags = PNG_IMAGE_FLAG_FAST};
    char *bytes = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&bytes, &length);
    bool written = png_image_write_to_stdio(&png, stream, false, image->pixels, 0, NULL);

    if (fclose(stream) == 0 && written)
        return g_bytes_new_take(bytes, length);
    free(bytes);
    fail(failure, "invalid_picture", "the picture could not be made: %s", png.message);
    return NULL;
}

/* Left to itself, libjpeg ends the process. */
static void leave_jpeg(j_common_ptr jpeg)
{
    longjmp(((struct jpeg_trouble *)jpeg->err)->exit, 1);
}

static struct jpeg_error_mgr *catch_jpeg(struct jpeg_trouble *trouble)
{
    jpeg_std_error(&trouble->manager)->error_exit = leave_jpeg;
    return &trouble->manager;
}

static void write_jpeg(struct jpeg_compress_struct *jpeg, const struct image *image, int quality)
{
    jpeg->image_width = image->width;
    jpeg->image_height = image->height;
    jpeg->input_components = IMAGE_CHANNELS;
    jpeg->in_color_space = JCS_RGB;
    jpeg_set_defaults(jpeg);
    jpeg_set_quality(jpeg, quality, TRUE);
    jpeg_start_compress(jpeg, TRUE);
    for (size_t row = 0; row < image->height; row++)
        jpeg_write_scanlines(jpeg, &(JSAMPROW){image->pixels + row * image->width * IMAGE_CHANNELS}, 1);
    jpeg_finish_compress(jpeg);
}

GBytes *image_to_jpeg(const struct image *image, int quality, struct failure *failure)
{
    struct jpeg_trouble trouble;
    struct jpeg_compress_struct jpeg = {.err = catch_jpeg(&trouble)};
    unsigned char *bytes = NULL;
    unsigned long length = 0;

    if (image->height > JPEG_MAX_DIMENSION) {
        fail(failure, "invalid_picture",
             "a JPEG can be %ld pixels tall, and this picture is %u\nuse format: png", JPEG_MAX_DIMENSION,
             image->height);
        return NULL;
    }
    if (setjmp(trouble.exit)) {
        jpeg_destroy_compress(&jpeg);
        fail(failure, "invalid_picture", "the picture could not be made");
        return NULL;
    }
    jpeg_create_compress(&jpeg);
    jpeg_mem_dest(&jpeg, &bytes, &length);
    write_jpeg(&jpeg, image, quality);
    jpeg_destroy_compress(&jpeg);
    return g_bytes_new_take(bytes, length);
}

static bool jpeg_size(GBytes *picture, unsigned *width, unsigned *height, struct failure *failure)
{
    struct jpeg_trouble trouble;
    struct jpeg_decompress_struct jpeg = {.err = catch_jpeg(&trouble)};

    if (setjmp(trouble.exit)) {
        jpeg_destroy_decompress(&jpeg);
        return fail(failure, "invalid_picture", "the browser gave no picture");
    }
    jpeg_create_decompress(&jpeg);
    jpeg_mem_src(&jpeg, g_bytes_get_data(picture, NULL), g_bytes_get_size(picture));
    jpeg_read_header(&jpeg, TRUE);
    *width = jpeg.image_width;
    *height = jpeg.image_height;
    jpeg_destroy_decompress(&jpeg);
    return true;
}

bool picture_size(GBytes *picture, unsigned *width, unsigned *height, struct failure *failure)
{
    auto_failure no_png = {0};
    png_image png;

    if (!begin_png(&png, picture, &no_png))
        return jpeg_size(picture, width, height, failure);
    *width = png.width;
    *height = png.height;
    png_image_free(&png);
    return true;
}
