#include "transport/driver.h"

#include "transport/bidi/bidi.h"
#include "transport/extension/extension.h"
#include "transport/extension/pairing.h"
#include "transport/programs.h"

struct driver *driver_open(const struct browser_choice *choice, const struct driver_events *events,
                           void *listener, const struct deadline *deadline, struct failure *failure)
{
    if (pairing_port_of(choice->connect))
        return extension_open(pairing_port_of(choice->connect), events, listener, deadline, failure);
    if (choice_is_firefox(choice))
        return bidi_open(choice, events, listener, deadline, failure);
    return cdp_open(choice, events, listener, deadline, failure);
}
