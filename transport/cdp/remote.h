/* A Chromium that someone else runs, perhaps on another machine: behind a debugging port, or on a Grid. */
#pragma once

#include "transport/cdp/cdp.h"
#include "transport/grid.h"

struct remote {
    struct endpoint *endpoint;
    struct client *client;
    struct channel_listener listener;
    struct grid_session *session; /* or NULL */
    char *folder;                 /* on the browser's machine, for downloads that have to be fetched */
    bool folder_stays;            /* nothing removes it when the browser ends */
    /* A tab of the driver's own, which can read that machine's files. */
    char *own_context, *own_session;
};

/* remote.c */
/* Opens the client's channel. After a wait in a Grid's queue, the deadline is put off by as long. */
bool remote_open(struct cdp *cdp, const struct browser_choice *choice,
                 const struct channel_listener *listener, struct deadline *deadline, struct failure *failure);
/* Words a failure of connecting, unless that has been done. Returns false. */
bool remote_explain(const struct remote *remote, struct failure *failure);
void remote_close(struct remote *remote);

/* distance.c */
/* Finds out what the browser shares with callsheet, for `apart` in the driver. */
bool remote_measure(struct cdp *cdp, const struct deadline *deadline, struct failure *failure);

/* ferry.c */
/* Gives the files to the field that `field` names in a session. */
bool ferry_upload(struct cdp *cdp, const char *session, const char *field, const json_t *paths,
                  const struct deadline *deadline, struct failure *failure);
/* Whether the browser finds this text in the file. */
bool ferry_reads(struct cdp *cdp, const char *path, const char *text, const struct deadline *deadline);
bool cdp_download_fetch(struct driver *driver, const char *download, int64_t size, const char *path,
                        const struct deadline *deadline, struct failure *failure);
