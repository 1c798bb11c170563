#include "browser/trail.h"

/* Nobody gets from a page's button to the browser's in this time. */
#define REACH_MS 400

void trail_begin(struct trail *trail)
{
    *trail = (struct trail){g_ptr_array_new_with_free_func(g_free)};
}

void trail_clear(struct trail *trail)
{
    g_ptr_array_unref(trail->addresses);
    g_free(trail->asked);
    g_free(trail->destination);
}

void trail_ask(struct trail *trail, const char *url)
{
    g_free(trail->asked);
    trail->asked = g_strdup(url);
}

void trail_depart(struct trail *trail, const char *url, enum departure departure)
{
    g_free(trail->destination);
    trail->destination = g_strdup(url);
    trail->departure = departure;
    /* Nothing tells that it is a page that goes back, if it goes to another origin. */
    if (departure == DEPARTURE_HISTORY && trail->clicked_at && clock_ms() - trail->clicked_at < REACH_MS)
        trail_ask(trail, url);
    trail->clicked_at = 0;
}

/* The page and the browser tell of a departure in either order, so it is judged only at its end. */
char *trail_end_departure(struct trail *trail)
{
    g_autofree char *asked = g_steal_pointer(&trail->asked),
                    *destination = g_steal_pointer(&trail->destination);

    trail->departure = DEPARTURE_ADDRESS;
    return g_strcmp0(asked, destination) == 0 ? NULL : g_steal_pointer(&destination);
}

static bool has_at(const struct trail *trail, unsigned place, const char *url)
{
    return place >= 1 && place <= trail->addresses->len &&
           g_str_equal(trail->addresses->pdata[place - 1], url);
}

const char *trail_arrive(struct trail *trail, const char *url)
{
    if (trail->departure == DEPARTURE_HISTORY && has_at(trail, trail->place - 1, url)) {
        trail->place--;
        return "back";
    }
    if (trail->departure == DEPARTURE_HISTORY && has_at(trail, trail->place + 1, url)) {
        trail->place++;
        return "forward";
    }
    if (!has_at(trail, trail->place, url)) {
        g_ptr_array_set_size(trail->addresses, (int)trail->place++);
        g_ptr_array_add(trail->addresses, g_strdup(url));
    }
    return trail->departure == DEPARTURE_RELOAD ? "reload" : "open";
}
