/* The browser keeps downloads in the person's folder, from which the runner's own are taken away. */
#include "transport/extension/extension.h"

#include "base/file.h"
#include "transport/answers.h"

/* The tab's requests go on being held, beside the answers that the CDP driver would have it hold alone. */
struct reply *extension_download(struct driver *driver, const char *tab, const char *url,
                                 const char *referrer)
{
    struct cdp *cdp = cdp_of(driver);
    struct session *session = g_hash_table_lookup(cdp->tabs, tab);

    if (session && !session->download) {
        session->download = reply_new();
        cdp_bypass_service_worker(cdp, session->id, true);
        cdp_tell(
            cdp, session->id, "Fetch.enable",
            json_pack("{s[{ss} {ss}]}", "patterns", "requestStage", "Request", "requestStage", "Response"));
    }
    return cdp_download(driver, tab, url, referrer);
}

/* An answer that is made in a session is not held there again, where it would be turned into a download. */
void extension_request_answer(struct driver *driver, const char *hold, const struct made_answer *answer)
{
    g_autofree char *session_id = g_strndup(hold, strcspn(hold, " "));
    const struct session *session = g_hash_table_lookup(cdp_of(driver)->sessions, session_id);

    if (session && session->download)
        cdp_answer_as_download(cdp_of(driver), session, hold, answer);
    else
        cdp_request_answer(driver, hold, answer);
}

struct reply *extension_download_asking(struct driver *driver, const char *tab, const char *url,
                                        const char *name)
{
    const struct held_tab *held = g_hash_table_lookup(extension_of(driver)->held, tab);

    if (held && json_array_size(held->policies))
        return reply_refusal("unsupported",
                             "a download that asks where to save belongs to no tab, so no policy could hold "
                             "its redirects\nleave save_as out");
    return relay_ask(driver, "Relay.downloadAsking",
                     json_pack("{ss ss ss*}", "targetId", tab, "url", url, "filename", name));
}

void extension_download_stop(struct driver *driver, const char *context G_GNUC_UNUSED, const char *download)
{
    reply_release(relay_ask(driver, "Relay.stopDownload", json_pack("{ss}", "guid", download)));
}

bool extension_download_fetch(struct driver *driver, const char *download, int64_t size G_GNUC_UNUSED,
                              const char *path, const struct deadline *deadline, struct failure *failure)
{
    json_auto_t *params = json_pack("{ss}", "guid", download);
    json_auto_t *original =
        reply_take(relay_ask(driver, "Relay.findDownload", json_incref(params)), deadline, failure);

    if (!original)
        return false;
    model_unlock();
    int error = file_replace_with_copy(json_string_value(original) ?: "", path);
    model_lock();
    if (error)
        return fail(failure, "download_failed", "%s", g_strerror(error));
    return reply_finish(relay_ask(driver, "Relay.forgetDownload", json_incref(params)), deadline, failure);
}
