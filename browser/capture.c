#include "browser/capture.h"

#include <math.h>

#include "browser/aim.h"
#include "browser/browser.h"
#include "browser/context.h"
#include "browser/dismiss.h"
#include "browser/highlight.h"
#include "browser/navigation.h"
#include "browser/settle.h"
#include "browser/shots.h"
#include "browser/target.h"

#define LAST_MOMENT_QUALITY 70
#define LAST_MOMENT_MS 5000
#define SIGN_OF_LIFE_MS 1000

static void note_idle_masks(struct errand *errand, const json_t *masks, const GPtrArray *replies)
{
    for (size_t place = 0; place < json_array_size(masks); place++) {
        g_autofree char *text = target_text(json_array_get(masks, place));
        int64_t count = 0;

        for (unsigned index = 0; index < replies->len; index++) {
            json_auto_t *result = page_result(replies->pdata[index]);

            count += json_integer_value(json_array_get(json_object_get(result, "masked"), place));
        }
        if (!count)
            context_note(errand->context, "the mask %s matched nothing", text);
    }
}

static bool needs_cover(const struct tab *tab, const struct picture_request *request)
{
    return json_array_size(request->secrets) || request->masks || request->still || tab->overlay;
}

/* A frame that does not answer may be showing a secret, so then there is no picture. */
static bool cover(struct errand *errand, const struct picture_request *request, struct failure *failure)
{
    highlight_remove(errand->tab);
    if (!needs_cover(errand->tab, request))
        return true;
    g_autoptr(GPtrArray) replies =
        page_send_to_all(errand->tab, "cover",
                         json_pack("{sO* sO* sb}", "secrets", request->secrets, "masks", request->masks,
                                   "still", request->still));
    if (!page_wait_for_all(errand, replies, failure))
        return false;
    note_idle_masks(errand, request->masks, replies);
    return true;
}

static void put_back(struct errand *errand, const struct picture_request *request)
{
    if (needs_cover(errand->tab, request))
        g_ptr_array_unref(page_send_to_all(errand->tab, "uncover", NULL));
    if (request->full_page)
        reply_release(page_send(errand->context, errand->tab->handle, "scrollBack", NULL));
}

static struct box box_from(const json_t *box)
{
    return (struct box){member_number(box, "x"), member_number(box, "y"), member_number(box, "width"),
                        member_number(box, "height")};
}

static enum outcome lift_box(struct errand *errand, const char *handle, struct box *box,
                             struct failure *failure)
{
    const struct frame *frame = browser_frame(errand->context->browser, handle);
    json_auto_t *place = NULL;

    if (!frame || !frame->parent)
        return frame ? OUTCOME_DONE : OUTCOME_AGAIN;
    g_autofree char *parent = g_strdup(frame->parent->handle);
    enum outcome outcome =
        page_try(errand, parent, "placeOfFrame", json_pack("{ss}", "frame", handle), &place, failure);
    double scale = member_number(place, "scale");
    *box = (struct box){member_number(place, "x") + box->x * scale,
                        member_number(place, "y") + box->y * scale, box->width * scale, box->height * scale};
    return outcome == OUTCOME_DONE ? lift_box(errand, parent, box, failure) : outcome;
}

bool capture_box_of_mark(struct errand *errand, const char *frame, struct box *box)
{
    auto_failure failure = {0};
    json_auto_t *own = page_call(errand, frame, "boxOfFirstMark", NULL, &failure);

    *box = box_from(own);
    return box->width > 0 && lift_box(errand, frame, box, &failure) == OUTCOME_DONE;
}

/* It is measured twice, because being scrolled to can make it load, or move a frame around it. */
static enum outcome measure(struct errand *errand, const struct aimed *aimed, void *box,
                            struct failure *failure)
{
    json_auto_t *own = NULL;
    enum outcome outcome = page_try(errand, aimed->frame, "readyChosenForPicture", NULL, NULL, failure);

    if (outcome == OUTCOME_DONE)
        outcome = settle(errand, SETTLE_TO_READ, failure)
                      ? page_try(errand, aimed->frame, "boxOfChosen", NULL, &own, failure)
                      : OUTCOME_FAILED;
    *(struct box *)box = box_from(own);
    return outcome == OUTCOME_DONE ? lift_box(errand, aimed->frame, box, failure) : outcome;
}

/* From the window to whole pixels of the page. */
static struct box on_page(struct box box, const struct box *window, const struct box *page)
{
    const double slack = 0.01;
    double left = fmax(floor(box.x + window->x + slack), 0), top = fmax(floor(box.y + window->y + slack), 0);
    double right = fmin(ceil(box.x + window->x + box.width - slack), page->width),
           bottom = fmin(ceil(box.y + window->y + box.height - slack), page->height);

    return (struct box){left, top, fmax(right - left, 1), fmax(bottom - top, 1)};
}

static json_t *get_ready(struct errand *errand, bool whole, struct failure *failure)
{
    json_auto_t *question = whole ? NULL : json_pack("{ss}", "about", "sizes");
    auto_reply *early = reply_new();

    if (!dismiss_all(errand, failure) ||
        !settle_and_ask(errand, SETTLE_TO_READ, question, &early->value, failure))
        return NULL;
    json_auto_t *sizes = page_result(early);
    if (json_object_get(sizes, "window"))
        return json_incref(sizes);
    if (whole &&
        (page_try(errand, errand->tab->handle, "loadLazyContent", NULL, NULL, failure) == OUTCOME_FAILED ||
         !settle(errand, SETTLE_TO_READ, failure)))
        return NULL;
    return page_call(errand, errand->tab->handle, "readyForPicture", json_pack("{sb}", "whole", whole),
                     failure);
}

static bool frame_scene(struct errand *errand, const struct picture_request *request, struct scene *scene,
                        struct failure *failure)
{
    if (request->of &&
        !target_use(errand, request->of, &(struct intent){"look", true, measure, &scene->box}, failure))
        return false;
    json_auto_t *sizes = get_ready(errand, request->full_page, failure);
    struct box window = box_from(json_object_get(sizes, "window")),
               page = box_from(json_object_get(sizes, "page"));

    scene->box = request->of ? on_page(scene->box, &window, &page) : request->full_page ? page : window;
    scene->window = window;
    scene->density = member_number(sizes, "density");
    return sizes != NULL;
}

GBytes *capture_picture(struct errand *errand, const struct picture_request *request, struct failure *failure)
{
    struct scene scene = {0};
    bool framed = frame_scene(errand, request, &scene, failure);

    errand_allow_for_input(errand);
    GBytes *picture =
        framed && cover(errand, request, failure) ? shoot_scene(errand, &scene, request, failure) : NULL;
    put_back(errand, request);
    return picture;
}

GBytes *capture_pdf(struct errand *errand, const struct paper *paper, struct failure *failure)
{
    const struct picture_request plain = {0};
    json_auto_t *sizes = get_ready(errand, false, failure);

    errand_allow_for_input(errand);
    GBytes *pdf =
        sizes && cover(errand, &plain, failure)
            ? take_file(errand, DRIVE(errand->context->browser, pdf, errand->tab->handle, paper), failure)
            : NULL;
    put_back(errand, &plain);
    return pdf;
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

static GBytes *shoot_window(struct errand *errand, json_t *secrets)
{
    const struct picture_request request = {secrets};
    const struct capture window = {.jpeg = true, .quality = LAST_MOMENT_QUALITY};
    auto_failure failure = {0};
    GBytes *picture =
        cover(errand, &request, &failure)
            ? take_file(errand, DRIVE(errand->context->browser, screenshot, errand->tab->handle, &window),
                        &failure)
            : NULL;

    put_back(errand, &request);
    return picture;
}

/* The picture is worth having without outlines, so they are not waited for long. */
static GBytes *shoot_with_outlines(struct errand *errand, json_t *secrets)
{
    auto_errand drawing = errand_begin(errand->context, errand->tab, SIGN_OF_LIFE_MS);
    g_autoptr(GPtrArray) replies = page_send_to_all(errand->tab, "drawOutlines", NULL);
    auto_failure ignored = {0};

    page_wait_for_all(&drawing, replies, &ignored);
    GBytes *picture = shoot_window(errand, secrets);

    g_ptr_array_unref(page_send_to_all(errand->tab, "removeOutlines", NULL));
    return picture;
}

GBytes *capture_glimpse(struct tab *tab, json_t *secrets, bool outlined)
{
    auto_errand errand = errand_begin(tab->context, tab, outlined ? LAST_MOMENT_MS : SIGN_OF_LIFE_MS);

    if (!tab->main || tab_is_navigating(tab))
        return NULL;
    return outlined ? shoot_with_outlines(&errand, secrets) : shoot_window(&errand, secrets);
}

GBytes *capture_last_moment(struct tab *tab, json_t *secrets, bool outlined)
{
    auto_errand errand = errand_begin(tab->context, tab, LAST_MOMENT_MS);
    auto_failure failure = {0};

    failure_clear(&tab->trouble.reason);
    if (!errand_has_tab(&errand, &failure))
        return NULL;
    get_attention(&errand);
    return outlined ? shoot_with_outlines(&errand, secrets) : shoot_window(&errand, secrets);
}
