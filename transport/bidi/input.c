/*
 * The pointer and the keyboard. Only one tab has the focus, and another would take input with no focus, blur
 * or change events. So inputs take turns, and each first brings its tab forward.
 */
#include <math.h>

#include "transport/bidi/bidi.h"

#define FIRST_NAMED_KEY 0xe000
#define FIRST_FUNCTION_KEY 0xe031
#define LAST_NAMED_KEY 0xe05d

struct input {
    char *tab;
    struct call call;     /* yet to be sent */
    const char *function; /* that the call runs where the focus is, or NULL */
    char *text;           /* its argument */
    struct reply *reply;
};

static void send_first(struct bidi *bidi);

static void end_first(struct bidi *bidi, const struct failure *failure)
{
    g_autofree struct input *input = g_queue_pop_head(&bidi->inputs);

    /* A button that was down when its page went would stay down, so the next input has another mouse. */
    if (failure->code) {
        bidi->mouse++;
        failure_copy(&input->reply->failure, failure);
    }
    input->reply->outstanding--;
    reply_release(input->reply);
    json_decref(input->call.params);
    g_free(input->text);
    g_free(input->tab);
    if (bidi->inputs.length)
        send_first(bidi);
}

/* A function answers with a frame if the focus is further in. */
static void after_input(void *data, const struct reply *reply)
{
    struct bidi *bidi = data;
    struct input *input = g_queue_peek_head(&bidi->inputs);
    const char *frame = member_text(json_object_get(reply->value, "value"), "context");
    const struct page *inner = input->function ? bidi_page(bidi, frame) : NULL;

    if (inner) {
        input->call = bidi_sandbox_call(inner->handle, input->function, input->text);
        send_first(bidi);
    } else {
        end_first(bidi, &reply->failure);
    }
}

static void after_focus(void *data, const struct reply *reply)
{
    if (reply->failure.code)
        end_first(data, &reply->failure);
    else
        send_first(data);
}

static struct call focusing(struct bidi *bidi, const char *tab)
{
    g_free(bidi->focused_tab);
    bidi->focused_tab = g_strdup(tab);
    return (struct call){tab, "browsingContext.activate", json_pack("{ss}", "context", tab), NULL,
                         "document_gone"};
}

static void send_first(struct bidi *bidi)
{
    struct input *input = g_queue_peek_head(&bidi->inputs);
    bool has_focus = g_strcmp0(bidi->focused_tab, input->tab) == 0;
    struct call call = has_focus ? input->call : focusing(bidi, input->tab);

    if (has_focus)
        input->call.params = NULL;
    call.then = has_focus ? after_input : after_focus;
    call.data = bidi;
    reply_release(bidi_ask(bidi, call));
}

static struct reply *take_turn(struct bidi *bidi, const char *tab, struct call call, const char *function,
                               const char *text)
{
    struct input *input = g_new(struct input, 1);
    struct reply *reply = reply_new();

    *input = (struct input){g_strdup(tab), call, function, g_strdup(text), reply_hold(reply)};
    input->call.session = input->tab;
    reply->outstanding++;
    g_queue_push_tail(&bidi->inputs, input);
    if (bidi->inputs.length == 1)
        send_first(bidi);
    return reply;
}

/* Takes `source`. */
static struct reply *perform(struct bidi *bidi, const char *tab, json_t *source)
{
    json_t *params = json_pack("{ss s[o]}", "context", tab, "actions", source);

    return take_turn(bidi, tab, (struct call){tab, "input.performActions", params, NULL, "document_gone"},
                     NULL, NULL);
}

static struct reply *run_at_focus(struct bidi *bidi, const char *tab, const char *function, const char *text)
{
    return take_turn(bidi, tab, bidi_sandbox_call(tab, function, text), function, text);
}

/* Modifiers are those of the keys that are down, and a second press in one call makes a double click. */
struct reply *bidi_pointer(struct driver *driver, const char *tab, const struct pointer_event *events,
                           size_t count)
{
    json_t *actions = json_array();

    for (const struct pointer_event *event = events; event < events + count; event++)
        json_array_append_new(actions,
                              event->kind == POINTER_MOVE
                                  ? json_pack("{ss sf sf}", "type", "pointerMove", "x",
                                              fmax(event->point.x, 0), "y", fmax(event->point.y, 0))
                                  : json_pack("{ss si}", "type",
                                              event->kind == POINTER_DOWN ? "pointerDown" : "pointerUp",
                                              "button", event->button == BUTTON_RIGHT ? 2 : 0));
    return perform(bidi_of(driver), tab,
                   json_pack("{ss so so}", "type", "pointer", "id",
                             json_sprintf("mouse %u", bidi_of(driver)->mouse), "actions", actions));
}

/* WebDriver stands for a key that types nothing with a character of private use. Returns 0 if it has none. */
static gunichar character_for(const struct key *key)
{
    static const struct {
        const char *name;
        gunichar character;
    } named[] = {
        {"Backspace", 0xe003}, {"Tab", 0xe004},        {"Enter", 0xe006},     {"Shift", 0xe008},
        {"Control", 0xe009},   {"Alt", 0xe00a},        {"Escape", 0xe00c},    {"PageUp", 0xe00e},
        {"PageDown", 0xe00f},  {"End", 0xe010},        {"Home", 0xe011},      {"ArrowLeft", 0xe012},
        {"ArrowUp", 0xe013},   {"ArrowRight", 0xe014}, {"ArrowDown", 0xe015}, {"Insert", 0xe016},
        {"Delete", 0xe017},    {"Meta", 0xe03d},
    };

    if (g_utf8_strlen(key->key, -1) == 1)
        return g_utf8_get_char(key->key);
    if (key->key[0] == 'F' && g_ascii_isdigit(key->key[1]))
        return FIRST_FUNCTION_KEY + (gunichar)g_ascii_strtoull(key->key + 1, NULL, 10) - 1;
    for (size_t index = 0; index < G_N_ELEMENTS(named); index++)
        if (strcmp(named[index].name, key->key) == 0)
            return named[index].character;
    return 0;
}

/* Such a character of a text, as of an icon font, would press the key that it stands for. */
static bool passes_for_named_key(const struct key *key)
{
    gunichar typed = g_utf8_get_char(key->key);

    return typed >= FIRST_NAMED_KEY && typed <= LAST_NAMED_KEY;
}

bool bidi_has_key(const struct key *key)
{
    return character_for(key) != 0;
}

struct reply *bidi_key(struct driver *driver, const char *tab, const struct key *key, bool down,
                       unsigned modifiers G_GNUC_UNUSED)
{
    gunichar character = character_for(key);
    char value[sizeof key->text] = "";

    if (down && passes_for_named_key(key))
        return bidi_insert_text(driver, tab, key->key);
    /* The protocol lifts only a key that it has pressed. */
    if (!down && (passes_for_named_key(key) || strcmp(key->key, "Unidentified") == 0))
        return run_at_focus(bidi_of(driver), tab, "key => atFocus('liftKey', key)", key->key);
    if (!character) {
        g_autofree char *message = g_strdup_printf("the key %s cannot be pressed in Firefox", key->key);

        return reply_refusal("unsupported", message);
    }
    g_unichar_to_utf8(character, value);
    return perform(bidi_of(driver), tab,
                   json_pack("{ss ss s[{ss ss}]}", "type", "key", "id", "keyboard", "actions", "type",
                             down ? "keyDown" : "keyUp", "value", value));
}

struct reply *bidi_insert_text(struct driver *driver, const char *tab, const char *text)
{
    return run_at_focus(bidi_of(driver), tab, "text => atFocus('insertText', text)", text);
}

bool bidi_tab_raise(struct driver *driver, const char *tab, const struct deadline *deadline,
                    struct failure *failure)
{
    return reply_finish(bidi_ask(bidi_of(driver), focusing(bidi_of(driver), tab)), deadline, failure);
}

struct reply *bidi_tab_reserve(struct driver *driver, const char *tab G_GNUC_UNUSED, bool reserved)
{
    return reserved && driver->lets_person_in
               ? reply_refusal(
                     "unsupported",
                     "Firefox cannot keep a person's input out of a tab\nleave --headed out, or use Chromium")
               : reply_new();
}

void bidi_dialog_answer(struct driver *driver, const char *tab, bool accept, const char *answer)
{
    const struct page *page = bidi_page(bidi_of(driver), tab);

    bidi_tell(bidi_of(driver), "browsingContext.handleUserPrompt",
              json_pack("{ss sb ss*}", "context", (page ? page->dialog_frame : NULL) ?: tab, "accept", accept,
                        "userText", answer));
}
