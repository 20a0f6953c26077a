/* The anchor that each of the check's kernels must report: the digest of one block's results,
 * worked out operation by operation. Pure functions; any thread. */
#pragma once

#include "bench/answers.h"
#include "kernels/probe-abi.h"

typedef enum {
    GCZ_ANCHOR_FP32,
    GCZ_ANCHOR_FP64,
    GCZ_ANCHOR_FP16,
    GCZ_ANCHOR_BF16,
    GCZ_ANCHOR_INT64,
    GCZ_ANCHOR_INT32,
    GCZ_ANCHOR_INT24,
    GCZ_ANCHOR_DP4A,
    GCZ_ANCHOR_ROUND_TRIP,
    GCZ_ANCHOR_ATOMIC,
    GCZ_ANCHOR_STORE,
} GczAnchor;

GczDigest gcz_anchor(GczAnchor anchor, const GczProbeArgs *args);

/* Of a product whose sums have the format of GCZ_ANCHOR_FP32, _FP64, _FP16 or _INT32. */
GczDigest gcz_anchor_product(GczAnchor sums, const GczTensorShape *shape, const GczProbeArgs *args);

/* The `offset` that keeps every sum of such a product above 0. */
int32_t gcz_anchor_offset(const GczTensorShape *shape, uint32_t magnitude);

/* a * b + c for finite numbers of 16 bits, rounded once, as IEEE 754 asks. */
uint32_t gcz_fma_16(uint32_t a, uint32_t b, uint32_t c, int exponent_bits);
