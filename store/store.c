#include "store/store.h"

#include <string.h>

#include "store/database.h"
#include "store/text_file.h"

static bool has_ending(const char *path, const char *ending)
{
    return g_ascii_strcasecmp(strrchr(path, '.') ?: "", ending) == 0;
}

static const struct text_format *text_format_of(const char *path)
{
    if (has_ending(path, ".csv"))
        return &format_csv;
    if (has_ending(path, ".json"))
        return &format_json;
    return has_ending(path, ".jsonl") ? &format_json_lines : NULL;
}

bool is_store_file(const char *path)
{
    return text_format_of(path) || has_ending(path, ".sqlite");
}

static json_t *save(const struct saving_rows *saving, struct failure *failure)
{
    const struct text_format *format = text_format_of(saving->path);
    auto_changes *changes = changes_new(saving);
    struct destination destination;
    bool saved = destination_open(&destination, saving, failure) &&
                 (format ? text_file_save(format, &destination, changes, failure)
                         : database_save(&destination, changes, failure));

    destination_close(&destination);
    return saved ? changes_summary(changes) : NULL;
}

json_t *store_save(const struct saving_rows *saving, struct failure *failure)
{
    model_unlock();
    json_t *summary = save(saving, failure);

    model_lock();
    return summary;
}
