#include "transport/folder_answer.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/content_type.h"

#define UTF8 "; charset=utf-8"

#define REQUEST_LINE "^([A-Z]+) (/[^?\\x00-\\x20]*)([^\\x00-\\x20]*) HTTP/1\\.[01]\r\n"
#define LOOPBACK_HOST "\r\nHost: *(([\\w-]+\\.)*localhost\\.?|127(\\.\\d+){3}|\\[::1\\])(:\\d+)? *\r\n"
/* A body is never read, so whatever follows one cannot be told from it. */
#define LAST_REQUEST "HTTP/1\\.0\r\n|\r\n(Connection: *close|Content-Length: *[1-9]|Transfer-Encoding:)"

struct request {
    char *method;
    char *path;  /* still escaped */
    char *query; /* with its question mark, or empty */
};

static bool head_has(const char *head, const char *pattern)
{
    return g_regex_match_simple(pattern, head, G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

static bool read_request_line(const char *head, struct request *request)
{
    g_autoptr(GRegex) line = g_regex_new(REQUEST_LINE, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;

    if (!g_regex_match(line, head, 0, &match))
        return false;
    request->method = g_match_info_fetch(match, 1);
    request->path = g_match_info_fetch(match, 2);
    request->query = g_match_info_fetch(match, 3);
    return true;
}

static void request_clear(struct request *request)
{
    g_free(request->method);
    g_free(request->path);
    g_free(request->query);
}

static void write_head(struct folder_answer *answer, const char *status, const char *headers,
                       const char *type, size_t length)
{
    g_string_printf(answer->text,
                    "HTTP/1.1 %s\r\n%s%sContent-Type: %s\r\nContent-Length: %zu\r\n"
                    "Cache-Control: no-cache\r\n\r\n",
                    status, headers, answer->closes ? "Connection: close\r\n" : "", type, length);
}

static void answer_status(struct folder_answer *answer, const char *status, const char *headers)
{
    write_head(answer, status, headers, "text/plain" UTF8, strlen(status));
    g_string_append(answer->text, status);
}

/* The address is relative, since a browser would read a path such as //shop as a host. */
static void redirect_to_folder(struct folder_answer *answer, const struct request *request)
{
    g_autofree char *location =
        g_strdup_printf("Location: .%s/%s\r\n", strrchr(request->path, '/'), request->query);

    answer_status(answer, "302 Found", location);
}

/* Returns the real path, to be freed. The rules hold for the name and again for where its links lead. */
static char *find_public(const char *root, const char *path, struct stat *status)
{
    g_autofree char *named = g_strconcat(root, path, NULL);
    g_autofree char *real = realpath(named, NULL);

    if (!real || strstr(path, "/.") || !g_str_has_prefix(real, root) || strstr(real + strlen(root) - 1, "/."))
        return NULL;
    return stat(real, status) == 0 ? g_steal_pointer(&real) : NULL;
}

static void answer_path(struct folder_answer *answer, const char *root, const struct request *request)
{
    bool wants_index = g_str_has_suffix(request->path, "/");
    g_autofree char *escaped = g_strconcat(request->path, wants_index ? "index.html" : "", NULL);
    g_autofree char *path = g_uri_unescape_string(escaped, "/");
    struct stat status = {0};
    g_autofree char *real = path ? find_public(root, path, &status) : NULL;

    /* Opening anything else, such as a named pipe, could block the loop. */
    if (real && S_ISREG(status.st_mode))
        answer->file = fopen(real, "rbe");

    if (answer->file) {
        answer->file_bytes = status.st_size;
        write_head(answer, "200 OK", "", content_type_of(path), answer->file_bytes);
    } else if (real && S_ISDIR(status.st_mode) && !wants_index) {
        redirect_to_folder(answer, request);
    } else {
        answer_status(answer, "404 Not Found", "");
    }
}

static void drop_body(struct folder_answer *answer)
{
    const char *head = answer->text->str;

    g_string_truncate(answer->text, strstr(head, "\r\n\r\n") - head + strlen("\r\n\r\n"));
    answer->file_bytes = 0;
}

struct folder_answer folder_answer_for(const char *root, const char *head)
{
    __attribute__((cleanup(request_clear))) struct request request = {0};
    bool is_valid = read_request_line(head, &request);
    bool wants_head = is_valid && g_str_equal(request.method, "HEAD");
    struct folder_answer answer = {g_string_new(NULL), .closes = !is_valid || head_has(head, LAST_REQUEST)};

    if (!is_valid)
        answer_status(&answer, "400 Bad Request", "");
    else if (!head_has(head, LOOPBACK_HOST)) /* or any site could read the folder by rebinding its name */
        answer_status(&answer, "403 Forbidden", "");
    else if (wants_head || g_str_equal(request.method, "GET"))
        answer_path(&answer, root, &request);
    else
        answer_status(&answer, "405 Method Not Allowed", "Allow: GET, HEAD\r\n");

    if (wants_head)
        drop_body(&answer);
    return answer;
}

void folder_answer_clear(struct folder_answer *answer)
{
    if (answer->text)
        g_string_free(answer->text, true);
    if (answer->file)
        fclose(answer->file);
    *answer = (struct folder_answer){0};
}
