#include "browser/target.h"

#include <inttypes.h>

json_t *target_question(json_t *targets, const char *purpose, const char *read)
{
    return json_pack("{ss sO* ss ss*}", "about", json_array_size(targets) ? "target" : "focus", "targets",
                     targets, "purpose", purpose, "read", read);
}

static size_t count_in(const struct matches *matches, const json_t *answer)
{
    bool is_best = member_integer(answer, "alternative") == matches->alternative &&
                   member_integer(answer, "rank") == matches->rank;

    return is_best ? member_integer(answer, "count") : 0;
}

struct matches matches_of(const struct answers *answers, const json_t *targets)
{
    struct matches matches = {answers, targets, json_array_get(targets, 0), INT64_MAX, INT64_MAX};

    for (unsigned index = 0; index < answers->count; index++) {
        const json_t *answer = answers->each[index].value;
        int64_t alternative = member_integer(answer, "alternative"), rank = member_integer(answer, "rank");

        if (member_integer(answer, "count") && (alternative < matches.alternative ||
                                                (alternative == matches.alternative && rank < matches.rank)))
            matches =
                (struct matches){answers, targets, json_array_get(targets, alternative), alternative, rank};
        matches.count += count_in(&matches, answer);
    }
    return matches;
}

struct match matches_at(const struct matches *matches, size_t position)
{
    const struct answer *answer = matches->answers->each;

    for (; position >= count_in(matches, answer->value); answer++)
        position -= count_in(matches, answer->value);
    return (struct match){answer->frame, position,
                          json_array_get(json_object_get(answer->value, "values"), position), answer->value};
}

bool target_has_bearings(const json_t *target, const json_t *found, struct failure *failure)
{
    if (json_object_get(target, "within") && !list_has_text(found, "within")) {
        g_autofree char *text = targets_text(json_object_get(target, "within"));

        return fail(failure, "scope_not_found",
                    "no part of the page is called %s\n\"within\" takes the name of a dialog, form, group, "
                    "region or frame, a heading or the title of a box; for other text, use \"near\"\n"
                    "if the title goes on, as with a count, put contains= before these words",
                    text);
    }
    if (json_object_get(target, "near") && !list_has_text(found, "near")) {
        g_autofree char *text = targets_text(json_object_get(target, "near"));

        fail(failure, "scope_not_found", "nothing on the page reads %s, which \"near\" names", text);
        return failure_add_detail(failure, "anchors", json_incref(json_object_get(target, "near")));
    }
    return true;
}

bool matches_have_bearings(const struct matches *matches, struct failure *failure)
{
    json_auto_t *found = json_array();

    for (unsigned index = 0; index < matches->answers->count; index++)
        json_array_extend(found, json_object_get(matches->answers->each[index].value, "found"));
    return matches->count || target_has_bearings(matches->target, found, failure);
}

static bool fail_not_found(const json_t *targets, struct failure *failure)
{
    const char *method = member_text(json_array_get(targets, 0), "by");
    g_autofree char *text = targets_text(targets);

    if (!method)
        return fail(failure, "target_not_found", "no field has the focus\nname the field, or click it first");
    return fail(failure, "target_not_found", "nothing on the page %s %s",
                strcmp(method, "words") == 0 || strcmp(method, "text") == 0 ? "reads" : "matches", text);
}

static bool lead_to_one_address(const struct matches *matches)
{
    const char *address = NULL;

    for (unsigned index = 0; index < matches->answers->count; index++) {
        const json_t *answer = matches->answers->each[index].value;

        if (!count_in(matches, answer))
            continue;
        address = address ?: member_text(answer, "address");
        if (!address || !member_is(answer, "address", address))
            return false;
    }
    return true;
}

static bool fail_ambiguous(const struct matches *matches, struct failure *failure)
{
    g_autofree char *text = target_text(matches->target);
    json_t *frames = json_array();

    for (unsigned index = 0; index < matches->answers->count; index++)
        if (count_in(matches, matches->answers->each[index].value))
            json_array_append_new(frames, json_string(matches->answers->each[index].frame));
    fail(failure, "target_ambiguous", "%zu things match %s equally well", matches->count, text);
    return failure_add_detail(failure, "frames", frames);
}

bool matches_pick(const struct matches *matches, struct match *match, struct failure *failure)
{
    int64_t nth = member_integer(matches->target, "nth");

    if (!matches->count)
        return matches_have_bearings(matches, failure) && fail_not_found(matches->targets, failure);
    if (nth > (int64_t)matches->count) {
        g_autofree char *text = target_text(matches->target);

        return fail(failure, "too_few_matches",
                    "there is no match number %" PRId64 " for %s: the page has %zu", nth, text,
                    matches->count);
    }
    if (!nth && matches->count > 1 && !lead_to_one_address(matches))
        return fail_ambiguous(matches, failure);
    *match = matches_at(matches, nth < 0 ? matches->count - 1 : (size_t)MAX(nth, 1) - 1);
    return true;
}

char *target_text(const json_t *target)
{
    static const char *const bearings[] = {"within", "near"};
    const char *method = member_text_or(target, "by", ""), *text = member_text(target, "text"),
               *role = member_text(target, "role");
    GString *words = g_string_new(NULL);

    if (strcmp(method, "any") == 0)
        g_string_printf(words, "the role %s", role);
    else if (strcmp(method, "words") == 0 || strcmp(method, "text") == 0)
        g_string_printf(words, "\"%s\"", text);
    else
        g_string_printf(words, "%s=%s", method, text);
    if (text && *text && role)
        g_string_append_printf(words, " with the role %s", role);
    for (size_t index = 0; index < G_N_ELEMENTS(bearings); index++) {
        g_autofree char *other = targets_text(json_object_get(target, bearings[index]));

        if (*other)
            g_string_append_printf(words, " %s %s", bearings[index], other);
    }
    return g_string_free(words, false);
}

char *targets_text(const json_t *targets)
{
    GString *words = g_string_new(NULL);

    for (size_t index = 0; index < json_array_size(targets); index++) {
        g_autofree char *one = target_text(json_array_get(targets, index));

        g_string_append_printf(words, "%s%s", index ? " or " : "", one);
    }
    return g_string_free(words, false);
}
