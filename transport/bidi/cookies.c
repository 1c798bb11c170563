/* Cookies, in the form that driver.h gives them, so that a saved login opens in any browser. */
#include "transport/bidi/bidi.h"

static const char *const same_site_names[][2] = {{"Strict", "strict"}, {"Lax", "lax"}, {"None", "none"}};

enum wording {
    OURS,
    PROTOCOL
};

static const char *same_site_of(const json_t *cookie, enum wording from, enum wording to)
{
    for (size_t index = 0; index < G_N_ELEMENTS(same_site_names); index++)
        if (member_is(cookie, "sameSite", same_site_names[index][from]))
            return same_site_names[index][to];
    return NULL;
}

static json_t *reworded(const json_t *cookie, enum wording from, enum wording to)
{
    return json_pack("{ss ss ss sb sb ss*}", "name", member_text_or(cookie, "name", ""), "domain",
                     member_text_or(cookie, "domain", ""), "path", member_text_or(cookie, "path", "/"),
                     "secure", member_flag(cookie, "secure"), "httpOnly", member_flag(cookie, "httpOnly"),
                     "sameSite", same_site_of(cookie, from, to));
}

static void read_cookies(json_t *result, struct reply *reply)
{
    const json_t *given = json_object_get(result, "cookies");

    reply->value = json_array();
    for (size_t index = 0; index < json_array_size(given); index++) {
        const json_t *one = json_array_get(given, index);
        g_autofree char *value = bidi_bytes_text(json_object_get(one, "value"));
        json_t *cookie = reworded(one, PROTOCOL, OURS);

        json_object_update_new(
            cookie, json_pack("{ss sI}", "value", value, "expires", member_integer_or(one, "expiry", -1)));
        json_array_append_new(reply->value, cookie);
    }
}

/* Without one, Firefox gives the cookies of every context. */
static json_t *partition_of(const char *context)
{
    return json_pack("{ss ss}", "type", "storageKey", "userContext", context ?: "default");
}

struct reply *bidi_cookies_get(struct driver *driver, const char *context)
{
    return bidi_ask(bidi_of(driver),
                    (struct call){NULL, "storage.getCookies",
                                  json_pack("{so}", "partition", partition_of(context)), read_cookies});
}

/*
 * Firefox takes each byte of a value for a letter, so UTF-8 would be garbled and only Latin-1 comes through.
 * NULL if there is no such form.
 */
static json_t *value_in_latin1(const char *value)
{
    size_t length;
    g_autofree char *bytes = g_convert(value, -1, "ISO-8859-1", "UTF-8", NULL, &length, NULL);

    return bytes ? bidi_base64(bytes, length) : NULL;
}

struct reply *bidi_cookies_set(struct driver *driver, const char *context, const json_t *cookies)
{
    struct reply *reply = reply_new();

    for (size_t index = 0; index < json_array_size(cookies); index++) {
        const json_t *one = json_array_get(cookies, index);
        json_t *value = value_in_latin1(member_text_or(one, "value", ""));

        if (!value) {
            fail(&reply->failure, "unsupported",
                 "Firefox cannot be given the cookie \"%s\", whose value has a letter beyond Latin-1\n"
                 "use Chromium for this test",
                 member_text_or(one, "name", ""));
            break;
        }
        json_t *cookie = reworded(one, OURS, PROTOCOL);
        json_object_set_new(cookie, "value", value);
        if (member_integer(one, "expires") > 0)
            json_object_set_new(cookie, "expiry", json_integer(member_integer(one, "expires")));
        bidi_send(bidi_of(driver), reply,
                  (struct call){NULL, "storage.setCookie",
                                json_pack("{so so}", "cookie", cookie, "partition", partition_of(context))});
    }
    return reply;
}
