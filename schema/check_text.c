/* Checking one text: its ${}, and its type where no ${} hides it. */
#include "schema/checker.h"
#include "schema/named_files.h"
#include "schema/scalar.h"
#include "schema/template.h"

char *checker_preview(const struct checker *checker, const char *text)
{
    auto_failure unknown = {0};

    return variables_fill(checker->scope, text, &unknown);
}

/* The ${} itself where the source spells the value as it reads, else the whole value. */
static struct span reference_span(const struct checker *checker, const struct node *node,
                                  const struct piece *piece)
{
    const char *opening = piece->text - strlen("${");
    unsigned extra = node->span.end - node->span.start - g_utf8_strlen(node->text, -1);
    unsigned start = node->span.start + extra / 2 + g_utf8_pointer_to_offset(node->text, opening);

    if ((extra != 0 && extra != strlen("''")) || checker->source->characters[start] != '$')
        return node->span;
    return (struct span){start, start + strlen("${}") + g_utf8_strlen(piece->text, piece->length)};
}

static bool check_reference(struct checker *checker, const struct node *node, const struct piece *piece)
{
    auto_failure failure = {0};
    g_autofree char *reference = piece_reference(piece);
    json_auto_t *value = variables_get(checker->scope, reference, &failure);
    bool only_for_run = failure_is(&failure, "unset_environment");

    if (value || (only_for_run && !checker->obstacles))
        return true;
    struct diagnostic *diagnostic =
        only_for_run ? diagnose(checker->obstacles, checker->source, node->span, "%s", failure.message)
                     : checker_report(checker, node->span, "%s", failure.message);

    /* Both of these take long in a large file, so only the mistakes that are kept pay for them. */
    if (diagnostic) {
        diagnostic->span = reference_span(checker, node, piece);
        variables_advise(checker->scope, reference, &failure);
        diagnostic_hint(diagnostic, "%s",
                        only_for_run
                            ? "set it before the run, or list it under `secrets` to read it from .env"
                            : strchr(failure.message, '\n') + 1);
    }
    return only_for_run;
}

bool check_references(struct checker *checker, const struct node *node)
{
    const char *text = node->text;
    bool valid = true;

    for (struct piece piece; checker->form == IN_PLAYBOOK && template_next(&text, &piece);) {
        if (piece.kind == PIECE_UNCLOSED) {
            diagnostic_hint(checker_report(checker, node->span, "this ${ is never closed"),
                            "end the name with }, or write $${ for the characters ${ themselves");
            return false;
        }
        if (piece.kind == PIECE_REFERENCE && !check_reference(checker, node, &piece))
            valid = false;
    }
    return valid;
}

static void check_address(struct checker *checker, const struct node *node)
{
    if (checker->has_base_url || !checker->obstacles)
        return;
    g_autofree char *address = checker_preview(checker, node->text);

    if (address && !g_uri_peek_scheme(g_strchug(address)))
        diagnostic_hint(diagnose(checker->obstacles, checker->source, node->span,
                                 "this address is not whole, and there is no `base_url` to complete it"),
                        "begin it with https://, set `base_url` in the playbook, or pass --base-url");
}

static json_t *convert(struct checker *checker, const struct option *option, const char *label,
                       const struct node *node)
{
    auto_failure failure = {0};
    struct option written = *option;

    if (checker->form == IN_COMMAND && option->type == TYPE_DURATION)
        written.type = TYPE_INTEGER;
    json_t *value = scalar_convert(&written, label, node->text, &failure);

    if (!value)
        checker_report(checker, node->span, "%s", failure.message);
    return value;
}

static void check_with_page(struct checker *checker, const struct node *node)
{
    struct variables *outer = checker->scope;

    checker->scope = variables_new(outer);
    variables_bind(checker->scope, "page", json_null());
    check_references(checker, node);
    variables_free(checker->scope);
    checker->scope = outer;
}

json_t *check_scalar(struct checker *checker, const struct option *option, const char *label,
                     const struct node *node)
{
    bool is_filled = checker->form == IN_PLAYBOOK && option->type != TYPE_SCRIPT &&
                     option->type != TYPE_VARIABLE && strstr(node->text, "${");
    json_t *value = !is_filled                        ? convert(checker, option, label, node)
                    : check_references(checker, node) ? json_string(node->text)
                                                      : NULL;

    if (option->flags & OPTION_COUNTS_PAGES)
        check_with_page(checker, node);
    if (value && option->type == TYPE_PATH)
        note_path(checker, option, node);
    if (value && option->flags & OPTION_ADDRESS)
        check_address(checker, node);
    return value;
}
