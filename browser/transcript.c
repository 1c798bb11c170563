#include "browser/transcript.h"

#include <inttypes.h>

#include "base/text.h"
#include <glib.h>

#include "browser/hosts.h"

bool is_web_address(const char *url)
{
    g_autoptr(GUri) parts = g_uri_parse(url, G_URI_FLAGS_PARSE_RELAXED | G_URI_FLAGS_ENCODED, NULL);

    return parts && g_uri_get_host(parts) && *g_uri_get_host(parts) &&
           (g_str_has_prefix(url, "http://") || g_str_has_prefix(url, "https://"));
}

/* To be freed. A name and password before the host are left out. */
static char *origin_as_written(const char *url)
{
    const char *host = strstr(url, "://") + strlen("://"), *path = address_after_origin(url);
    const char *at_sign = memrchr(host, '@', path - host), *start = at_sign ? at_sign + 1 : host;

    return g_strdup_printf("%.*s%.*s", (int)(host - url), url, (int)(path - start), start);
}

/* A copy in which nothing reads as a variable. */
static json_t *literal(json_t *value)
{
    if (json_is_string(value)) {
        g_autofree char *text = text_as_literal(json_string_value(value));

        return json_string(text);
    }
    json_t *copy = json_copy(value), *member;
    const char *key;

    for (size_t index = 0; index < json_array_size(value); index++)
        json_array_set_new(copy, index, literal(json_array_get(value, index)));
    json_object_foreach(value, key, member)
        json_object_set_new(copy, key, literal(member));
    return copy;
}

void transcript_begin(struct transcript *transcript, const char *url)
{
    *transcript = (struct transcript){origin_as_written(url), json_array()};
    transcript_add_address(transcript, "open", url);
}

void transcript_clear(struct transcript *transcript)
{
    g_free(transcript->origin);
    json_decref(transcript->entries);
}

static json_t *last_entry(const struct transcript *transcript)
{
    return json_array_get(transcript->entries, json_array_size(transcript->entries) - 1);
}

json_t *transcript_last_step(const struct transcript *transcript)
{
    return json_object_get(last_entry(transcript), "step");
}

void transcript_add(struct transcript *transcript, json_t *step)
{
    json_array_append_new(transcript->entries, json_pack("{so}", "step", literal(step)));
    json_decref(step);
}

static json_t *step_to_address(const struct transcript *transcript, const char *verb, const char *url)
{
    g_autofree char *origin = origin_as_written(url);
    const char *path = address_after_origin(url);
    bool is_relative = g_str_equal(origin, transcript->origin) && !g_str_has_prefix(path, "//");
    g_autofree char *address = g_strconcat(is_relative ? "" : origin, *path == '/' ? "" : "/", path, NULL);

    return json_pack("{so}", verb, json_text(address));
}

void transcript_add_address(struct transcript *transcript, const char *verb, const char *url)
{
    transcript_add(transcript, step_to_address(transcript, verb, url));
}

/* Digits in a name are mostly a date or a serial number, and will be others next time. */
void transcript_add_download(struct transcript *transcript, const char *name)
{
    g_autofree char *pattern =
        strpbrk(name, "0123456789*?[") ? g_strconcat("*", strrchr(name, '.'), NULL) : NULL;

    transcript_add(transcript, json_pack("{so}", "wait_download", json_text(pattern ?: name)));
}

/* "New password:" becomes ${NEW_PASSWORD}. */
static void refer_to_secret(json_t *entry, const char *option, const char *label)
{
    g_autofree char *ascii = g_str_to_ascii(label, "C"), *upper = g_ascii_strup(ascii, -1);
    g_auto(GStrv) words = g_regex_split_simple("[^A-Z0-9]+", upper, 0, 0);
    g_autofree char *spaced = g_strjoinv(" ", words);
    const char *name = g_strdelimit(g_strstrip(spaced), " ", '_');

    if (!g_ascii_isalpha(*name))
        name = "PASSWORD";
    json_object_set_new(entry, "secret", json_string(name));
    json_object_set_new(json_object_get(entry, "step"), option, json_sprintf("${%s}", name));
}

static bool has_extract(const struct transcript *transcript, const char *name)
{
    for (size_t index = 0; index < json_array_size(transcript->entries); index++)
        if (member_is(json_object_get(json_array_get(transcript->entries, index), "step"), "extract", name))
            return true;
    return false;
}

/* A run would replace the file, which may be someone's data. */
static bool has_file(const char *folder, const char *name)
{
    g_autofree char *path = g_strdup_printf("%s/%s.csv", folder, name);

    return g_file_test(path, G_FILE_TEST_EXISTS);
}

static void name_extract(const struct transcript *transcript, json_t *step, const char *folder)
{
    const char *wanted = member_text(step, "extract");
    g_autoptr(GString) name = g_string_new(wanted);

    for (int count = 2;
         has_extract(transcript, name->str) || has_file(folder, name->str) || g_str_equal(name->str, "env");
         count++)
        g_string_printf(name, "%s_%d", wanted, count);
    json_object_set_new(step, "extract", json_string(name->str));
    json_object_set_new(step, "save_as", json_sprintf("%s.csv", name->str));
}

/* A number that an earlier step has typed, clicked or opened will be the same in a run. */
static const json_t *lasting_step(const struct transcript *transcript, const json_t *told)
{
    const json_t *serial = json_object_get(told, "serial");
    const char *number = member_text(serial, "number");
    g_autofree char *pattern = number ? g_strdup_printf("(?<!\\d)\\Q%s\\E(?!\\d)", number) : NULL;
    bool is_new = number;

    for (size_t index = 0; is_new && index < json_array_size(transcript->entries); index++) {
        json_t *step = json_object_get(json_array_get(transcript->entries, index), "step"), *value;
        const char *key;

        json_object_foreach(step, key, value)
            if (json_is_string(value) && g_regex_match_simple(pattern, json_string_value(value), 0, 0))
                is_new = false;
    }
    return json_object_get(is_new ? serial : told, "step");
}

void transcript_add_told(struct transcript *transcript, const json_t *told, const char *folder)
{
    const char *subject = member_text(told, "subject");
    json_t *step = json_deep_copy(lasting_step(transcript, told));

    for (int64_t left = member_integer(told, "replaces");
         left > 0 && subject && *subject && member_is(last_entry(transcript), "subject", subject); left--)
        transcript_undo(transcript);
    if (member_text(step, "extract"))
        name_extract(transcript, step, folder);
    transcript_add(transcript, step);
    json_object_set(last_entry(transcript), "size", json_object_get(told, "size"));
    if (subject)
        json_object_set_new(last_entry(transcript), "subject", json_string(subject));
    if (member_text(told, "secret"))
        refer_to_secret(last_entry(transcript), "with", member_text(told, "secret"));
}

void transcript_set_pager(struct transcript *transcript, json_t *option, const char *url)
{
    json_t *step = transcript_last_step(transcript);

    if (!member_text(step, "extract"))
        return;
    json_object_del(step, "next");
    json_object_del(step, "load_more");
    json_object_update_new(step, literal(option));
    json_object_del(last_entry(transcript), "return");
    if (json_object_get(step, "next") && url && is_web_address(url)) {
        json_auto_t *opening = step_to_address(transcript, "open", url);

        json_object_set_new(last_entry(transcript), "return", literal(opening));
    }
}

bool transcript_turns_pages(const struct transcript *transcript)
{
    for (size_t index = 0; index < json_array_size(transcript->entries); index++)
        if (json_object_get(json_array_get(transcript->entries, index), "return"))
            return true;
    return false;
}

void transcript_answer(struct transcript *transcript, const char *question, bool accepted, const char *answer)
{
    json_t *entry = last_entry(transcript), *step = transcript_last_step(transcript);
    json_auto_t *typed = answer && accepted ? json_text(answer) : NULL;

    if (!member_text(entry, "subject") || json_object_get(step, "dialog"))
        return;
    json_object_del(entry, "subject");
    json_object_set_new(step, "dialog", json_string(accepted ? "accept" : "dismiss"));
    if (typed && g_regex_match_simple("passw|passcode|passphrase|\\bpin\\b|secret|token", question,
                                      G_REGEX_CASELESS, 0))
        refer_to_secret(entry, "answer", "secret answer");
    else if (typed)
        json_object_set_new(step, "answer", literal(typed));
}

void transcript_undo(struct transcript *transcript)
{
    if (json_array_size(transcript->entries) > 1)
        json_array_remove(transcript->entries, json_array_size(transcript->entries) - 1);
}

/* Many sites are laid out by the width. `known` is the one that the playbook has so far, or 0 at first. */
static void carry_size(json_t *playbook, json_t *steps, const json_t *size, int64_t *known)
{
    int64_t width = member_integer(size, "width");
    json_auto_t *setting = json_pack(
        "{so}", "viewport", json_sprintf("%" PRId64 "x%" PRId64, width, member_integer(size, "height")));

    if (*known && width != *known)
        json_array_append(steps, setting);
    else if (!*known && width != RUN_WIDTH)
        json_object_set(playbook, "browser", setting);
    *known = width;
}

json_t *transcript_playbook(const struct transcript *transcript)
{
    json_t *playbook = json_pack("{so}", "base_url", json_text(transcript->origin)), *steps = json_array();
    int64_t width = 0;

    for (size_t index = 0; index < json_array_size(transcript->entries); index++) {
        const json_t *entry = json_array_get(transcript->entries, index);
        const json_t *following = json_object_get(json_array_get(transcript->entries, index + 1), "step");
        const char *secret = member_text(entry, "secret");

        if (json_object_get(entry, "size"))
            carry_size(playbook, steps, json_object_get(entry, "size"), &width);
        json_array_append(steps, json_object_get(entry, "step"));
        if (json_object_get(entry, "return") && following && !json_object_get(following, "open"))
            json_array_append(steps, json_object_get(entry, "return"));
        if (secret && !list_has_text(json_object_get(playbook, "secrets"), secret))
            json_array_append_new(member_list(playbook, "secrets"), json_string(secret));
    }
    json_object_set_new(playbook, "steps", steps);
    return playbook;
}
