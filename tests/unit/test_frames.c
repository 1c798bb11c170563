/* When a frame counts as having arrived, with the browser's events in each order that they come in. */

#include "browser/browser.h"
#include "browser/frames.h"
#include "browser/navigation.h"

#include "tests/unit/unit.h"

struct page {
    struct browser browser;
    struct context context;
    struct tab tab;
    struct frame *frame; /* whose next document has just arrived, while its blank one can still be called */
};

static int open_page(void **state)
{
    struct page *page = *state = g_new0(struct page, 1);

    page->browser.frames = g_hash_table_new(g_str_hash, g_str_equal);
    page->context.browser = &page->browser;
    page->tab.context = &page->context;
    page->tab.requests = g_hash_table_new(g_str_hash, g_str_equal);
    page->tab.main = frame_add(&page->tab, NULL, "main");
    page->frame = frame_add(&page->tab, page->tab.main, "frame");
    on_document_changed(&page->browser, "frame", true);
    navigation_began(page->frame, "request");
    on_navigated(&page->browser, "frame", "https://other.example/", "request");
    return 0;
}

static int close_page(void **state)
{
    g_autofree struct page *page = *state;

    frame_remove(page->tab.main);
    g_hash_table_unref(page->tab.requests);
    g_hash_table_unref(page->browser.frames);
    return 0;
}

static void a_frame_is_awaited_until_its_new_document_can_be_called(void **state)
{
    struct page *page = *state;

    assert_true(frame_is_on_its_way(page->frame));
    on_document_changed(&page->browser, "frame", false);
    assert_true(frame_is_on_its_way(page->frame));
    on_document_changed(&page->browser, "frame", true);
    assert_false(frame_is_on_its_way(page->frame));
}

static void one_that_gets_no_scripts_is_awaited_until_it_has_loaded(void **state)
{
    struct page *page = *state;

    on_document_changed(&page->browser, "frame", false);
    on_loading_stopped(&page->browser, "frame");
    assert_false(frame_is_on_its_way(page->frame));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_frame_is_awaited_until_its_new_document_can_be_called, open_page,
                                        close_page),
        cmocka_unit_test_setup_teardown(one_that_gets_no_scripts_is_awaited_until_it_has_loaded, open_page,
                                        close_page),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
