#include "runner/perform.h"

#include "runner/attempt.h"
#include "runner/login.h"

static json_t *entry_for(const struct plan *plan, const char *status)
{
    return json_pack("{so so so si si sO ss ss*}", "name", json_text(plan->name), "playbook",
                     json_text(plan->playbook_name), "file", json_text(plan->file), "line", plan->line,
                     "order", plan->order, "tags", plan->tags, "status", status, "repeats",
                     plan->original_name);
}

json_t *pass_over(const struct plan *plan, const char *reason)
{
    json_t *entry = entry_for(plan, "skipped");

    if (reason || *plan->skip)
        json_object_set_new(entry, "skip_reason", json_text(reason ?: plan->skip));
    if (reason)
        json_object_set_new(entry, "not_reached", json_true());
    return entry;
}

static json_t *try_once(struct job *job, size_t earlier_tries, int64_t *retries)
{
    const struct plan *plan = job->plan;
    struct attempt attempt;
    bool stands = attempt_begin(&attempt, job, plan->name);
    struct login *login = stands && plan->login ? login_obtain(job, &attempt.stage, earlier_tries) : NULL;
    json_auto_t *state = login ? json_incref(login->state) : NULL;

    *retries =
        job->habits->retries >= 0 ? job->habits->retries : member_integer(attempt.stage.settings, "retries");
    if (login && !state) {
        attempt_drop(&attempt);
        return json_deep_copy(login->failed_entry);
    }
    if (stands && attempt_open(&attempt, state) && !attempt_run(&attempt, plan->commands) && login)
        login->is_doubted = true;
    return attempt_end(&attempt, plan->after);
}

/* The wait for a new browser is no part of a try. If none comes, the try says why. */
static json_t *try_again(struct job *job, size_t earlier_tries, int64_t *retries)
{
    auto_failure failure = {0};

    supply_await(job->supply, &failure);
    return try_once(job, earlier_tries, retries);
}

json_t *perform(struct job *job, const struct plan *plan)
{
    json_auto_t *earlier = json_array();
    int64_t retries;

    job->plan = plan;
    job->appended = appended_new();
    json_t *last = try_once(job, 0, &retries);
    while (json_object_get(last, "failure") && (int64_t)json_array_size(earlier) < retries &&
           !is_cancelled(job->supply->run, NULL)) {
        json_array_append_new(earlier, last);
        appended_abandon(&job->appended, 0);
        last = try_again(job, json_array_size(earlier), &retries);
    }
    appended_clear(&job->appended);
    bool passed = !json_object_get(last, "failure");
    json_t *entry = entry_for(plan, passed ? "passed" : "failed");
    json_object_update_new(entry, last);
    if (json_array_size(earlier))
        json_object_update_new(
            entry, json_pack("{sO so*}", "earlier_tries", earlier, "flaky", passed ? json_true() : NULL));
    return entry;
}
