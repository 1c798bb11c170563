#include "browser/drag.h"

#include "browser/browser.h"
#include "browser/input.h"
#include "browser/pointer.h"
#include "browser/settle.h"

#define DRAG_STEPS 6
#define DRAG_START_PIXELS 12

/* Each move waits for the one before, since a busy browser makes one of those that are queued together. */
static bool carry(struct errand *errand, struct point *from, struct point to, int steps,
                  struct failure *failure)
{
    for (int step = 1; step <= steps; step++) {
        struct point point = {from->x + (to.x - from->x) * step / steps,
                              from->y + (to.y - from->y) * step / steps};

        if (!pointer_move(errand, (struct pointer_event){POINTER_MOVE, point, BUTTON_LEFT}, failure))
            return false;
    }
    *from = to;
    return true;
}

struct drag {
    struct point at, goal;
    char *goal_frame;
};

static enum outcome look_at_goal(struct errand *errand, const struct aimed *aimed, void *data,
                                 struct failure *failure G_GNUC_UNUSED)
{
    struct drag *drag = data;

    drag->goal = aimed->point;
    g_free(drag->goal_frame);
    drag->goal_frame = g_strdup(aimed->frame);
    input_end_watch(errand, aimed->frame);
    return OUTCOME_DONE;
}

static enum outcome press_on(struct errand *errand, const struct aimed *aimed, struct failure *failure)
{
    const struct pointer_event events[] = {{POINTER_MOVE, aimed->point},
                                           {POINTER_DOWN, aimed->point, BUTTON_LEFT, 1}};
    const struct pointer_event release = {POINTER_UP, aimed->point, BUTTON_LEFT, 1};
    struct deadline deadline = errand->deadline;
    auto_reply *reply = pointer_use_button(errand, events, 2, failure)
                            ? input_call_behind(errand, aimed->frame, "pressVerdict", failure)
                            : NULL;

    deadline.awaited = NO_ANSWER;
    if (!reply || (!reply_wait(reply, &deadline, failure) && !failure_is(failure, "document_gone")))
        return OUTCOME_FAILED;
    json_auto_t *watch = page_result(reply);
    if (member_is(watch, "verdict", "hit")) {
        input_end_watch(errand, aimed->frame);
        return OUTCOME_DONE;
    }
    return pointer_use_button(errand, &release, 1, failure) && input_finish(errand, aimed->frame, failure)
               ? OUTCOME_AGAIN
               : OUTCOME_FAILED;
}

/* Libraries and the browser itself take a press for a drag only once it has moved some way. */
static enum outcome pick_up(struct errand *errand, const struct aimed *aimed, void *data,
                            struct failure *failure)
{
    struct drag *drag = data;

    if (errand->context->browser->driver->drags_within_frames && strcmp(aimed->frame, drag->goal_frame) != 0)
        return outcome_of(
            fail(failure, "unsupported",
                 "this browser cannot drag from one frame to another\nuse Chromium for this test"));
    input_begin(errand);
    enum outcome outcome = press_on(errand, aimed, failure);
    if (outcome != OUTCOME_DONE)
        return outcome;
    drag->at = aimed->point;
    /* Not every browser lets the pointer leave the window, and there is room for it only up to the goal. */
    bool goes_left = drag->at.x >= DRAG_START_PIXELS && drag->goal.x < drag->at.x + DRAG_START_PIXELS;
    struct point away = {drag->at.x + (goes_left ? -DRAG_START_PIXELS : DRAG_START_PIXELS), drag->at.y};
    return outcome_of(carry(errand, &drag->at, away, 3, failure));
}

/* A list that is still shuffling its rows out of the way takes no notice of the pointer. */
static bool linger(struct errand *errand, struct drag *drag, struct failure *failure)
{
    return settle(errand, SETTLE_TO_ACT, failure) &&
           carry(errand, &drag->at, (struct point){drag->goal.x, drag->goal.y + 1}, 2, failure) &&
           settle(errand, SETTLE_TO_ACT, failure);
}

/*
 * The goal is looked for before the press, so that a missing one leaves nothing in mid-air, and again after
 * it, because picking something up can scroll the page or move its neighbours.
 */
bool drag_target(struct errand *errand, json_t *source, json_t *destination, struct failure *failure)
{
    struct drag drag = {0};
    const struct intent look = {"drop", true, look_at_goal, &drag};
    bool held = target_use(errand, destination, &look, failure) &&
                target_use(errand, source, &(struct intent){"click", false, pick_up, &drag}, failure);
    bool carried = held && target_use(errand, destination, &look, failure) &&
                   carry(errand, &drag.at, drag.goal, DRAG_STEPS, failure) && linger(errand, &drag, failure);
    g_autofree char *frame = drag.goal_frame;
    const struct pointer_event release = {POINTER_UP, drag.at, BUTTON_LEFT, 1};

    if (held && !carried)
        reply_release(pointer_send(errand, &release, 1));
    return carried && pointer_use_button(errand, &release, 1, failure) &&
           input_finish(errand, frame, failure);
}
