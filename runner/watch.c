#include "runner/watch.h"

#include "actions/saving.h"
#include "base/file_text.h"
#include "base/json.h"
#include "runner/complaints.h"
#include "runner/pause.h"
#include "runner/servers.h"
#include "runner/watch_inputs.h"
#include "runner/watch_saves.h"
#include "transport/process.h"

/* One save is often several events, and "save all" several saves. */
#define SAME_SAVE_MS 100

/* The sets of files are spelt by saves_path(). */
static struct {
    json_t *inputs, *outputs; /* the files that tests depend on, and those that they write themselves */
    json_t *saved;            /* since tests were last chosen */
    int64_t due_at;           /* when to load again, or 0 */
    bool is_broken;           /* the last load failed, perhaps for want of a file */
    char *output_folder;
    json_t *digests; /* the set of those of the tests as they last ran */
    GPtrArray *servers;
    json_t *server_keys, *server_urls; /* of each project, when the servers were started */
} watch;

static bool matters(const char *path)
{
    const char *name = strrchr(path, '/') + 1;

    if (json_object_get(watch.outputs, path) || g_str_equal(path, watch.output_folder))
        return false;
    return json_object_get(watch.inputs, path) || g_str_equal(name, ".env") ||
           g_regex_match_simple(watch.is_broken ? "^[^.].*\\.(ya?ml|[ct]sv|jsonl?)$" : "^[^.].*\\.ya?ml$",
                                name, G_REGEX_CASELESS, 0) ||
           (*name != '.' && g_file_test(path, G_FILE_TEST_IS_DIR));
}

static void note_save(const char *path)
{
    if (!watch.saved || !matters(path))
        return;
    json_object_set_new_nocheck(watch.saved, path, json_true());
    watch.due_at = clock_ms() + SAME_SAVE_MS;
    if (json_object_get(watch.inputs, path))
        pause_end();
    model_changed();
}

static bool await_save(const struct cancellation *run)
{
    auto_failure ended = {0};

    while (!is_cancelled(run, NULL) && (!watch.due_at || clock_ms() < watch.due_at))
        wait_for_change(&(struct deadline){watch.due_at ?: clock_ms() + FOREVER_MS, run}, &ended);
    watch.due_at = 0;
    return !is_cancelled(run, NULL);
}

static void note_input(const char *file)
{
    g_autofree char *path = saves_path(file);

    if (json_object_get(watch.inputs, path))
        return;
    json_object_set_new_nocheck(watch.inputs, path, json_true());
    saves_watch_file(path);
}

static struct suite *load(const struct selection *selection)
{
    for (char **path = selection->paths; *path; path++) {
        saves_watch_file(*path);
        saves_watch_tree(*path, watch.output_folder);
    }
    json_object_clear(watch.inputs);
    file_text_observe(note_input);
    struct suite *suite = suite_load(selection, true);

    file_text_observe(NULL);
    watch.is_broken = !suite;
    return suite;
}

/* Also has its files watched. */
static bool reads_saved_file(const struct plan *plan)
{
    json_auto_t *read = json_object();
    bool does = false;
    const char *path;
    json_t *unused;

    plan_list_files(plan, read, watch.outputs);
    json_object_foreach(read, path, unused) {
        note_input(path);
        does |= json_object_get(watch.saved, path) != NULL;
    }
    return does;
}

static void keep_affected(struct suite *suite)
{
    json_auto_t *earlier = g_steal_pointer(&watch.digests);

    watch.digests = json_object();
    json_object_clear(watch.outputs);
    for (unsigned index = suite->plans->len; index-- > 0;) {
        g_autofree char *digest = plan_digest(suite->plans->pdata[index]);

        json_object_set_new(watch.digests, digest, json_true());
        if (!reads_saved_file(suite->plans->pdata[index]) && json_object_get(earlier, digest))
            g_ptr_array_remove_index(suite->plans, index);
    }
    json_object_clear(watch.saved);
}

static bool servers_stand(void)
{
    int status;

    for (unsigned index = 0; watch.servers && index < watch.servers->len; index++)
        if (process_has_ended(watch.servers->pdata[index], &status) && status)
            return false;
    return watch.servers != NULL;
}

static json_t *server_keys_of(const struct suite *suite)
{
    json_t *keys = json_object();

    for (unsigned index = 0; index < suite->plans->len; index++) {
        const struct project *project = ((const struct plan *)suite->plans->pdata[index])->project;

        if (project && project->server && !project->server_is_idle)
            json_object_set_nocheck(keys, project->file, project->server);
    }
    return keys;
}

/* A server can take long to start, so it is kept until it dies or its settings change. */
static bool keep_servers(const struct suite *suite, const struct cancellation *run, struct failure *failure)
{
    json_auto_t *keys = server_keys_of(suite);

    if (!servers_stand() || !json_equal(keys, watch.server_keys)) {
        servers_tell_endings(watch.servers);
        g_clear_pointer(&watch.servers, g_ptr_array_unref);
        json_object_clear(watch.server_urls);
        json_decref(watch.server_keys);
        watch.server_keys = json_incref(keys);
        watch.servers = servers_start(suite, run, failure);
    }
    for (unsigned index = 0; index < suite->projects->len; index++) {
        struct project *project = suite->projects->pdata[index];

        if (project->server_url)
            json_object_set_new_nocheck(watch.server_urls, project->file, json_text(project->server_url));
        else
            project->server_url = g_strdup(member_text(watch.server_urls, project->file));
    }
    return watch.servers != NULL;
}

/* Returns whether there was anything to say. */
static bool take_round(const struct selection *selection, suite_runner *run, struct setup *setup)
{
    struct suite *suite = load(selection);
    auto_failure failure = {0};

    setup->started_at = clock_ms();
    claimed_paths_forget();
    if (suite && keep_servers(suite, setup->supply.run, &failure)) {
        keep_affected(suite);
        if (suite->plans->len)
            run(suite, setup, &failure);
    }
    bool has_news = !suite || suite->plans->len;

    if (failure.code && !setup->supply.failure.code && !is_cancelled(setup->supply.run, NULL))
        tell_error("%s", failure.message);
    g_clear_pointer(&setup->output, output_free);
    suite_free(suite);
    return has_news;
}

static void take_rounds(const struct selection *selection, suite_runner *run, struct setup *setup,
                        struct failure *failure)
{
    /* The browser outlasts the playbooks that it was started for. */
    setup->supply.choice.gated = setup->supply.choice.intercepted = true;
    do {
        bool has_news = take_round(selection, run, setup);

        if (setup->supply.failure.code && !is_cancelled(setup->supply.run, NULL)) {
            failure_copy(failure, &setup->supply.failure);
            return;
        }
        if (has_news && !is_cancelled(setup->supply.run, NULL))
            fputs("\nWatching for saved files. Ctrl-C ends this.\n\n", stderr);
    } while (await_save(setup->supply.run));
}

int watch_and_run(const struct selection *selection, suite_runner *run)
{
    struct setup setup;
    auto_failure failure = {0};

    if (setup_begin(&setup, &failure) && saves_begin(note_save, &failure)) {
        json_auto_t *inputs = json_object(), *outputs = json_object(), *saved = json_object(),
                    *server_urls = json_object();
        g_autofree char *output_folder = saves_path(setup.output_path);

        watch = (typeof(watch)){inputs, outputs, saved, .output_folder = output_folder,
                                .server_urls = server_urls};
        take_rounds(selection, run, &setup, &failure);
        g_clear_pointer(&watch.servers, g_ptr_array_unref);
        json_decref(watch.server_keys);
        json_decref(watch.digests);
        watch = (typeof(watch)){0};
    }
    return setup_end(&setup, EXIT_UNUSABLE, &failure);
}
