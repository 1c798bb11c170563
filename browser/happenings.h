/* What happens in a browser that a person works in, queued so that a thread that may block takes it in order.
 */
#pragma once

#include "base/json.h"
#include "transport/driver.h"

enum happening_kind {
    TAB_OPENED,    /* `flag`: a page opened it */
    TAB_ANNOUNCED, /* by the tab that opens it */
    TAB_CLOSED,
    DOCUMENT_CHANGED, /* `flag`: it takes calls */
    NAVIGATION_ASKED, /* `text`: the address */
    TAB_DEPARTED,     /* `text`: the address */
    NAVIGATED,        /* `text`: the address; `detail`: its request */
    REQUEST_FAILED,   /* `text`: the request */
    DIALOG_OPENED,    /* `text`: its words; `detail`: its type */
    DIALOG_CLOSED,    /* `text`: the answer; `flag`: it was accepted */
    DOWNLOAD_BEGAN,   /* `text`: the file's name */
    LIBRARY_TOLD,     /* `text`: what it told; `detail`: in which frame */
    BROWSER_LOST,
};

struct happening {
    enum happening_kind kind;
    char *place; /* a tab or a frame */
    char *text, *detail;
    bool flag;
    enum departure departure;
};

/* Their listener is a GQueue of happenings. */
extern const struct driver_events queueing_events;

void happening_free(void *data);
