/* Checking a picture against its baseline. */
#include <inttypes.h>

#include "actions/pictures.h"
#include "actions/record.h"
#include "actions/saving.h"
#include "base/file.h"
#include "base/image_difference.h"
#include "browser/context.h"
#include "reports/names.h"

#define BASELINE_FOLDER "_screenshots"
#define LOOK_AGAIN_MS 200
#define LAST_PICTURE_MS 300

struct comparison {
    char *path;
    GBytes *expected, *actual;
    struct image baseline, marked;
};

static void comparison_clear(struct comparison *comparison)
{
    g_free(comparison->path);
    g_bytes_unref(comparison->expected);
    g_bytes_unref(comparison->actual);
    image_clear(&comparison->baseline);
    image_clear(&comparison->marked);
}

/*
 * Beside the file that has the step, in a folder that a run does not take for playbooks. Browsers that draw
 * otherwise than Chromium have folders of their own in it.
 */
static char *baseline_path(const struct step *step)
{
    const char *file = member_text_or(json_object_get(step->command, "source"), "file", "exec"),
               *title = member_text(step->params, "title"), *extension;
    g_autofree char *folder = g_path_get_dirname(file), *stem = g_path_get_basename(file);
    g_autofree char *wanted = g_strconcat(title, g_str_has_suffix(title, ".png") ? "" : ".png", NULL),
                    *name = file_name_from(wanted, &extension);

    if (strrchr(stem, '.') > stem)
        *strrchr(stem, '.') = '\0';
    g_autofree char *path = g_build_filename(folder, BASELINE_FOLDER, stem,
                                             step->stage->context->browser->driver->family ?: "", name, NULL);
    return g_canonicalize_filename(path, NULL);
}

/* In per cent, or -1. */
static double tolerance_in(const char *text)
{
    char *rest;
    double share = g_ascii_strtod(text, &rest);

    return rest > text && share >= 0 && share <= 100 &&
                   (strcmp(rest + strspn(rest, " "), "%") == 0 || (!*rest && share == 0))
               ? share
               : -1;
}

static char *tolerance_complaint(const char *text)
{
    return tolerance_in(text) < 0 ? g_strdup("\"tolerance\" is a share of the pixels\nwrite it like 0.1%")
                                  : NULL;
}

static bool compare(struct comparison *comparison, double tolerance, struct failure *failure)
{
    const struct image *baseline = &comparison->baseline;
    auto_image actual = {0};

    image_clear(&comparison->marked);
    if (g_bytes_equal(comparison->expected, comparison->actual))
        return true;
    if ((!baseline->pixels && !image_append_png(&comparison->baseline, comparison->expected, failure)) ||
        !image_append_png(&actual, comparison->actual, failure))
        return failure_add_line(failure, "the baseline is %s", comparison->path ?: "the picture before");
    if (actual.width != baseline->width || actual.height != baseline->height)
        return fail(failure, "check_failed", "the picture is %u by %u pixels, and its baseline %u by %u",
                    actual.width, actual.height, baseline->width, baseline->height);
    uint64_t count = image_difference(baseline, &actual, &comparison->marked);
    double share = 100.0 * (double)count / actual.width / actual.height;
    return share <= tolerance ||
           fail(failure, "check_failed",
                "%" PRIu64 " pixels, %.3g%% of the picture, differ from its baseline", count, share);
}

static bool matches_baseline(struct step *step, struct comparison *comparison, struct failure *failure)
{
    double tolerance = tolerance_in(member_text_or(step->params, "tolerance", "0"));

    if (!comparison->expected)
        return fail(failure, "check_failed", "there is no baseline at %s", comparison->path);
    model_unlock();
    bool matches = compare(comparison, tolerance, failure);
    model_lock();
    return matches;
}

/* The browser may shade a pixel of a page at rest one way and the other by turns. */
static bool look_alike(GBytes *before, GBytes *after)
{
    __attribute__((cleanup(comparison_clear))) struct comparison pair = {NULL, g_bytes_ref(before),
                                                                         g_bytes_ref(after)};
    auto_failure difference = {0};

    model_unlock();
    bool alike = compare(&pair, 0, &difference);
    model_lock();
    return alike;
}

/* Takes pictures until one matches; to write one, or to judge once, until the page has stopped changing. */
static bool await_match(struct step *step, struct comparison *comparison, bool *steady,
                        struct failure *failure)
{
    struct picture_request request = framing_of(step);
    int64_t end = step->errand.deadline.at;
    bool waits = comparison->expected && !step->stage->updates_screenshots && !step->errand.once;

    request.still = true;
    for (int taken = 0;; taken++) {
        auto_failure missed = {0};
        g_autoptr(GBytes) before = comparison->actual;

        comparison->actual = capture_picture(&step->errand, &request, &missed);
        /* Running out of time for one more picture does not undo what the last one showed. */
        if (!comparison->actual && before && failure_is(&missed, "timeout")) {
            comparison->actual = g_steal_pointer(&before);
            return false;
        }
        if (!comparison->actual)
            return failure_copy(failure, &missed);
        bool is_same = before && g_bytes_equal(before, comparison->actual);
        if (!is_same && matches_baseline(step, comparison, failure))
            return true;
        *steady = before && look_alike(before, comparison->actual);
        if ((*steady && !waits) || (clock_ms() + LAST_PICTURE_MS >= end && taken) ||
            !failure_is(failure, "check_failed"))
            return false;
        if (*steady && !wait_out(LOOK_AGAIN_MS, &step->errand.deadline, failure))
            return false;
    }
}

static char *keep(struct step *step, const char *role, GBytes *picture)
{
    g_autofree char *name = g_strdup_printf("%s-%s.png", member_text(step->params, "title"), role);
    auto_failure failure = {0};
    char *path = picture ? stage_keep(step->stage, name, picture, &failure) : NULL;

    if (path && !json_object_get(step->record, "comparison"))
        json_object_set_new(step->record, "comparison", json_object());
    if (path)
        json_object_set_new(json_object_get(step->record, "comparison"), role,
                            json_text(output_relative(step->stage->output, path)));
    return path;
}

static void load_baseline(struct comparison *comparison, const char *path)
{
    g_bytes_unref(comparison->expected);
    image_clear(&comparison->baseline);
    comparison->expected = file_read_bytes(path, NULL);
}

/* By baseline, the "test" that this run's update has settled it for, and a whole "copy" of it. */
static json_t *settled_baselines(void)
{
    static json_t *settled;

    return settled = settled ?: json_object();
}

/* Tests may share a baseline, but if one replaced what another needs, the next run would fail. */
static bool agrees_with(const json_t *earlier, struct step *step, struct comparison *comparison,
                        struct failure *failure)
{
    load_baseline(comparison, member_text(earlier, "copy"));
    return matches_baseline(step, comparison, failure) ||
           fail(failure, "check_failed",
                "the test \"%s\" has given the baseline \"%s\" another look\ngive each picture a name of its "
                "own",
                member_text(earlier, "test"), member_text(step->params, "title"));
}

static bool update(struct step *step, struct comparison *comparison, bool matches, struct failure *failure)
{
    g_autofree char *copy = matches ? g_strdup(comparison->path) : keep(step, "actual", comparison->actual);
    const json_t *earlier = json_object_get(settled_baselines(), comparison->path);

    if (!copy)
        return fail(failure, "output_error", "the picture could not be saved in the output folder");
    if (earlier)
        return agrees_with(earlier, step, comparison, failure);
    json_object_set_new_nocheck(
        settled_baselines(), comparison->path,
        json_pack("{so so}", "test", json_text(step->stage->name), "copy", json_string_nocheck(copy)));
    if (matches)
        return true;
    if (!save_copy(step, copy, comparison->path, failure))
        return false;
    context_note(step->stage->context, "wrote the baseline %s", comparison->path);
    return true;
}

static bool offer_pictures(struct step *step, const struct comparison *comparison, struct failure *failure)
{
    auto_failure unencoded = {0};
    g_autoptr(GBytes) marked =
        comparison->marked.pixels ? image_to_png(&comparison->marked, &unencoded) : NULL;

    g_free(keep(step, "expected", comparison->baseline.pixels ? comparison->expected : NULL));
    g_free(keep(step, "actual", comparison->actual));
    g_free(keep(step, "difference", marked));
    /* A condition would take "check_failed" for a no. */
    if (!comparison->expected)
        fail(failure, "no_baseline", "%s", failure->message);
    return failure_add_line(
        failure, "the report has the new picture; if it is right, run again with --update-screenshots");
}

static bool expect_screenshot(struct step *step, struct failure *failure)
{
    __attribute__((cleanup(comparison_clear))) struct comparison comparison = {baseline_path(step)};
    bool steady = false;

    load_baseline(&comparison, comparison.path);
    bool matches = await_match(step, &comparison, &steady, failure);
    if (!comparison.actual || is_cancelled(step->errand.deadline.cancellation, NULL))
        return matches;
    if (!step->stage->updates_screenshots)
        return matches || offer_pictures(step, &comparison, failure);
    if (!matches && !steady && !failure_is(failure, "invalid_picture"))
        return fail(failure, "check_failed",
                    "the page keeps changing, so no baseline was written\ncover what moves with \"mask\"");
    return update(step, &comparison, matches, failure);
}

const struct action action_expect_screenshot = {
    .verb = "expect_screenshot",
    .family = CHECKING_FAMILY,
    .summary =
        "Check that the page looks as its baseline does, which is kept in _screenshots beside the playbook.",
    .example = "- expect_screenshot: basket\n  mask: css=.advert",
    .value = {"title", TYPE_TEXT, "The baseline's name.", OPTION_REQUIRED},
    .options = {framing_options,
                (const struct option[]){{"tolerance", TYPE_TEXT,
                                         "The share of pixels that may differ, such as 0.1%; none by "
                                         "default. The smoothing of edges does not count.",
                                         .complain = tolerance_complaint},
                                        {0}}},
    .is_check = true,
    .complain = framing_complaint,
    .run = expect_screenshot,
};
