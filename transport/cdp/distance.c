/*
 * What a browser shares with callsheet. Its address does not tell: a port on loopback may lead into a
 * container or a tunnel, and a Grid's node may be this very machine. So a tab is sent through a gate that
 * admits nothing.
 */
#include <glib/gstdio.h>

#include "transport/cdp/remote.h"
#include "transport/gate.h"
#include "transport/process.h"

/* Something else may have the gate's port on the browser's machine, and never answer. */
#define KNOCK_MS 5000
#define TIMED_CALLS 3

static enum admission note_this_user(void *data, const char *host G_GNUC_UNUSED,
                                     int64_t waited_ms G_GNUC_UNUSED)
{
    struct apart *apart = data;

    apart->loopback = apart->gate = false;
    return REFUSE;
}

static void note_another_user(void *apart)
{
    ((struct apart *)apart)->loopback = false;
}

/* One text of the result of a call in the browser's own session, to be freed; or NULL. */
static char *ask_for(struct cdp *cdp, const char *name, struct call call, const struct deadline *deadline,
                     struct failure *failure)
{
    json_auto_t *result = reply_take(cdp_ask(cdp, call), deadline, failure);

    return result ? g_strdup(member_text_or(result, name, "")) : NULL;
}

static bool open_own_tab(struct cdp *cdp, int port, const struct deadline *deadline, struct failure *failure)
{
    struct remote *remote = cdp->remote;
    json_t *params = cdp_context_params(&(struct context_setup){.gate_port = port});

    remote->own_context =
        ask_for(cdp, "browserContextId", (struct call){NULL, "Target.createBrowserContext", params}, deadline,
                failure);
    if (!remote->own_context)
        return false;
    g_autofree char *tab =
        ask_for(cdp, "targetId",
                (struct call){NULL, "Target.createTarget", cdp_quiet_tab_params(cdp, remote->own_context)},
                deadline, failure);
    if (!tab)
        return false;
    params = json_pack("{ss sb}", "targetId", tab, "flatten", true);
    remote->own_session =
        ask_for(cdp, "sessionId", (struct call){NULL, "Target.attachToTarget", params}, deadline, failure);
    return remote->own_session != NULL;
}

static struct reply *send_own_tab(struct cdp *cdp, const char *url)
{
    return cdp_ask(cdp, (struct call){cdp->remote->own_session, "Page.navigate",
                                      json_pack("{ss}", "url", url), read_navigation});
}

static bool knock(struct cdp *cdp, const struct deadline *deadline, struct failure *failure)
{
    struct apart *apart = &cdp->driver.apart;
    struct gate *gate =
        gate_open(&(struct gate_keeper){note_this_user, NULL, apart, note_another_user}, NULL, failure);
    auto_failure outcome = {0};

    if (!gate)
        return false;
    bool opened = open_own_tab(cdp, gate_port(gate), deadline, failure);
    const struct deadline moment = deadline_within(deadline, KNOCK_MS);
    if (opened)
        reply_finish(send_own_tab(cdp, "http://callsheet.invalid/"), &moment, &outcome);
    gate_close(gate);
    apart->ignores_proxies = apart->loopback && !strstr(outcome.message ?: "", "ERR_PROXY_CONNECTION_FAILED");
    return opened && reply_finish(send_own_tab(cdp, "about:blank"), deadline, failure);
}

/* A container may have this machine's network and user, and a disk of its own. */
static bool finds_our_file(struct cdp *cdp, const struct deadline *deadline)
{
    auto_failure failure = {0};
    g_autofree char *folder = scratch_folder_new(&failure), *text = g_uuid_string_random();

    if (!folder)
        return false;
    g_autofree char *path = g_build_filename(folder, "mark", NULL);
    bool found = g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL) &&
                 ferry_reads(cdp, path, text, deadline);
    g_remove(path);
    g_rmdir(folder);
    return found;
}

/* The quickest of a few, since a browser that has just started is busy. */
static bool time_round_trip(struct cdp *cdp, const struct deadline *deadline, struct failure *failure)
{
    int64_t quickest = G_MAXINT;

    for (int count = 0; count < TIMED_CALLS; count++) {
        int64_t start = clock_ms();

        if (!reply_finish(cdp_ask(cdp, (struct call){NULL, "Browser.getVersion"}), deadline, failure))
            return false;
        quickest = MIN(quickest, clock_ms() - start);
    }
    cdp->driver.round_trip_ms = (int)quickest;
    return true;
}

bool remote_measure(struct cdp *cdp, const struct deadline *deadline, struct failure *failure)
{
    struct remote *remote = cdp->remote;
    struct apart *apart = &cdp->driver.apart;

    *apart = (struct apart){.loopback = true, .gate = true};
    if (!time_round_trip(cdp, deadline, failure) || !knock(cdp, deadline, failure))
        return false;
    apart->files = remote->session || apart->gate || !finds_our_file(cdp, deadline);
    return apart->files ||
           reply_finish(cdp_context_close(&cdp->driver, remote->own_context), deadline, failure);
}
