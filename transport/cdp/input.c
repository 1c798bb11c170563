#include "transport/cdp/cdp.h"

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
        cdp_send_to_tab(cdp_of(driver), tab, reply,
                        (struct call){NULL, "Input.dispatchMouseEvent", pointer_params(&events[index]), NULL,
                                      "document_gone"});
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

    return cdp_send_to_tab(cdp_of(driver), tab, reply_new(),
                           (struct call){NULL, "Input.dispatchKeyEvent", params, NULL, "document_gone"});
}

struct reply *cdp_insert_text(struct driver *driver, const char *tab, const char *text)
{
    return cdp_send_to_tab(
        cdp_of(driver), tab, reply_new(),
        (struct call){NULL, "Input.insertText", json_pack("{ss}", "text", text), NULL, "document_gone"});
}

void cdp_dialog_answer(struct driver *driver, const char *tab, bool accept, const char *answer)
{
    cdp_send_to_tab(cdp_of(driver), tab, NULL,
                    (struct call){NULL, "Page.handleJavaScriptDialog",
                                  json_pack("{sb ss*}", "accept", accept, "promptText", answer)});
}
