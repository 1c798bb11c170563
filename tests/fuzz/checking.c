#include "base/file_text.h"
#include "runner/suite.h"
#include "tests/fuzz/fuzz.h"

STAND_IN(read_own_file, file_text_read);
STAND_IN(read_own_file_up_to, file_text_read_up_to);
ORIGINAL(read_any_file_up_to, file_text_read_up_to);

/* A playbook can name any file, and what it finds must not depend on the machine. */
char *read_own_file_up_to(const char *file, unsigned limit_mb, struct failure *failure)
{
    g_autofree char *path = g_canonicalize_filename(file, NULL);

    if (g_str_has_prefix(path, fuzz_folder()))
        return read_any_file_up_to(file, limit_mb, failure);
    fail(failure, "unreadable_file", "cannot read this file: it is outside the folder");
    return NULL;
}

char *read_own_file(const char *file, struct failure *failure)
{
    return read_own_file_up_to(file, SOURCE_LIMIT_MB, failure);
}

static void prepare(const struct plan *plan)
{
    auto_failure failure = {0};
    json_auto_t *settings = NULL;
    struct variables *variables;

    if (plan_prepare(plan, &variables, &settings, &failure))
        variables_free(variables);
    else
        g_assert_true(failure.code);
}

bool passes_check(char *path)
{
    struct suite *suite = suite_load(&(struct selection){.paths = (char *[]){path, NULL}}, false);

    if (!suite)
        return false;
    for (unsigned index = 0; index < suite->plans->len; index++)
        prepare(suite->plans->pdata[index]);
    suite_free(suite);
    return true;
}
