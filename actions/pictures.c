#include "actions/pictures.h"

#include "actions/record.h"
#include "actions/saving.h"
#include "base/image.h"
#include "browser/shots.h"
#include "reports/secrets.h"

#define AUTOMATIC_TOKENS 1600

const struct option framing_options[] = {
    {"of", TYPE_TARGET, "The one thing to picture, all of it."},
    {"full_page", TYPE_BOOLEAN, "Picture the whole page, with what loads only when it is scrolled to."},
    {"mask", TYPE_TARGET, "What to paint over. A list means every one."},
    {0},
};

char *framing_complaint(const json_t *params)
{
    return json_object_get(params, "of") && member_flag(params, "full_page")
               ? g_strdup("a picture is \"of\" one thing or of the \"full_page\", not both")
               : NULL;
}

struct picture_request framing_of(const struct step *step)
{
    return (struct picture_request){secrets_list(), json_object_get(step->params, "of"),
                                    json_object_get(step->params, "mask"),
                                    member_flag(step->params, "full_page")};
}

static const struct option destination_options[] = {
    SAVE_AS_OPTION,
    {"path", TYPE_PATH, "Where to write it. By default it goes in the output folder.", OPTION_COMMAND_ONLY},
    {0},
};

static bool has_extension(const char *name, const char *extension)
{
    return name && strlen(name) > strlen(extension) &&
           g_ascii_strcasecmp(name + strlen(name) - strlen(extension), extension) == 0;
}

static bool keep(struct step *step, GBytes *content, const char *extension, const char *kind,
                 struct failure *failure)
{
    const char *title = member_text_or(step->params, "title", kind),
               *given = member_text(step->params, "path"), *copy = member_text(step->params, "save_as");
    g_autofree char *name = g_strconcat(title, has_extension(title, extension) ? "" : extension, NULL);
    g_autofree char *path = given ? g_strdup(given) : stage_keep(step->stage, name, content, failure);

    if (!path || (given && !save_bytes(given, content, failure)))
        return false;
    record_file(step, title, path, kind);
    return (!copy || save_copy(step, path, copy, failure)) &&
           step_give(step, json_pack("{so}", "path", json_text(path)));
}

static bool wants_jpeg(const json_t *params)
{
    const char *name = member_text(params, "path") ?: member_text(params, "save_as") ?: member_text(params, "title");

    if (member_text(params, "format"))
        return member_is(params, "format", "jpeg");
    return has_extension(name, ".jpg") || has_extension(name, ".jpeg") ||
           (json_object_get(params, "max_bytes") && !has_extension(name, ".png"));
}

/* 0 if the text is no number of them. */
static int64_t tokens_in(const char *text)
{
    gint64 tokens = 0;

    if (g_ascii_strcasecmp(text, "auto") == 0)
        return AUTOMATIC_TOKENS;
    g_ascii_string_to_signed(text, 10, 1, G_MAXINT, &tokens, NULL);
    return tokens;
}

static char *tokens_complaint(const char *text)
{
    return tokens_in(text) ? NULL : g_strdup("\"max_tokens\" takes a whole number from 1, or \"auto\"");
}

static bool screenshot(struct step *step, struct failure *failure)
{
    struct picture_request request = framing_of(step);
    unsigned width, height;

    request.jpeg = wants_jpeg(step->params);
    request.max_tokens = tokens_in(member_text_or(step->params, "max_tokens", ""));
    request.max_bytes = member_integer(step->params, "max_bytes");
    g_autoptr(GBytes) picture = capture_picture(&step->errand, &request, failure);
    if (!picture || !picture_size(picture, &width, &height, failure) ||
        !keep(step, picture, request.jpeg ? ".jpg" : ".png", "picture", failure))
        return false;
    return step_give(step, json_pack("{si si sI sI}", "width", width, "height", height, "bytes",
                                     (json_int_t)g_bytes_get_size(picture), "tokens",
                                     picture_tokens(width, height)));
}

static const struct option screenshot_options[] = {
    {"format", TYPE_CHOICE, "By default what the file's name says, else png, or jpeg with max_bytes.",
     .choices = (const char *const[]){"png", "jpeg", NULL}},
    {"max_tokens", TYPE_TEXT,
     "For a vision model: at most this many blocks of 28 by 28 pixels, and no edge over 1568. \"auto\" is "
     "1600.",
     .complain = tokens_complaint},
    {"max_bytes", TYPE_INTEGER,
     "Lower the JPEG quality, and then the size, until the file is this small. A miss is noted.",
     .minimum = 1},
    {0},
};

const struct action action_screenshot = {
    .verb = "screenshot",
    .family = FILES_FAMILY,
    .summary = "Take a picture of the settled page, for the report or to keep.",
    .example = "- screenshot: basket\n- screenshot: chart\n  of: css=#chart\n  save_as: chart.png",
    .gives = "`path`, `width`, `height`, `bytes` and `tokens`. Errors: `timeout`.",
    .value = {"title", TYPE_TEXT, "What to call it."},
    .options = {framing_options, screenshot_options, destination_options},
    .complain = framing_complaint,
    .run = screenshot,
};

static bool pdf(struct step *step, struct failure *failure)
{
    const json_t *params = step->params;
    bool is_a4 = member_is(params, "format", "A4");
    const struct paper paper = {
        .width = is_a4 ? 210 / 25.4 : 8.5,
        .height = is_a4                                  ? 297 / 25.4
                  : member_is(params, "format", "Legal") ? 14
                                                         : 11,
        .landscape = member_flag(params, "landscape"),
        .background = member_flag(params, "background"),
        .scale = member_number(params, "scale"),
    };
    g_autoptr(GBytes) print = capture_pdf(&step->errand, &paper, failure);

    return print && keep(step, print, ".pdf", "pdf", failure);
}

static const struct option paper_options[] = {
    {"format", TYPE_CHOICE, "The paper.", .choices = (const char *const[]){"A4", "Letter", "Legal", NULL},
     .fallback = "A4"},
    {"landscape", TYPE_BOOLEAN, "Turn the paper on its side."},
    {"background", TYPE_BOOLEAN, "Print background colours and pictures."},
    {"scale", TYPE_NUMBER, "How large to draw the page.", .minimum = 0.1, .maximum = 2, .fallback = "1"},
    {0},
};

const struct action action_pdf = {
    .verb = "pdf",
    .family = FILES_FAMILY,
    .summary = "Print the settled page to a PDF file. Secrets that the page shows are printed too.",
    .example = "- pdf: invoice\n  format: Letter\n  save_as: invoice.pdf",
    .gives = "`path`.",
    .value = {"title", TYPE_TEXT, "What to call it."},
    .options = {paper_options, destination_options},
    .run = pdf,
};
