#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/pretend_browser.h"
#include "transport/cdp/cdp.h"

STAND_IN(launch_no_chromium, chromium_launch);

bool launch_no_chromium(struct cdp *cdp, G_GNUC_UNUSED const struct browser_choice *choice,
                        const struct channel_listener *listener, G_GNUC_UNUSED char **program,
                        G_GNUC_UNUSED struct failure *failure)
{
    cdp->client.channel = pretend_channel_open(listener);
    return true;
}
