#include "bench/families.h"

#define CHAIN(name, kind, turn, bits, operations)                                                  \
    &gcz_family_arithmetic, name, .chain = {GCZ_CHAIN_##kind, GCZ_##turn##_TURN, bits, operations}
#define TENSOR(format) &gcz_family_tensor, format
#define STREAM(family, name) &gcz_family_##family, name, .set.l2_sizes = GCZ_PAST_L2
#define COPY(from, to, both_ways)                                                                  \
    &gcz_family_copy, .copy = {GCZ_BUFFER_##from, GCZ_BUFFER_##to, both_ways}
#define CHASE(name, bytes, l2_sizes, buffer)                                                       \
    &gcz_family_chase, name, .set = {bytes, l2_sizes, buffer}

const GczBenchmark gcz_benchmarks[] = {
    {GCZ_ROW(compute, fp32), CHAIN("fp32", REAL, LONG, 64, 2)},
    {GCZ_ROW(compute, fp64), CHAIN("fp64", REAL, SHORT, 64, 2)},
    {GCZ_ROW(compute, fp16), CHAIN("fp16", PAIR, LONG, 64, 4)},
    {GCZ_ROW(compute, bf16), CHAIN("bf16", PAIR, LONG, 64, 4)},
    {GCZ_ROW(compute, int64), CHAIN("int64", INTEGER, SHORT, 64, 2)},
    {GCZ_ROW(compute, int32), CHAIN("int32", INTEGER, SHORT, 32, 2)},
    {GCZ_ROW(compute, int24), CHAIN("int24", INTEGER, SHORT, 24, 2)},
    {GCZ_ROW(compute, dp4a), CHAIN("dp4a", DP4A, SHORT, 32, 8)},

    {GCZ_ROW(tensor, fp16), TENSOR("fp16")},
    {GCZ_ROW(tensor, fp16_acc16), TENSOR("fp16_acc16")},
    {GCZ_ROW(tensor, bf16), TENSOR("bf16")},
    {GCZ_ROW(tensor, tf32), TENSOR("tf32")},
    {GCZ_ROW(tensor, fp8), TENSOR("fp8")},
    {GCZ_ROW(tensor, int8), TENSOR("int8")},
    {GCZ_ROW(tensor, fp64), &gcz_family_tensor_fp64, "fp64"},
    {GCZ_ROW(tensor, fp4), TENSOR("fp4")},
    {GCZ_ROW(tensor, fp16_sparse), TENSOR("fp16_sparse")},
    {GCZ_ROW(tensor, int8_sparse), TENSOR("int8_sparse")},

    {GCZ_ROW(bandwidth, read), STREAM(read, "stream_read")},
    {GCZ_ROW(bandwidth, write), STREAM(write, "stream_write")},
    {GCZ_ROW(bandwidth, copy), STREAM(kernel_copy, "stream_copy")},
    {GCZ_ROW(bandwidth, l2), &gcz_family_read, "stream_read", .set.l2_sizes = 0.32},
    {GCZ_ROW(bandwidth, shared), &gcz_family_shared, "shared_read"},

    {GCZ_ROW(copy, h2d_pinned), COPY(PINNED, TARGET, FALSE)},
    {GCZ_ROW(copy, h2d_pageable), COPY(PAGEABLE, TARGET, FALSE)},
    {GCZ_ROW(copy, d2h_pinned), COPY(TARGET, PINNED, FALSE)},
    {GCZ_ROW(copy, d2h_pageable), COPY(TARGET, PAGEABLE, FALSE)},
    {GCZ_ROW(copy, bidirectional), COPY(PINNED, TARGET, TRUE)},
    {GCZ_ROW(copy, d2d), COPY(SOURCE, TARGET, FALSE)},

    {GCZ_ROW(latency, launch), &gcz_family_launch, "count_launch"},
    {GCZ_ROW(latency, shared), CHASE("chase_shared", 0, 0, GCZ_N_BUFFERS)},
    {GCZ_ROW(latency, l1), CHASE("chase_cached", 8 * GCZ_KIB, 0, GCZ_BUFFER_TARGET)},
    {GCZ_ROW(latency, l2), CHASE("chase_past_l1", 0, 0.125, GCZ_BUFFER_TARGET)},
    {GCZ_ROW(latency, dram), CHASE("chase_past_l1", 0, GCZ_PAST_L2, GCZ_BUFFER_TARGET)},
    {GCZ_ROW(latency, host), CHASE("chase_host", 2 * GCZ_MIB, 0, GCZ_BUFFER_PINNED)},
};

const gsize gcz_n_benchmarks = G_N_ELEMENTS(gcz_benchmarks);

const GczBenchmark gcz_peer_copy = {&gcz_peer_row, COPY(TARGET, TARGET, FALSE)};

const GczBenchmark gcz_arithmetic_load = {GCZ_ROW(health, arithmetic_sustained),
                                          CHAIN("fp32_random", RANDOM, SHORT, 64, 2),
                                          .random = TRUE};
const GczBenchmark gcz_tensor_load = {GCZ_ROW(health, tensor_sustained), TENSOR("fp16"),
                                      .random = TRUE};

const GczBenchmark *gcz_benchmark_find(const char *id)
{
    for (gsize i = 0; i < gcz_n_benchmarks; i++) {
        if (g_str_equal(gcz_benchmarks[i].row->id, id))
            return &gcz_benchmarks[i];
    }
    return NULL;
}

gboolean gcz_benchmark_uses_host(const GczBenchmark *benchmark)
{
    GczBound bound = benchmark->row->bound;
    return bound == GCZ_BOUND_LINK || bound == GCZ_BOUND_BOTH_WAYS || bound == GCZ_BOUND_HOST;
}
