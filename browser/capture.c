#include "browser/capture.h"

#include "browser/frames.h"
#include "browser/navigation.h"
#include "browser/settle.h"

#define JPEG_QUALITY 70
#define LAST_MOMENT_MS 5000
#define SIGN_OF_LIFE_MS 1000

static GPtrArray *call_every_frame(struct errand *errand, const char *function, json_t *arguments)
{
    g_autoptr(GPtrArray) frames = tab_frames(errand->tab);
    GPtrArray *replies = g_ptr_array_new_with_free_func((GDestroyNotify)reply_release);
    json_auto_t *taken = arguments;

    for (unsigned index = 0; index < frames->len; index++) {
        const struct frame *frame = frames->pdata[index];

        if (frame->callable)
            g_ptr_array_add(replies, page_send(errand->context, frame->handle, function, json_incref(taken)));
    }
    return replies;
}

/* A frame that does not answer may be showing a secret, so then there is no picture. */
static bool cover(struct errand *errand, json_t *secrets, struct failure *failure)
{
    g_autoptr(GPtrArray) replies = call_every_frame(errand, "cover", json_pack("{sO}", "secrets", secrets));

    for (unsigned index = 0; index < replies->len; index++)
        if (!reply_wait(replies->pdata[index], &errand->deadline, failure) &&
            !failure_is(failure, "document_gone"))
            return false;
    return true;
}

static GBytes *shoot(struct errand *errand, const struct capture *capture, struct failure *failure)
{
    struct deadline deadline = errand->deadline;
    size_t length;

    deadline.awaited = "the browser to take the picture";
    json_auto_t *encoded = reply_take(
        DRIVE(errand->context->browser, screenshot, errand->tab->handle, capture), &deadline, failure);
    if (!encoded)
        return NULL;
    unsigned char *bytes = g_base64_decode(json_string_value(encoded) ?: "", &length);
    return g_bytes_new_take(bytes, length);
}

static GBytes *shoot_covered(struct errand *errand, const struct capture *capture, json_t *secrets,
                             struct failure *failure)
{
    if (!json_array_size(secrets))
        return shoot(errand, capture, failure);
    GBytes *picture = cover(errand, secrets, failure) ? shoot(errand, capture, failure) : NULL;
    g_ptr_array_unref(call_every_frame(errand, "uncover", NULL));
    return picture;
}

GBytes *capture_picture(struct errand *errand, const struct picture_request *request, struct failure *failure)
{
    if (!settle(errand, SETTLE_TO_READ, failure))
        return NULL;
    json_auto_t *sizes = page_call(errand, errand->tab->handle, "readyForPicture", json_object(), failure);
    if (!sizes)
        return NULL;
    errand_grant_grace(errand);
    return shoot_covered(errand, &(struct capture){.jpeg = request->jpeg, .quality = JPEG_QUALITY},
                         request->secrets, failure);
}

static void get_attention(struct errand *errand)
{
    struct tab *tab = errand->tab;
    struct deadline moment = deadline_within(&errand->deadline, SIGN_OF_LIFE_MS);
    auto_failure failure = {0};

    if (tab->main->navigation)
        DRIVE(errand->context->browser, interrupt, tab->handle, false);
    else if (tab_is_navigating(tab))
        navigation_await(errand, moment.at, &failure);
    if (!reply_finish(page_send(errand->context, tab->handle, "dismissQuestion", NULL), &moment, &failure) &&
        failure_is(&failure, "timeout"))
        DRIVE(errand->context->browser, interrupt, tab->handle, true);
}

GBytes *capture_last_moment(struct tab *tab, json_t *secrets)
{
    auto_errand errand = errand_begin(tab->context, tab, LAST_MOMENT_MS);
    auto_failure failure = {0};

    failure_clear(&tab->trouble.reason);
    if (!errand_has_tab(&errand, &failure))
        return NULL;
    get_attention(&errand);
    return shoot_covered(&errand, &(struct capture){.jpeg = true, .quality = JPEG_QUALITY}, secrets,
                         &failure);
}
