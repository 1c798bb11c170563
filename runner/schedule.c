#include "runner/schedule.h"

#include <pthread.h>
#include <unistd.h>

#include "runner/complaints.h"

/* A test spends about half of its time waiting, for frames and for the server. */
#define JOBS_PER_CORE 2
#define MOST_DEFAULT_JOBS 16
#define BYTES_PER_JOB ((int64_t)512 * 1024 * 1024)

struct queue {
    const GPtrArray *plans;
    unsigned next;
    json_t *tests;
    bool has_failure;
    struct worker *workers;
    unsigned started, working;
};

struct worker {
    struct job job;
    struct queue *queue;
    pthread_t thread;
    /* It may have a browser of its own, and waits for one only while there is a test left to run. */
    struct supply supply;
    struct cancellation need;
    bool is_waiting;
};

/* In a container, the limit of its control group is what counts. */
static int64_t memory_bytes(void)
{
    int64_t machine = (int64_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
    g_autofree char *limit = NULL;
    int64_t group = g_file_get_contents("/sys/fs/cgroup/memory.max", &limit, NULL, NULL)
                        ? g_ascii_strtoll(limit, NULL, 10)
                        : 0;

    return group > 0 ? MIN(group, machine) : machine;
}

unsigned default_job_count(bool with_own_browsers)
{
    int64_t by_cores = JOBS_PER_CORE * (int64_t)g_get_num_processors(),
            by_memory = memory_bytes() / BYTES_PER_JOB;
    int64_t count = MIN(by_cores, by_memory) / (with_own_browsers ? 2 : 1);

    return CLAMP(count, 1, MOST_DEFAULT_JOBS);
}

static json_t *take_turn(struct queue *queue, struct job *job, const struct plan *plan)
{
    auto_failure interruption = {0};

    if (plan->skip)
        return pass_over(plan, NULL);
    if (is_cancelled(job->supply->run, &interruption))
        return pass_over(plan, interruption.message);
    if (queue->has_failure && job->habits->fails_fast)
        return pass_over(plan, "--fail-fast stopped the run");
    json_t *entry = perform(job, plan);
    queue->has_failure |= member_is(entry, "status", "failed");
    return entry;
}

static void end_waits(const struct queue *queue)
{
    for (unsigned number = 0; number < queue->started; number++)
        if (queue->workers[number].is_waiting)
            cancel(&queue->workers[number].need, "interrupted", "no test is left");
}

/* A job takes no test that another could run sooner. Only the last one fails tests for want of a browser. */
static bool can_work(struct worker *worker)
{
    const struct queue *queue = worker->queue;
    auto_failure failure = {0};

    if (worker->job.supply != &worker->supply || (queue->has_failure && worker->job.habits->fails_fast))
        return true;
    worker->is_waiting = true;
    bool has_browser = supply_await(&worker->supply, &failure);
    worker->is_waiting = false;
    if (has_browser || queue->working == 1 || is_cancelled(&worker->need, NULL))
        return true;
    tell_warning("one job fewer runs: %s", failure.message);
    return false;
}

static void work(struct worker *worker)
{
    struct queue *queue = worker->queue;
    struct job *job = &worker->job;

    while (queue->next < queue->plans->len && can_work(worker) && queue->next < queue->plans->len) {
        unsigned index = queue->next++;

        if (queue->next == queue->plans->len)
            end_waits(queue);
        json_t *entry = take_turn(queue, job, queue->plans->pdata[index]);
        json_array_set_new(queue->tests, index, entry);
        terminal_progress(job->terminal, job->number, NULL, NULL);
        terminal_test_ended(job->terminal, entry, job->output);
    }
    queue->working--;
    supply_end(&worker->supply);
    failure_clear(&worker->need.reason);
}

/* The first job takes over a lent browser. Any other stays the run's, for the next round of --watch. */
static void give_own_supply(struct worker *worker, struct supply *shared)
{
    bool is_lent = shared->browser && shared->browser->driver->is_lent;

    if (!worker->job.number && !is_lent)
        return;
    worker->need.parent = shared->run;
    worker->supply =
        (struct supply){shared->choice, &worker->need, is_lent ? g_steal_pointer(&shared->browser) : NULL};
    worker->job.supply = &worker->supply;
}

static void *work_in_thread(void *worker)
{
    model_lock();
    work(worker);
    model_unlock();
    return NULL;
}

/* The calling thread is the first job, so a machine that allows no more threads only makes the run slower. */
void schedule_run(const GPtrArray *plans, unsigned job_count, const struct job *pattern, json_t *tests)
{
    const struct browser *browser = pattern->supply->browser;
    bool is_for_one = browser && (browser->driver->is_lent || browser->driver->serves_one);
    unsigned wanted = CLAMP(job_count, 1, MAX(plans->len, 1));
    g_autofree struct worker *workers = g_new(struct worker, wanted);
    struct queue queue = {plans, 0, tests, .workers = workers, .started = 1};

    for (unsigned index = 0; index < plans->len; index++)
        json_array_append_new(tests, json_null());
    for (unsigned number = 0; number < wanted; number++) {
        workers[number] = (struct worker){*pattern, &queue};
        workers[number].job.number = number;
        if (is_for_one)
            give_own_supply(&workers[number], pattern->supply);
    }
    while (queue.started < wanted &&
           pthread_create(&workers[queue.started].thread, NULL, work_in_thread, &workers[queue.started]) == 0)
        queue.started++;
    queue.working = queue.started;
    work(&workers[0]);
    model_unlock();
    for (unsigned number = 1; number < queue.started; number++)
        pthread_join(workers[number].thread, NULL);
    model_lock();
}
