#include "runner/login.h"

#include "browser/storage.h"
#include "runner/attempt.h"
#include "runner/login_file.h"

static void login_free(void *data)
{
    struct login *login = data;

    json_decref(login->state);
    json_decref(login->failed_entry);
    g_free(login);
}

GHashTable *logins_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, login_free);
}

/* Without where they were written, which differs from playbook to playbook and with the working folder. */
static json_t *bare_commands(const json_t *commands)
{
    json_t *bare = json_array(), *command;
    size_t index;

    json_array_foreach(commands, index, command) {
        json_t *params = json_copy(json_object_get(command, "params"));

        if (json_object_get(params, "steps")) {
            json_object_set_new(params, "steps", bare_commands(json_object_get(params, "steps")));
            json_object_del(params, "file");
        }
        json_array_append_new(bare, json_pack("[O o]", json_object_get(command, "command_type"), params));
    }
    return bare;
}

static void add_named_values(json_t *facts, const char *steps, const struct variables *variables)
{
    g_autoptr(GRegex) reference =
        g_regex_new("\\$\\{(?! *(?:unique|now|today) *\\})([^}]+)\\}|vars\\.(\\w+)", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;

    for (g_regex_match(reference, steps, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, g_match_info_get_match_count(match) - 1);
        auto_failure unknown = {0};

        json_array_append_new(facts, variables_get(variables, g_strstrip(name), &unknown) ?: json_null());
    }
}

/* As in `const {user} = vars` and `vars["user"]`, a script may read any of them. */
static void add_values_for_scripts(json_t *facts, const char *steps, const struct variables *variables)
{
    static const char *const not_shared[] = {"unique", "now", "today", "row"};

    if (!g_regex_match_simple("\\bvars(?![\\w\"]|\\.\\w)|[^\"\\w]vars\"", steps, 0, 0))
        return;
    json_t *all = variables_snapshot(variables);

    for (size_t index = 0; index < G_N_ELEMENTS(not_shared); index++)
        json_object_del(all, not_shared[index]);
    json_array_append_new(facts, all);
}

/* The origin of `server: {folder}`, if that is the test's site. Its port differs from run to run. */
static const char *passing_origin(const struct plan *plan, const struct stage *test)
{
    const struct project *project = plan->project;
    bool is_served = project && project->server_url && member_text(project->server, "folder");

    return is_served && member_is(test->settings, "base_url", project->server_url) ? project->server_url
                                                                                   : NULL;
}

/* Two logins are one if they take the same steps with the same values, at the same site and browser. */
static char *identity_of(const struct plan *plan, const struct stage *test)
{
    const char *site = passing_origin(plan, test) ? member_text(plan->project->server, "folder")
                                                  : member_text(test->settings, "base_url");
    json_auto_t *facts = json_pack("[o o O]", bare_commands(plan->login), json_text(site ?: ""),
                                   json_object_get(test->settings, "browser"));
    g_autofree char *steps = json_dumps(json_array_get(facts, 0), JSON_COMPACT);

    add_named_values(facts, steps, test->variables);
    add_values_for_scripts(facts, steps, test->variables);
    g_autofree char *text = json_dumps(facts, JSON_COMPACT | JSON_SORT_KEYS);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
}

static bool passes_check(struct job *job, const json_t *state)
{
    struct attempt attempt;
    bool passes = attempt_begin(&attempt, job, "login check") && attempt_open(&attempt, state) &&
                  attempt_run(&attempt, job->plan->login_check);

    attempt_drop(&attempt);
    return passes;
}

static bool take_state(struct attempt *attempt, json_t **state)
{
    auto_errand errand = errand_begin(attempt->stage.context, NULL, attempt->stage.timeout_ms);
    auto_failure failure = {0};

    *state = storage_take(&errand, &failure);
    return *state || attempt_fail(attempt, &failure);
}

static void log_in(struct job *job, struct login *login)
{
    struct attempt attempt;

    if (attempt_begin(&attempt, job, "login") && attempt_open(&attempt, NULL) &&
        attempt_run(&attempt, job->plan->login) && take_state(&attempt, &login->state)) {
        attempt_drop(&attempt);
        login->failed_tries = 0;
        return;
    }
    /* A job's want of a browser says nothing of the login, which other jobs may still make. */
    login->failed_tries += !supply_is_dry(job->supply);
    json_decref(login->failed_entry);
    login->failed_entry = attempt_end(&attempt, NULL);
    json_t *failure = json_object_get(login->failed_entry, "failure");
    json_object_set_new(failure, "message",
                        json_sprintf("%s\nthis was in the login, so the test did not begin",
                                     member_text(failure, "message")));
}

/* The folder of the file whose steps they are. */
static char *file_for(const json_t *commands, const char *identity)
{
    const json_t *run = json_array_get(commands, json_array_size(commands) - 1);
    const json_t *first = json_array_get(json_object_get(json_object_get(run, "params"), "steps"), 0);

    return login_file_path(member_text(json_object_get(first, "source"), "file"), identity);
}

/* Any test, or the person, may have signed in or out since. No file keeps such a login. */
static void make_ready_in_profile(struct job *job, struct login *login)
{
    json_auto_t *state = g_steal_pointer(&login->state) ?: json_object();

    if (job->plan->login_check && passes_check(job, state))
        login->state = json_incref(state);
    else
        log_in(job, login);
}

static bool shares_profile(struct job *job)
{
    auto_failure told_by_the_login = {0};
    const struct browser *browser = supply_browser(job->supply, &told_by_the_login);

    return browser && browser->driver->shares_profile;
}

static void make_ready(struct job *job, struct login *login, const char *file, const struct stage *test)
{
    int64_t lasts_ms = member_integer(test->settings, "login_lasts_ms");
    const char *served = passing_origin(job->plan, test);
    auto_failure failure = {0};

    if (!login->state && !login->failed_entry && lasts_ms) {
        login->state = login_file_read(file, lasts_ms, served);
        login->is_doubted = true;
    }
    if (login->state && login->is_doubted && job->plan->login_check && !passes_check(job, login->state))
        g_clear_pointer(&login->state, json_decref);
    login->is_doubted = false;
    if (login->state)
        return;
    log_in(job, login);
    if (login->state && lasts_ms && !login_file_write(file, login->state, lasts_ms, served, &failure)) {
        login->failed_tries++;
        g_clear_pointer(&login->state, json_decref);
        json_decref(login->failed_entry);
        login->failed_entry =
            json_pack("{s{ss ss}}", "failure", "code", failure.code, "message", failure.message);
    }
}

/* Jobs that wait for a login hold their slots of a Grid, so the one that makes it must not queue for one. */
static void take_turn_at(struct job *job, struct login *login, const char *file, const struct stage *test,
                         size_t earlier_tries)
{
    const struct deadline never = deadline_after(FOREVER_MS, NULL);
    auto_failure told_by_the_login = {0};

    supply_await(job->supply, &told_by_the_login);
    while (login->is_busy)
        wait_for_change(&never, &told_by_the_login);
    if (login->failed_tries > earlier_tries)
        return;
    login->is_busy = job->supply->keeps_out_of_queue = true;
    if (shares_profile(job))
        make_ready_in_profile(job, login);
    else
        make_ready(job, login, file, test);
    login->is_busy = job->supply->keeps_out_of_queue = false;
    model_changed();
}

struct login *login_obtain(struct job *job, const struct stage *test, size_t earlier_tries)
{
    g_autofree char *identity = identity_of(job->plan, test), *file = file_for(job->plan->login, identity);
    struct login *login = g_hash_table_lookup(job->logins, identity);

    if (!login) {
        login_files_prune(file);
        g_hash_table_insert(job->logins, g_strdup(identity), login = g_new0(struct login, 1));
    }
    take_turn_at(job, login, file, test, earlier_tries);
    if (!login->state && job->supply->browser && supply_is_dry(job->supply))
        take_turn_at(job, login, file, test, earlier_tries);
    return login;
}
