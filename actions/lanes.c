#include "actions/lanes.h"

#include "browser/tabs.h"
#include "browser/windows.h"

struct tab *lane_current(struct tab *lane)
{
    for (unsigned index = lane ? lane->context->tabs->len : 0; index-- > 0;)
        if (tab_descends_from(lane->context->tabs->pdata[index], lane))
            return lane->context->tabs->pdata[index];
    return lane;
}

static void note_failure(struct lanes *lanes, size_t item, const struct failure *failure)
{
    if (lanes->failure.code && lanes->failed_item < item)
        return;
    lanes->failed_item = item;
    failure_copy(&lanes->failure, failure);
}

static struct deadline step_deadline(const struct lanes *lanes)
{
    return deadline_after(step_timeout_ms(lanes->step), &lanes->step->stage->context->life);
}

static void close_tab_and_popups(struct lanes *lanes, struct tab *tab, bool itself)
{
    struct deadline deadline = step_deadline(lanes);
    auto_failure failure = {0};

    while (tab->main && (itself || lane_current(tab) != tab) &&
           tab_close(lane_current(tab), &deadline, &failure))
        continue;
}

static struct tab *open_lane(struct lanes *lanes, struct failure *failure)
{
    struct context *context = lanes->step->stage->context;
    struct deadline deadline = step_deadline(lanes);
    struct tab *tab = window_open_tab(context, context->current ? context->current->window : NULL, false,
                                      &deadline, failure);

    /* A tab's own policy binds the tabs that work for it. */
    if (tab && lanes->step->errand.tab && lanes->step->errand.tab->policy) {
        json_decref(tab->policy);
        tab->policy = json_incref(lanes->step->errand.tab->policy);
    }
    return tab ? tab_hold(tab) : NULL;
}

static void work_through(struct lanes *lanes, struct tab *tab)
{
    struct deadline forever = deadline_after(FOREVER_MS, NULL);

    while (!lanes->done)
        wait_for_change(&forever, NULL);
    while (!lanes->failure.code && lanes->next < lanes->items) {
        size_t item = lanes->next++;
        auto_failure failure = {0};

        if (!lanes->work(lanes, tab, item, &failure))
            note_failure(lanes, item, &failure);
        for (lanes->done[item] = true; lanes->done[lanes->done_below];)
            lanes->done_below++;
        model_changed();
        close_tab_and_popups(lanes, tab, false);
    }
}

static void *run_lane(void *data)
{
    struct lanes *lanes = data;
    struct failure failure = {0};

    model_lock();
    struct tab *tab = open_lane(lanes, &failure);
    if (tab) {
        work_through(lanes, tab);
        close_tab_and_popups(lanes, tab, true);
    } else {
        note_failure(lanes, SIZE_MAX, &failure);
    }
    tab_release(tab);
    failure_clear(&failure);
    lanes->running--;
    model_changed();
    model_unlock();
    return NULL;
}

static void start_lanes(struct step *step, struct lanes *lanes, size_t count)
{
    lanes->step = step;
    while (lanes->running < count && !lanes->failure.code) {
        int error = thread_start(run_lane, lanes);

        if (error)
            fail(&lanes->failure, "browser_error", "no thread could be started: %s", g_strerror(error));
        lanes->running += !error;
    }
}

void lanes_open_early(struct step *step, struct lanes *lanes)
{
    start_lanes(step, lanes, lanes->tabs);
}

bool lanes_run(struct step *step, struct lanes *lanes, struct failure *failure)
{
    /* The lanes borrow from the caller, and end by themselves once the test is cancelled. */
    struct deadline forever = deadline_after(FOREVER_MS, NULL);
    g_autofree bool *done = g_new0(bool, lanes->items + 1);

    lanes->done = done;
    model_changed();
    start_lanes(step, lanes, MIN(lanes->tabs, lanes->items));
    while (lanes->running)
        wait_for_change(&forever, failure);
    bool passed = !lanes->failure.code || failure_copy(failure, &lanes->failure);
    failure_clear(&lanes->failure);
    lanes->done = NULL;
    return passed;
}

bool lanes_await_turn(const struct lanes *lanes, size_t item, struct failure *failure)
{
    struct deadline forever = deadline_after(FOREVER_MS, &lanes->step->stage->context->life);

    while (lanes->done_below < item)
        if (!wait_for_change(&forever, failure))
            return false;
    return !lanes->failure.code || lanes->failed_item > item ||
           fail(failure, "output_error", "nothing was saved, because an earlier item has failed");
}
