/* Lines of a step that YAML joins to the value above. schema/reader.c finds those with a dash or a colon. */
#include "schema/likely_password.h"
#include "schema/written_step.h"

/* Nobody breaks a line this early for want of room. */
#define SHORT_LINE 60
#define SHORT_TARGET 40

static bool is_target(const struct written_step *step, const struct node *key, const GPtrArray *own)
{
    for (unsigned index = 0; index < own->len; index++) {
        const struct option *option = own->pdata[index];

        if (g_str_equal(option->name, key->text))
            return option->type == TYPE_TARGET;
    }
    return key == step->verb && step->action->value.type == TYPE_TARGET;
}

/* NULL if the line may well be more of the text. */
static const char *mend_for(const struct checker *checker, const char *line, const GPtrArray *own,
                            bool is_short_target)
{
    g_autofree char *word = g_strndup(line, strcspn(line, " "));

    if (*line == '-' || g_regex_match_simple("^[a-z_]+:(?!//)", line, 0, 0))
        return NULL;
    if (is_known_key(checker, own, word) || g_str_equal(word, "timeout") || g_str_equal(word, "optional"))
        return "for an option, line it up with the verb and put a colon after its name";
    if (language_verb(checker->language, word))
        return "for a step, begin it with a dash under the dash above";
    return is_short_target ? "for a list, write [one, two]" : NULL;
}

static void check_fold(struct checker *checker, const struct node *value, const GPtrArray *own,
                       bool is_target)
{
    struct source *source = checker->source;
    struct span above = source_line_around(source, value->span.start);

    while (above.end < value->span.end) {
        struct span whole = source_line_around(source, above.end + 1), line = whole;

        while (line.start < line.end && g_unichar_isspace(source->characters[line.start]))
            line.start++;
        g_autofree char *text = source_text(source, line);
        const char *mend = *text && above.end - above.start < SHORT_LINE
                               ? mend_for(checker, text, own, is_target && strlen(value->text) < SHORT_TARGET)
                               : NULL;

        if (mend) {
            diagnostic_hint(checker_report(checker, line, "this line would be joined to the value above"),
                            "%s; if it is all one text, put it in quotes", mend);
            cover_after_password_name(source, value->span);
        }
        above = whole;
    }
}

void step_check_folds(struct checker *checker, const struct written_step *step, const GPtrArray *own)
{
    for (unsigned pair = 0; pair < node_pairs(step->node); pair++) {
        const struct node *key = node_key(step->node, pair), *value = node_value(step->node, pair);
        bool is_script = key == step->verb && step->action->value.type == TYPE_SCRIPT;

        /* A value that begins below its key has been laid out on purpose. */
        if (value->kind == NODE_TEXT && value->unquoted && !is_script &&
            value->span.start <= source_line_around(checker->source, key->span.start).end)
            check_fold(checker, value, own, is_target(step, key, own));
    }
}
