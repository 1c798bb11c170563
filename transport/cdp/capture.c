#include "transport/cdp/cdp.h"

static void read_data(json_t *result, struct reply *reply)
{
    reply->value = json_incref(json_object_get(result, "data"));
}

/* A hidden tab draws no frame for a picture unless a screencast, however tiny, is running. */
static void stop_screencast(void *data, const struct reply *reply G_GNUC_UNUSED)
{
    g_autofree struct tab_reference *reference = data;

    cdp_send_to_tab(reference->cdp, reference->tab, NULL, (struct call){NULL, "Page.stopScreencast"});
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
    struct call call = {NULL, "Page.captureScreenshot", params, read_data};
    if (cdp_of(driver)->hides_tabs && g_hash_table_contains(cdp_of(driver)->tabs, tab)) {
        cdp_send_to_tab(cdp_of(driver), tab, NULL,
                        (struct call){NULL, "Page.startScreencast",
                                      json_pack("{ss si si si}", "format", "jpeg", "quality", 1, "maxWidth",
                                                16, "maxHeight", 16)});
        call.then = stop_screencast;
        call.data = tab_reference_new(cdp_of(driver), tab);
    }
    return cdp_send_to_tab(cdp_of(driver), tab, reply_new(), call);
}

struct reply *cdp_pdf(struct driver *driver, const char *tab, const struct paper *paper)
{
    json_t *params =
        json_pack("{sf sf sb sb sf}", "paperWidth", paper->width, "paperHeight", paper->height, "landscape",
                  paper->landscape, "printBackground", paper->background, "scale", paper->scale);

    return cdp_send_to_tab(cdp_of(driver), tab, reply_new(),
                           (struct call){NULL, "Page.printToPDF", params, read_data});
}
