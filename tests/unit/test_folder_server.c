#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
/* cmocka's macro would hide the function of base/failure.h. */
#undef fail

#include <arpa/inet.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/wait.h"
#include "tests/unit/scratch.h"
#include "transport/folder_server.h"
#include "transport/loop.h"

#define LARGE_BYTES 20000003

static char *scratch;
static int port;

static int serve(const char *folder)
{
    auto_failure failure = {0};

    model_lock();
    g_autofree char *address = folder_server_start(folder, &failure);
    model_unlock();
    if (!address)
        return 0;
    assert_true(g_str_has_prefix(address, "http://127.0.0.1:"));
    return (int)strtol(strrchr(address, ':') + 1, NULL, 10);
}

static int send_request(int server_port, const char *request)
{
    struct sockaddr_in address = {AF_INET, htons(server_port), {htonl(INADDR_LOOPBACK)}};
    struct timeval patience = {.tv_sec = 20};
    int client = socket(AF_INET, SOCK_STREAM, 0);

    assert_int_equal(setsockopt(client, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience), 0);
    assert_int_equal(connect(client, (struct sockaddr *)&address, sizeof address), 0);
    assert_int_equal(send(client, request, strlen(request), 0), strlen(request));
    return client;
}

static char *read_until_closed(int client)
{
    GString *answer = g_string_new(NULL);
    char chunk[65536];
    ssize_t length;

    while ((length = recv(client, chunk, sizeof chunk, 0)) > 0)
        g_string_append_len(answer, chunk, length);
    assert_int_equal(length, 0);
    close(client);
    return g_string_free(answer, false);
}

static char *ask(const char *method, const char *path, const char *host)
{
    g_autofree char *request =
        g_strdup_printf("%s %s HTTP/1.1\r\nHost: %s\r\nConnection: close\r\n\r\n", method, path, host);

    return read_until_closed(send_request(port, request));
}

static void assert_has(const char *answer, const char *part)
{
    if (!strstr(answer, part))
        assert_string_equal(answer, part);
}

static void assert_get(const char *path, const char *part)
{
    g_autofree char *answer = ask("GET", path, "127.0.0.1");

    assert_has(answer, part);
}

static void serves_indexes_and_redirects_to_folders(void **state G_GNUC_UNUSED)
{
    put("site/docs/index.html", "docs");
    put("site/bare/note.txt", "");
    assert_get("/", "\r\n\r\nhome");
    assert_get("/?a=100%&b=/../x", "\r\n\r\nhome");
    assert_get("/docs/", "\r\n\r\ndocs");
    assert_get("/docs?page=2", "302 Found\r\nLocation: ./docs/?page=2\r\n");
    assert_get("//docs", "Location: ./docs/\r\n");
    assert_get("/bare/", "404 Not Found");
    assert_get("/bare/note.txt", "Content-Length: 0\r\n");
    assert_get("/missing.html", "404 Not Found");
}

static void keeps_names_as_they_are(void **state G_GNUC_UNUSED)
{
    put("site/c++.html", "plus");
    put("site/c  .html", "space");
    put("site/Q&A;1.html", "questions");
    put("site/größe.html", "size");
    assert_get("/c++.html", "\r\n\r\nplus");
    assert_get("/c%20%20.html", "\r\n\r\nspace");
    assert_get("/Q&A;1.html", "\r\n\r\nquestions");
    assert_get("/gr%C3%B6%C3%9Fe.html", "\r\n\r\nsize");
    assert_get("/größe.html", "\r\n\r\nsize");
}

static void names_content_types(void **state G_GNUC_UNUSED)
{
    static const char *const expected[][2] = {
        {"site/a.CSV", "text/csv; charset=utf-8\r\n"},
        {"site/a.mjs", "text/javascript; charset=utf-8\r\n"},
        {"site/a.pdf", "application/pdf\r\n"},
        {"site/a.wasm", "application/wasm\r\n"},
        {"site/a.woff2", "font/woff2\r\n"},
        {"site/plain", "application/octet-stream\r\n"},
    };

    for (size_t index = 0; index < G_N_ELEMENTS(expected); index++) {
        put(expected[index][0], "x");
        assert_get(strchr(expected[index][0], '/'), expected[index][1]);
    }
}

static void keeps_to_the_public_files_of_its_folder(void **state G_GNUC_UNUSED)
{
    static const char *const refused[] = {
        "/../site-private/key.txt",
        "/%2e%2e/site-private/key.txt",
        "/..%2fsite-private/key.txt",
        "/out/key.txt",
        "/.env",
        "/%2eenv",
        "/.git/config",
        "/settings",
        "/pipe",
        "/index.html%00",
    };

    put("site-private/key.txt", "private");
    put("site/.env", "private");
    put("site/.git/config", "private");
    assert_int_equal(symlink("../site-private", "site/out"), 0);
    assert_int_equal(symlink(".env", "site/settings"), 0);
    assert_int_equal(symlink("index.html", "site/alias.html"), 0);
    assert_int_equal(mkfifo("site/pipe", 0600), 0);
    for (size_t index = 0; index < G_N_ELEMENTS(refused); index++)
        assert_get(refused[index], "404 Not Found");
    assert_get("/alias.html", "\r\n\r\nhome");
}

static void answers_only_to_loopback_names(void **state G_GNUC_UNUSED)
{
    static const char *const expected[][2] = {
        {"localhost:80", "200 OK"},   {"Shop.LOCALHOST", "200 OK"},
        {"[::1]:80", "200 OK"},       {"shop.example", "403"},
        {"localhost.example", "403"}, {"127.0.0.1.example", "403"},
        {"notlocalhost", "403"},      {"", "403"},
    };

    for (size_t index = 0; index < G_N_ELEMENTS(expected); index++) {
        g_autofree char *answer = ask("GET", "/", expected[index][0]);
        assert_has(answer, expected[index][1]);
    }
}

static void refuses_other_methods_and_nonsense(void **state G_GNUC_UNUSED)
{
    const char *post = "POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 3\r\n\r\na=1";
    g_autofree char *to_post = read_until_closed(send_request(port, post));
    g_autofree char *to_nonsense = read_until_closed(send_request(port, "hello\r\n\r\n"));

    assert_has(to_post, "405 Method Not Allowed");
    assert_has(to_nonsense, "400 Bad Request");
}

static void keeps_a_connection_alive(void **state G_GNUC_UNUSED)
{
    int client = send_request(port, "HEAD / HTTP/1.1\r\nHost: localhost\r\n\r\nGET / HT");
    const char *rest = "TP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n";
    char first;

    assert_int_equal(recv(client, &first, 1, MSG_PEEK), 1);
    assert_int_equal(send(client, rest, strlen(rest), 0), strlen(rest));
    g_autofree char *answers = read_until_closed(client);
    assert_has(answers, "Content-Length: 4\r\nCache-Control: no-cache\r\n\r\nHTTP/1.1 200 OK");
    assert_true(g_str_has_suffix(answers, "\r\n\r\nhome"));
}

static void streams_a_large_file_past_a_stalled_reader(void **state G_GNUC_UNUSED)
{
    g_autofree char *text = g_malloc0(LARGE_BYTES + 1);

    for (size_t index = 0; index < LARGE_BYTES; index++)
        text[index] = (char)('a' + index % 23);
    put("site/large.txt", text);
    int stalled = send_request(port, "GET /large.txt HTTP/1.1\r\nHost: localhost\r\n\r\n");
    g_autofree char *answer = ask("GET", "/large.txt", "localhost");
    assert_true(g_str_equal(strstr(answer, "\r\n\r\n") + 4, text));
    close(stalled);
    assert_get("/", "200 OK");
}

static void serves_each_folder_on_its_own_port(void **state G_GNUC_UNUSED)
{
    put("second/index.html", "second");
    g_autofree char *answer =
        read_until_closed(send_request(serve("second"), "GET / HTTP/1.0\r\nHost: localhost\r\n\r\n"));

    assert_has(answer, "\r\n\r\nsecond");
    assert_get("/", "\r\n\r\nhome");
    assert_int_equal(serve("missing"), 0);
    assert_int_equal(serve("second/index.html"), 0);
}

static void listens_on_loopback_alone(void **state G_GNUC_UNUSED)
{
    int listeners = 0;

    for (int descriptor = STDERR_FILENO + 1; descriptor < 256; descriptor++) {
        struct sockaddr_in address = {0};
        int listens = 0;

        getsockopt(descriptor, SOL_SOCKET, SO_ACCEPTCONN, &listens, &(socklen_t){sizeof listens});
        if (!listens)
            continue;
        getsockname(descriptor, (struct sockaddr *)&address, &(socklen_t){sizeof address});
        assert_int_equal(address.sin_family, AF_INET);
        assert_int_equal(ntohl(address.sin_addr.s_addr), INADDR_LOOPBACK);
        listeners++;
    }
    assert_true(listeners > 0);
}

static int start(void **state G_GNUC_UNUSED)
{
    auto_failure failure = {0};

    /* The leading dot shows that only names inside the served folder are judged. */
    scratch = g_dir_make_tmp(".callsheet-test-XXXXXX", NULL);
    assert_int_equal(chdir(scratch), 0);
    put("site/index.html", "home");
    model_lock();
    assert_true(loop_start(false, &failure));
    model_unlock();
    port = serve("site");
    return port ? 0 : -1;
}

static int stop(void **state G_GNUC_UNUSED)
{
    g_autofree char *folder = g_steal_pointer(&scratch);

    model_lock();
    loop_stop();
    model_unlock();
    return remove_tree(folder);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(serves_indexes_and_redirects_to_folders),
        cmocka_unit_test(keeps_names_as_they_are),
        cmocka_unit_test(names_content_types),
        cmocka_unit_test(keeps_to_the_public_files_of_its_folder),
        cmocka_unit_test(answers_only_to_loopback_names),
        cmocka_unit_test(refuses_other_methods_and_nonsense),
        cmocka_unit_test(keeps_a_connection_alive),
        cmocka_unit_test(streams_a_large_file_past_a_stalled_reader),
        cmocka_unit_test(serves_each_folder_on_its_own_port),
        cmocka_unit_test(listens_on_loopback_alone),
    };

    return cmocka_run_group_tests(tests, start, stop);
}
