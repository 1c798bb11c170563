/* What libFuzzer calls. */
#include <stdint.h>
#include <stdio.h>

#include "base/wait.h"
#include "tests/fuzz/fuzz.h"

/* GLib only logs a call with wrong arguments, and ends a program in a way that libFuzzer does not catch. */
static void abort_on_log(G_GNUC_UNUSED const char *domain, G_GNUC_UNUSED GLogLevelFlags level,
                         const char *message, G_GNUC_UNUSED void *data)
{
    fprintf(stderr, "%s\n", message);
    abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    g_autofree char *input = g_malloc(length + 1);

    memcpy(input, bytes, length);
    input[length] = '\0';
    g_log_set_default_handler(abort_on_log, NULL);
    model_lock();
    fuzz(input, length);
    model_unlock();
    return 0;
}
