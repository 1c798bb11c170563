#include "actions/stage.h"

#include "actions/credentials.h"
#include "actions/settings.h"
#include "browser/context.h"
#include "browser/hosts.h"

static char *place_download(void *stage, const char *folder, const char *name)
{
    return output_claim_file(((struct stage *)stage)->output, folder, name);
}

struct context_options stage_apply_settings(struct stage *stage, unsigned needs)
{
    json_t *settings = stage->settings, *browser = json_object_get(settings, "browser");

    stage->timeout_ms = member_integer(settings, "timeout_ms");
    stage->failures = json_array();
    stage->replaced = json_object();
    stage->emulation = emulation_of(browser);
    stage->home = origin_of(member_text_or(settings, "base_url", ""));
    stage->home_headers = home_headers_of(browser);
    return (struct context_options){
        .emulation = stage->emulation,
        .proxy = member_text(browser, "proxy"),
        .home = stage->home,
        .home_headers = stage->home_headers,
        .dismiss = json_object_get(settings, "dismiss"),
        .crawl = json_object_get(settings, "crawl"),
        .logs_requests = needs & NEED_REQUEST_LOG,
        .has_clock = needs & NEED_CLOCK,
        .gated = needs & NEED_GATE,
        .settle_timeout_ms = member_integer(settings, "settle_timeout_ms"),
        .limits = DEFAULT_WORKER_LIMITS,
        .download_folder = needs & NEED_DOWNLOADS ? stage->folder : NULL,
        .place_download = place_download,
        .owner = stage,
    };
}

const char *stage_folder(struct stage *stage, struct failure *failure)
{
    if (!stage->folder)
        stage->folder = output_claim_folder(stage->output, stage->name, failure);
    return stage->folder;
}

void stage_clear(struct stage *stage)
{
    g_clear_pointer(&stage->context, context_close);
    g_clear_pointer(&stage->variables, variables_free);
    json_decref(stage->settings);
    json_decref(stage->emulation);
    json_decref(stage->home_headers);
    json_decref(stage->failures);
    json_decref(stage->replaced);
    json_decref(stage->failure);
    g_bytes_unref(stage->soft_picture);
    g_free(stage->home);
    g_free(stage->folder);
}
