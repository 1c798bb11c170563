#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/pretend_browser.h"
#include "transport/bidi/bidi.h"
#include "transport/programs.h"

STAND_IN(find_no_program, program_find);
STAND_IN(launch_no_firefox, firefox_launch);
STAND_IN(open_no_socket, websocket_open);

char *find_no_program(const struct browser_choice *choice, G_GNUC_UNUSED struct failure *failure)
{
    return g_strdup(choice->browser);
}

char *launch_no_firefox(G_GNUC_UNUSED struct bidi *bidi, G_GNUC_UNUSED const char *program,
                        G_GNUC_UNUSED const struct browser_choice *choice,
                        G_GNUC_UNUSED const struct deadline *deadline, G_GNUC_UNUSED struct failure *failure)
{
    return g_strdup("no address");
}

struct channel *open_no_socket(G_GNUC_UNUSED const char *url, const struct channel_listener *listener,
                               G_GNUC_UNUSED const struct deadline *deadline,
                               G_GNUC_UNUSED struct failure *failure)
{
    return pretend_channel_open(listener);
}
