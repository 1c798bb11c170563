#include "runner/groundwork.h"

#include <curl/curl.h>
#include <glib.h>
#include <jansson.h>
#include <openssl/crypto.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/unit/unit.h"

/* Its clean-up frees what each thread holds, and so does a thread that ends in that same moment. */
static void openssl_does_not_clean_up_at_exit(void **state G_GNUC_UNUSED)
{
    int status = -1;

    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        curl_easy_cleanup(curl_easy_init());
        OPENSSL_atexit(abort);
        exit(0);
    }
    waitpid(child, &status, 0);
    assert_int_equal(status, 0);
}

static void json_is_never_left_short_of_memory(void **state G_GNUC_UNUSED)
{
    json_malloc_t allocate;

    json_get_alloc_funcs(&allocate, NULL);
    assert_true(allocate == g_malloc);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(openssl_does_not_clean_up_at_exit),
        cmocka_unit_test(json_is_never_left_short_of_memory),
    };

    groundwork_lay();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
