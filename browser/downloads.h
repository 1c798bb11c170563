/* A context's downloads. The browser writes each under a name of its own, and it gets its real one when
 * whole. */
#pragma once

#include "browser/errand.h"

struct download {
    int64_t id;
    char *handle;
    struct context *context;
    struct tab *tab; /* held */
    char *folder;    /* under the context's download folder, or NULL */
    char *url, *name;
    char *path; /* once completed */
    enum {
        DOWNLOAD_IN_PROGRESS,
        DOWNLOAD_COMPLETED,
        DOWNLOAD_FAILED
    } state;
    int64_t received, total;
    bool taken;
    bool is_wanted;    /* a step has asked or waited for it */
    bool is_too_large; /* and was stopped for that */
    bool is_crossing;  /* from the browser's machine, in a thread that `crossing` ends */
    struct cancellation crossing;
    struct failure crossing_failure;
};

/* `folder` and `name` may be NULL. */
struct download_order {
    const char *url, *folder, *name;
    bool asks; /* the person, where to keep the file; the download folder then gets a copy */
};

/*
 * Begins to download an address with the cookies and the policy of the errand's tab, through a tab that
 * `*carrier` holds for the next call. Returns NULL on failure.
 */
struct download *download_start(struct errand *errand, struct tab **carrier,
                                const struct download_order *order, struct failure *failure);

/* Closes and releases the carrier, if there is one. */
void download_carrier_end(struct tab **carrier);

/* Waits until it is whole. Fails with `download_failed` if it breaks off. */
bool download_await(const struct download *download, const struct deadline *deadline,
                    struct failure *failure);

json_t *download_describe(const struct download *download);

/* Forgets them all, and removes what has arrived of the unfinished ones. */
void downloads_clear(struct context *context);

void on_download_began(void *browser, const char *frame_handle, const char *handle, const char *url,
                       const char *name);
void on_download_moved(void *data, const char *handle, int64_t received, int64_t total);
void on_download_ended(void *data, const char *handle, bool whole);
