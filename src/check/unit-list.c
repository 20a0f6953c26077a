#include "check/unit-list.h"

#include <stddef.h>

#define NUMBERS(name, anchor)                                                                      \
    GCZ_ROW(health, unit_##name), GCZ_ROW(compute, name), #name, GCZ_ANCHOR_##anchor
#define OTHER(name, anchor, store)                                                                 \
    GCZ_ROW(health, unit_##name), NULL, #name, GCZ_ANCHOR_##anchor, 0, GCZ_STORE_##store
#define TENSOR(name, sums, magnitude)                                                              \
    GCZ_ROW(health, unit_tensor_##name), GCZ_ROW(tensor, name), NULL, GCZ_ANCHOR_##sums, magnitude

/* Tensor cores round less carefully than IEEE 754 asks, each generation in its own way. Sums stay
 * under 2^22, and under 2^12 for FP8, whose adders are narrower. */
const GczUnitKind gcz_unit_kinds[] = {
    {NUMBERS(fp32, FP32)},
    {TENSOR(fp16, FP32, 255)},
    {NUMBERS(fp64, FP64)},
    {NUMBERS(fp16, FP16)},
    {NUMBERS(bf16, BF16)},
    {NUMBERS(int64, INT64)},
    {NUMBERS(int32, INT32)},
    {NUMBERS(int24, INT24)},
    {NUMBERS(dp4a, DP4A)},
    {OTHER(sfu, ROUND_TRIP, NONE)},
    {TENSOR(fp16_acc16, FP16, 7)},
    {TENSOR(bf16, FP32, 255)},
    {TENSOR(tf32, FP32, 511)},
    {TENSOR(fp8, FP32, 7)},
    {TENSOR(int8, INT32, 127)},
    {TENSOR(fp64, FP64, 4095)},
    {TENSOR(fp4, FP32, 4)},
    {TENSOR(fp16_sparse, FP32, 255)},
    {TENSOR(int8_sparse, INT32, 127)},
    {OTHER(atomic, ATOMIC, COUNTERS)},
    {OTHER(shared, STORE, SHARED)},
    {OTHER(l1, STORE, L1)},
    {OTHER(l2, STORE, L2)},
};

const gsize gcz_n_unit_kinds = G_N_ELEMENTS(gcz_unit_kinds);

const GczUnitKind *const gcz_unit_fp32 = &gcz_unit_kinds[0];
const GczUnitKind *const gcz_unit_tensor_fp16 = &gcz_unit_kinds[1];
