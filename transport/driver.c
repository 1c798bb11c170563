#include "transport/driver.h"

#include "transport/cdp/cdp.h"

struct driver *driver_open(const struct browser_choice *choice, const struct driver_events *events,
                           void *listener, const struct deadline *deadline, struct failure *failure)
{
    return cdp_open(choice, events, listener, deadline, failure);
}
