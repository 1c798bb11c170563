#include "reports/progress.h"

#include <stdio.h>

#include "base/text.h"
#include "base/wait.h"
#include "reports/secrets.h"

#define REDRAW_MS 100
#define MOST_JOBS_SHOWN 8

#define ERASE_BELOW "\r\033[J"
#define WRAP_OFF "\033[?7l"
#define WRAP_ON "\033[?7h"
#define CURSOR_UP "\033[%dA\r"

struct progress {
    const struct palette *palette;
    size_t test_count, ended, failed;
    int64_t started;
    GPtrArray *jobs; /* the line of each, not yet redacted, or NULL */
    struct cancellation stop;
    GThread *thread;
};

static void append_totals(GString *screen, const struct progress *progress)
{
    const struct palette *palette = progress->palette;
    g_autofree char *elapsed = duration_text((clock_ms() - progress->started) / 1000 * 1000);

    g_string_append_printf(screen, "%s%zu of %zu done%s", palette->strong, progress->ended,
                           progress->test_count, palette->reset);
    if (progress->failed)
        g_string_append_printf(screen, ", %s%zu failed%s", palette->failed, progress->failed, palette->reset);
    if (clock_ms() - progress->started >= 1000)
        g_string_append_printf(screen, ", %s", elapsed);
}

/* The cursor is left at the top of the lines, which never wrap, so that erasing needs no count of them. */
static void draw(const struct progress *progress)
{
    g_autoptr(GString) screen = g_string_new(ERASE_BELOW WRAP_OFF "\n");
    int shown = 0;

    append_totals(screen, progress);
    for (unsigned job = 0; job < progress->jobs->len && shown < MOST_JOBS_SHOWN; job++) {
        g_autofree char *line = redact_text(progress->jobs->pdata[job]);

        if (!line)
            continue;
        g_string_append(screen, "\n  ");
        append_styled(screen, progress->palette, progress->palette->faint, line);
        shown++;
    }
    g_string_append_printf(screen, WRAP_ON CURSOR_UP, shown + 1);
    fputs(screen->str, stderr);
}

static void *keep_drawing(void *data)
{
    struct progress *progress = data;
    struct deadline forever = deadline_after(FOREVER_MS, &progress->stop);
    auto_failure stopped = {0};

    model_lock();
    while (wait_out(REDRAW_MS, &forever, &stopped))
        draw(progress);
    model_unlock();
    return NULL;
}

struct progress *progress_start(size_t test_count, const struct palette *palette)
{
    struct progress *progress = g_new0(struct progress, 1);

    progress->palette = palette;
    progress->test_count = test_count;
    progress->started = clock_ms();
    progress->jobs = g_ptr_array_new_with_free_func(g_free);
    progress->thread = g_thread_new("progress", keep_drawing, progress);
    return progress;
}

void progress_set_job(struct progress *progress, unsigned job, const char *test_name, const char *activity)
{
    if (job >= progress->jobs->len)
        g_ptr_array_set_size(progress->jobs, (int)job + 1);
    g_free(progress->jobs->pdata[job]);
    progress->jobs->pdata[job] = test_name ? g_strjoin(" › ", test_name, activity, NULL) : NULL;
}

void progress_count_test(struct progress *progress, gboolean failed)
{
    progress->ended++;
    progress->failed += failed;
    fputs(ERASE_BELOW, stderr);
}

void progress_stop(struct progress *progress)
{
    cancel(&progress->stop, "cancelled", "the run has ended");
    model_unlock();
    g_thread_join(progress->thread);
    model_lock();
    fputs(ERASE_BELOW, stderr);
    failure_clear(&progress->stop.reason);
    g_ptr_array_unref(progress->jobs);
    g_free(progress);
}
