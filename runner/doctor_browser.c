#include <unistd.h>

#include "actions/settings.h"
#include "base/embed.h"
#include "base/file.h"
#include "base/image.h"
#include "base/json.h"
#include "base/text.h"
#include "runner/doctor.h"
#include "runner/exec_answer.h"
#include "runner/keys.h"
#include "transport/programs.h"

#define INSTALL "sudo apt-get install "

EMBED(doctor_page, "runner/doctor_page.js");

/* Nothing can be read without the first. The others matter only to sites that use them. */
static const struct {
    const char *name, *sample, *mend;
} writings[] = {
    {"Latin letters", "A", INSTALL "fonts-liberation"},
    {"Chinese, Japanese and Korean", "語", INSTALL "fonts-noto-cjk"},
    {"Indian scripts", "क", INSTALL "fonts-noto-core"},
    {"emoji", "🌿", INSTALL "fonts-noto-color-emoji"},
};

static const struct maker {
    int tested_version;
    const char *install, *update;
    bool has_sandbox_as_root;
} chromium = {156, INSTALL "chromium-headless-shell chromium",
              "sudo apt-get update && " INSTALL "chromium-headless-shell chromium"},
  firefox = {153, INSTALL "firefox-esr", "sudo apt-get update && " INSTALL "firefox-esr", true};

static const struct maker *maker_of(const struct browser_choice *choice)
{
    return choice_is_firefox(choice) ? &firefox : &chromium;
}

static void explain_no_browser(const struct browser_choice *choice, const struct failure *failure)
{
    /* Its message says what to do, and installing another would not help. */
    if (choice->connect)
        doctor_says(VERDICT_PROBLEM, "browser", NULL, "%s", failure->message);
    else if (maker_of(choice) == &chromium && text_mentions(failure->message, "sandbox"))
        doctor_says(VERDICT_PROBLEM, "sandbox", INSTALL "chromium-sandbox", "%s", failure->message);
    else
        doctor_says(VERDICT_PROBLEM, "browser", maker_of(choice)->install, "%s", failure->message);
}

static void examine_version(const struct driver *driver, const struct maker *maker)
{
    const char *version = driver->version ?: "", *slash = strchr(version, '/');

    if (slash && g_ascii_strtoll(slash + 1, NULL, 10) >= maker->tested_version)
        doctor_says(VERDICT_FINE, "browser", NULL, "%s", version);
    else
        doctor_says(VERDICT_NOTE, "browser", maker->update,
                    "%s is older than %d, with which callsheet is tested", version, maker->tested_version);
}

static void examine_extension(const struct driver *driver)
{
    if (driver->extension_version)
        doctor_says(VERDICT_FINE, "extension", NULL, "version %s is running", driver->extension_version);
}

/* Chromium does not start at all if it is to have a sandbox and cannot make one. */
static void examine_sandbox(const struct driver *driver, const struct maker *maker)
{
    if (driver->connected)
        doctor_says(VERDICT_NOTE, "sandbox", NULL, "not known, since callsheet did not start this browser");
    else if (geteuid() == 0 && !maker->has_sandbox_as_root)
        doctor_says(VERDICT_NOTE, "sandbox", "sudo -u YOUR-NAME callsheet doctor",
                    "off, because callsheet runs as root");
    else
        doctor_says(VERDICT_FINE, "sandbox", NULL, "on");
}

/* Takes the params. Returns the command's result, or NULL once its failure is told. */
static json_t *carry_out(struct stage *stage, const char *subject, const char *command, json_t *params)
{
    json_auto_t *line =
        json_pack("{ss s{sI} so}", "command_type", command, "target", "tab_id",
                  (json_int_t)(stage->context->current ? stage->context->current->id : 0), "params", params);
    g_autofree char *text = json_dumps(line, 0);
    json_auto_t *answer = answer_line(stage, text, strlen(text));
    const json_t *error = json_object_get(answer, "error");

    /* Chromium's pages crash where there is no font at all. */
    if (error)
        doctor_says(VERDICT_PROBLEM, subject, INSTALL "--reinstall fonts-liberation chromium-headless-shell",
                    "%s", member_text(error, "message"));
    return json_incref(json_object_get(answer, "result"));
}

static void examine_fonts(struct stage *stage)
{
    g_autoptr(GString) script = g_string_append(g_string_new(doctor_page), "return drawSamples([");

    for (size_t index = 0; index < G_N_ELEMENTS(writings); index++)
        g_string_append_printf(script, "'%s',", writings[index].sample);
    g_string_append(script, "]);");
    json_auto_t *result = carry_out(stage, "fonts", "script", json_pack("{ss}", "source", script->str));

    for (size_t index = 0; result && index < G_N_ELEMENTS(writings); index++) {
        if (json_is_true(json_array_get(json_object_get(result, "value"), index)))
            doctor_says(VERDICT_FINE, "fonts", NULL, "%s", writings[index].name);
        else
            doctor_says(index ? VERDICT_NOTE : VERDICT_PROBLEM, "fonts", writings[index].mend,
                        "none for %s, which pictures will show as boxes", writings[index].name);
    }
}

static bool shows_something(const char *path)
{
    auto_failure failure = {0};
    auto_image image = {0};
    g_autoptr(GBytes) png = file_read_bytes(path, NULL);

    /* Only a picture of one colour equals itself when moved by a pixel. */
    return png && image_append_png(&image, png, &failure) &&
           memcmp(image.pixels, image.pixels + IMAGE_CHANNELS,
                  ((size_t)image.width * image.height - 1) * IMAGE_CHANNELS) != 0;
}

static void examine_screenshot(struct stage *stage)
{
    json_auto_t *result = carry_out(stage, "screenshot", "screenshot", json_pack("{ss}", "title", "doctor"));

    if (!result)
        return;
    const char *path = member_text_or(result, "path", "");

    if (shows_something(path))
        doctor_says(VERDICT_FINE, "screenshot", NULL, "%s", path);
    else
        doctor_says(VERDICT_PROBLEM, "screenshot", INSTALL "--reinstall chromium-headless-shell",
                    "%s is blank", path);
}

void doctor_examine_browser(struct setup *setup)
{
    auto_failure failure = {0};
    struct stage stage = {.name = "doctor",
                          .literal = true,
                          .settings = default_settings(),
                          .variables = variables_new(NULL),
                          .output = setup->output,
                          .folder = setup->output ? g_strdup(output_path(setup->output)) : NULL};
    struct context_options options = stage_apply_settings(&stage, 0);

    stage.context = supply_context(&setup->supply, &options, &failure);
    if (stage.context) {
        examine_version(stage.context->browser->driver, maker_of(&setup->supply.choice));
        examine_extension(stage.context->browser->driver);
        examine_sandbox(stage.context->browser->driver, maker_of(&setup->supply.choice));
        examine_fonts(&stage);
        if (stage.output)
            examine_screenshot(&stage);
    } else {
        explain_no_browser(&setup->supply.choice, &failure);
    }
    stage_clear(&stage);
}
