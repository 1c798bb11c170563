/* Checking the page's address and title. */
#include "actions/expect_text.h"
#include "actions/step.h"
#include "base/pattern.h"
#include "browser/hosts.h"
#include "browser/survey.h"

static const struct option whole_options[] = {
    {"equals", TYPE_TEXT, "The whole of it.", OPTION_MAY_BE_EMPTY},
    {"matches", TYPE_TEXT, "A regular expression for it.", .complain = pattern_complaint},
    {0},
};

static char *needs_something(const json_t *params)
{
    return json_object_size(params)
               ? NULL
               : g_strdup(
                     "this does not say what to expect\ngive it a text, or add \"equals\" or \"matches\"");
}

static bool survey_page(struct step *step,
                        enum verdict (*judge)(const struct answers *, void *, struct failure *),
                        struct failure *failure)
{
    json_auto_t *question = json_pack("{ss}", "about", "page");

    return survey_run(&step->errand, &(struct survey){question, judge, step->params, JUDGE_ANY_MOMENT},
                      failure);
}

/* In whole segments: /order is not /order-failed, and / is only the root. */
static bool begins_path(const char *url, const char *prefix)
{
    const char *path = address_after_origin(url);
    size_t length = strlen(prefix);

    if (!g_str_has_prefix(path, prefix))
        return false;
    if (length > 1 && strchr("/?#&=", prefix[length - 1]))
        return true;
    return strchr(length == 1 ? "?#" : "/?#&;", path[length]) != NULL;
}

static bool url_is_as_wanted(const char *url, const json_t *params, struct failure *failure)
{
    struct wanted_text wanted = wanted_text_of(params);

    if (wanted.contains && *wanted.contains == '/') {
        if (!begins_path(url, wanted.contains))
            return fail(failure, "check_failed", "the address is %s, whose path does not begin with %s", url,
                        wanted.contains);
        wanted.contains = NULL;
    }
    /* With no host, `equals` is about the rest; with nothing but the host, about its root. */
    g_autofree char *whole =
        !wanted.equals ? NULL
        : *wanted.equals == '/'
            ? g_strdup_printf("%.*s%s", (int)(address_after_origin(url) - url), url, wanted.equals)
            : g_strconcat(wanted.equals,
                          strstr(wanted.equals, "://") && !*address_after_origin(wanted.equals) ? "/" : "",
                          NULL);
    wanted.equals = whole;
    return text_is_as_wanted("the address", url, &wanted, failure);
}

/* The address bar shows "café" for "caf%C3%A9", and either may have been copied. */
static enum verdict judge_url(const struct answers *answers, void *params, struct failure *failure)
{
    const char *url = member_text_or(answers->each[0].value, "url", "");
    g_autofree char *readable = g_uri_unescape_string(url, "/?#");
    bool holds =
        readable && g_utf8_validate(readable, -1, NULL) && url_is_as_wanted(readable, params, failure);

    return holds || url_is_as_wanted(url, params, failure) ? VERDICT_HOLDS : VERDICT_NOT_YET;
}

static bool expect_url(struct step *step, struct failure *failure)
{
    return survey_page(step, judge_url, failure);
}

const struct action action_expect_url = {
    .verb = "expect_url",
    .family = CHECKING_FAMILY,
    .summary = "Check the page's address.",
    .example = "- expect_url: /orders\n- expect_url:\n  matches: /orders/\\d+$",
    .value = {"contains", TYPE_TEXT,
              "A part of it. One that begins with / must begin the path, in whole segments."},
    .options = {whole_options},
    .complain = needs_something,
    .is_check = true,
    .run = expect_url,
};

static enum verdict judge_title(const struct answers *answers, void *params, struct failure *failure)
{
    struct wanted_text wanted = wanted_text_of(params);

    return text_is_as_wanted("the title", member_text_or(answers->each[0].value, "title", ""), &wanted,
                             failure)
               ? VERDICT_HOLDS
               : VERDICT_NOT_YET;
}

static bool expect_title(struct step *step, struct failure *failure)
{
    return survey_page(step, judge_title, failure);
}

const struct action action_expect_title = {
    .verb = "expect_title",
    .family = CHECKING_FAMILY,
    .summary = "Check the page's title.",
    .example = "- expect_title: My orders",
    .value = {"contains", TYPE_TEXT, "A part of it."},
    .options = {whole_options},
    .complain = needs_something,
    .is_check = true,
    .run = expect_title,
};
