#include "reports/parts.h"

#include <sys/stat.h>

#include "base/json.h"
#include "reports/reports.h"

#define CODE "invalid_merge"
#define MOST_MISSING_NAMED 10

static void part_clear(void *part)
{
    json_decref(((struct part *)part)->results);
}

static const json_t *shard_of(const struct part *part)
{
    return json_object_get(part->results, "shard");
}

static long long shard_number(const struct part *part, const char *name)
{
    return member_integer(shard_of(part), name);
}

static bool same_folder(const char *one, const char *other)
{
    /* Opening the output folder would make the "new" of "new/../shard", so that counts as the shard too. */
    g_autofree char *tidied = g_canonicalize_filename(other, NULL);
    struct stat first, second;

    return stat(one, &first) == 0 && (stat(other, &second) == 0 || stat(tidied, &second) == 0) &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

static bool check_pair(const struct part *one, const struct part *other, struct failure *failure)
{
    if (same_folder(one->folder, other->folder))
        return fail(failure, CODE, "%s and %s are the same folder\nname it once", one->folder, other->folder);
    if (!shard_of(one) || !shard_of(other))
        return true;
    if (shard_number(one, "count") != shard_number(other, "count"))
        return fail(failure, CODE,
                    "%s is one of %lld shards, but %s is one of %lld\nmerge the shards of one run",
                    one->folder, shard_number(one, "count"), other->folder, shard_number(other, "count"));
    if (!member_is(shard_of(one), "selection", member_text(shard_of(other), "selection")))
        return fail(failure, CODE,
                    "%s and %s are shards of different selections of tests\n"
                    "run every shard with the same playbooks, --tag and --grep",
                    one->folder, other->folder);
    if (shard_number(one, "index") == shard_number(other, "index"))
        return fail(failure, CODE, "%s and %s are both shard %lld/%lld\nleave one of them out", one->folder,
                    other->folder, shard_number(one, "index"), shard_number(one, "count"));
    return true;
}

static bool has_shard(const GArray *parts, long long number)
{
    for (unsigned index = 0; index < parts->len; index++)
        if (shard_number(&g_array_index(parts, struct part, index), "index") == number)
            return true;
    return false;
}

static bool check_complete(const GArray *parts, struct failure *failure)
{
    g_autoptr(GString) names = g_string_new(NULL);
    long long count = 0, missing = 0;

    for (unsigned index = 0; index < parts->len && !count; index++)
        count = shard_number(&g_array_index(parts, struct part, index), "count");
    for (long long number = 1; number <= count && missing <= MOST_MISSING_NAMED; number++) {
        if (has_shard(parts, number))
            continue;
        if (++missing > MOST_MISSING_NAMED)
            g_string_append(names, " and more");
        else
            g_string_append_printf(names, "%s%lld/%lld", names->len ? ", " : "", number, count);
    }
    return !missing || fail(failure, CODE, "%s %s %s missing\nname the output folder of every shard",
                            missing > 1 ? "shards" : "shard", names->str, missing > 1 ? "are" : "is");
}

static bool add_part(GArray *parts, const char *folder, const char *out, struct failure *failure)
{
    if (same_folder(folder, out))
        return fail(failure, CODE,
                    "%s is both a folder to merge and the output folder\n--out chooses another folder",
                    folder);

    struct part part = {folder, results_read(folder, failure)};

    if (!part.results)
        return false;
    g_array_append_val(parts, part);
    for (unsigned index = 0; index + 1 < parts->len; index++)
        if (!check_pair(&g_array_index(parts, struct part, index), &part, failure))
            return false;
    return true;
}

GArray *parts_read(char **folders, const char *out, struct failure *failure)
{
    g_autoptr(GArray) parts = g_array_new(false, false, sizeof(struct part));

    g_array_set_clear_func(parts, part_clear);
    for (char **folder = folders; *folder; folder++)
        if (!add_part(parts, *folder, out, failure))
            return NULL;
    return check_complete(parts, failure) ? g_steal_pointer(&parts) : NULL;
}
