/* What the health check's kernels and the host agree on. Compiled as C and as CUDA C++.
 *
 * Every block of a launch does the same work, and leaves a record of two digests with the number of
 * its SM. The host works out the first, the anchor, by itself. The second covers far more operands
 * than the host could follow, and must be the same in every record. */
#pragma once

#include "abi.h"

enum {
    /* Operations of a thread in the anchor, and in one loop turn of the stream. */
    GCZ_PROBE_STEPS = 32,
    /* Counters for each of the three atomic operations. */
    GCZ_PROBE_COUNTERS = 16,
    /* The special functions' anchor is whole numbers up to this, which survive their error. */
    GCZ_PROBE_ROUND_TRIP = 1024,

    /* A block of the memory test takes one tile at a time, with `turns` of arithmetic beside it. */
    GCZ_SWEEP_VECTORS = 4,
    GCZ_SWEEP_CHAINS = 2, /* on tensor cores; a turn is two instructions on each */
    GCZ_SWEEP_TILE_BYTES = GCZ_BLOCK_THREADS * GCZ_SWEEP_VECTORS * GCZ_VECTOR_BYTES,
};

/* Neither part depends on the order of the results. `bits` shows which bits went wrong; `sum` keeps
 * the errors that would cancel there. */
typedef struct {
    uint64_t bits;
    uint64_t sum;
} GczDigest;

typedef struct {
    GczDigest anchor, stream;
    uint64_t sm; /* %smid plus 1, so that a record which nothing wrote stands out */
} GczRecord;

/* See gcz_fill_word(). */
typedef struct {
    uint32_t first, spacing, scramble, flip;
} GczFill;

/* The wrong words in one stretch of the memory under test. Starts as zeros. */
typedef struct {
    uint32_t words;
    uint32_t bits;
    uint32_t first_inverted, last; /* in words from the start of the stretch */
} GczDamage;

typedef enum {
    GCZ_SWEEP_READ = 1 << 0,  /* compares with `before` */
    GCZ_SWEEP_WRITE = 1 << 1, /* then stores `after` */
    GCZ_SWEEP_DOWN = 1 << 2,  /* from the last tile to the first */
} GczSweepFlags;

/* The only parameter of these kernels. */
typedef struct {
    GczKernelArgs common; /* `seed` is the anchor's; `target` is the memory worked on */
    uint64_t records;     /* a GczRecord for each block */
    uint32_t stream_seed;
    uint32_t words; /* of a cache or of shared memory, for each block */
    int32_t offset; /* added to a tensor anchor's product: a zero's sign is not specified */

    /* The memory test. The low half of the tally's checksum counts the tiles done; the high half is
     * 0 unless there is damage. */
    uint64_t damage;        /* a GczDamage for each stretch */
    uint64_t first_word;    /* the place of `target` in the memory under test */
    uint32_t stretch_words; /* a whole number of tiles */
    uint32_t tiles;
    uint32_t flags; /* GczSweepFlags */
    GczFill before, after;
} GczProbeArgs;

GCZ_SHARED_FUNCTION void gcz_digest_add(GczDigest *digest, uint64_t result)
{
    digest->bits ^= result;
    digest->sum += (uint32_t)result + 3 * (result >> 32);
}

/* A thread's own source of random words. It needs no multiplier, which may be the faulty part. */
typedef struct {
    uint32_t count, word;
} GczDice;

GCZ_SHARED_FUNCTION GczDice gcz_dice_for(uint32_t seed, uint32_t thread)
{
    GczDice dice = {gcz_hash(seed, 2 * thread), gcz_hash(seed, 2 * thread + 1)};
    return dice;
}

GCZ_SHARED_FUNCTION uint32_t gcz_roll(GczDice *dice)
{
    dice->count += 0x9e3779b9U;
    dice->word = (dice->word << 11 | dice->word >> 21) + dice->count;
    return dice->word;
}

/* Turns random bits into floating-point numbers of `bits` each, packed into the word; for a double
 * the word is its upper half. They are finite, since NaNs hide their operands, and otherwise run
 * from the subnormals to the largest binade. Such operands seldom overlap in a sum, so `near` ones
 * lie between 1/8 and 2, where every bit takes part in alignment, cancellation and rounding. */
GCZ_SHARED_FUNCTION uint32_t gcz_real_word(uint32_t random, int bits, int exponent_bits, int near)
{
    uint32_t each = 0xffffffffU / (0xffffffffU >> (32 - bits));
    uint32_t lowest = each << (bits - 1 - exponent_bits);
    uint32_t highest = each << (bits - 2);
    uint32_t between = highest - 4 * lowest;
    return near ? (random & ~highest) | between : random & ~(random >> 1 & lowest);
}

/* Word `index` of a fill: an address or a constant without `scramble`, and noise with it. */
GCZ_SHARED_FUNCTION uint32_t gcz_fill_word(const GczFill *fill, uint32_t index)
{
    uint32_t word = fill->first + index * fill->spacing;
    return word ^ ((word >> 15) * fill->scramble) ^ fill->flip;
}

/* An operand of a tensor anchor. Each of a block's tiles has an A of its own, so that a fault which
 * meets two of them does not cancel. */
GCZ_SHARED_FUNCTION int32_t gcz_tile_operand(const GczKernelArgs *args, uint32_t tile,
                                             GczMatrix matrix, uint32_t line, uint32_t k)
{
    GczKernelArgs own = *args;
    own.seed += matrix == GCZ_MATRIX_A ? tile << 17 : 0;
    return gcz_operand(&own, matrix, line, k);
}
