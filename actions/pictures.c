/* Pictures of the page. */
#include "actions/record.h"
#include "actions/saving.h"
#include "browser/capture.h"
#include "reports/secrets.h"

static bool screenshot(struct step *step, struct failure *failure)
{
    const char *name = member_text(step->params, "title");
    g_autoptr(GBytes) picture =
        capture_picture(&step->errand, &(struct picture_request){secrets_list()}, failure);
    g_autofree char *file_name = g_strconcat(name, g_str_has_suffix(name, ".png") ? "" : ".png", NULL);
    g_autofree char *path = picture ? stage_keep(step->stage, file_name, picture, failure) : NULL;

    if (path)
        record_file(step, name, path, "picture");
    return path != NULL;
}

const struct action action_screenshot = {
    .verb = "screenshot",
    .family = "Files and pictures",
    .summary = "Take a picture of the settled page, for the report.",
    .example = "- screenshot: basket",
    .value = {"title", TYPE_TEXT, "What to call it.", OPTION_REQUIRED},
    .run = screenshot,
};
