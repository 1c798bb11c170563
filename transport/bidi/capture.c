#include "transport/bidi/bidi.h"

#define CENTIMETRES_PER_INCH 2.54

struct reply *bidi_screenshot(struct driver *driver, const char *tab, const struct capture *capture)
{
    const struct box *box = capture->box;
    json_t *params = json_pack("{ss ss}", "context", tab, "origin", box ? "document" : "viewport");

    if (capture->jpeg)
        json_object_set_new(params, "format",
                            json_pack("{ss sf}", "type", "image/jpeg", "quality", capture->quality / 100.0));
    if (box)
        json_object_set_new(params, "clip",
                            json_pack("{ss sf sf sf sf}", "type", "box", "x", box->x, "y", box->y, "width",
                                      box->width, "height", box->height));
    return bidi_ask(bidi_of(driver),
                    (struct call){tab, "browsingContext.captureScreenshot", params, .member = "data"});
}

struct reply *bidi_pdf(struct driver *driver, const char *tab, const struct paper *paper)
{
    json_t *params = json_pack(
        "{ss s{sf sf} ss sb sf}", "context", tab, "page", "width", paper->width * CENTIMETRES_PER_INCH,
        "height", paper->height * CENTIMETRES_PER_INCH, "orientation",
        paper->landscape ? "landscape" : "portrait", "background", paper->background, "scale", paper->scale);

    return bidi_ask(bidi_of(driver), (struct call){tab, "browsingContext.print", params, .member = "data"});
}
