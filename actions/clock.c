/* The time that pages see. */
#include <inttypes.h>

#include "actions/dialog.h"
#include "browser/context.h"
#include "browser/input.h"
#include "browser/tabs.h"

/* Without an offset of its own, it is in the given zone. A date alone is its midnight. */
static GDateTime *moment_of(const char *text, const char *zone_name)
{
    g_autoptr(GTimeZone) zone = g_time_zone_new_identifier(zone_name) ?: g_time_zone_new_local();
    g_autoptr(GRegex) no_seconds = g_regex_new("^([-\\d]{10}[T ]\\d\\d:\\d\\d)(?!:)", 0, 0, NULL);
    g_autofree char *whole = strlen(text) == strlen("2026-03-04")
                                 ? g_strconcat(text, "T00:00:00", NULL)
                                 : g_regex_replace(no_seconds, text, -1, 0, "\\1:00", 0, NULL);

    return g_date_time_new_from_iso8601(whole, zone);
}

static char *moment_complaint(const char *text)
{
    g_autoptr(GDateTime) moment = moment_of(text, "UTC");

    return moment ? NULL
                  : g_strdup_printf("\"%s\" is no date and time\nwrite it like 2026-03-04T17:05:00Z", text);
}

/* Tells the pages that are open, and those to come. */
static bool move_clock(struct step *step, const char *order, struct failure *failure)
{
    struct errand *errand = &step->errand;
    struct context *context = errand->context;
    g_autofree char *script = g_strdup_printf(
        "performance.dispatchEvent(new CustomEvent('callsheet-clock', {detail: 'set %" PRId64 "'}))",
        context->clock_offset_ms);
    g_autoptr(GPtrArray) tabs = context_tabs(context);

    if (!context_add_script(context, script, &errand->deadline, failure))
        return false;
    for (unsigned index = 0; index < tabs->len; index++) {
        g_autoptr(GPtrArray) replies =
            page_send_to_all(tabs->pdata[index], "moveClock", json_pack("{ss}", "order", order));

        if (!page_wait_for_all(errand, replies, failure))
            return false;
    }
    return true;
}

static bool set_clock(struct step *step, struct failure *failure)
{
    g_autoptr(GDateTime) moment =
        moment_of(member_text(step->params, "time"), member_text(step->stage->emulation, "timezone"));
    struct context *context = step->stage->context;

    if (!step_let_page_finish(step, failure))
        return false;
    context->clock_offset_ms = g_date_time_to_unix(moment) * 1000 +
                               g_date_time_get_microsecond(moment) / 1000 - g_get_real_time() / 1000;
    g_autofree char *order = g_strdup_printf("set %" PRId64, context->clock_offset_ms);
    return move_clock(step, order, failure);
}

const struct action action_clock = {
    .verb = "clock",
    .family = SURROUNDINGS_FAMILY,
    .summary = "Set the time that pages see, which then goes on as usual. Workers keep the real time.",
    .example = "- clock: 2031-12-24T18:00:00Z",
    .gives = "`success`. It needs no tab.",
    .value = {"time", TYPE_TEXT, "In ISO form. Without an offset, it is in the browser's time zone.",
              OPTION_REQUIRED, .complain = moment_complaint},
    .needs = NEED_CLOCK,
    .without_tab = true,
    .run = set_clock,
};

static bool advance_clock(struct step *step, struct failure *failure)
{
    int64_t milliseconds = member_integer(step->params, "duration_ms");
    g_autofree char *order = g_strdup_printf("advance %" PRId64, milliseconds);

    if (!step_let_page_finish(step, failure))
        return false;
    step->stage->context->clock_offset_ms += milliseconds;
    if (step->errand.tab)
        input_begin(&step->errand);
    return move_clock(step, order, failure);
}

const struct action action_advance_clock = {
    .verb = "advance_clock",
    .family = SURROUNDINGS_FAMILY,
    .summary = "Move the pages' time forward, and run the timers that fall due, in order.",
    .example = "- advance_clock: 30m",
    .gives = "`success`. It needs no tab.",
    .value = {"duration", TYPE_DURATION, "How far.", OPTION_REQUIRED},
    .options = {dialog_options},
    .needs = NEED_CLOCK,
    .without_tab = true,
    .run = advance_clock,
};
