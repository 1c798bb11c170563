/* Requests of the playbook's own, and answers in a server's place. */
#include "actions/address.h"
#include "actions/credentials.h"
#include "actions/settings.h"
#include "base/content_type.h"
#include "base/file.h"
#include "base/text.h"
#include "browser/context.h"
#include "browser/fetch.h"
#include "browser/headers.h"
#include "browser/mocks.h"
#include "browser/settle.h"

#define LONGEST_QUOTE 300

static char *method_complaint(const char *text)
{
    return text[strspn(text, G_CSET_A_2_Z G_CSET_a_2_z)] ? g_strdup("a method is a word such as GET or POST")
                                                         : NULL;
}

static char *one_body_complaint(const json_t *params)
{
    int bodies = !!json_object_get(params, "json") + !!json_object_get(params, "form") +
                 !!json_object_get(params, "body") + !!json_object_get(params, "file") +
                 member_flag(params, "abort");

    return bodies > 1 ? g_strdup("there can be one body, and this step gives more\nkeep one of them")
                      : headers_complaint(json_object_get(params, "headers"));
}

static char *form_text(json_t *form)
{
    GString *text = g_string_new(NULL);
    const char *name;
    json_t *value;

    json_object_foreach(form, name, value) {
        g_string_append_uri_escaped(g_string_append(text, text->len ? "&" : ""), name, NULL, false);
        g_string_append_uri_escaped(g_string_append_c(text, '='), json_string_value(value), NULL, false);
    }
    return g_string_free(text, false);
}

/* The step's body, to be freed, or NULL; and in `*headers` its headers, with the body's type. */
static char *body_of(const json_t *params, const char *plain_type, json_t **headers)
{
    json_t *json = json_object_get(params, "json"), *form = json_object_get(params, "form");

    *headers = json_pack("{ss*}", "Content-Type",
                         json   ? "application/json"
                         : form ? "application/x-www-form-urlencoded"
                                : plain_type);
    headers_merge(*headers, json_object_get(params, "headers"));
    return json   ? json_dumps(json, JSON_ENCODE_ANY | JSON_COMPACT | exact_precision(json))
           : form ? form_text(form)
                  : g_strdup(member_text(params, "body"));
}

static json_t *describe_answer(const struct http_answer *answer)
{
    g_autofree char *text = g_utf8_make_valid(answer->body->str, (gssize)answer->body->len),
                    *copy = g_strdup(text);
    size_t start = byte_order_mark_length(copy);
    json_t *json = browser_json_parse(copy + start, strlen(copy) - start, 0);

    return json_pack("{si ss so* sO}", "status", answer->status, "text", text, "json", json, "headers",
                     answer->headers);
}

static bool check_status(const struct http_request *request, const struct http_answer *answer, int wanted,
                         struct failure *failure)
{
    g_autofree char *text =
        g_utf8_make_valid(answer->body->str, (gssize)MIN(answer->body->len, 4 * LONGEST_QUOTE + 4));
    g_autofree char *plain = text_plain(text), *quoted = text_shortened(plain, LONGEST_QUOTE);

    if (wanted ? answer->status == wanted : answer->status < 400)
        return true;
    fail(failure, "error_status", "%s %s answered %d", request->method, request->url, answer->status);
    if (wanted)
        fail(failure, "error_status", "%s, not %d", failure->message, wanted);
    return *quoted && failure_add_line(failure, "it said: %s", quoted);
}

static bool request(struct step *step, struct failure *failure)
{
    json_t *params = step->params;
    json_auto_t *headers = NULL;
    g_autofree char *body =
        body_of(params, member_text(params, "body") ? "text/plain; charset=utf-8" : NULL, &headers);
    g_autofree char *method = g_ascii_strup(member_text_or(params, "method", body ? "POST" : "GET"), -1);
    g_autofree char *url = address_resolve(step->stage, member_text(params, "url"), failure);
    const struct http_request sent = {url, method, headers, body};
    int wanted = (int)member_integer(params, "status");
    auto_http_answer answer = {0};

    hide_named_values(headers, reads_like_credential);
    hide_named_values(json_object_get(params, "json") ?: json_object_get(params, "form"),
                      reads_like_password);
    /* The server should have heard of what was just done on the page. */
    if (!url ||
        (step->errand.tab && step->errand.tab->stirred && !settle(&step->errand, SETTLE_TO_READ, failure)))
        return false;
    if (!fetch(&step->errand, &sent, wanted / 100 != 3, &answer, failure) ||
        !check_status(&sent, &answer, wanted, failure))
        return false;
    json_t *described = describe_answer(&answer);
    step_store(step, "as", json_incref(described));
    return step_give(step, described);
}

static const struct option request_options[] = {
    {"method", TYPE_TEXT, "By default GET, or POST with a body.", .complain = method_complaint},
    HEADERS_OPTION("Headers, which do not follow a redirect to another origin."),
    {"json", TYPE_JSON, "A body of JSON.", OPTION_CREDENTIALS},
    {"form", TYPE_DICTIONARY, "A body of form fields.", OPTION_CREDENTIALS,
     .each = &(const struct option){.type = TYPE_TEXT, .flags = OPTION_MAY_BE_EMPTY}},
    {"body", TYPE_TEXT, "A body of text.", OPTION_MAY_BE_EMPTY},
    {"status", TYPE_INTEGER,
     "The status that it must answer with. Without it, 4xx and 5xx fail; with a 3xx, no redirect is "
     "followed.",
     .minimum = 100, .maximum = 599},
    {"as", TYPE_VARIABLE, "A variable for its status, json, text and headers."},
    {0},
};

const struct action action_request = {
    .verb = "request",
    .family = SURROUNDINGS_FAMILY,
    .summary = "Ask a server directly, with the page's cookies and under its policy.",
    .example = "- request: /api/plants\n  json: {name: Fern, price: 12}\n  status: 201\n  as: made\n- open: "
               "/plants/${made.json.id}",
    .gives = "`status`, `text`, `headers`, and `json` if the text is that. It needs no tab.",
    .value = {"url", TYPE_TEXT, "The address, which may be relative to base_url.",
              OPTION_REQUIRED | OPTION_ADDRESS, .complain = relative_address_complaint},
    .options = {request_options},
    .without_tab = true,
    .complain = one_body_complaint,
    .run = request,
};

static bool mock(struct step *step, struct failure *failure)
{
    const json_t *params = step->params;
    const char *glob = member_text(params, "glob"), *file = member_text(params, "file");
    g_autofree char *whole =
        *glob == '/' ? g_strconcat(step->stage->home ?: "*://*", glob, NULL) : g_strdup(glob);
    const char *plain_type =
        content_type_of(*member_text_or(params, "body", "") == '<' ? "page.html" : "page.txt");
    json_auto_t *headers = NULL;
    g_autofree char *text = body_of(params, file ? content_type_of(file) : plain_type, &headers);
    g_autoptr(GError) error = NULL;
    GBytes *body = file ? file_read_bytes(file, &error) : g_bytes_new(text, strlen(text ?: ""));

    if (error)
        return fail(failure, "file_not_found", "%s\npaths start from the playbook's folder", error->message);
    /* A glob with a slip in it would let the real server answer unnoticed. */
    json_t *notes = member_list(step->record, "notes");
    json_array_append_new(notes, json_sprintf("the mock %s answered no request", glob));
    mock_add(step->stage->context,
             &(struct mock){address_glob(whole), g_strdup(member_text(params, "method")),
                            member_flag(params, "abort"), (int)member_integer_or(params, "status", 200),
                            json_incref(headers), body, member_integer(params, "delay_ms"),
                            json_incref(notes)});
    return context_intercept(step->stage->context, &step->errand.deadline, failure);
}

static const struct option mock_options[] = {
    {"method", TYPE_TEXT, "Only requests of this method.", .complain = method_complaint},
    {"status", TYPE_INTEGER, "The answer's status; 200 by default.", .minimum = 200, .maximum = 599},
    {"headers", TYPE_DICTIONARY, "The answer's headers.", .each = &header_value_option},
    {"json", TYPE_JSON, "A body of JSON."},
    {"body", TYPE_TEXT, "A body of text.", OPTION_MAY_BE_EMPTY},
    {"file", TYPE_PATH, "A body from a file.", OPTION_READ},
    {"delay", TYPE_DURATION, "How long to keep the page waiting."},
    {"abort", TYPE_BOOLEAN, "Fail as a broken network does."},
    {0},
};

const struct action action_mock = {
    .verb = "mock",
    .family = SURROUNDINGS_FAMILY,
    .summary =
        "Answer the page's requests in the server's place, for the rest of the test. A later mock wins.",
    .example = "- mock: \"**/api/stock\"\n  json: {fern: 0}",
    .gives = "`success`. It needs no tab.",
    .value = {"glob", TYPE_TEXT,
              "Which addresses: ** stands for anything before the query, which may be left out, and * stops "
              "at a slash.",
              OPTION_REQUIRED},
    .options = {mock_options},
    .needs = NEED_INTERCEPTION,
    .without_tab = true,
    .complain = one_body_complaint,
    .run = mock,
};
