/* The fake driver takes its results from the product's answers and anchors, so these are held
 * against oracles that do what the kernels do, one step at a time and with no shortcut. */
#include "bench/families.h"
#include "check/anchors.h"
#include "check/unit-list.h"
#include "check/vote.h"

#include <math.h>

#define BLOCKS 3

static GczKernelArgs random_args(guint32 turns, guint32 magnitude)
{
    return (GczKernelArgs){.turns = turns,
                           .seed = (guint32)g_test_rand_int(),
                           .magnitude = magnitude,
                           .spacing = (guint32)g_test_rand_int()};
}

static guint64 dot_of_bytes(guint32 one, guint32 other)
{
    gint64 sum = 0;
    for (int shift = 0; shift < 32; shift += 8)
        sum += (gint64)(gint8)(one >> shift) * (gint8)(other >> shift);
    return (guint64)sum;
}

/* One chain of one thread, from its start to its share of the checksum. */
static guint64 walk_chain(GczChainKind kind, guint32 turn, const GczKernelArgs *args, guint64 x,
                          guint64 y)
{
    gboolean real = kind != GCZ_CHAIN_INTEGER && kind != GCZ_CHAIN_DP4A;
    guint64 a = real ? 1 : gcz_multiplier(args->seed, 0);
    guint64 b = real ? G_MAXUINT64 : gcz_multiplier(args->seed, 1);
    for (guint32 step = 0; step < args->turns * (turn / (2 * GCZ_CHAINS)); step++) {
        if (kind == GCZ_CHAIN_PAIR) {
            x = 1 - x;
            y = 1 - y;
        } else if (kind == GCZ_CHAIN_DP4A) {
            x += dot_of_bytes((guint32)a, (guint32)a);
            y += dot_of_bytes((guint32)b, (guint32)b);
        } else if (kind != GCZ_CHAIN_RANDOM || (step + 1) % (turn / (2 * GCZ_CHAINS)) == 0) {
            x += a * y;
            y += b * x;
        }
    }
    return (kind == GCZ_CHAIN_PAIR ? 2 : 1) * (x + 3 * y);
}

static void test_chains(void)
{
    for (GczChainKind kind = 0; kind <= GCZ_CHAIN_DP4A; kind++) {
        for (guint32 turns = 1; turns <= 7; turns++) {
            guint32 turn = turns % 2 ? GCZ_SHORT_TURN : GCZ_LONG_TURN;
            GczKernelArgs args = random_args(turns, turns % 3 ? 1 : GCZ_FULL_MAGNITUDE);
            guint64 sum = 0;
            for (guint32 i = 0; i < GCZ_BLOCK_THREADS * GCZ_CHAINS; i++) {
                guint32 lane = i / GCZ_CHAINS % GCZ_WARP_THREADS;
                sum += walk_chain(kind, turn, &args,
                                  gcz_chain_start(&args, lane, 2 * (i % GCZ_CHAINS)),
                                  gcz_chain_start(&args, lane, 2 * (i % GCZ_CHAINS) + 1));
            }
            g_assert_cmphex(gcz_answer_chains(kind, turn, &args, BLOCKS), ==, BLOCKS * sum);
        }
    }
}

/* One element of a product. A sparse A is first spread out as its metadata says. */
static gint64 multiply(const GczTensorShape *shape, const GczKernelArgs *args, guint32 tile,
                       guint32 row, guint32 column)
{
    gint64 sum = 0;
    for (guint32 stored = 0; stored < (shape->sparse ? shape->k / 2 : shape->k); stored++) {
        guint32 place_in_four = GCZ_SPARSE_METADATA >> (2 * stored % 32) & 3;
        guint32 k = shape->sparse ? stored / 2 * 4 + place_in_four : stored;
        sum += (gint64)gcz_tile_operand(args, tile, GCZ_MATRIX_A, row, stored) *
               gcz_tile_operand(args, tile, GCZ_MATRIX_B, column, k);
    }
    return sum;
}

static void test_tensor(void)
{
    for (gsize v = 0; v < gcz_n_tensor_variants; v++) {
        const GczTensorShape *shape = &gcz_tensor_variants[v].shape;
        GczKernelArgs args = random_args(2, v % 2 ? 1 : GCZ_FULL_MAGNITUDE);
        gint64 total = 0;
        for (guint32 i = 0; i < shape->m * shape->n; i++) {
            gint64 product = multiply(shape, &args, 0, i / shape->n, i % shape->n);
            for (guint32 tile = 0; tile < shape->tiles; tile++) {
                gint64 sum = 2 * (tile % shape->chains) + 1;
                for (guint32 step = 0; step < args.turns * GCZ_MMA_TURN; step++)
                    sum += step / GCZ_MMA_RUN % 2 ? -product : product;
                total += sum + product;
            }
        }
        g_assert_cmphex(gcz_answer_tensor(shape, &args, BLOCKS), ==, (guint64)(BLOCKS * total));
    }
}

static void test_memory_and_latency(void)
{
    GczKernelArgs args = random_args(5, 1);
    guint32 shared = 0;
    guint64 roofline = 0;
    for (guint32 thread = 0; thread < GCZ_BLOCK_THREADS; thread++) {
        for (guint32 i = 0; i < 4 * args.turns * GCZ_SHARED_TURN; i++) {
            guint32 vector = i / 4 % GCZ_SHARED_VECTORS * GCZ_BLOCK_THREADS + thread;
            shared += gcz_pattern_word(&args, 4 * vector + i % 4);
        }
        for (guint64 chain = 0; chain < GCZ_CHAINS; chain++)
            roofline +=
                walk_chain(GCZ_CHAIN_REAL, 2 * GCZ_CHAINS, &args, 2 * chain + 1, 2 * chain + 2);
    }
    g_assert_cmphex((guint32)gcz_answer_shared_read(&args, BLOCKS), ==, (guint32)(BLOCKS * shared));
    g_assert_cmphex(gcz_answer_roofline(&args, BLOCKS), ==, BLOCKS * roofline);

    args.nodes = 1000;
    args.stride = 617;
    guint32 node = 0;
    for (guint32 hop = 0; hop < args.turns * GCZ_CHASE_TURN; hop++)
        node = (node + args.stride) % args.nodes;
    g_assert_cmpuint(gcz_answer_chase(&args), ==, node + 1);
}

/* A number of 16 bits as a whole number times a power of two. Infinity reads as the next binade. */
typedef struct {
    gint64 whole;
    int power;
} Exact;

static Exact exact_of(guint32 bits, int exponent_bits)
{
    int precision = 15 - exponent_bits;
    int exponent = (int)((bits & 0x7fff) >> precision);
    gint64 whole = (bits & ((1U << precision) - 1)) + (exponent > 0 ? 1 << precision : 0);
    return (Exact){bits & 0x8000 ? -whole : whole,
                   MAX(exponent, 1) - ((1 << (exponent_bits - 1)) - 1) - precision};
}

/* The sign of a sum, by long addition in digits of 16 bits. */
static int sign_of_sum(const Exact *terms, int count)
{
    enum {
        DIGITS = 40,
        LEAST_POWER = -288
    };
    gint64 digits[DIGITS] = {0};
    for (int i = 0; i < count; i++) {
        int place = terms[i].power - LEAST_POWER;
        digits[place / 16] += terms[i].whole * (1 << place % 16);
    }
    gboolean any = FALSE;
    for (int i = 0; i + 1 < DIGITS; i++) {
        digits[i + 1] += digits[i] >> 16;
        any |= (digits[i] & 0xffff) != 0;
    }
    return digits[DIGITS - 1] < 0 ? -1 : any;
}

/* Searches for the first number whose upper rounding boundary the exact result does not pass. */
static guint32 slow_fma_16(guint32 a, guint32 b, guint32 c, int exponent_bits)
{
    Exact x = exact_of(a, exponent_bits);
    Exact y = exact_of(b, exponent_bits);
    Exact terms[4] = {{x.whole * y.whole, x.power + y.power}, exact_of(c, exponent_bits)};
    int sign = sign_of_sum(terms, 2);
    if (sign == 0)
        return (a ^ b) & c & 0x8000;
    guint32 low = 0;
    for (guint32 high = 0x8000 - (1U << (15 - exponent_bits)); low < high;) {
        guint32 middle = (low + high) / 2;
        for (guint32 i = 0; i < 2; i++) {
            Exact neighbour = exact_of(middle + i, exponent_bits);
            terms[2 + i] = (Exact){-sign * neighbour.whole, neighbour.power - 1};
        }
        int beyond = sign * sign_of_sum(terms, 4);
        if (beyond > 0 || (beyond == 0 && middle % 2 == 1))
            low = middle + 1;
        else
            high = middle;
    }
    return low | (sign < 0 ? 0x8000 : 0);
}

static void test_half_precision_rounds_once(void)
{
    /* A tie that only a far smaller addend breaks, overflow, underflow and zeros of either sign. */
    static const guint32 cases[][5] = {
        {8, 0x3fc0, 0x3f83, 0x0001, 0x3fc5}, {8, 0x3fc0, 0x3f81, 0x8001, 0x3fc1},
        {5, 0x7bff, 0x3c00, 0x4c00, 0x7c00}, {5, 0x7bff, 0x3c00, 0x4bff, 0x7bff},
        {5, 0x0001, 0x3800, 0x0000, 0x0000}, {5, 0x8001, 0x3400, 0x0000, 0x8000},
        {5, 0x3c00, 0xbc00, 0x3c00, 0x0000}, {5, 0x8000, 0x3c00, 0x8000, 0x8000},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        const guint32 *x = cases[i];
        g_assert_cmphex(gcz_fma_16(x[1], x[2], x[3], (int)x[0]), ==, x[4]);
        g_assert_cmphex(slow_fma_16(x[1], x[2], x[3], (int)x[0]), ==, x[4]);
    }
}

static guint64 bits_of(double number, gboolean single)
{
    float narrow = (float)number;
    guint32 narrow_bits = 0;
    guint64 bits = 0;
    memcpy(&narrow_bits, &narrow, sizeof narrow);
    memcpy(&bits, &number, sizeof number);
    return single ? narrow_bits : bits;
}

static guint64 one_real_step(GczAnchor anchor, const guint32 *words, gboolean near)
{
    int exponent_bits = anchor == GCZ_ANCHOR_FP16 ? 5 : 8;
    guint32 pairs[3];
    float singles[3];
    double doubles[3];
    for (gsize i = 0; i < 3; i++) {
        pairs[i] = gcz_real_word(words[i], 16, exponent_bits, near);
        memcpy(&singles[i], &(guint32){gcz_real_word(words[i], 32, 8, near)}, 4);
        guint64 upper = gcz_real_word(words[2 * i], 32, 11, near);
        memcpy(&doubles[i], &(guint64){upper << 32 | words[2 * i + 1]}, 8);
        g_assert_true(isfinite(singles[i]) && isfinite(doubles[i]));
    }
    if (anchor == GCZ_ANCHOR_FP32)
        return bits_of(fmaf(singles[0], singles[1], singles[2]), TRUE);
    if (anchor == GCZ_ANCHOR_FP64)
        return bits_of(fma(doubles[0], doubles[1], doubles[2]), FALSE);
    guint32 result = 0;
    for (int shift = 0; shift < 32; shift += 16)
        result |= slow_fma_16(pairs[0] >> shift & 0xffff, pairs[1] >> shift & 0xffff,
                              pairs[2] >> shift & 0xffff, exponent_bits)
                  << shift;
    return result;
}

static guint64 one_step(GczAnchor anchor, GczDice *dice, gboolean near)
{
    guint32 w[6] = {gcz_roll(dice)};
    if (anchor == GCZ_ANCHOR_ROUND_TRIP)
        return (guint64)lround(exp2(log2(1 + w[0] % GCZ_PROBE_ROUND_TRIP)));
    for (int i = 1; i < (anchor == GCZ_ANCHOR_FP64 || anchor == GCZ_ANCHOR_INT64 ? 6 : 3); i++)
        w[i] = gcz_roll(dice);
    switch (anchor) {
    case GCZ_ANCHOR_INT64:
        return ((guint64)w[0] << 32 | w[1]) * ((guint64)w[2] << 32 | w[3]) +
               ((guint64)w[4] << 32 | w[5]);
    case GCZ_ANCHOR_INT32:
        return w[0] * w[1] + w[2];
    case GCZ_ANCHOR_INT24:
        return (guint32)((gint64)((gint32)(w[0] << 8) / 256) * ((gint32)(w[1] << 8) / 256) + w[2]);
    case GCZ_ANCHOR_DP4A:
        return (guint32)(dot_of_bytes(w[0], w[1]) + w[2]);
    default:
        return one_real_step(anchor, w, near);
    }
}

#define assert_same_digest(one, other)                                                             \
    g_assert_cmpmem(&(one), sizeof(GczDigest), &(other), sizeof(GczDigest))

static void test_arithmetic_anchors(void)
{
    for (GczAnchor anchor = 0; anchor <= GCZ_ANCHOR_ROUND_TRIP; anchor++) {
        GczProbeArgs args = {random_args(1, 1)};
        GczDigest wanted = {0};
        for (guint32 thread = 0; thread < GCZ_BLOCK_THREADS; thread++) {
            GczDice dice = gcz_dice_for(args.common.seed, thread);
            for (int step = 0; step < GCZ_PROBE_STEPS; step++)
                gcz_digest_add(&wanted, one_step(anchor, &dice, step % 2));
        }
        GczDigest found = gcz_anchor(anchor, &args);
        assert_same_digest(found, wanted);
    }
}

/* The threads go in lockstep here and one after another in the product: order must not matter. */
static void test_atomic_anchor(void)
{
    GczProbeArgs args = {random_args(1, 1)};
    GczDice dice[GCZ_BLOCK_THREADS];
    for (guint32 thread = 0; thread < GCZ_BLOCK_THREADS; thread++)
        dice[thread] = gcz_dice_for(args.common.seed, thread);
    GczDigest wanted = {0};
    for (int place = 0; place < 2; place++) {
        guint32 counters[3 * GCZ_PROBE_COUNTERS] = {0};
        for (int i = 0; i < GCZ_PROBE_STEPS * GCZ_BLOCK_THREADS; i++) {
            guint32 word = gcz_roll(&dice[i % GCZ_BLOCK_THREADS]);
            gsize at = gcz_roll(&dice[i % GCZ_BLOCK_THREADS]) % GCZ_PROBE_COUNTERS;
            counters[3 * at] += word;
            counters[3 * at + 1] ^= word;
            counters[3 * at + 2] = MAX(counters[3 * at + 2], word);
        }
        for (gsize i = 0; i < G_N_ELEMENTS(counters); i++)
            gcz_digest_add(&wanted, counters[i]);
    }
    GczDigest found = gcz_anchor(GCZ_ANCHOR_ATOMIC, &args);
    assert_same_digest(found, wanted);
}

static guint64 encode(GczAnchor sums, gint64 sum)
{
    if (sums != GCZ_ANCHOR_FP16)
        return sums == GCZ_ANCHOR_INT32 ? (guint32)sum
                                        : bits_of((double)sum, sums == GCZ_ANCHOR_FP32);
    g_assert_cmpint(sum, <=, 2048);
    return (bits_of((double)sum, TRUE) >> 13) - ((127 - 15) << 10);
}

static void test_product_anchors(void)
{
    for (gsize v = 0; v < gcz_n_tensor_variants; v++) {
        const GczTensorShape *shape = &gcz_tensor_variants[v].shape;
        g_autofree char *id =
            g_strconcat("health.unit_tensor_", gcz_tensor_variants[v].format, NULL);
        const GczUnitKind *unit = gcz_unit_kinds;
        while (!g_str_equal(unit->row->id, id))
            g_assert_true(++unit < gcz_unit_kinds + gcz_n_unit_kinds);
        GczProbeArgs args = {random_args(1, unit->magnitude),
                             .offset = gcz_anchor_offset(shape, unit->magnitude)};
        GczDigest wanted = {0};
        for (guint32 i = 0; i < shape->tiles / shape->chains * shape->m * shape->n; i++) {
            gint64 sum = args.offset + multiply(shape, &args.common, i / shape->n / shape->m,
                                                i / shape->n % shape->m, i % shape->n);
            g_assert_true(sum > 0 && (unit->anchor != GCZ_ANCHOR_FP32 || sum < 1 << 22));
            gcz_digest_add(&wanted, encode(unit->anchor, sum));
        }
        GczDigest found = gcz_anchor_product(unit->anchor, shape, &args);
        assert_same_digest(found, wanted);
    }
}

static void test_vote_finds_any_one_wrong_record(void)
{
    enum {
        COUNT = 5
    };
    const GczDigest anchor = {11, 12};
    for (unsigned fault = 0; fault < 4 * COUNT; fault++) {
        GczRecord records[COUNT];
        for (unsigned i = 0; i < COUNT; i++)
            records[i] = (GczRecord){anchor, {21, 22}, i + 1};
        GczRecord *wrong = &records[fault / 4];
        GczDigest *digest = fault % 2 ? &wrong->anchor : &wrong->stream;
        /* The second kind is the same bit in two results, which cancels in the exclusive or. */
        digest->bits ^= fault % 4 < 2 ? 0x50 : 0;
        digest->sum += 0x50;
        GczVote vote = gcz_vote(records, COUNT, anchor);
        g_assert_true(vote.anchored && !vote.unanimous);
        for (const GczRecord *record = records; record < records + COUNT; record++)
            g_assert_cmphex(gcz_wrong_bits(record, anchor, vote.stream), ==,
                            record != wrong ? 0
                            : fault % 4 < 2 ? 0x50
                                            : 0x10);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/answers/chains", test_chains);
    g_test_add_func("/answers/tensor", test_tensor);
    g_test_add_func("/answers/memory-and-latency", test_memory_and_latency);
    g_test_add_func("/anchors/half-precision", test_half_precision_rounds_once);
    g_test_add_func("/anchors/arithmetic", test_arithmetic_anchors);
    g_test_add_func("/anchors/atomic", test_atomic_anchor);
    g_test_add_func("/anchors/products", test_product_anchors);
    g_test_add_func("/anchors/vote", test_vote_finds_any_one_wrong_record);
    return g_test_run();
}
