#include "check/anchors.h"

#include <math.h>

#define FP16_EXPONENT 5
#define FP32_EXPONENT 8 /* and BF16's */
#define FP64_EXPONENT 11
#define SIGN_16 0x8000U
#define MOST_TERMS 64

typedef union {
    uint32_t bits;
    float number;
} Single;

typedef union {
    uint64_t bits;
    double number;
} Double;

static double decode_16(uint32_t bits, int exponent_bits)
{
    int precision = 15 - exponent_bits;
    int bias = (1 << (exponent_bits - 1)) - 1;
    int exponent = (int)((bits & (SIGN_16 - 1)) >> precision);
    uint32_t mantissa = (bits & ((1U << precision) - 1)) | (exponent > 0 ? 1U << precision : 0);
    double size = ldexp(mantissa, (exponent > 0 ? exponent : 1) - bias - precision);
    return bits & SIGN_16 ? -size : size;
}

/* A mantissa that rounds up past its top carries into the exponent by itself. */
static uint32_t encode_16(double number, int exponent_bits)
{
    int precision = 15 - exponent_bits;
    int least = 2 - (1 << (exponent_bits - 1));
    int exponent = number != 0 && ilogb(number) > least ? ilogb(number) : least;
    uint32_t size = ((uint32_t)(exponent - least) << precision) +
                    (uint32_t)nearbyint(ldexp(fabs(number), precision - exponent));
    uint32_t infinity = SIGN_16 - (1U << precision);
    return (size < infinity ? size : infinity) | (signbit(number) ? SIGN_16 : 0);
}

/* The product is exact in a double, but the sum may not be. Giving an inexact sum an odd last bit
 * keeps the second rounding from taking it for a tie. */
uint32_t gcz_fma_16(uint32_t a, uint32_t b, uint32_t c, int exponent_bits)
{
    double product = decode_16(a, exponent_bits) * decode_16(b, exponent_bits);
    double addend = decode_16(c, exponent_bits);
    Double sum = {.number = product + addend};
    double taken = sum.number - product;
    double lost = (product - (sum.number - taken)) + (addend - taken);
    if (lost != 0 && sum.bits % 2 == 0)
        sum.number = nextafter(sum.number, copysign(INFINITY, lost));
    return encode_16(sum.number, exponent_bits);
}

static uint64_t fma_pair(GczDice *dice, int exponent_bits, bool near)
{
    uint32_t x[3];
    for (int i = 0; i < 3; i++)
        x[i] = gcz_real_word(gcz_roll(dice), 16, exponent_bits, near);
    return gcz_fma_16(x[0] >> 16, x[1] >> 16, x[2] >> 16, exponent_bits) << 16 |
           gcz_fma_16(x[0] & 0xffff, x[1] & 0xffff, x[2] & 0xffff, exponent_bits);
}

static uint64_t fma_single(GczDice *dice, bool near)
{
    Single x[3];
    for (int i = 0; i < 3; i++)
        x[i].bits = gcz_real_word(gcz_roll(dice), 32, FP32_EXPONENT, near);
    return (Single){.number = fmaf(x[0].number, x[1].number, x[2].number)}.bits;
}

static uint64_t fma_double(GczDice *dice, bool near)
{
    Double x[3];
    for (int i = 0; i < 3; i++) {
        x[i].bits = (uint64_t)gcz_real_word(gcz_roll(dice), 32, FP64_EXPONENT, near) << 32;
        x[i].bits |= gcz_roll(dice);
    }
    return (Double){.number = fma(x[0].number, x[1].number, x[2].number)}.bits;
}

/* The low `bits` of `word` as a signed number, modulo 2^64. */
static uint64_t extend(uint64_t word, int bits)
{
    uint64_t sign = 1ULL << (bits - 1);
    return ((word & (2 * sign - 1)) ^ sign) - sign;
}

static uint64_t multiply_add(GczAnchor anchor, GczDice *dice)
{
    uint64_t x[3];
    for (int i = 0; i < 3; i++) {
        x[i] = gcz_roll(dice);
        if (anchor == GCZ_ANCHOR_INT64)
            x[i] = x[i] << 32 | gcz_roll(dice);
    }
    if (anchor == GCZ_ANCHOR_INT64)
        return x[0] * x[1] + x[2];
    int bits = anchor == GCZ_ANCHOR_DP4A ? 8 : anchor == GCZ_ANCHOR_INT24 ? 24 : 32;
    for (int shift = 0; shift + bits <= 32; shift += bits)
        x[2] += extend(x[0] >> shift, bits) * extend(x[1] >> shift, bits);
    return (uint32_t)x[2];
}

static uint64_t operate(GczAnchor anchor, GczDice *dice, bool near)
{
    switch (anchor) {
    case GCZ_ANCHOR_FP32:
        return fma_single(dice, near);
    case GCZ_ANCHOR_FP64:
        return fma_double(dice, near);
    case GCZ_ANCHOR_FP16:
        return fma_pair(dice, FP16_EXPONENT, near);
    case GCZ_ANCHOR_BF16:
        return fma_pair(dice, FP32_EXPONENT, near);
    case GCZ_ANCHOR_ROUND_TRIP:
        return 1 + gcz_roll(dice) % GCZ_PROBE_ROUND_TRIP;
    default:
        return multiply_add(anchor, dice);
    }
}

/* Once for the counters in shared memory, and once for those in L2. */
static GczDigest contend(uint32_t seed)
{
    uint32_t counters[2][3][GCZ_PROBE_COUNTERS] = {0};
    for (uint32_t thread = 0; thread < GCZ_BLOCK_THREADS; thread++) {
        GczDice dice = gcz_dice_for(seed, thread);
        for (int step = 0; step < 2 * GCZ_PROBE_STEPS; step++) {
            uint32_t(*own)[GCZ_PROBE_COUNTERS] = counters[step / GCZ_PROBE_STEPS];
            uint32_t word = gcz_roll(&dice);
            uint32_t which = gcz_roll(&dice) % GCZ_PROBE_COUNTERS;
            own[0][which] += word;
            own[1][which] ^= word;
            own[2][which] = word > own[2][which] ? word : own[2][which];
        }
    }
    GczDigest digest = {0};
    for (int i = 0; i < 2 * 3 * GCZ_PROBE_COUNTERS; i++)
        gcz_digest_add(&digest, counters[i % 2][i / 2 % 3][i / 6]);
    return digest;
}

GczDigest gcz_anchor(GczAnchor anchor, const GczProbeArgs *args)
{
    if (anchor == GCZ_ANCHOR_STORE)
        return (GczDigest){0, 2 * (uint64_t)args->words};
    if (anchor == GCZ_ANCHOR_ATOMIC)
        return contend(args->common.seed);
    GczDigest digest = {0};
    for (uint32_t thread = 0; thread < GCZ_BLOCK_THREADS; thread++) {
        GczDice dice = gcz_dice_for(args->common.seed, thread);
        for (int step = 0; step < GCZ_PROBE_STEPS; step++)
            gcz_digest_add(&digest, operate(anchor, &dice, step % 2));
    }
    return digest;
}

static uint64_t encode_sum(GczAnchor sums, int32_t sum)
{
    switch (sums) {
    case GCZ_ANCHOR_FP32:
        return (Single){.number = (float)sum}.bits;
    case GCZ_ANCHOR_FP64:
        return (Double){.number = sum}.bits;
    case GCZ_ANCHOR_FP16:
        return encode_16(sum, FP16_EXPONENT);
    default:
        return (uint32_t)sum;
    }
}

static uint32_t terms_of(const GczTensorShape *shape)
{
    return shape->sparse ? shape->k / 2 : shape->k;
}

int32_t gcz_anchor_offset(const GczTensorShape *shape, uint32_t magnitude)
{
    return (int32_t)(terms_of(shape) * magnitude * magnitude + 1);
}

GczDigest gcz_anchor_product(GczAnchor sums, const GczTensorShape *shape, const GczProbeArgs *args)
{
    enum {
        MOST_COLUMNS = 256
    };
    uint32_t terms = terms_of(shape);
    int16_t b[MOST_COLUMNS][MOST_TERMS] = {0};
    for (uint32_t i = 0; i < shape->n * terms; i++) {
        uint32_t row = shape->sparse ? gcz_sparse_row(i % terms) : i % terms;
        b[i / terms][i % terms] =
            (int16_t)gcz_tile_operand(&args->common, 0, GCZ_MATRIX_B, i / terms, row);
    }
    GczDigest digest = {0};
    for (uint32_t line = 0; line < shape->tiles / shape->chains * shape->m; line++) {
        int16_t a[MOST_TERMS];
        for (uint32_t k = 0; k < terms; k++)
            a[k] = (int16_t)gcz_tile_operand(&args->common, line / shape->m, GCZ_MATRIX_A,
                                             line % shape->m, k);
        for (uint32_t column = 0; column < shape->n; column++) {
            int32_t sum = args->offset;
            for (uint32_t k = 0; k < terms; k++)
                sum += a[k] * b[column][k];
            gcz_digest_add(&digest, encode_sum(sums, sum));
        }
    }
    return digest;
}
