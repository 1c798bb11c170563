#include "browser/frames.h"

#include "browser/browser.h"
#include "browser/errand.h"
#include "browser/requests.h"

struct frame *frame_add(struct tab *tab, struct frame *parent, const char *handle)
{
    struct frame *frame = g_new(struct frame, 1);

    *frame = (struct frame){
        .handle = g_strdup(handle), .tab = tab, .parent = parent, .children = g_ptr_array_new()};
    if (parent)
        g_ptr_array_add(parent->children, frame);
    g_hash_table_insert(tab->context->browser->frames, frame->handle, frame);
    return frame;
}

void frame_remove_children(struct frame *frame)
{
    while (frame->children->len)
        frame_remove(frame->children->pdata[frame->children->len - 1]);
}

void frame_remove(struct frame *frame)
{
    frame_remove_children(frame);
    requests_forget(frame, NULL);
    if (frame->parent)
        g_ptr_array_remove(frame->parent->children, frame);
    g_hash_table_remove(frame->tab->context->browser->frames, frame->handle);
    g_ptr_array_unref(frame->children);
    g_free(frame->navigation);
    g_free(frame->handle);
    g_free(frame);
    model_changed();
}

GPtrArray *tab_frames(const struct tab *tab)
{
    GPtrArray *frames = g_ptr_array_new();

    if (tab->main)
        g_ptr_array_add(frames, tab->main);
    for (unsigned index = 0; index < frames->len; index++)
        g_ptr_array_extend(frames, ((struct frame *)frames->pdata[index])->children, NULL, NULL);
    return frames;
}

void on_frame_attached(void *browser, const char *handle, const char *parent_handle)
{
    struct frame *parent = browser_frame(browser, parent_handle);

    if (parent && !browser_frame(browser, handle))
        frame_add(parent->tab, parent, handle);
    model_changed();
}

void on_frame_detached(void *browser, const char *handle)
{
    struct frame *frame = browser_frame(browser, handle);

    if (frame && frame->parent)
        frame_remove(frame);
}

void on_document_changed(void *browser, const char *handle, bool callable)
{
    struct frame *frame = browser_frame(browser, handle);

    if (!frame)
        return;
    frame->callable = callable;
    frame->awaits_document &= !callable;
    frame->unresponsive = false;
    frame->document++;
    frame->tab->activity++;
    if (callable && !frame->parent && frame->tab->overlay)
        reply_release(
            page_send(frame->tab->context, handle, "showOverlay", json_incref(frame->tab->overlay)));
    model_changed();
}
