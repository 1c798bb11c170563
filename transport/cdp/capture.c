#include "transport/cdp/cdp.h"

/* A hidden tab draws no frame for a picture unless a screencast, however tiny, is running. */
static void start_screencast(struct cdp *cdp, const struct session *session)
{
    cdp_tell(cdp, session->id, "Page.startScreencast",
             json_pack("{ss si si si}", "format", "jpeg", "quality", 1, "maxWidth", 16, "maxHeight", 16));
}

/* On a screen, a page whose frames are not drawn gets only one animation frame a second after its first few.
 */
void session_keep_drawn(struct cdp *cdp, struct session *session)
{
    session->is_kept_drawn = true;
    start_screencast(cdp, session);
}

static void stop_screencast(void *data, const struct reply *reply G_GNUC_UNUSED)
{
    g_autofree struct tab_reference *reference = data;

    cdp_send_to_tab(reference->cdp, reference->tab, NULL, (struct call){NULL, "Page.stopScreencast"});
}

struct reply *cdp_screenshot(struct driver *driver, const char *tab, const struct capture *capture)
{
    struct session *session = g_hash_table_lookup(cdp_of(driver)->tabs, tab);
    const struct box *box = capture->box;

    if (session)
        session_draw(cdp_of(driver), session);
    json_t *params = json_pack("{ss sb sb}", "format", capture->jpeg ? "jpeg" : "png", "optimizeForSpeed",
                               true, "captureBeyondViewport", capture->beyond_window);

    if (capture->jpeg)
        json_object_set_new(params, "quality", json_integer(capture->quality));
    if (box)
        json_object_set_new(params, "clip",
                            json_pack("{sf sf sf sf sf}", "x", box->x, "y", box->y, "width", box->width,
                                      "height", box->height, "scale", capture->scale));
    struct call call = {NULL, "Page.captureScreenshot", params, .member = "data"};
    if (cdp_of(driver)->hides_tabs && session && !session->is_kept_drawn) {
        start_screencast(cdp_of(driver), session);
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
                           (struct call){NULL, "Page.printToPDF", params, .member = "data"});
}

static json_t *highlight_colour(double opacity)
{
    return json_pack("{si si si sf}", "r", 214, "g", 0, "b", 111, "a", opacity);
}

void cdp_highlight(struct driver *driver, const char *tab, const struct box *box)
{
    const int margin = 3;
    struct cdp *cdp = cdp_of(driver);

    if (!box) {
        cdp_send_to_tab(cdp, tab, NULL, (struct call){NULL, "Overlay.hideHighlight"});
        return;
    }
    json_t *params = json_pack("{si si si si so so}", "x", (int)box->x - margin, "y", (int)box->y - margin,
                               "width", (int)box->width + 2 * margin, "height", (int)box->height + 2 * margin,
                               "color", highlight_colour(0.2), "outlineColor", highlight_colour(1));

    cdp_send_to_tab(cdp, tab, NULL, (struct call){NULL, "DOM.enable"});
    cdp_send_to_tab(cdp, tab, NULL, (struct call){NULL, "Overlay.enable"});
    cdp_send_to_tab(cdp, tab, NULL, (struct call){NULL, "Overlay.highlightRect", params});
}
