/* Setting a cookie. */
#include "actions/step.h"
#include "browser/fetch.h"
#include "browser/hosts.h"

/* In the person's profile a cookie may be their login, unless this program has set it. */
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
    if (!step_let_page_finish(step, failure))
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
    .family = SURROUNDINGS_FAMILY,
    .summary = "Set a cookie for the page's site, or before any page is open for base_url's.",
    .example = "- set_cookie: consent\n  value: all",
    .value = {"cookie", TYPE_TEXT, "Its name.", OPTION_REQUIRED, .complain = cookie_name_complaint},
    .options = {(const struct option[]){{"value", TYPE_TEXT, "Its value.",
                                         OPTION_REQUIRED | OPTION_MAY_BE_EMPTY, .complain = cookie_complaint},
                                        {0}}},
    .run = set_cookie,
};
