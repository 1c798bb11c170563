/* Tabs and frames. */
#include "transport/bidi/bidi.h"

void page_free(void *data)
{
    struct page *page = data;

    json_decref(page->chooser);
    reply_release(page->visit);
    reply_release(page->download);
    g_free(page->referrer);
    g_free(page->dialog_frame);
    g_free(page->disposition);
    g_free(page->navigation);
    g_free(page->request);
    g_free(page->document);
    g_free(page->handle);
    g_free(page);
}

struct page *bidi_page(const struct bidi *bidi, const char *handle)
{
    return handle ? g_hash_table_lookup(bidi->pages, handle) : NULL;
}

static void add_page(struct bidi *bidi, const char *handle, struct page *parent, struct bidi_context *context)
{
    struct page *page = g_new(struct page, 1);

    *page = (struct page){g_strdup(handle), parent ? parent->tab : page, parent, context};
    g_hash_table_insert(bidi->pages, page->handle, page);
}

void bidi_adopt(struct bidi *bidi, const json_t *description)
{
    const char *handle = member_text(description, "context");
    struct page *parent = bidi_page(bidi, member_text(description, "parent"));
    struct bidi_context *context =
        g_hash_table_lookup(bidi->contexts, member_text_or(description, "userContext", ""));

    if (!handle || bidi_page(bidi, handle) || json_object_get(bidi->strangers, handle))
        return;
    if (parent) {
        add_page(bidi, handle, parent, parent->context);
        EMIT(bidi, frame_attached, handle, parent->handle);
    } else if (member_text(description, "parent")) {
        return;
    } else if (context &&
               EMIT(bidi, tab_opened, context->handle, handle, member_text(description, "originalOpener"))) {
        add_page(bidi, handle, NULL, context);
        g_clear_pointer(&bidi->focused_tab, g_free);
        /* What a popup's first document says is lost, since the popup has no handle by then. */
        if (member_text(description, "originalOpener"))
            reply_release(bidi_ready_document(bidi, bidi_page(bidi, handle)));
    } else {
        json_object_set_new(bidi->strangers, handle, json_true());
        bidi->own_tab = bidi->own_tab ?: g_strdup(handle);
    }
}

static void forget(struct bidi *bidi, const struct page *page)
{
    const char *handle;
    json_t *request;
    void *next;

    bidi_forget_frames(bidi, page);
    json_object_foreach_safe(bidi->requests, next, handle, request)
        if (member_is(request, "frame", page->handle))
            json_object_del(bidi->requests, handle);
    client_abandon(&bidi->client, page->handle, "document_gone", "the tab or frame has closed");
    g_hash_table_remove(bidi->pages, page->handle);
}

static gboolean is_child_of(void *handle G_GNUC_UNUSED, void *page, void *parent)
{
    return ((struct page *)page)->parent == parent;
}

void bidi_forget_frames(struct bidi *bidi, const struct page *parent)
{
    for (const struct page *child; (child = g_hash_table_find(bidi->pages, is_child_of, (void *)parent));)
        forget(bidi, child);
}

/* The page is forgotten first, because the listener may close the context of a tab that has gone. */
void bidi_on_destroyed(struct bidi *bidi, struct page *page, json_t *params)
{
    const char *handle = member_text_or(params, "context", "");

    json_object_del(bidi->strangers, handle);
    if (!page)
        return;
    bool is_tab = !page->parent;
    if (is_tab)
        g_clear_pointer(&bidi->focused_tab, g_free);
    forget(bidi, page);
    if (is_tab)
        EMIT(bidi, tab_closed, handle);
    else
        EMIT(bidi, frame_detached, handle);
}

static struct call closing(const char *tab)
{
    return (struct call){NULL, "browsingContext.close", json_pack("{ss}", "context", tab)};
}

static gboolean is_tab_of(void *handle G_GNUC_UNUSED, void *data, void *context)
{
    const struct page *page = data;

    return page->context == context && !page->parent;
}

void bidi_close_tabs(struct bidi *bidi, const struct bidi_context *context, struct reply *reply)
{
    for (const struct page *tab; (tab = g_hash_table_find(bidi->pages, is_tab_of, (void *)context));) {
        json_object_set_new(bidi->strangers, tab->handle, json_true());
        bidi_send(bidi, reply, closing(tab->handle));
        forget(bidi, tab);
    }
}

struct reply *bidi_tab_close(struct driver *driver, const char *tab)
{
    return bidi_ask(bidi_of(driver), closing(tab));
}

struct reply *bidi_tab_create(struct driver *driver, const char *handle)
{
    struct bidi_context *context = g_hash_table_lookup(bidi_of(driver)->contexts, handle);
    json_t *params = json_pack("{ss ss sb}", "type", "tab", "userContext", handle, "background",
                               context && context->has_tab);

    if (context)
        context->has_tab = true;
    return bidi_ask(bidi_of(driver),
                    (struct call){NULL, "browsingContext.create", params, .member = "context"});
}

struct reply *bidi_tab_ready(struct driver *driver, const char *tab)
{
    const struct page *page = bidi_page(bidi_of(driver), tab);

    return page && !page->document ? bidi_ready_document(bidi_of(driver), page) : reply_new();
}

static void read_description(json_t *result, struct reply *reply)
{
    g_autofree char *text = g_strdup(member_text_or(json_object_get(result, "result"), "value", "{}"));

    reply->value = browser_json_parse(text, strlen(text), 0);
}

struct reply *bidi_tab_describe(struct driver *driver, const char *tab)
{
    struct call call =
        bidi_sandbox_call(tab, "() => JSON.stringify({url: location.href, title: document.title})", NULL);

    call.read = read_description;
    return bidi_ask(bidi_of(driver), call);
}
