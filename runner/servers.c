#include "runner/servers.h"

#include "base/json.h"
#include "base/text.h"
#include "browser/hosts.h"
#include "runner/complaints.h"
#include "transport/folder_server.h"
#include "transport/http.h"
#include "transport/process.h"

#define START_MS 60000
#define ASK_AGAIN_MS 50
#define OCCUPANT_MS 1000

/* A server that is still warming up often says 502 or 503. */
static int status_at(const char *url, const struct deadline *deadline)
{
    auto_http_answer answer = {0};
    auto_failure failure = {0};

    return http_exchange(&(struct http_request){.url = url, .method = "GET", .ignores_https_errors = true},
                         &answer, deadline, &failure)
               ? answer.status
               : 0;
}

/* A command such as `docker compose up -d` ends well before its server is up. */
static bool await_server(const struct process *process, const char *url, int64_t timeout_ms,
                         const struct cancellation *run, struct failure *failure)
{
    const struct deadline deadline = deadline_after(timeout_ms, run);
    g_autofree char *allowed = duration_text(timeout_ms);

    for (int status, exit_status; (status = status_at(url, &deadline)) == 0 || status >= 500;) {
        if (process_has_ended(process, &exit_status) && exit_status)
            return fail(failure, "server_failed", "the server's command ended with %d before %s answered",
                        exit_status, url);
        if (!deadline_left_ms(&deadline))
            return fail(failure, "server_failed",
                        "%s did not answer within %s of the server's start\ncheck `url`, or raise `timeout` "
                        "under `server`",
                        url, allowed);
        if (!wait_out(ASK_AGAIN_MS, &deadline, failure))
            return false;
    }
    return true;
}

static bool start_command(struct project *project, GPtrArray *processes, const struct cancellation *run,
                          struct failure *failure)
{
    const char *url = member_text(project->server, "url");
    const char *arguments[] = {"/bin/sh", "-c", member_text(project->server, "command"), NULL};
    const struct deadline moment = deadline_after(OCCUPANT_MS, run);

    /* The tests would pass or fail by some other program, such as yesterday's build. */
    if (status_at(url, &moment))
        return fail(failure, "server_failed",
                    "something answers at %s already, before the server is started\nstop it; or to test it, "
                    "choose an environment that has its base_url",
                    url);
    g_autofree char *folder = g_path_get_dirname(project->file), *scratch = scratch_folder_new(failure);
    struct process *process =
        scratch ? process_start(&(struct process_setup){(char **)arguments, environ, scratch,
                                                        .folder = folder, .gently = true},
                                failure)
                : NULL;
    if (!process)
        return false;
    g_ptr_array_add(processes, process);
    project->server_url = origin_of(url);
    if (await_server(process, url, member_integer_or(project->server, "timeout_ms", START_MS), run, failure))
        return true;
    process_quote_output(process, failure);
    return false;
}

static bool is_in_use(const struct suite *suite, const struct project *project)
{
    for (unsigned index = 0; index < suite->plans->len && project->server && !project->server_is_idle;
         index++)
        if (((struct plan *)suite->plans->pdata[index])->project == project)
            return true;
    return false;
}

GPtrArray *servers_start(const struct suite *suite, const struct cancellation *run, struct failure *failure)
{
    g_autoptr(GPtrArray) processes = g_ptr_array_new_with_free_func((GDestroyNotify)process_stop);

    for (unsigned index = 0; index < suite->projects->len; index++) {
        struct project *project = suite->projects->pdata[index];
        const char *folder = member_text(project->server, "folder");

        if (project->server_url || !is_in_use(suite, project))
            continue;
        if (folder ? !(project->server_url = folder_server_start(folder, failure))
                   : !start_command(project, processes, run, failure)) {
            fail(failure, failure->code, "%s: %s", project->file, failure->message);
            return NULL;
        }
    }
    return g_steal_pointer(&processes);
}

void servers_tell_endings(const GPtrArray *servers)
{
    for (unsigned index = 0; servers && index < servers->len; index++) {
        auto_failure ending = {0};
        int status;

        if (!process_has_ended(servers->pdata[index], &status) || !status)
            continue;
        fail(&ending, "server_failed", "the server's command ended with %d during the run", status);
        process_quote_output(servers->pdata[index], &ending);
        tell_warning("%s", ending.message);
    }
}
