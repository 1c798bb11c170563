#include "browser/keyboard.h"

#include "browser/input.h"

static struct reply *send_key(struct errand *errand, const struct key *key, bool down, unsigned modifiers)
{
    return DRIVE(errand->context->browser, key, errand->tab->handle, key, down, modifiers);
}

bool keyboard_hold(struct errand *errand, unsigned modifiers, bool down, struct failure *failure)
{
    unsigned held = down ? 0 : modifiers;

    for (unsigned modifier = MODIFIER_ALT; modifier <= MODIFIER_SHIFT; modifier <<= 1) {
        if (!(modifiers & modifier))
            continue;
        struct key key = modifier_key(modifier);
        held ^= modifier;
        if (!input_deliver(errand, send_key(errand, &key, down, held), failure))
            return false;
    }
    return true;
}

static bool tap(struct errand *errand, const struct chord *chord, struct failure *failure)
{
    struct reply *down = send_key(errand, &chord->key, true, chord->modifiers);
    auto_reply *lifted = send_key(errand, &chord->key, false, chord->modifiers);

    return input_deliver(errand, down, failure) && input_deliver(errand, reply_hold(lifted), failure);
}

bool keyboard_press(struct errand *errand, const struct chord *chord, struct failure *failure)
{
    return keyboard_hold(errand, chord->modifiers, true, failure) && tap(errand, chord, failure) &&
           keyboard_hold(errand, chord->modifiers, false, failure);
}

/* Each key waits for the one before, which leaves the page's own tasks a turn between them. */
bool keyboard_type(struct errand *errand, const char *text, struct failure *failure)
{
    for (; *text; text = g_utf8_next_char(text)) {
        struct chord chord = chord_for(g_utf8_get_char(text));
        bool is_emoji = g_utf8_get_char(text) > 0xffff;

        if (*text == '\r')
            continue;
        /* A key event holds one UTF-16 unit. */
        if (!(is_emoji ? keyboard_insert(errand, chord.key.text, failure) : tap(errand, &chord, failure)))
            return false;
    }
    return true;
}

bool keyboard_insert(struct errand *errand, const char *text, struct failure *failure)
{
    return input_deliver(errand, DRIVE(errand->context->browser, insert_text, errand->tab->handle, text),
                         failure);
}

bool keyboard_paste(struct errand *errand, const char *text, struct failure *failure)
{
    struct reply *inserted = DRIVE(errand->context->browser, insert_text, errand->tab->handle, text);
    auto_reply *lifted = send_key(errand, &(struct key){.key = "Unidentified"}, false, 0);

    return input_deliver(errand, inserted, failure) && input_deliver(errand, reply_hold(lifted), failure);
}
