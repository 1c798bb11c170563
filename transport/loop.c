#include "transport/loop.h"

#include <pthread.h>

#include "base/wait.h"

/* Left to itself, libwebsockets sizes its tables by `ulimit -n`, which is a million in containers. */
#define MOST_DESCRIPTORS 2048
/* It would give a handshake 5 seconds and 4 kB, and a service that starts a browser on demand may need more.
 */
#define HANDSHAKE_SECONDS 60
#define HANDSHAKE_BYTES 32768

struct posted {
    loop_task *task;
    void *data;
    bool *done;
};

static struct lws_context *context;
static pthread_t thread;
static GQueue tasks = G_QUEUE_INIT;
static bool stopping;

static bool run_tasks(void)
{
    model_lock();
    for (struct posted *posted; (posted = g_queue_pop_head(&tasks)); g_free(posted)) {
        posted->task(context, posted->data);
        if (posted->done) {
            *posted->done = true;
            model_changed();
        }
    }
    bool goes_on = !stopping;
    model_unlock();
    return goes_on;
}

static void *serve(void *unused G_GNUC_UNUSED)
{
    while (run_tasks())
        lws_service(context, 0);
    lws_context_destroy(context);
    return NULL;
}

bool loop_start(bool with_tls, struct failure *failure)
{
    const struct lws_context_creation_info settings = {
        .options = LWS_SERVER_OPTION_EXPLICIT_VHOSTS | (with_tls ? LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT : 0),
        .fd_limit_per_thread = MOST_DESCRIPTORS,
        .pt_serv_buf_size = 65536,
        .timeout_secs = HANDSHAKE_SECONDS,
        .max_http_header_data = HANDSHAKE_BYTES,
        .uid = -1,
        .gid = -1,
    };

    lws_set_log_level(0, NULL);
    stopping = false;
    context = lws_create_context(&settings);
    if (!context)
        return fail(failure, "no_resources", "the event loop could not start: %s", g_strerror(errno));
    int error = pthread_create(&thread, NULL, serve, NULL);
    return !error || fail(failure, "no_resources", "the event loop could not start: %s", g_strerror(error));
}

void loop_stop(void)
{
    stopping = true;
    lws_cancel_service(context);
    model_unlock();
    pthread_join(thread, NULL);
    model_lock();
}

static void post(struct posted posted)
{
    if (stopping)
        return;
    g_queue_push_tail(&tasks, g_memdup2(&posted, sizeof posted));
    lws_cancel_service(context);
}

void loop_post(loop_task *task, void *data)
{
    post((struct posted){task, data, NULL});
}

void loop_call(loop_task *task, void *data)
{
    struct deadline never = deadline_after(FOREVER_MS, NULL);
    auto_failure failure = {0};
    bool done = stopping;

    post((struct posted){task, data, &done});
    while (!done && wait_for_change(&never, &failure))
        continue;
}
