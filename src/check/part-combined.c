/* The memory test with as much arithmetic beside it as leaves the memory nearly at its rate. */
#include "check/parts.h"

#include "check/memory.h"

#include <math.h>

/* The share of its rate that memory keeps. Less would leave it cooler; more would leave the cores
 * under the power limit. */
#define RATE_KEPT 0.94
/* Plain patterns change few bits and so draw less power; the rest are random. */
#define PLAIN_EVERY 16
#define FIRST_TURNS 5
#define MOST_TURNS 4096

typedef enum {
    READ,
    WRITE,
    INVERT,
    N_KINDS
} Kind;

typedef struct {
    Kind kind;
    gboolean down;
} Move;

/* Moving inversions, in which each word is read and at once rewritten with its complement. Then
 * new data in passes that go one way, which keep the bus busier. */
static const Move moves[] = {
    {WRITE}, {INVERT}, {INVERT, TRUE}, {READ}, {WRITE}, {READ}, {WRITE, TRUE}, {READ, TRUE},
};

/* Each kind of pass has room for its own amount of arithmetic; with that, the power stays even. */
typedef struct {
    double wanted_rate; /* 0 until a pass without arithmetic has shown it */
    double turns;
    gboolean overshot;
} Balance;

typedef struct {
    GczCheck *check;
    Balance balances[N_KINDS];
    GczWorkDone loaded;
} March;

/* Doubles the arithmetic until memory first slows, and from then on follows it in small steps. */
static void adjust(Balance *balance, double rate)
{
    if (balance->wanted_rate == 0) {
        *balance = (Balance){RATE_KEPT * rate, FIRST_TURNS};
        return;
    }
    balance->overshot |= rate < balance->wanted_rate;
    double change = balance->overshot ? CLAMP(rate / balance->wanted_rate, 0.5, 1.1) : 2;
    balance->turns = CLAMP(balance->turns * change, 1, MOST_TURNS);
}

static gboolean make_move(March *march, Move move, GczFill fresh, GError **error)
{
    Balance *balance = &march->balances[move.kind];
    GczFill fill = move.kind == INVERT ? gcz_fill_inverted(march->check->memory->fill) : fresh;
    GczPass pass = {move.kind != WRITE, move.kind != READ ? &fill : NULL, move.down,
                    (guint)lround(balance->turns)};
    GczWorkDone done = {0};
    if (!gcz_memory_pass(march->check, pass, &done, error))
        return FALSE;
    /* None of it was on the card. */
    if (done.seconds == 0)
        return TRUE;
    adjust(balance, done.bytes / done.seconds);
    if (pass.turns > 0) {
        march->loaded.seconds += done.seconds;
        march->loaded.operations += done.operations;
        march->loaded.bytes += done.bytes;
    }
    return TRUE;
}

gboolean gcz_part_combined(GczCheck *check, GError **error)
{
    if (gcz_memory_get(check, error) == NULL)
        return FALSE;
    March march = {check};
    gboolean all_read = FALSE;
    for (guint n = 0; !all_read || gcz_check_has_time(check); n++) {
        guint cycle = n / G_N_ELEMENTS(moves);
        guint place = n % G_N_ELEMENTS(moves);
        gboolean plain = place == 0 && cycle % PLAIN_EVERY == 1;
        if (!make_move(&march, moves[place],
                       plain ? gcz_fill_plain(cycle / PLAIN_EVERY) : gcz_fill_random(check), error))
            return FALSE;
        all_read = moves[place].kind == READ;
    }
    const GczWorkDone *done = &march.loaded;
    gcz_check_store(check, GCZ_ROW(health, combined_traffic), done->bytes / done->seconds);
    gcz_check_store(check, GCZ_ROW(health, combined_arithmetic), done->operations / done->seconds);
    return TRUE;
}
