#include "runner/pause.h"

#include <unistd.h>

#include "browser/highlight.h"
#include "reports/plain.h"
#include "reports/results.h"

static unsigned ends; /* counts them, so that one from before a pause does not end it */

void pause_end(void)
{
    ends++;
    model_changed();
}

/* Not through stdio, whose lock a thread that is still reading would hold at exit. */
static void *read_keyboard(void *unused G_GNUC_UNUSED)
{
    for (char key; read(STDIN_FILENO, &key, 1) == 1;) {
        model_lock();
        if (key == '\n')
            pause_end();
        model_unlock();
    }
    return NULL;
}

static void tell_failure(const struct stage *stage)
{
    json_auto_t *test = json_pack("{sO}", "failure", json_array_get(stage->failures, 0));
    json_auto_t *redacted = results_redacted(test);
    g_autoptr(GString) lines = g_string_new("\n");

    append_failure(lines, &palette_none, redacted, failure_at(redacted, 0), NULL);
    fprintf(stderr, "%sPaused with the page open. Press Enter here, or close the page, to go on.\n",
            lines->str);
}

void pause_at_failure(const struct stage *stage)
{
    static bool is_reading;
    auto_errand errand = errand_begin(stage->context, stage->context->current, FOREVER_MS);
    const struct tab *tab = errand.tab;
    unsigned earlier_ends = ends;
    auto_failure ended = {0};

    if (!tab || !tab->main || is_cancelled(&tab->life, NULL))
        return;
    struct deadline deadline = deadline_after(FOREVER_MS, &tab->life);

    is_reading = is_reading || thread_start(read_keyboard, NULL) == 0;
    errand.sought = stage->failed_at_target;
    highlight_after_step(&errand);
    tell_failure(stage);
    while (ends == earlier_ends && tab->main && wait_for_change(&deadline, &ended))
        continue;
}
