#include "browser/recorder.h"

#include "browser/happenings.h"
#include "browser/keys.h"
#include "browser/model.h"
#include "browser/scripts.h"
#include "browser/trail.h"

#define START_MS 60000
#define ANSWER_MS 3000

struct recorded_tab {
    struct trail trail;
    bool is_first;
    bool from_page;   /* a page opened it, and will again when the playbook runs */
    bool in_playbook; /* the steps so far would have opened it */
    char *failed_request;
    char *question; /* of the confirm or prompt that is open, or NULL */
    bool takes_answer;
};

struct recorder {
    struct driver *driver;
    struct recorder_options options;
    GQueue happenings;
    GHashTable *tabs;   /* by handle */
    GHashTable *frames; /* the set of those that take calls */
    char *current;      /* the tab that the next step would run in, or NULL */
    char *announced;    /* the address that a page has last wanted a new tab for, or NULL */
    json_t *toolbar;    /* as `toolbarState` in page/recorder/toolbar.js */
    bool ended;
};

static void set_text(char **place, const char *text)
{
    g_free(*place);
    *place = g_strdup(text);
}

static void tab_free(void *data)
{
    struct recorded_tab *tab = data;

    trail_clear(&tab->trail);
    g_free(tab->failed_request);
    g_free(tab->question);
    g_free(tab);
}

static void set_toolbar(struct recorder *recorder, const char *name, const char *text)
{
    GHashTableIter frames;
    const char *frame;

    if (member_is(recorder->toolbar, name, text))
        return;
    json_object_set_new(recorder->toolbar, name, json_text(text));
    g_hash_table_iter_init(&frames, recorder->frames);
    while (g_hash_table_iter_next(&frames, (void **)&frame, NULL))
        reply_release(DRIVE(recorder, call, frame, "showToolbar", recorder->toolbar));
}

void recorder_show(struct recorder *recorder, const char *line)
{
    if (!g_str_has_prefix(line, "extract:"))
        set_toolbar(recorder, "note", "");
    set_toolbar(recorder, "line", line);
}

static void note_document(struct recorder *recorder, const char *frame, bool callable)
{
    if (!callable) {
        g_hash_table_remove(recorder->frames, frame);
        return;
    }
    g_hash_table_add(recorder->frames, g_strdup(frame));
    reply_release(DRIVE(recorder, call, frame, "showToolbar", recorder->toolbar));
}

static void add_tab(struct recorder *recorder, const char *handle, bool from_page)
{
    struct recorded_tab *tab = g_new0(struct recorded_tab, 1);

    trail_begin(&tab->trail);
    tab->is_first = !g_hash_table_size(recorder->tabs);
    tab->from_page = from_page || tab->is_first;
    g_hash_table_insert(recorder->tabs, g_strdup(handle), tab);
}

/*
 * Whether the person or the page has closed it cannot be told. So no step does, and the next one names its
 * tab, which is right either way.
 */
static void remove_tab(struct recorder *recorder, const char *handle)
{
    g_hash_table_remove(recorder->tabs, handle);
    recorder->ended = !g_hash_table_size(recorder->tabs);
}

static void add_switch(struct recorder *recorder, const char *handle, const struct recorded_tab *tab)
{
    struct deadline deadline = deadline_after(ANSWER_MS, recorder->options.run);
    auto_failure failure = {0};
    json_auto_t *facts =
        tab->is_first ? NULL : reply_take(DRIVE(recorder, tab_describe, handle), &deadline, &failure);
    const char *title = member_text_or(facts, "title", "");

    transcript_add(recorder->options.transcript, json_pack("{ss}", "switch_tab",
                                                           tab->is_first ? "first"
                                                           : *title      ? title
                                                                         : "last"));
}

/* A tab that a step opens becomes the current one by itself. */
static void enter_tab(struct recorder *recorder, const char *handle, struct recorded_tab *tab)
{
    if (tab->in_playbook && g_strcmp0(recorder->current, handle) != 0)
        add_switch(recorder, handle, tab);
    tab->in_playbook = true;
    set_text(&recorder->current, handle);
}

/* A tab that was opened with Control held names no opener, and is known by its address. */
static void note_first_page(struct recorder *recorder, const struct happening *arrival,
                            struct recorded_tab *tab, const char *url)
{
    if (!tab->from_page && g_strcmp0(recorder->announced, url) != 0)
        transcript_add_address(recorder->options.transcript, "create_tab", url);
    enter_tab(recorder, arrival->place, tab);
}

static void note_arrival(struct recorder *recorder, const struct happening *arrival, struct recorded_tab *tab)
{
    const char *verb = trail_arrive(&tab->trail, arrival->text);
    g_autofree char *typed = trail_end_departure(&tab->trail);
    const char *url = typed && is_web_address(typed) ? typed : arrival->text;

    if (!is_web_address(arrival->text) ||
        (arrival->detail && g_strcmp0(arrival->detail, tab->failed_request) == 0))
        return;
    if (!tab->in_playbook) {
        note_first_page(recorder, arrival, tab, url);
    } else if (typed) {
        enter_tab(recorder, arrival->place, tab);
        if (g_str_equal(verb, "open") ||
            (!g_str_equal(verb, "reload") && transcript_turns_pages(recorder->options.transcript)))
            transcript_add_address(recorder->options.transcript, "open", url);
        else
            transcript_add(recorder->options.transcript, json_string(verb));
    }
}

static void note_download(struct recorder *recorder, const char *name, struct recorded_tab *tab)
{
    g_autofree char *typed = tab && tab->in_playbook ? trail_end_departure(&tab->trail) : NULL;

    if (typed && is_web_address(typed))
        transcript_add_address(recorder->options.transcript, "download", typed);
    else
        transcript_add_download(recorder->options.transcript, name);
}

/* A page knows only the names of files. One that has gone by now leaves them at that. */
static void find_files(struct recorder *recorder, const char *frame, json_t *step)
{
    json_t *files = json_object_get(step, "file");
    g_autofree char *beside = g_strconcat(recorder->options.folder, "/", NULL);
    struct deadline deadline = deadline_after(ANSWER_MS, recorder->options.run);

    for (size_t index = 0; index < json_array_size(files); index++) {
        auto_failure failure = {0};
        g_autofree char *path = DRIVE(recorder, file_path, frame, (int)index, &deadline, &failure);

        if (path && *path)
            json_array_set_new(files, index,
                               json_text(path + (g_str_has_prefix(path, beside) ? strlen(beside) : 0)));
    }
    if (json_array_size(files) == 1)
        json_object_set(step, "file", json_array_get(files, 0));
}

/* A keyboard has keys that `press` has no name for. */
static bool can_run(const json_t *step)
{
    struct chord chord;
    g_autofree char *complaint =
        member_text(step, "press") ? chord_parse(member_text(step, "press"), &chord) : NULL;

    return step && !complaint;
}

static void note_told(struct recorder *recorder, const struct happening *happening, struct recorded_tab *tab)
{
    json_auto_t *told = browser_json_parse(happening->text, strlen(happening->text), 0);

    for (const char *const *name = (const char *[]){"tool", "note", "place", "miss", NULL}; *name; name++)
        if (member_text(told, *name))
            set_toolbar(recorder, *name, member_text(told, *name));
    if (json_object_get(told, "pager"))
        transcript_set_pager(recorder->options.transcript, json_object_get(told, "pager"),
                             tab->trail.place ? tab->trail.addresses->pdata[tab->trail.place - 1] : NULL);
    if (member_text(told, "asked"))
        trail_ask(&tab->trail, member_text(told, "asked"));
    if (member_text(json_object_get(told, "step"), "click"))
        tab->trail.clicked_at = clock_ms();
    if (member_flag(told, "undo")) {
        transcript_undo(recorder->options.transcript);
        set_toolbar(recorder, "note", "");
    }
    if (can_run(json_object_get(told, "step")) && (tab->in_playbook || tab->from_page)) {
        /* A popup has a size of its own. */
        if (!tab->is_first)
            json_object_del(told, "size");
        find_files(recorder, happening->detail, json_object_get(told, "step"));
        enter_tab(recorder, happening->place, tab);
        transcript_add_told(recorder->options.transcript, told, recorder->options.folder);
    }
}

static void note_dialog(struct recorder *recorder, const struct happening *happening,
                        struct recorded_tab *tab)
{
    g_autofree char *question = g_steal_pointer(&tab->question);

    if (happening->kind == DIALOG_OPENED) {
        tab->takes_answer = g_str_equal(happening->detail, "prompt");
        if (tab->takes_answer || g_str_equal(happening->detail, "confirm"))
            tab->question = g_strdup(happening->text);
    } else if (question) {
        transcript_answer(recorder->options.transcript, question, happening->flag,
                          tab->takes_answer ? happening->text : NULL);
    }
}

static void note_in_tab(struct recorder *recorder, const struct happening *happening,
                        struct recorded_tab *tab)
{
    switch (happening->kind) {
    case TAB_ANNOUNCED:
        set_text(&recorder->announced, happening->text);
        break;
    case TAB_CLOSED:
        remove_tab(recorder, happening->place);
        break;
    case NAVIGATION_ASKED:
        trail_ask(&tab->trail, happening->text);
        break;
    case TAB_DEPARTED:
        trail_depart(&tab->trail, happening->text, happening->departure);
        break;
    case NAVIGATED:
        note_arrival(recorder, happening, tab);
        break;
    case REQUEST_FAILED:
        set_text(&tab->failed_request, happening->text);
        break;
    case LIBRARY_TOLD:
        note_told(recorder, happening, tab);
        break;
    default:
        note_dialog(recorder, happening, tab);
    }
}

static void note(struct recorder *recorder, const struct happening *happening)
{
    struct recorded_tab *tab = g_hash_table_lookup(recorder->tabs, happening->place);

    if (happening->kind == BROWSER_LOST)
        recorder->ended = true;
    else if (happening->kind == TAB_OPENED)
        add_tab(recorder, happening->place, happening->flag);
    else if (happening->kind == DOCUMENT_CHANGED)
        note_document(recorder, happening->place, happening->flag);
    else if (happening->kind == DOWNLOAD_BEGAN)
        note_download(recorder, happening->text, tab);
    else if (tab)
        note_in_tab(recorder, happening, tab);
}

bool recorder_follow(struct recorder *recorder)
{
    struct deadline deadline = deadline_after(FOREVER_MS, recorder->options.run);
    auto_failure failure = {0};

    while (g_queue_is_empty(&recorder->happenings))
        if (recorder->ended || !wait_for_change(&deadline, &failure))
            return false;
    struct happening *happening = g_queue_pop_head(&recorder->happenings);
    note(recorder, happening);
    happening_free(happening);
    return true;
}

static bool open_first_tab(struct recorder *recorder, const char *url, const struct deadline *deadline,
                           struct failure *failure)
{
    json_auto_t *scripts = json_array(), *emulation = json_object();
    const struct context_setup setup = {
        .page_scripts = scripts,
        .library_script = recorder_script(),
        .emulation = emulation,
        .download_folder = recorder->options.download_folder,
        .attended = true,
    };
    g_autofree char *context = DRIVE(recorder, context_create, &setup, deadline, failure);
    json_auto_t *tab = context ? reply_take(DRIVE(recorder, tab_create, context), deadline, failure) : NULL;

    return tab && reply_finish(DRIVE(recorder, tab_ready, json_string_value(tab)), deadline, failure) &&
           DRIVE(recorder, tab_widen, json_string_value(tab), RUN_WIDTH, deadline, failure) &&
           reply_finish(DRIVE(recorder, tab_focus, json_string_value(tab)), deadline, failure) &&
           reply_finish(DRIVE(recorder, navigate, json_string_value(tab), url), deadline, failure);
}

struct recorder *recorder_open(const struct recorder_options *options, const char *url,
                               struct failure *failure)
{
    struct recorder *recorder = g_new(struct recorder, 1);
    struct deadline deadline = deadline_after(START_MS, options->run);

    *recorder = (struct recorder){
        .options = *options,
        .tabs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, tab_free),
        .frames = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .toolbar = json_pack("{ss ss ss ss ss}", "line", "", "tool", "", "note", "", "place", "", "miss", ""),
    };
    recorder->options.choice.attended = true;
    recorder->driver =
        driver_open(&recorder->options.choice, &queueing_events, &recorder->happenings, &deadline, failure);
    if (recorder->driver && open_first_tab(recorder, url, &deadline, failure))
        return recorder;
    recorder_close(recorder);
    return NULL;
}

void recorder_close(struct recorder *recorder)
{
    if (recorder->driver)
        recorder->driver->operations->close(recorder->driver);
    g_queue_clear_full(&recorder->happenings, happening_free);
    g_hash_table_unref(recorder->tabs);
    g_hash_table_unref(recorder->frames);
    json_decref(recorder->toolbar);
    g_free(recorder->current);
    g_free(recorder->announced);
    g_free(recorder);
}
