#include "browser/pointer.h"

#include "browser/browser.h"
#include "browser/input.h"
#include "browser/keyboard.h"

#define MOVE_ANSWER_MS 400

struct reply *pointer_send(struct errand *errand, const struct pointer_event *events, size_t count)
{
    return DRIVE(errand->context->browser, pointer, errand->tab->handle, events, count);
}

bool pointer_use_button(struct errand *errand, const struct pointer_event *events, size_t count,
                        struct failure *failure)
{
    bool ends_up = events[count - 1].kind == POINTER_UP;

    if (!input_await(errand, failure))
        return false;
    errand->tab->hovered_in = 0;
    input_sent(errand, pointer_send(errand, events, count),
               ends_up ? ENDING_POINTER_UP : ENDING_POINTER_DOWN);
    errand->input.counts[ENDING_POINTER_UP] += events[count - 1].count - 1;
    return true;
}

static bool press_and_release(struct errand *errand, struct point point, struct click click,
                              struct failure *failure)
{
    struct pointer_event events[5] = {{POINTER_MOVE, point, BUTTON_NONE, 0, click.modifiers}};
    size_t count = 1;

    for (int number = 1; number <= MIN(click.count, 2); number++) {
        events[count++] = (struct pointer_event){POINTER_DOWN, point, click.button, number, click.modifiers};
        events[count++] = (struct pointer_event){POINTER_UP, point, click.button, number, click.modifiers};
    }
    return keyboard_hold(errand, click.modifiers, true, failure) &&
           pointer_use_button(errand, events, count, failure) &&
           keyboard_hold(errand, click.modifiers, false, failure);
}

enum outcome pointer_click(struct errand *errand, const struct aimed *aimed, struct click click,
                           json_t **after, struct failure *failure)
{
    input_begin(errand);
    json_auto_t *state = press_and_release(errand, aimed->point, click, failure)
                             ? input_end(errand, aimed->frame, failure)
                             : NULL;

    if (!state)
        return OUTCOME_FAILED;
    if (member_is(state, "verdict", "miss") || member_is(state, "verdict", "none")) {
        fail(failure, "target_not_usable",
             "the click did not reach its target: something else came under the pointer each time");
        return OUTCOME_HINDERED;
    }
    if (after)
        *after = json_incref(state);
    return OUTCOME_DONE;
}

static enum outcome use_click(struct errand *errand, const struct aimed *aimed, void *click,
                              struct failure *failure)
{
    return pointer_click(errand, aimed, *(struct click *)click, NULL, failure);
}

bool click_target(struct errand *errand, json_t *targets, struct click click, struct failure *failure)
{
    return target_use(errand, targets, &(struct intent){"click", false, use_click, &click}, failure);
}

/* A move is answered with the next frame, which a tab that is not drawn may never have. */
bool pointer_move(struct errand *errand, struct pointer_event event, struct failure *failure)
{
    if (!input_await(errand, failure))
        return false;
    struct deadline moment = deadline_within(&errand->deadline, MOVE_ANSWER_MS);
    return reply_finish(pointer_send(errand, &event, 1), &moment, failure) ||
           failure_is(failure, "timeout") || failure_is(failure, "document_gone");
}

bool pointer_hover(struct errand *errand, const struct aimed *aimed, unsigned modifiers,
                   struct failure *failure)
{
    input_begin(errand);
    errand->tab->hovered_in = errand->tab->arrivals;
    return keyboard_hold(errand, modifiers, true, failure) &&
           pointer_move(errand, (struct pointer_event){POINTER_MOVE, aimed->point, BUTTON_NONE, 0, modifiers},
                        failure) &&
           keyboard_hold(errand, modifiers, false, failure) && input_finish(errand, aimed->frame, failure);
}

bool pointer_is_astray(const struct tab *tab)
{
    return !tab->hovered_in || tab->hovered_in != tab->arrivals;
}

/* Not out of the window, which some browsers refuse and some pages answer with an offer. */
bool pointer_put_aside(struct errand *errand, struct failure *failure)
{
    errand->tab->stirred = true;
    return pointer_move(errand, (struct pointer_event){POINTER_MOVE}, failure);
}
