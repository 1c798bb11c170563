#include "browser/highlight.h"

#include "browser/capture.h"
#include "browser/frames.h"
#include "browser/navigation.h"

#define GLANCE_MS 200
#define MEASURE_MS 500

static bool can_highlight(const struct errand *errand)
{
    const struct tab *tab = errand->tab;

    return errand->context->highlights && errand->context->browser->driver->operations->highlight && tab &&
           tab->main && !tab->worker && !tab_is_navigating(tab);
}

static bool highlight_in(const struct errand *errand, const char *frame)
{
    auto_errand inquiry = errand_begin(errand->context, errand->tab, MEASURE_MS);
    struct box box;

    if (!capture_box_of_mark(&inquiry, frame, &box))
        return false;
    inquiry.tab->highlighted = true;
    DRIVE(errand->context->browser, highlight, inquiry.tab->handle, &box);
    return true;
}

bool highlight_aim(struct errand *errand, const char *frame)
{
    int64_t start = clock_ms();
    auto_failure interruption = {0};

    if (!can_highlight(errand))
        return false;
    if (highlight_in(errand, frame))
        wait_out(GLANCE_MS, &errand->deadline, &interruption);
    /* Being watched is not to make a step late. */
    errand->deadline.at += clock_ms() - start;
    return true;
}

void highlight_after_step(struct errand *errand)
{
    for (unsigned index = 0; index < errand->held->len; index++)
        highlight_remove(errand->held->pdata[index]);
    if (!errand->sought || errand->acted || !can_highlight(errand))
        return;
    g_autoptr(GPtrArray) frames = tab_frames(errand->tab);
    json_auto_t *handles = json_array();

    for (unsigned index = 0; index < frames->len; index++) {
        const struct frame *frame = frames->pdata[index];

        if (frame->callable && !frame->unresponsive)
            json_array_append_new(handles, json_string(frame->handle));
    }
    for (size_t index = 0; index < json_array_size(handles); index++)
        if (highlight_in(errand, item_text(handles, index)))
            return;
}

void highlight_remove(struct tab *tab)
{
    if (tab->highlighted && tab->main)
        DRIVE(tab->context->browser, highlight, tab->handle, NULL);
    tab->highlighted = false;
}
