#include "browser/keyboard.h"

#include "browser/input.h"
#include "browser/navigation.h"

/* A light page has done with a key in this time, so a browser that is only a few times as far gains nothing.
 */
#define QUICKEST_PACE_MS 4
#define SLOWEST_PACE_MS 25
#define KEYS_PER_ROUND_TRIP 4
/* After a key that comes too soon the others are sent in vain, so they are few. */
#define MOST_KEYS_AHEAD 24
/* Fewer would not make up for the call that starts the watch. */
#define FEWEST_KEYS_AHEAD 3

static void send_key(struct errand *errand, const struct key *key, bool down, unsigned modifiers)
{
    input_sent(errand, DRIVE(errand->context->browser, key, errand->tab->handle, key, down, modifiers),
               down ? ENDING_NONE : ENDING_KEY_UP);
}

static void send_tap(struct errand *errand, const struct chord *chord)
{
    send_key(errand, &chord->key, true, chord->modifiers);
    send_key(errand, &chord->key, false, chord->modifiers);
}

static void send_text(struct errand *errand, const char *text)
{
    input_sent(errand, DRIVE(errand->context->browser, insert_text, errand->tab->handle, text), ENDING_NONE);
}

bool keyboard_hold(struct errand *errand, unsigned modifiers, bool down, struct failure *failure)
{
    unsigned held = down ? 0 : modifiers;

    for (unsigned modifier = MODIFIER_ALT; modifier <= MODIFIER_SHIFT; modifier <<= 1) {
        if (!(modifiers & modifier))
            continue;
        struct key key = modifier_key(modifier);
        held ^= modifier;
        if (!input_await(errand, failure))
            return false;
        send_key(errand, &key, down, held);
    }
    return true;
}

bool keyboard_press(struct errand *errand, const struct chord *chord, struct failure *failure)
{
    if (!keyboard_hold(errand, chord->modifiers, true, failure) || !input_await(errand, failure))
        return false;
    send_tap(errand, chord);
    return keyboard_hold(errand, chord->modifiers, false, failure);
}

/* A key event holds one UTF-16 unit. */
static bool fits_a_key(gunichar character)
{
    return character <= 0xffff;
}

/* Each key waits for the one before, which leaves the page's own tasks a turn between them. */
bool keyboard_type(struct errand *errand, const char *text, struct failure *failure)
{
    for (; *text; text = g_utf8_next_char(text)) {
        struct chord chord = chord_for(g_utf8_get_char(text));

        if (*text == '\r')
            continue;
        if (!input_await(errand, failure))
            return false;
        if (fits_a_key(g_utf8_get_char(text)))
            send_tap(errand, &chord);
        else
            send_text(errand, chord.key.text);
    }
    return true;
}

/* Enter and Tab lead elsewhere. */
static char *keys_ahead(const char *text)
{
    const char *end = text;

    for (int count = 0; count < MOST_KEYS_AHEAD && !g_ascii_iscntrl(*end) && fits_a_key(g_utf8_get_char(end));
         count++)
        end = g_utf8_next_char(end);
    return g_strndup(text, end - text);
}

static int round_trip_ms(const struct tab *tab)
{
    return MIN(tab->context->browser->driver->round_trip_ms, KEYS_PER_ROUND_TRIP * SLOWEST_PACE_MS);
}

/* A key may pass the focus to another frame, where nothing would be watching. */
json_t *keyboard_watch_order(const struct tab *tab, const char *text)
{
    g_autofree char *keys = keys_ahead(text);
    bool may_go_ahead = round_trip_ms(tab) >= KEYS_PER_ROUND_TRIP * QUICKEST_PACE_MS &&
                        g_utf8_strlen(keys, -1) >= FEWEST_KEYS_AHEAD && tab->main &&
                        !tab->main->children->len;

    return json_pack("{ss*}", "keys", may_go_ahead ? keys : NULL);
}

static bool send_at_pace(struct errand *errand, const char *keys, int pace_ms, struct failure *failure)
{
    for (const char *at = keys; *at; at = g_utf8_next_char(at)) {
        struct chord chord = chord_for(g_utf8_get_char(at));

        if (at != keys && !wait_out(pace_ms, &errand->deadline, failure))
            return false;
        send_tap(errand, &chord);
    }
    return true;
}

/* Returns the rest of `keys`, which the page has not had, or NULL on failure. */
static const char *type_at_pace(struct errand *errand, const char *frame, const char *keys, int pace_ms,
                                struct failure *failure)
{
    const struct tab *tab = errand->tab;
    unsigned dialogs = tab->dialogs;
    int count = (int)g_utf8_strlen(keys, -1);
    auto_reply *asked = input_ask_ahead(errand, frame, count);
    bool sent = send_at_pace(errand, keys, pace_ms, failure);
    json_auto_t *after = input_hear(errand, frame, asked, failure);

    if (!sent || !after)
        return NULL;
    const json_t *typing = json_object_get(after, "typing");
    bool stopped = member_flag(typing, "stopped");
    if (stopped && member_integer(typing, "seen") < count && tab->main && tab->main->children->len) {
        fail(failure, "value_lost",
             "the page made a frame while it was typed into, and some keys went there out of turn\n"
             "type the text in two steps, or use `fill`");
        return NULL;
    }
    /* The browser drops keys while a dialog is open. */
    bool is_short = typing && (stopped || tab->dialogs != dialogs);
    return g_utf8_offset_to_pointer(keys,
                                    is_short ? CLAMP(member_integer(typing, "taken"), 0, count) : count);
}

/* For a page that has been seen to need its turn, which the answer to a key does not prove it has had. */
static const char *type_by_turns(struct errand *errand, const char *frame, const char *text,
                                 struct failure *failure)
{
    for (; *text; text = g_utf8_next_char(text)) {
        g_autofree char *key = g_utf8_substring(text, 0, 1);

        if (!keyboard_type(errand, key, failure) || !input_pause(errand, frame, failure))
            return NULL;
    }
    return text;
}

const char *keyboard_type_across_boxes(struct errand *errand, const char *frame, const char *text,
                                       struct failure *failure)
{
    for (; *text && *g_utf8_next_char(text); text = g_utf8_next_char(text)) {
        g_autofree char *key = g_utf8_substring(text, 0, 1);
        json_auto_t *after = keyboard_type(errand, key, failure)
                                 ? input_end_by(errand, frame, "afterKeyInBox", failure)
                                 : NULL;

        if (!after)
            return NULL;
    }
    return text;
}

const char *keyboard_type_ahead(struct errand *errand, const char *frame, const char *text,
                                struct failure *failure)
{
    for (int per_trip = KEYS_PER_ROUND_TRIP;;) {
        g_autofree char *keys = keys_ahead(text);
        const char *missed =
            type_at_pace(errand, frame, keys, round_trip_ms(errand->tab) / per_trip, failure);
        json_auto_t *ready = NULL;

        if (!missed)
            return NULL;
        text += missed - keys;
        /* A page that is being left takes keys, but no calls. */
        if (tab_is_navigating(errand->tab))
            return text;
        json_auto_t *order = keyboard_watch_order(errand->tab, text);
        per_trip /= *missed ? 2 : 1;
        if (*missed && (per_trip == 1 || !json_object_size(order)))
            return type_by_turns(errand, frame, text, failure);
        if (!json_object_size(order))
            return text;
        if (page_try(errand, frame, "watchKeys", json_incref(order), &ready, failure) == OUTCOME_FAILED)
            return NULL;
        if (!member_flag(ready, "watched"))
            return text;
    }
}

bool keyboard_paste(struct errand *errand, const char *text, struct failure *failure)
{
    if (!input_await(errand, failure))
        return false;
    send_text(errand, text);
    send_key(errand, &(struct key){.key = "Unidentified"}, false, 0);
    return true;
}
