/* Shared and service workers, whose requests the protocol neither shows nor holds. */
#include "base/embed.h"
#include "transport/answers.h"
#include "transport/bidi/bidi.h"

#define ANNOUNCEMENT_PATH "/.callsheet/worker-starts"

EMBED(workers_script, "transport/bidi/page/workers.js");

char *bidi_worker_watcher(void)
{
    return g_strconcat(workers_script, "\nwatchWorkers('" ANNOUNCEMENT_PATH "')", NULL);
}

bool bidi_take_worker_announcement(struct bidi *bidi, const struct page *page, const json_t *params)
{
    if (!g_str_has_suffix(member_text_or(json_object_get(params, "request"), "url", ""), ANNOUNCEMENT_PATH))
        return false;
    if (page)
        EMIT(bidi, unheld_worker_started, page->context->handle);
    bidi_request_answer(&bidi->driver, bidi_request_handle(params), blank_answer());
    return true;
}

/* The protocol does not say whose worker it is. */
void bidi_on_realm(struct bidi *bidi, struct page *page G_GNUC_UNUSED, json_t *params)
{
    GHashTableIter contexts;
    const char *handle;

    if (member_is(params, "type", "service-worker"))
        bidi->has_service_worker = true;
    else if (!member_is(params, "type", "shared-worker"))
        return;
    g_hash_table_iter_init(&contexts, bidi->contexts);
    while (g_hash_table_iter_next(&contexts, (void **)&handle, NULL))
        EMIT(bidi, unheld_worker_started, handle);
}
