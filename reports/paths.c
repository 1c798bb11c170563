#include "reports/paths.h"

#include "base/json.h"
#include "reports/results.h"

struct walk {
    path_visitor *visit;
    void *data;
};

static void offer(const struct walk *walk, const json_t *holder, const char *key, bool is_picture)
{
    if (member_text(holder, key))
        walk->visit((json_t *)holder, key, is_picture, walk->data);
}

static void offer_step_paths(const json_t *step, void *walk)
{
    const json_t *comparison = json_object_get(step, "comparison");
    size_t index;
    json_t *file;

    offer(walk, comparison, "expected", true);
    offer(walk, comparison, "actual", true);
    offer(walk, comparison, "difference", true);
    json_array_foreach(json_object_get(step, "files"), index, file)
        offer(walk, file, "path", member_is(file, "kind", "picture"));
}

static void offer_frame(const json_t *step, void *walk)
{
    offer(walk, step, "picture", true);
}

void each_path(json_t *test, path_visitor *visit, void *data)
{
    struct walk walk = {visit, data};
    size_t index;
    json_t *earlier;

    offer(&walk, test, "picture", true);
    each_step(test, offer_step_paths, &walk);
    json_array_foreach(json_object_get(test, "earlier_tries"), index, earlier)
        each_path(earlier, visit, data);
}

void each_frame(json_t *test, path_visitor *visit, void *data)
{
    size_t index;
    json_t *earlier;

    each_step(test, offer_frame, &(struct walk){visit, data});
    json_array_foreach(json_object_get(test, "earlier_tries"), index, earlier)
        each_frame(earlier, visit, data);
}
