#include "transport/cdp/cdp.h"

static struct call ignoring(bool ignore)
{
    return (struct call){NULL, "Input.setIgnoreInputEvents", json_pack("{sb}", "ignore", ignore)};
}

struct reply *cdp_tab_reserve(struct driver *driver, const char *tab, bool reserved)
{
    struct session *session = g_hash_table_lookup(cdp_of(driver)->tabs, tab);

    if (session)
        session->reserved = reserved;
    return cdp_send_to_tab(cdp_of(driver), tab, reply_new(), ignoring(reserved));
}

static void after_reserved_input(void *data, const struct reply *reply G_GNUC_UNUSED)
{
    g_autofree struct tab_reference *input = data;
    const char *tab = input->tab;
    struct session *session = g_hash_table_lookup(input->cdp->tabs, tab);

    if (session && --session->inputs == 0 && session->reserved)
        cdp_send_to_tab(input->cdp, tab, NULL, ignoring(true));
}

/* The browser ignores all input or none, so a reserved tab is open for as long as the driver's own takes. */
static struct reply *send_input(struct driver *driver, const char *tab, struct reply *reply,
                                const char *method, json_t *params)
{
    struct cdp *cdp = cdp_of(driver);
    struct session *session = g_hash_table_lookup(cdp->tabs, tab);
    struct call call = {NULL, method, params, NULL, "document_gone"};

    if (session && session->reserved) {
        if (session->inputs++ == 0)
            cdp_send_to_tab(cdp, tab, NULL, ignoring(false));
        call.then = after_reserved_input;
        call.data = tab_reference_new(cdp, tab);
    }
    return cdp_send_to_tab(cdp, tab, reply, call);
}

static json_t *pointer_params(const struct pointer_event *event)
{
    static const char *const types[] = {
        [POINTER_MOVE] = "mouseMoved", [POINTER_DOWN] = "mousePressed", [POINTER_UP] = "mouseReleased"};
    static const char *const buttons[] = {
        [BUTTON_NONE] = "none", [BUTTON_LEFT] = "left", [BUTTON_RIGHT] = "right"};
    int held = event->kind == POINTER_UP ? 0 : (int)event->button;

    return json_pack("{ss sf sf ss si si si sf}", "type", types[event->kind], "x", event->point.x, "y",
                     event->point.y, "button", buttons[event->button], "buttons", held, "clickCount",
                     event->count, "modifiers", event->modifiers, "force", held ? 0.5 : 0.0);
}

/* A move alone is held back until the next frame; a press right behind it sends both on at once. */
struct reply *cdp_pointer(struct driver *driver, const char *tab, const struct pointer_event *events,
                          size_t count)
{
    struct reply *reply = reply_new();

    for (size_t index = 0; index < count; index++)
        send_input(driver, tab, reply, "Input.dispatchMouseEvent", pointer_params(&events[index]));
    return reply;
}

struct reply *cdp_key(struct driver *driver, const char *tab, const struct key *key, bool down,
                      unsigned modifiers)
{
    const char *text = down && *key->text ? key->text : NULL;
    const char *going_down = text ? "keyDown" : "rawKeyDown";
    json_t *params = json_pack("{ss ss ss si si ss* ss*}", "type", down ? going_down : "keyUp", "key",
                               key->key, "code", key->code, "windowsVirtualKeyCode", key->key_code,
                               "modifiers", modifiers, "text", text, "unmodifiedText", text);

    return send_input(driver, tab, reply_new(), "Input.dispatchKeyEvent", params);
}

struct reply *cdp_insert_text(struct driver *driver, const char *tab, const char *text)
{
    return send_input(driver, tab, reply_new(), "Input.insertText", json_pack("{ss}", "text", text));
}

void cdp_dialog_answer(struct driver *driver, const char *tab, bool accept, const char *answer)
{
    cdp_send_to_tab(cdp_of(driver), tab, NULL,
                    (struct call){NULL, "Page.handleJavaScriptDialog",
                                  json_pack("{sb ss*}", "accept", accept, "promptText", answer)});
}
