#include "runner/import.h"

#include <math.h>

#include "actions/actions.h"
#include "actions/settings.h"
#include "base/json.h"
#include "base/text.h"
#include "runner/import_selectors.h"
#include "schema/scalar.h"

#define MAIN_TAB "main"

json_t *import_add(struct import *import, const char *verb, json_t *value)
{
    json_t *step = json_pack("{so}", verb, value);

    json_array_append_new(import->steps, step);
    return step;
}

static json_t *add_text(struct import *import, const char *verb, const char *text)
{
    g_autofree char *literal = text_as_literal(text);

    return import_add(import, verb, json_string(literal));
}

void import_lose(struct import *import, const char *format, ...)
{
    g_autoptr(GString) loss = g_string_new(NULL);
    va_list arguments;

    g_string_printf(loss, "step %zu of the recording was not carried over: ", import->number);
    va_start(arguments, format);
    g_string_append_vprintf(loss, format, arguments);
    va_end(arguments);
    json_array_append_new(import->losses, json_string(loss->str));
    add_text(import, "log", loss->str);
}

/* The first site becomes the base_url, so that --base-url can move the playbook to another. */
static void import_navigate(struct import *import, const json_t *step)
{
    g_autoptr(GRegex) address = g_regex_new("^(https?://)([^/?#]*@)?([^/?#]+)(.*)$", 0, 0, NULL);
    g_autofree char *url = text_as_literal(member_text_or(step, "url", ""));
    g_auto(GStrv) parts = g_regex_split(address, url, 0);
    g_autofree char *complaint = address_complaint(url);

    if (g_strv_length(parts) < 5 || complaint) {
        import_lose(import, "only http and https addresses can be opened");
        return;
    }
    g_autofree char *origin = g_strconcat(parts[1], parts[3], NULL);

    if (*parts[2])
        import_lose(import, "the user and password in its address belong in `basic_auth`, under `browser`");
    if (!member_text(import->settings, "base_url"))
        json_object_set_new(import->settings, "base_url", json_string(origin));
    bool is_home = member_is(import->settings, "base_url", origin) && !g_str_has_prefix(parts[4], "//");

    import_add(import, "open",
               json_sprintf("%s%s%s", is_home ? "" : origin, *parts[4] == '/' ? "" : "/", parts[4]));
}

static void import_viewport(struct import *import, const json_t *step)
{
    json_t *size =
        json_sprintf("%.0fx%.0f", trunc(member_number(step, "width")), trunc(member_number(step, "height")));
    g_autofree char *complaint = viewport_complaint(json_string_value(size));
    bool is_first = !member_text(import->settings, "base_url"), is_mobile = member_flag(step, "isMobile");

    if (complaint) {
        json_decref(size);
        import_lose(import, "it has no width and height that a window can have");
        return;
    }
    if (is_first)
        json_object_set_new(import->settings, "browser",
                            json_pack("{ss* so}", "device", is_mobile ? "phone" : NULL, "viewport", size));
    else
        import_add(import, "viewport", size);
    if (!(is_first && is_mobile) &&
        (is_mobile || member_flag(step, "hasTouch") || member_number(step, "deviceScaleFactor") > 1))
        import_lose(import, "its size is kept, but touch and pixel density come only with a `device`");
}

/* -1 stands for no limit. */
static void import_network(struct import *import, const json_t *step)
{
    double download = member_number(step, "download"), upload = member_number(step, "upload");

    if (download == 0 && upload == 0)
        import_add(import, "offline", json_true());
    else
        import_add(import, "offline", json_false());
    if (download > 0 || upload > 0 || member_number(step, "latency") > 0)
        import_lose(import, "a playbook cannot slow the network down; `mock` with `delay` slows one request");
}

/* The verb `scroll` goes to a thing, and the recording has only a position. */
static void import_scroll(struct import *import, const json_t *step)
{
    json_auto_t *css = json_string(selectors_plain_css(step));
    g_autofree char *quoted = css ? json_dumps(css, JSON_ENCODE_ANY) : NULL;
    g_autofree char *scrolled =
        css ? g_strdup_printf("document.querySelector(%s)", quoted) : g_strdup("window");

    if (json_array_size(json_object_get(step, "frame")) || (json_object_get(step, "selectors") && !css))
        import_lose(
            import,
            "it scrolls a frame, or something with no CSS selector; use `scroll` with what is to be seen");
    else
        import_add(import, "script",
                   json_sprintf("%s.scrollTo(%.0f, %.0f)", scrolled, member_number(step, "x"),
                                member_number(step, "y")));
}

static void import_close(struct import *import, const json_t *step G_GNUC_UNUSED)
{
    json_array_append_new(import->steps, json_string("close_tab"));
    json_object_del(import->tabs, import->tab);
    import->tab = MAIN_TAB;
}

static void import_custom(struct import *import, const json_t *step)
{
    import_lose(import, "\"%s\" is a custom step, which only its own extension understands",
                member_text_or(step, "name", ""));
}

static const struct {
    const char *type;
    step_importer *import;
} importers[] = {
    {"change", import_change},
    {"click", import_click},
    {"close", import_close},
    {"customStep", import_custom},
    {"doubleClick", import_click},
    {"emulateNetworkConditions", import_network},
    {"hover", import_hover},
    {"keyDown", import_key_down},
    {"keyUp", import_key_up},
    {"navigate", import_navigate},
    {"scroll", import_scroll},
    {"setViewport", import_viewport},
    {"waitForElement", import_wait_for_element},
    {"waitForExpression", import_wait_for_expression},
};

/*
 * A tab that has just opened is the current one already. The recording names a frame from another site as it
 * does a tab, so going back to one is optional.
 */
static void follow_tab(struct import *import, const char *tab)
{
    if (g_str_equal(tab, import->tab))
        return;
    if (g_str_equal(tab, MAIN_TAB))
        add_text(import, "switch_tab", "first");
    else if (member_flag(import->tabs, tab))
        json_object_set_new(add_text(import, "switch_tab", tab), "optional", json_true());
    json_object_set_new(import->tabs, tab, json_true());
    import->tab = tab;
}

static void copy_timeout(json_t *destination, const json_t *recorded)
{
    double timeout = member_number(recorded, "timeout");
    json_auto_t *written = json_sprintf("%.0fms", timeout);
    int64_t milliseconds;

    if (timeout >= 1 && duration_parse(json_string_value(written), &milliseconds))
        json_object_set(destination, "timeout", written);
}

/*
 * A player fails where an asserted navigation does not come. Here the steps on the new page see to that, but
 * the last page has none. Numbers in its path will be others next time.
 */
static void check_last_page(struct import *import, const json_t *step)
{
    const char *url = member_text(json_array_get(json_object_get(step, "assertedEvents"), 0), "url");

    if (!url || import->next || member_is(step, "type", "navigate") ||
        json_array_size(json_object_get(step, "frame")) || !g_str_equal(import->tab, MAIN_TAB))
        return;
    g_auto(GStrv) parts =
        g_regex_split_simple("^https?://[^/?#]+((?:/[A-Za-z._-]+(?![^/?#;]))+|/(?![^?#]))", url, 0, 0);

    if (g_strv_length(parts) > 1)
        add_text(import, "expect_url", parts[1]);
}

static void import_step(struct import *import, const json_t *step)
{
    size_t kind = 0;

    while (kind < G_N_ELEMENTS(importers) && !member_is(step, "type", importers[kind].type))
        kind++;
    if (kind == G_N_ELEMENTS(importers)) {
        import_lose(import, "its type \"%s\" is unknown", member_text_or(step, "type", ""));
        return;
    }
    /* A key may be let go in the old tab after it has opened a new one. */
    if (!import_is_idle_key(step))
        follow_tab(import, member_text_or(step, "target", MAIN_TAB));
    if (!g_str_has_prefix(importers[kind].type, "key")) {
        import->held &= ~import->stuck;
        import->stuck = 0;
    }
    size_t first = json_array_size(import->steps);

    importers[kind].import(import, step);
    for (size_t index = first; index < json_array_size(import->steps); index++)
        copy_timeout(json_array_get(import->steps, index), step);
    check_last_page(import, step);
    if (!import_is_idle_key(step))
        import->previous = step;
}

static const json_t *next_deed(const struct import *import)
{
    size_t index = import->number;

    while (import_is_idle_key(json_array_get(import->recorded, index)))
        index++;
    return json_array_get(import->recorded, index);
}

json_t *import_recording(const json_t *recording, json_t *losses)
{
    json_auto_t *steps = json_array(), *secrets = json_object(), *tabs = json_object();
    json_t *playbook = json_object(), *name;
    const json_t *recorded = json_object_get(recording, "steps");
    struct import import = {playbook, steps, losses, secrets, tabs, MAIN_TAB, .recorded = recorded};
    g_autofree char *title = text_as_literal(member_text_or(recording, "title", ""));
    const char *password;

    if (*title)
        json_object_set_new(playbook, "name", json_string(title));
    copy_timeout(playbook, recording);
    while (import.number < json_array_size(recorded)) {
        import.number++;
        import.next = next_deed(&import);
        import_step(&import, json_array_get(recorded, import.number - 1));
    }
    json_object_foreach(secrets, password, name)
        json_array_append(member_list(playbook, "secrets"), name);
    json_object_set(playbook, "steps", steps);
    return playbook;
}
