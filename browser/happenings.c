#include "browser/happenings.h"

static struct happening *add(GQueue *queue, enum happening_kind kind, const char *place, const char *text,
                             const char *detail)
{
    struct happening *happening = g_new(struct happening, 1);

    *happening = (struct happening){kind, g_strdup(place), g_strdup(text), g_strdup(detail)};
    g_queue_push_tail(queue, happening);
    model_changed();
    return happening;
}

void happening_free(void *data)
{
    struct happening *happening = data;

    g_free(happening->place);
    g_free(happening->text);
    g_free(happening->detail);
    g_free(happening);
}

static bool tab_opened(void *queue, const char *context G_GNUC_UNUSED, const char *tab, const char *opener)
{
    add(queue, TAB_OPENED, tab, NULL, NULL)->flag = opener != NULL;
    return true;
}

static void tab_announced(void *queue, const char *opener, const char *url)
{
    add(queue, TAB_ANNOUNCED, opener, url, NULL);
}

static void tab_closed(void *queue, const char *tab)
{
    add(queue, TAB_CLOSED, tab, NULL, NULL);
}

static void document_changed(void *queue, const char *frame, bool callable)
{
    add(queue, DOCUMENT_CHANGED, frame, NULL, NULL)->flag = callable;
}

static void navigation_asked(void *queue, const char *frame, const char *url)
{
    add(queue, NAVIGATION_ASKED, frame, url, NULL);
}

static void tab_departed(void *queue, const char *tab, const char *url, enum departure departure)
{
    add(queue, TAB_DEPARTED, tab, url, NULL)->departure = departure;
}

static void navigated(void *queue, const char *frame, const char *url, const char *request)
{
    add(queue, NAVIGATED, frame, url, request);
}

static void request_ended(void *queue, const char *tab, const char *request, const char *error)
{
    if (error && *error)
        add(queue, REQUEST_FAILED, tab, request, NULL);
}

static void dialog_opened(void *queue, const char *tab, const char *type, const char *text,
                          const char *offer G_GNUC_UNUSED)
{
    add(queue, DIALOG_OPENED, tab, text, type);
}

static void dialog_closed(void *queue, const char *tab, bool accepted, const char *answer)
{
    add(queue, DIALOG_CLOSED, tab, answer, NULL)->flag = accepted;
}

static void download_began(void *queue, const char *frame, const char *download G_GNUC_UNUSED,
                           const char *url G_GNUC_UNUSED, const char *name)
{
    add(queue, DOWNLOAD_BEGAN, frame, name, NULL);
}

static void library_told(void *queue, const char *tab, const char *frame, const char *text)
{
    add(queue, LIBRARY_TOLD, tab, text, frame);
}

static void browser_lost(void *queue)
{
    add(queue, BROWSER_LOST, "", NULL, NULL);
}

const struct driver_events queueing_events = {
    .tab_opened = tab_opened,
    .tab_announced = tab_announced,
    .tab_closed = tab_closed,
    .document_changed = document_changed,
    .navigation_asked = navigation_asked,
    .tab_departed = tab_departed,
    .navigated = navigated,
    .request_ended = request_ended,
    .dialog_opened = dialog_opened,
    .dialog_closed = dialog_closed,
    .download_began = download_began,
    .library_told = library_told,
    .browser_lost = browser_lost,
};
