/* The clock, the window, the connection and cookies. */
#include <inttypes.h>

#include "actions/options.h"
#include "actions/settings.h"
#include "browser/context.h"
#include "browser/enforcement.h"
#include "browser/fetch.h"
#include "browser/input.h"
#include "browser/policy.h"
#include "browser/settle.h"
#include "browser/tabs.h"

#define FAMILY "The network and the surroundings"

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

/* What the page has under way was begun in the old surroundings, and should end in them. */
static bool let_page_finish(struct step *step, struct failure *failure)
{
    return !step->errand.tab || settle(&step->errand, SETTLE_TO_ACT, failure);
}

static bool set_clock(struct step *step, struct failure *failure)
{
    g_autoptr(GDateTime) moment =
        moment_of(member_text(step->params, "time"), member_text(step->stage->emulation, "timezone"));
    struct context *context = step->stage->context;

    if (!let_page_finish(step, failure))
        return false;
    context->clock_offset_ms = g_date_time_to_unix(moment) * 1000 +
                               g_date_time_get_microsecond(moment) / 1000 - g_get_real_time() / 1000;
    g_autofree char *order = g_strdup_printf("set %" PRId64, context->clock_offset_ms);
    return move_clock(step, order, failure);
}

const struct action action_clock = {
    .verb = "clock",
    .family = FAMILY,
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

    if (!let_page_finish(step, failure))
        return false;
    step->stage->context->clock_offset_ms += milliseconds;
    if (step->errand.tab)
        input_begin(&step->errand);
    return move_clock(step, order, failure);
}

const struct action action_advance_clock = {
    .verb = "advance_clock",
    .family = FAMILY,
    .summary = "Move the pages' time forward, and run the timers that fall due, in order.",
    .example = "- advance_clock: 30m",
    .gives = "`success`. It needs no tab.",
    .value = {"duration", TYPE_DURATION, "How far.", OPTION_REQUIRED},
    .options = {dialog_options},
    .needs = NEED_CLOCK,
    .without_tab = true,
    .run = advance_clock,
};

/* The page hears of a change with its next frame. Takes the changes. */
static bool emulate(struct step *step, json_t *changes, struct failure *failure)
{
    struct errand *errand = &step->errand;
    json_auto_t *taken = changes;

    if (!let_page_finish(step, failure) ||
        !context_emulate(errand->context, json_incref(taken), &errand->deadline, failure))
        return false;
    return !errand->tab ||
           page_try(errand, errand->tab->handle, "nextFrame", NULL, NULL, failure) != OUTCOME_FAILED;
}

static bool viewport(struct step *step, struct failure *failure)
{
    return emulate(step, viewport_of(member_text(step->params, "size")), failure);
}

const struct action action_viewport = {
    .verb = "viewport",
    .family = FAMILY,
    .summary = "Change the size of the page, in every tab.",
    .example = "- viewport: 390x844",
    .gives = "`success`. It needs no tab.",
    .value = {"size", TYPE_TEXT, "The width and height, in pixels.", OPTION_REQUIRED,
              .complain = viewport_complaint},
    .without_tab = true,
    .run = viewport,
};

/* The browser's own switch holds for neither workers nor open sockets. */
static bool offline(struct step *step, struct failure *failure)
{
    bool is_offline = member_flag(step->params, "offline");

    if (!step->stage->context->gate)
        return enforcement_lacks_gate(step->stage->context, failure);
    if (!emulate(step, json_pack("{sb}", "offline", is_offline), failure))
        return false;
    if (is_offline)
        enforcement_cut_connections(step->stage->context);
    return true;
}

const struct action action_offline = {
    .verb = "offline",
    .family = FAMILY,
    .summary = "Cut the pages off from the network, or connect them again.",
    .example = "- offline: true",
    .gives = "`success`. It needs no tab.",
    .value = {"offline", TYPE_BOOLEAN, "Whether they are cut off.", OPTION_REQUIRED},
    .needs = NEED_GATE | NEED_GATE_ITSELF | NEED_TUNNELS,
    .without_tab = true,
    .run = offline,
};

/* In the person's profile, a cookie that is there may be their login. One that this program has set is not.
 */
static bool set_cookie_in_profile(struct errand *errand, json_t *list, struct failure *failure)
{
    static json_t *set_here;
    json_auto_t *cookies = cookies_get(errand, failure);
    json_t *wanted = json_array_get(list, 0), *cookie;
    size_t index;

    g_autofree char *place =
        g_strconcat(member_text(wanted, "domain"), " ", member_text(wanted, "name"), NULL);
    set_here = set_here ?: json_object();
    json_array_foreach(cookies, index, cookie) {
        const char *value = member_text_or(cookie, "value", "");

        if (!member_is(cookie, "name", member_text(wanted, "name")) || !member_is(cookie, "path", "/") ||
            !member_is(cookie, "domain", member_text(wanted, "domain")) || member_is(set_here, place, value))
            continue;
        /* Set again, it would lose its flags and last only until the browser closes. */
        return member_is(wanted, "value", value) ||
               fail(failure, "unsupported",
                    "your browser has a cookie \"%s\" of its own for this site, which would be lost\nremove "
                    "it there, or leave this step out",
                    member_text(wanted, "name"));
    }
    json_object_set(set_here, place, json_object_get(wanted, "value"));
    return cookies && cookies_set(errand, list, failure);
}

static bool set_cookie(struct step *step, struct failure *failure)
{
    if (!let_page_finish(step, failure))
        return false;
    g_autofree char *here = step->errand.tab ? origin_of(step->errand.tab->url) : NULL;
    const char *origin = here ?: step->stage->home;
    if (!origin)
        return fail(failure, "invalid_value",
                    "there is no site to set the cookie for\nopen a page first, or give a base_url");
    g_autofree char *host = host_of(origin);
    json_auto_t *cookies = json_pack("[{sO sO ss ss sb}]", "name", json_object_get(step->params, "cookie"),
                                     "value", json_object_get(step->params, "value"), "domain", host, "path",
                                     "/", "secure", g_str_has_prefix(origin, "https:"));
    if (step->stage->context->browser->driver->shares_profile)
        return set_cookie_in_profile(&step->errand, cookies, failure);
    return cookies_set(&step->errand, cookies, failure);
}

static char *cookie_complaint(const char *text)
{
    return strpbrk(text, ";\r\n\t") ? g_strdup("a cookie cannot hold a semicolon, a tab or a line break")
                                    : NULL;
}

static char *cookie_name_complaint(const char *text)
{
    return strchr(text, '=')
               ? g_strdup("a cookie's name cannot hold \"=\"\nwrite what follows it as \"value\"")
               : cookie_complaint(text);
}

const struct action action_set_cookie = {
    .verb = "set_cookie",
    .family = FAMILY,
    .summary = "Set a cookie for the page's site, or before any page is open for base_url's.",
    .example = "- set_cookie: consent\n  value: all",
    .value = {"cookie", TYPE_TEXT, "Its name.", OPTION_REQUIRED, .complain = cookie_name_complaint},
    .options = {(const struct option[]){{"value", TYPE_TEXT, "Its value.",
                                         OPTION_REQUIRED | OPTION_MAY_BE_EMPTY, .complain = cookie_complaint},
                                        {0}}},
    .run = set_cookie,
};
