/* What a browser says, a message to a line. It is Firefox if the first begins with its "type", else Chromium.
 */
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/pretend_browser.h"

static void leave_calls_open(struct context *context, GPtrArray *replies)
{
    struct browser *browser = context->browser;
    json_auto_t *arguments = json_array();

    g_ptr_array_add(replies, DRIVE(browser, navigate, "T", "https://shop.example/"));
    g_ptr_array_add(replies, DRIVE(browser, evaluate, "T", "document.title"));
    g_ptr_array_add(replies, DRIVE(browser, cookies_get, "C"));
    g_ptr_array_add(replies, DRIVE(browser, tab_describe, "T"));
    g_ptr_array_add(replies, DRIVE(browser, tab_create, "C"));
    g_ptr_array_add(replies, DRIVE(browser, screenshot, "T", &(struct capture){.scale = 1}));
    g_ptr_array_add(replies, DRIVE(browser, call, "T", "settle", arguments));
}

void fuzz(char *input, G_GNUC_UNUSED size_t length)
{
    struct context *context =
        pretend_context_open(g_str_has_prefix(input, "{\"type\"") ? "firefox" : "chromium");
    g_autoptr(GPtrArray) replies = g_ptr_array_new_with_free_func((GDestroyNotify)reply_release);

    leave_calls_open(context, replies);
    for (char *line; (line = strsep(&input, "\n"));)
        pretend_browser_says(line);
    pretend_context_close(context);
    for (unsigned index = 0; index < replies->len; index++)
        g_assert_true(reply_is_in(replies->pdata[index]));
}
