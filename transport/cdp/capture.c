#include "transport/cdp/cdp.h"

static void read_data(json_t *result, struct reply *reply)
{
    reply->value = json_incref(json_object_get(result, "data"));
}

struct reply *cdp_screenshot(struct driver *driver, const char *tab, const struct capture *capture)
{
    const struct box *box = capture->box;
    json_t *params = json_pack("{ss sb sb}", "format", capture->jpeg ? "jpeg" : "png", "optimizeForSpeed",
                               true, "captureBeyondViewport", capture->beyond_window);

    if (capture->jpeg)
        json_object_set_new(params, "quality", json_integer(capture->quality));
    if (box)
        json_object_set_new(params, "clip",
                            json_pack("{sf sf sf sf sf}", "x", box->x, "y", box->y, "width", box->width,
                                      "height", box->height, "scale", capture->scale));
    return cdp_send_to_tab(cdp_of(driver), tab, reply_new(),
                           (struct call){NULL, "Page.captureScreenshot", params, read_data});
}
