/* Moving inversions, with as much arithmetic beside them as leaves the memory nearly at its rate.
 * Each word is read and at once rewritten with its complement, upwards and then downwards. */
#include "check/parts.h"

#include "check/memory.h"

#include <math.h>

/* The share of its rate that memory keeps. Less would leave it cooler; more would leave the cores
 * under the power limit. */
#define RATE_KEPT 0.92
/* Plain patterns change few bits and so draw less power; the rest are random. */
#define PLAIN_EVERY 16
#define MOST_TURNS 4096

typedef struct {
    GczCheck *check;
    double wanted_rate; /* 0 until a pass without arithmetic has shown it */
    double turns;
    gboolean overshot;
    GczWorkDone loaded;
} March;

/* Doubles the arithmetic until memory first slows, and from then on follows it in small steps. */
static void balance(March *march, double rate)
{
    march->overshot |= rate < march->wanted_rate;
    double change = CLAMP(rate / march->wanted_rate, 0.5, 1.1);
    march->turns = CLAMP(march->turns * (march->overshot ? change : 2), 1, MOST_TURNS);
}

static gboolean step(March *march, GczFill next, gboolean down, GError **error)
{
    GczPass pass = {march->check->memory->is_filled, &next, down, (guint)lround(march->turns)};
    GczWorkDone done = {0};
    if (!gcz_memory_pass(march->check, pass, &done, error))
        return FALSE;
    if (!pass.read)
        return TRUE;
    if (pass.turns == 0) {
        march->wanted_rate = RATE_KEPT * done.bytes / done.seconds;
        march->turns = 4;
        return TRUE;
    }
    balance(march, done.bytes / done.seconds);
    march->loaded.seconds += done.seconds;
    march->loaded.operations += done.operations;
    march->loaded.bytes += done.bytes;
    return TRUE;
}

gboolean gcz_part_combined(GczCheck *check, GError **error)
{
    if (gcz_memory_get(check, error) == NULL)
        return FALSE;
    March march = {check};
    for (guint n = 1; n == 1 || gcz_check_has_time(check); n++) {
        GczFill fill =
            n % PLAIN_EVERY == 0 ? gcz_fill_plain(n / PLAIN_EVERY - 1) : gcz_fill_random(check);
        if (!step(&march, fill, FALSE, error) ||
            !step(&march, gcz_fill_inverted(fill), FALSE, error) ||
            !step(&march, fill, TRUE, error))
            return FALSE;
    }
    GczPass last = {.read = TRUE, .turns = (guint)lround(march.turns / 2)};
    if (!gcz_memory_pass(check, last, &march.loaded, error))
        return FALSE;
    const GczWorkDone *done = &march.loaded;
    gcz_check_store(check, GCZ_ROW(health, combined_traffic), done->bytes / done->seconds);
    gcz_check_store(check, GCZ_ROW(health, combined_arithmetic), done->operations / done->seconds);
    return TRUE;
}
