#include "browser/shots.h"

#include <math.h>

#include "base/image_shrink.h"
#include "browser/context.h"

#define TOKEN_EDGE 28
#define LONGEST_EDGE_FOR_MODELS 1568
/* A graphics card repeats or blanks what is taller than its largest texture, which may be as small as this.
 */
#define TALLEST_SHOT 8192
#define BEST_QUALITY 80
#define WORST_QUALITY 20
#define QUALITY_STEP 15
#define SHORTEST_EDGE 64

int64_t picture_tokens(double width, double height)
{
    return (int64_t)(ceil(width / TOKEN_EDGE) * ceil(height / TOKEN_EDGE));
}

/* The largest scale, up to 1, at which a picture stays within the tokens and the longest edge. */
static double scale_for_tokens(double width, double height, int64_t tokens)
{
    double longest = fmax(width, height), edge = fmin(longest, LONGEST_EDGE_FOR_MODELS);

    while (edge > 1 && picture_tokens(width * edge / longest, height * edge / longest) > tokens)
        edge--;
    return edge / longest;
}

GBytes *take_file(struct errand *errand, struct reply *reply, struct failure *failure)
{
    struct deadline deadline = errand->deadline;
    size_t length;

    deadline.awaited = "the browser to draw the page";
    json_auto_t *encoded = reply_take(reply, &deadline, failure);
    if (!encoded)
        return NULL;
    unsigned char *bytes = g_base64_decode(json_string_value(encoded) ?: "", &length);
    return g_bytes_new_take(bytes, length);
}

static GBytes *shoot(struct errand *errand, const struct capture *capture, struct failure *failure)
{
    return take_file(errand, DRIVE(errand->context->browser, screenshot, errand->tab->handle, capture),
                     failure);
}

static GBytes *shoot_in_strips(struct errand *errand, const struct scene *scene, const struct capture *whole,
                               struct failure *failure)
{
    double scale = errand->context->browser->driver->takes_whole_pictures ? 1 : whole->scale;
    double step = floor(TALLEST_SHOT / (scale * scene->density));
    auto_image image = {0};

    for (int number = 0; number * step < scene->box.height; number++) {
        struct box strip = {scene->box.x, scene->box.y + number * step, scene->box.width,
                            fmin(step, scene->box.height - number * step)};
        g_autoptr(GBytes) png =
            shoot(errand, &(struct capture){.box = &strip, .beyond_window = true, .scale = scale}, failure);

        model_unlock();
        bool added = png && image_append_png(&image, png, failure);
        model_lock();
        if (!added)
            return NULL;
    }
    model_unlock();
    image_shrink(&image, whole->scale / scale);
    GBytes *picture =
        whole->jpeg ? image_to_jpeg(&image, whole->quality, failure) : image_to_png(&image, failure);
    model_lock();
    return picture;
}

static GBytes *shoot_at(struct errand *errand, const struct scene *scene, struct capture capture,
                        struct failure *failure)
{
    const struct box *box = &scene->box, *window = &scene->window;

    if (box->height * capture.scale * scene->density > TALLEST_SHOT ||
        (capture.scale < 1 && errand->context->browser->driver->takes_whole_pictures))
        return shoot_in_strips(errand, scene, &capture, failure);
    capture.beyond_window = box->x < window->x || box->y < window->y ||
                            box->x + box->width > window->x + window->width ||
                            box->y + box->height > window->y + window->height;
    bool is_window = !capture.beyond_window && box->width == window->width && box->height == window->height;
    capture.box = is_window && capture.scale == 1 ? NULL : box;
    return shoot(errand, &capture, failure);
}

/* Quality goes first, and then size. Returns false when neither can go further. */
static bool lighten(struct capture *capture, const struct scene *scene, double excess)
{
    double smallest = SHORTEST_EDGE / (fmax(scene->box.width, scene->box.height) * scene->density);

    if (capture->jpeg && capture->quality > WORST_QUALITY) {
        capture->quality -= QUALITY_STEP;
        return true;
    }
    if (capture->scale <= smallest)
        return false;
    capture->scale = fmax(capture->scale * 0.95 / sqrt(excess), smallest);
    return true;
}

GBytes *shoot_scene(struct errand *errand, const struct scene *scene, const struct picture_request *request,
                    struct failure *failure)
{
    struct capture capture = {.jpeg = request->jpeg, .quality = BEST_QUALITY, .scale = 1};

    if (request->max_tokens)
        capture.scale = scale_for_tokens(scene->box.width * scene->density,
                                         scene->box.height * scene->density, request->max_tokens);
    for (;;) {
        g_autoptr(GBytes) picture = shoot_at(errand, scene, capture, failure);

        if (!picture || !request->max_bytes || (int64_t)g_bytes_get_size(picture) <= request->max_bytes)
            return g_steal_pointer(&picture);
        if (!lighten(&capture, scene, (double)g_bytes_get_size(picture) / (double)request->max_bytes)) {
            context_note(errand->context, "the picture has %zu bytes, over max_bytes, even at its smallest",
                         g_bytes_get_size(picture));
            return g_steal_pointer(&picture);
        }
    }
}
