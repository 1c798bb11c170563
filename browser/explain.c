/* What a person needs to mend a target that matches nothing, or too much. */
#include "browser/frames.h"
#include "browser/navigation.h"
#include "browser/target.h"

#define EXPLAIN_MS 1500
#define MOST_FRAMES 10
#define MOST_SUGGESTED 4
#define CAUTION " (one choice of several; check that it is the one you mean)"

/* For actions/record_mend.h. `kind` is "words" to put in place of the target's, or an "option" to add. */
static void offer_mend(const json_t *target, const char *kind, const char *text, const char *meaning,
                       struct failure *failure)
{
    if (text && member_text(target, "text"))
        failure_add_detail(
            failure, "mend",
            json_pack("{ss ss ss}", "written", member_text(target, "text"), kind, text, "meaning", meaning));
}

static void offer_words(const json_t *target, const char *prefix, const char *words, const char *meaning,
                        struct failure *failure)
{
    offer_mend(target, "words", words, meaning, failure);
    if (prefix)
        json_object_set_new(json_object_get(failure->details, "mend"), "prefix", json_string(prefix));
}

void target_offer_value(const json_t *target, struct failure *failure)
{
    offer_words(target, "beside=", member_text(target, "text"), "the value beside that label", failure);
}

/* A step cannot have an option twice. */
static void offer_first_rival(const json_t *target, const char *option, struct failure *failure)
{
    g_autofree char *name = option ? g_strndup(option, strcspn(option, ":")) : NULL;

    offer_mend(target, "option", name && !json_object_get(target, name) ? option : "nth: 1",
               "the first of these" CAUTION, failure);
}

static void list_rivals(struct errand *errand, const json_t *target, const json_t *frames,
                        struct failure *failure)
{
    unsigned number = 0;

    for (size_t index = 0; index < json_array_size(frames); index++) {
        auto_failure ignored = {0};
        json_auto_t *answer = page_call(errand, item_text(frames, index), "explainRivals",
                                        json_pack("{si}", "earlier", number), &ignored);
        json_t *rival;
        size_t place;

        json_array_foreach(json_object_get(answer, "rivals"), place, rival) {
            const char *option = json_array_size(frames) == 1 ? member_text(rival, "option") : NULL;

            failure_add_line(failure, "%s: pick it with %s%snth: %zu", member_text(rival, "description"),
                             option ?: "", option ? "  or  " : "", number + place + 1);
            if (number + place == 0)
                offer_first_rival(target, option, failure);
        }
        if (member_text(answer, "hidden"))
            failure_add_line(failure, "%s", member_text(answer, "hidden"));
        number += member_integer(answer, "count");
    }
}

static int by_score(const void *one, const void *other)
{
    double difference =
        member_number(*(json_t *const *)other, "score") - member_number(*(json_t *const *)one, "score");

    return (difference > 0) - (difference < 0);
}

static void suggest(const json_t *target, const json_t *alike, struct failure *failure)
{
    g_autoptr(GPtrArray) ranked = g_ptr_array_new();
    json_auto_t *named = json_array();
    g_autoptr(GString) others = g_string_new(NULL);

    for (size_t index = 0; index < json_array_size(alike); index++)
        g_ptr_array_add(ranked, json_array_get(alike, index));
    g_ptr_array_sort(ranked, by_score);
    if (!ranked->len)
        return;
    const json_t *first = ranked->pdata[0];
    const char *likeliest = member_text_or(first, "description", "");
    bool is_choice = member_flag(first, "isChoice");
    g_autofree char *meaning = g_strconcat(likeliest, is_choice ? CAUTION : "", NULL);

    for (unsigned index = 0; index < ranked->len && json_array_size(named) < MOST_SUGGESTED; index++) {
        const char *description = member_text_or(ranked->pdata[index], "description", "");

        if (list_has_text(named, description))
            continue;
        if (index)
            g_string_append_printf(others, "%s%s",
                                   is_choice     ? ", or "
                                   : others->len ? ", "
                                                 : "",
                                   description);
        json_array_append_new(named, json_string(description));
    }
    failure_add_line(failure, "did you mean %s%s?", likeliest, is_choice ? others->str : "");
    offer_words(target, member_text(first, "prefix"), member_text(first, "words"), meaning, failure);
    if (others->len && !is_choice)
        failure_add_line(failure, "also near: %s", others->str);
}

/* From the first frame that has such a hint. */
static void add_hint(const json_t *answers, const char *name, struct failure *failure)
{
    for (size_t index = 0; index < json_array_size(answers); index++) {
        const char *hint = member_text(json_array_get(answers, index), name);

        if (hint) {
            failure_add_line(failure, "%s", hint);
            return;
        }
    }
}

static void list_near_misses(struct errand *errand, json_t *question, struct failure *failure)
{
    g_autoptr(GPtrArray) frames = tab_frames(errand->tab);
    json_auto_t *handles = json_array(), *alike = json_array(), *answers = json_array();
    bool told_miss = false;

    for (unsigned index = 0; index < MIN(frames->len, MOST_FRAMES); index++)
        json_array_append_new(handles, json_string(((struct frame *)frames->pdata[index])->handle));
    for (size_t index = 0; index < json_array_size(handles); index++) {
        auto_failure silence = {0};
        json_auto_t *answer =
            page_call(errand, item_text(handles, index), "explainMissing", json_incref(question), &silence);

        if (index == 0 && failure_is(&silence, "timeout"))
            failure_add_line(failure, "the page no longer answers; it is busy or frozen");
        if (member_text(answer, "miss") && !told_miss)
            told_miss = !failure_add_line(failure, "%s", member_text(answer, "miss"));
        json_array_extend(alike, json_object_get(answer, "alike"));
        json_array_append(answers, answer);
    }
    if (!told_miss)
        suggest(json_array_get(json_object_get(question, "targets"), 0), alike, failure);
    if (!told_miss)
        add_hint(answers, json_array_size(alike) ? "besideAlike" : "buttons", failure);
    for (size_t index = 0; !told_miss && !json_array_size(alike) && index < json_array_size(answers); index++)
        if (member_text(json_array_get(answers, index), "usable"))
            failure_add_line(failure, "%s", member_text(json_array_get(answers, index), "usable"));
    add_hint(answers, "row", failure);
    add_hint(answers, "fields", failure);
    add_hint(answers, "pager", failure);
}

void target_explain(struct errand *errand, json_t *targets, const char *purpose, struct failure *failure)
{
    json_auto_t *frames = json_incref(json_object_get(failure->details, "frames"));
    json_auto_t *anchors = json_incref(json_object_get(failure->details, "anchors"));

    json_object_del(failure->details, "frames");
    json_object_del(failure->details, "anchors");
    if (anchors) {
        targets = anchors;
        purpose = "anchor";
    }
    if (!errand->tab || !errand->tab->main || tab_is_navigating(errand->tab) || !json_array_size(targets))
        return;
    auto_errand inquiry = errand_begin(errand->context, errand->tab, EXPLAIN_MS);
    json_auto_t *question = target_question(targets, purpose, NULL);
    if (failure_is(failure, "target_ambiguous"))
        list_rivals(&inquiry, json_array_get(targets, 0), frames, failure);
    else if ((anchors || failure_is(failure, "target_not_found")) && !errand->takes_no)
        list_near_misses(&inquiry, question, failure);
}
