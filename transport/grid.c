#include "transport/grid.h"

#include <stdatomic.h>

#include "base/json.h"
#include "base/text.h"

/* A Grid has a limit of its own, five minutes by default. This one is for a Grid that hangs. */
#define LONGEST_QUEUE_MS ((int64_t)60 * 60 * 1000)
#define QUIET_QUEUE_MS 10000
/* A node ends a session that it has not heard from, after 10 seconds at the least. */
#define HEARTBEAT_MS 4000
#define ANSWER_MS 10000
#define HASTY_MS 3000
#define END_TRIES 2
#define MARK "callsheet:request"

struct grid_session {
    struct grid_order order;
    char *mark;
    json_t *granted; /* {"sessionId", "capabilities"}, or NULL */
    struct failure failure;
    struct cancellation ending;
    bool has_ended;
};

static GList *sessions;
static atomic_int session_count;

const char *grid_session_id(const struct grid_session *session)
{
    return member_text(session->granted, "sessionId");
}

const json_t *grid_session_capabilities(const struct grid_session *session)
{
    return json_object_get(session->granted, "capabilities");
}

/* What WebDriver answers is under "value". Returns NULL for anything else. */
static json_t *value_of(const struct http_answer *answer)
{
    json_auto_t *body = json_loadb(answer->body->str, answer->body->len, 0, NULL);

    return json_incref(json_object_get(body, "value"));
}

/* Gives the status, or 0 if no answer came. */
static int ask_about(const struct grid_session *session, const char *id, const char *method, const char *more,
                     const struct cancellation *cancellation)
{
    const struct deadline deadline = deadline_after(ANSWER_MS, cancellation);
    g_autofree char *escaped = g_uri_escape_string(id, NULL, false),
                    *path = g_strconcat("/session/", escaped, more, NULL);
    auto_http_answer answer = {0};
    auto_failure failure = {0};

    endpoint_exchange(session->order.grid, &(struct endpoint_request){method, path}, &answer, &deadline,
                      &failure);
    return answer.status;
}

static void free_slot(const struct grid_session *session, const char *id)
{
    for (int tries = 0; tries < END_TRIES; tries++) {
        int status = ask_about(session, id, "DELETE", "", NULL);

        if (status / 100 == 2 || status == 404)
            return;
    }
    session->order.warn("the Grid did not end session %s; its node may have gone", id);
}

/* A Grid drops the request of a client that hangs up, but may have granted it at that very moment. */
static void free_slot_never_heard_of(const struct grid_session *session)
{
    const struct deadline deadline = deadline_after(HASTY_MS, NULL);
    auto_http_answer answer = {0};
    auto_failure failure = {0};
    size_t node_index, slot_index;
    json_t *node, *slot;

    endpoint_exchange(session->order.grid, &(struct endpoint_request){"GET", "/status"}, &answer, &deadline,
                      &failure);
    json_auto_t *status = value_of(&answer);
    json_array_foreach(json_object_get(status, "nodes"), node_index, node) {
        json_array_foreach(json_object_get(node, "slots"), slot_index, slot) {
            const json_t *held = json_object_get(slot, "session");

            if (member_is(json_object_get(held, "capabilities"), MARK, session->mark))
                free_slot(session, member_text_or(held, "sessionId", ""));
        }
    }
}

static void read_refusal(const struct endpoint *grid, int status, const json_t *value,
                         struct failure *failure)
{
    const char *said = member_text_or(value, "message", "");
    g_autofree char *reason = endpoint_quote(grid, said);
    bool has_queued = text_mentions(said, "request timed out") ||
                      text_mentions(said, "timed out creating session") || status == 504;

    if (has_queued) {
        fail(failure, "no_browser",
             "the Grid at %s had no browser to give in time\nits slots are all taken, or no node has the "
             "browser that --capabilities asks for (Chrome by default)",
             grid->shown);
        failure_add_detail(failure, "queued", json_true());
    } else if (*reason && !member_is(value, "error", "unknown command")) {
        fail(failure, "no_browser", "the Grid at %s gave no browser: %s", grid->shown, reason);
    } else {
        fail(failure, "no_browser",
             "%s answered %d, as neither a Selenium Grid nor a debugging port does\ncheck the address, whose "
             "path may have to be /wd/hub",
             grid->shown, status);
    }
}

static void ask_for_slot(struct grid_session *session)
{
    const struct deadline deadline = deadline_after(LONGEST_QUEUE_MS, &session->ending);
    const struct endpoint *grid = session->order.grid;
    json_t *wanted = json_copy((json_t *)session->order.capabilities);
    json_auto_t *body = json_pack("{s{so}}", "capabilities", "alwaysMatch", wanted);
    auto_http_answer answer = {0};
    auto_failure failure = {0};

    json_object_set_new(wanted, MARK, json_string(session->mark));
    bool answered = endpoint_exchange(grid, &(struct endpoint_request){"POST", "/session", body}, &answer,
                                      &deadline, &failure);
    json_auto_t *value = value_of(&answer);
    if (member_text(value, "sessionId")) {
        session->granted = json_incref(value);
        return;
    }
    if (!value)
        free_slot_never_heard_of(session);
    if (answered)
        read_refusal(grid, answer.status, value, &session->failure);
    else
        fail(&session->failure, "no_browser", "the Grid at %s gave no browser: %s", grid->shown,
             failure.message);
}

/* The question goes all the way to the browser, to a tab that is not one of ours. */
static bool beat(const struct grid_session *session)
{
    int status = ask_about(session, grid_session_id(session), "GET", "/url", &session->ending);

    return !session->order.is_lost(session->order.data, status == 200);
}

static void *keep(void *data)
{
    struct grid_session *session = data;
    const struct deadline life = deadline_after(FOREVER_MS, &session->ending);
    auto_failure ending = {0};

    model_lock();
    ask_for_slot(session);
    model_changed();
    while (session->granted && wait_out(HEARTBEAT_MS, &life, &ending) && beat(session))
        continue;
    if (session->granted)
        free_slot(session, grid_session_id(session));
    session->has_ended = true;
    sessions = g_list_remove(sessions, session);
    session_count--;
    model_changed();
    model_unlock();
    return NULL;
}

static bool await_answer(const struct grid_session *session, int64_t milliseconds, struct failure *failure)
{
    const struct deadline deadline = deadline_after(milliseconds, session->order.cancellation);

    while (!session->granted && !session->has_ended)
        if (!wait_for_change(&deadline, failure))
            return false;
    failure_clear(failure);
    return session->granted || failure_copy(failure, &session->failure);
}

static bool await_slot(const struct grid_session *session, struct failure *failure)
{
    if (await_answer(session, QUIET_QUEUE_MS, failure) || !failure_is(failure, "timeout"))
        return !failure->code;
    if (!grid_has_slots() && g_list_index(sessions, session) == 0)
        session->order.warn("waiting in the queue of the Grid at %s", session->order.grid->shown);
    return await_answer(session, FOREVER_MS, failure);
}

struct grid_session *grid_session_open(const struct grid_order *order, struct failure *failure)
{
    struct grid_session *session = g_new(struct grid_session, 1);

    *session = (struct grid_session){*order, g_uuid_string_random()};
    int error = thread_start(keep, session);
    if (error) {
        session->has_ended = true;
        fail(&session->failure, "no_resources", "no thread can be started: %s", g_strerror(error));
    } else {
        sessions = g_list_append(sessions, session);
        session_count++;
    }
    if (await_slot(session, failure))
        return session;
    grid_session_close(session);
    return NULL;
}

static void end(struct grid_session *session)
{
    cancel(&session->ending, "interrupted", "it is no longer needed");
}

void grid_session_close(struct grid_session *session)
{
    const struct deadline never = deadline_after(FOREVER_MS, NULL);
    auto_failure failure = {0};

    end(session);
    while (!session->has_ended)
        wait_for_change(&never, &failure);
    json_decref(session->granted);
    failure_clear(&session->failure);
    failure_clear(&session->ending.reason);
    g_free(session->mark);
    g_free(session);
}

bool grid_has_slots(void)
{
    for (const GList *link = sessions; link; link = link->next)
        if (((struct grid_session *)link->data)->granted)
            return true;
    return false;
}

void grid_free_all_slots(void)
{
    const struct deadline deadline = deadline_after(HASTY_MS, NULL);
    auto_failure failure = {0};

    if (!session_count)
        return;
    model_lock();
    for (const GList *link = sessions; link; link = link->next)
        end(link->data);
    while (sessions && wait_for_change(&deadline, &failure))
        continue;
    model_unlock();
}
