#include <stdio.h>

#include "runner/commands.h"
#include "runner/complaints.h"
#include "transport/extension/bundle.h"
#include "transport/extension/pairing.h"

static int port = DEFAULT_EXTENSION_PORT;

static const GOptionEntry extension_flags[] = {
    {"port", 0, 0, G_OPTION_ARG_INT, &port,
     "The loopback port at which it looks for callsheet (default: " G_STRINGIFY(DEFAULT_EXTENSION_PORT) ")",
     "N"},
    {0},
};

static int extension(char **arguments)
{
    auto_failure failure = {0};

    if (port < 1024 || port > G_MAXUINT16)
        return invalid_call("--port takes a number from 1024 to %d", G_MAXUINT16);
    if (!*arguments[0])
        return invalid_call("`extension` needs the name of a folder");
    g_autofree char *folder = g_canonicalize_filename(arguments[0], NULL), *key = pairing_key(true, &failure);
    g_autofree char *suffix = port == DEFAULT_EXTENSION_PORT ? g_strdup("") : g_strdup_printf(":%d", port);

    if (!key || !bundle_write(folder, port, key, &failure)) {
        tell_error("%s", failure.message);
        return EXIT_UNUSABLE;
    }
    printf("Wrote version %s of the extension to %s.\n"
           "The folder holds your pairing key: leave it where it is, and give it to nobody.\n\n"
           "1. Open chrome://extensions in your browser, and switch on Developer mode.\n"
           "2. Press \"Load unpacked\" and choose that folder. If it is loaded already, press its reload "
           "button.\n"
           "3. Try it: callsheet doctor --connect extension%s\n",
           bundle_version(), folder, suffix);
    return EXIT_PASSED;
}

const struct subcommand subcommand_extension = {
    .name = "extension",
    .arguments = "DIR",
    .summary = "Write the extension through which playbooks run in your own browser.",
    .least_arguments = 1,
    .most_arguments = 1,
    .flags = {extension_flags},
    .run = extension,
};
