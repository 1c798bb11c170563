#include "actions/record.h"

#include "actions/lanes.h"
#include "actions/record_mend.h"
#include "actions/saving.h"
#include "base/source.h"
#include "base/text.h"
#include "browser/capture.h"
#include "reports/secrets.h"

#define MOST_RECORDS 5000
#define MOST_TRACED 1000
#define LONGEST_TITLE 200
#define WORTH_TELLING_MS 50

static json_t *record_new(const json_t *command, const char *title)
{
    const json_t *source = json_object_get(command, "source");
    g_autofree char *short_title = text_shortened(title, LONGEST_TITLE);

    return json_pack("{ss sO* sO*}", "title", short_title, "file", json_object_get(source, "file"), "line",
                     json_object_get(source, "line"));
}

json_t *record_begin(struct stage *stage, const json_t *command, const json_t *options)
{
    const char *written =
        member_text_or(json_object_get(command, "step"), "title", member_text(command, "command_type"));
    auto_failure unknown = {0};
    /* What is typed may turn out to be a password, which a title is too early to know. */
    bool is_typing = member_is(json_object_get(command, "step"), "verb", "type");
    g_autofree char *filled = is_typing ? NULL : variables_fill(stage->variables, written, &unknown);
    json_t *record = record_new(command, member_text(options, "name") ?: filled ?: written);

    if (stage->on_step)
        stage->on_step(stage->observer, is_typing ? "type" : member_text(record, "title"));
    return record;
}

static void hide_in(json_t *object, const char *name, const json_t *hidden)
{
    for (size_t index = 0; index < json_array_size(hidden) && member_text(object, name); index++) {
        g_autofree char *redacted = redact_value(member_text(object, name), item_text(hidden, index));

        json_object_set_new(object, name, json_string(redacted));
    }
}

static json_t *describe_failure(const struct step *step, const json_t *command, const struct failure *failure,
                                int64_t milliseconds)
{
    json_t *source = json_object_get(command, "source");
    json_auto_t *place = place_of_failure(failure, source);
    g_autofree char *line =
        place ? source_line(member_text(place, "file"), member_integer(place, "line")) : NULL;
    const struct tab *tab = step->errand.tab;
    g_autofree char *message = message_with_mended_line(failure, source);
    json_t *described = json_pack("{ss ss sO* ss* ss* sI}", "code", failure->code, "message", message, "step",
                                  json_object_get(step->record, "title"), "source", line, "url",
                                  tab ? tab->url : NULL, "milliseconds", milliseconds);

    json_object_update(described, place);
    hide_in(described, "message", step->hidden);
    hide_in(described, "source", step->hidden);
    return described;
}

static void record_waits(const struct step *step)
{
    const char *what;
    json_t *time;

    json_object_foreach(step->errand.waited, what, time)
        if (json_integer_value(time) >= WORTH_TELLING_MS)
            json_array_append_new(member_list(step->record, "waited_for"),
                                  json_pack("{ss sO}", "what", what, "milliseconds", time));
}

/* By the end of the test, its page may be long gone. A lane only borrows the stage's picture. */
static void picture_soft_failure(struct stage *stage)
{
    if (stage->lane || !stage->context->current)
        return;
    stage->secrets_covered = json_array_size(secrets_list());
    stage->soft_picture = capture_glimpse(stage->context->current, secrets_list(), stage->failed_at_target);
}

void record_end(struct step *step, const json_t *command, enum ending ending, const struct failure *failure,
                int64_t milliseconds)
{
    static const char *const statuses[] = {"passed", "skipped", "tolerated", "failed", "failed"};
    struct stage *stage = step->stage;
    json_t *record = step->record, *notes = stage->context->notes;

    json_object_set_new(record, "status", json_string(statuses[ending]));
    json_object_set_new(record, "milliseconds", json_integer(milliseconds));
    hide_in(record, "title", step->hidden);
    record_waits(step);
    if (json_array_size(notes))
        json_array_extend(member_list(record, "notes"), notes);
    json_array_clear(notes);
    if (!stage->failure)
        stage->failed_at_target = ending >= STEP_FAILED_SOFTLY && step->errand.sought;
    if (ending == STEP_PASSED || ending == STEP_NOT_WANTED)
        return;
    /* A block fails because a step inside it has, and that one is the place to show. */
    bool is_own = !stage->failure;
    if (is_own)
        stage->failure = describe_failure(step, command, failure, milliseconds);
    if (is_own || ending == STEP_TOLERATED)
        json_object_set(record, "message", json_object_get(stage->failure, "message"));
    if (ending == STEP_FAILED_SOFTLY)
        json_array_append(stage->failures, stage->failure);
    if (ending != STEP_FAILED)
        g_clear_pointer(&stage->failure, json_decref);
    if (ending == STEP_FAILED_SOFTLY && json_array_size(stage->failures) == 1)
        picture_soft_failure(stage);
}

void record_picture(struct stage *stage, json_t *entry, const char *name, GBytes *picture)
{
    auto_failure failure = {0};
    g_autofree char *path = picture ? stage_keep(stage, name, picture, &failure) : NULL;

    if (path)
        json_object_set_new(entry, "picture", json_text(output_relative(stage->output, path)));
}

void record_trace(struct step *step)
{
    struct stage *stage = step->stage;
    struct tab *tab = lane_current(stage->lane) ?: stage->context->current;
    g_autofree char *name = g_strdup_printf("step-%03zu.jpg", stage->steps_run + 1);

    if (!tab || stage->steps_run >= MOST_TRACED || json_object_get(step->record, "steps"))
        return;
    g_autoptr(GBytes) picture = capture_glimpse(tab, secrets_list(), false);

    record_picture(stage, step->record, name, picture);
}

static void mark_tolerated(json_t *records)
{
    for (size_t index = 0; index < json_array_size(records); index++) {
        json_t *record = json_array_get(records, index);

        if (member_is(record, "status", "failed"))
            json_object_set_new(record, "status", json_string("tolerated"));
        mark_tolerated(json_object_get(record, "steps"));
    }
}

void record_forgive(struct step *step, size_t earlier_failures)
{
    while (json_array_size(step->stage->failures) > earlier_failures)
        json_array_remove(step->stage->failures, earlier_failures);
    if (!earlier_failures && !step->stage->lane)
        g_clear_pointer(&step->stage->soft_picture, g_bytes_unref);
    mark_tolerated(json_object_get(step->record, "steps"));
}

void record_keep(struct stage *stage, json_t *records, json_t *record)
{
    if (++stage->steps_run <= MOST_RECORDS || member_is(record, "status", "failed"))
        json_array_append(records, record);
    else
        stage->steps_left_out++;
}

void record_skipped(struct stage *stage, const json_t *commands, size_t first, json_t *records)
{
    for (size_t index = first; index < json_array_size(commands); index++) {
        const json_t *command = json_array_get(commands, index), *step = json_object_get(command, "step");

        if (!step)
            continue;
        /* Where it would have typed is not known, so neither is whether the text is a password. */
        const char *title = member_is(step, "verb", "type") ? "type" : member_text(step, "title");
        json_auto_t *record = record_new(command, member_text(step, "name") ?: title);
        json_object_set_new(record, "status", json_string("skipped"));
        record_keep(stage, records, record);
    }
}

void record_file(struct step *step, const char *name, const char *path, const char *kind)
{
    json_t *file = json_pack("{so so ss}", "name", json_text(name), "path",
                             json_text(output_relative(step->stage->output, path)), "kind", kind);

    json_array_append_new(member_list(step->record, "files"), file);
}
