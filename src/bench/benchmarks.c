#include "bench/families.h"

#include <glib/gi18n.h>

#define CHAIN(name, rate_, kind, turn, bits, operations)                                           \
    &gcz_family_arithmetic, name, GCZ_RATE_##rate_,                                                \
        .chain = {GCZ_CHAIN_##kind, GCZ_##turn##_TURN, bits, operations}
#define TENSOR(format, rate_) &gcz_family_tensor, format, GCZ_RATE_TENSOR_##rate_
#define STREAM(family, name)                                                                       \
    &gcz_family_##family, name, .peak = GCZ_PEAK_MEMORY, .set.l2_sizes = GCZ_PAST_L2
#define COPY(from, to, both_ways, peak_)                                                           \
    &gcz_family_copy, .peak = GCZ_PEAK_##peak_,                                                    \
                      .copy = {GCZ_BUFFER_##from, GCZ_BUFFER_##to, both_ways}
#define CHASE(name, bytes, l2_sizes, buffer)                                                       \
    &gcz_family_chase, name, .set = {bytes, l2_sizes, buffer}

const GczBenchmark gcz_benchmarks[] = {
    {GCZ_ROW("compute.fp32", ARITHMETIC, FLOP_RATE, N_("FP32"),
             N_("Single-precision multiply-adds, counted as two operations each. This is the "
                "TFLOPS figure of a datasheet.")),
     CHAIN("fp32", FP32, REAL, LONG, 64, 2), .column = "fp32"},
    {GCZ_ROW("compute.fp64", ARITHMETIC, FLOP_RATE, N_("FP64"),
             N_("Double-precision multiply-adds, which simulations need. Most consumer cards are "
                "slow at them by design.")),
     CHAIN("fp64", FP64, REAL, SHORT, 64, 2)},
    {GCZ_ROW("compute.fp16", ARITHMETIC, FLOP_RATE, N_("FP16"),
             N_("Half-precision multiply-adds on packed pairs, without matrix instructions.")),
     CHAIN("fp16", FP16, PAIR, LONG, 64, 4)},
    {GCZ_ROW("compute.bf16", ARITHMETIC, FLOP_RATE, N_("BF16"),
             N_("Multiply-adds on packed pairs of bfloat16, which has the range of FP32 in half "
                "the bits.")),
     CHAIN("bf16", BF16, PAIR, LONG, 64, 4)},
    {GCZ_ROW("compute.int64", ARITHMETIC, OP_RATE, N_("INT64"),
             N_("64-bit integer multiply-adds. Each takes several instructions, so there is no "
                "single peak.")),
     CHAIN("int64", NONE, INTEGER, SHORT, 64, 2)},
    {GCZ_ROW("compute.int32", ARITHMETIC, OP_RATE, N_("INT32"),
             N_("32-bit integer multiply-adds, as in indexing, hashing and cryptography.")),
     CHAIN("int32", INT32, INTEGER, SHORT, 32, 2)},
    {GCZ_ROW("compute.int24", ARITHMETIC, OP_RATE, N_("INT24"),
             N_("24-bit integer multiply-adds. They were the fast kind on the first CUDA GPUs; "
                "today's have no instruction for them.")),
     CHAIN("int24", NONE, INTEGER, SHORT, 24, 2)},
    {GCZ_ROW("compute.dp4a", ARITHMETIC, OP_RATE, N_("DP4A"),
             N_("Dot products of four bytes, which run quantised models without tensor cores.")),
     CHAIN("dp4a", DP4A, DP4A, SHORT, 32, 8)},

    {GCZ_ROW("tensor.fp16", TENSOR, FLOP_RATE, N_("Tensor FP16"),
             N_("Half-precision matrix products summed in FP32, as in mixed-precision training.")),
     TENSOR("fp16", FP16)},
    {GCZ_ROW("tensor.fp16_acc16", TENSOR, FLOP_RATE, N_("Tensor FP16, FP16 Sum"),
             N_("Half-precision matrix products summed in FP16. GeForce cards do these twice as "
                "fast as with an FP32 sum.")),
     TENSOR("fp16_acc16", FP16_ACC16)},
    {GCZ_ROW("tensor.bf16", TENSOR, FLOP_RATE, N_("Tensor BF16"),
             N_("Matrix products in bfloat16, the usual format for training large models.")),
     TENSOR("bf16", BF16)},
    {GCZ_ROW("tensor.tf32", TENSOR, FLOP_RATE, N_("Tensor TF32"),
             N_("Matrix products of FP32 numbers cut to 10 bits of precision. Frameworks use it to "
                "speed up FP32 code.")),
     TENSOR("tf32", TF32)},
    {GCZ_ROW("tensor.fp8", TENSOR, FLOP_RATE, N_("Tensor FP8"),
             N_("Matrix products of 8-bit floats, for the fastest training and inference.")),
     TENSOR("fp8", FP8)},
    {GCZ_ROW("tensor.int8", TENSOR, OP_RATE, N_("Tensor INT8"),
             N_("Matrix products of bytes, for quantised inference.")),
     TENSOR("int8", INT8)},
    {GCZ_ROW("tensor.fp64", TENSOR, FLOP_RATE, N_("Tensor FP64"),
             N_("Double-precision matrix products, which only data-centre cards have.")),
     &gcz_family_tensor_fp64, "fp64", GCZ_RATE_TENSOR_FP64},
    {GCZ_ROW("tensor.fp4", TENSOR, FLOP_RATE, N_("Tensor FP4"),
             N_("Matrix products of block-scaled 4-bit floats, new in Blackwell.")),
     TENSOR("fp4", FP4)},
    {GCZ_ROW("tensor.fp16_sparse", TENSOR, FLOP_RATE, N_("Sparse FP16"),
             N_("FP16 matrix products where two of every four weights are zero. The skipped zeros "
                "count as work, as in datasheets.")),
     TENSOR("fp16_sparse", FP16_SPARSE)},
    {GCZ_ROW("tensor.int8_sparse", TENSOR, OP_RATE, N_("Sparse INT8"),
             N_("INT8 matrix products where two of every four weights are zero. This is often the "
                "advertised “AI TOPS”.")),
     TENSOR("int8_sparse", INT8_SPARSE)},

    {GCZ_ROW("bandwidth.read", BANDWIDTH, BYTE_RATE, N_("Memory Read"),
             N_("How fast a kernel reads device memory. It limits most GPU programs, language "
                "models among them.")),
     STREAM(read, "stream_read"), .column = "read"},
    {GCZ_ROW("bandwidth.write", BANDWIDTH, BYTE_RATE, N_("Memory Write"),
             N_("How fast a kernel writes device memory.")),
     STREAM(write, "stream_write")},
    {GCZ_ROW("bandwidth.copy", BANDWIDTH, BYTE_RATE, N_("Memory Copy Kernel"),
             N_("A kernel that copies device memory, counting the bytes read plus the bytes "
                "written.")),
     STREAM(kernel_copy, "stream_copy")},
    {GCZ_ROW("bandwidth.l2", BANDWIDTH, BYTE_RATE, N_("L2 Read"),
             N_("How fast a kernel reads data that fits in the L2 cache.")),
     &gcz_family_read, "stream_read", .set.l2_sizes = 0.32},
    {GCZ_ROW("bandwidth.shared", BANDWIDTH, BYTE_RATE, N_("Shared Memory Read"),
             N_("How fast all multiprocessors together read their shared memory.")),
     &gcz_family_shared, "shared_read", GCZ_RATE_SHARED},

    {GCZ_ROW("copy.h2d_pinned", COPIES, BYTE_RATE, N_("To GPU, Pinned"),
             N_("A copy from page-locked host memory. It shows what the link to the GPU really "
                "carries.")),
     COPY(PINNED, TARGET, FALSE, LINK), .column = "to gpu"},
    {GCZ_ROW("copy.h2d_pageable", COPIES, BYTE_RATE, N_("To GPU, Pageable"),
             N_("A copy from ordinary host memory, which the CPU must first move to a pinned "
                "buffer.")),
     COPY(PAGEABLE, TARGET, FALSE, LINK)},
    {GCZ_ROW("copy.d2h_pinned", COPIES, BYTE_RATE, N_("From GPU, Pinned"),
             N_("A copy to page-locked host memory, the fastest way to get results back.")),
     COPY(TARGET, PINNED, FALSE, LINK)},
    {GCZ_ROW(
         "copy.d2h_pageable", COPIES, BYTE_RATE, N_("From GPU, Pageable"),
         N_("A copy to ordinary host memory, which the CPU must move on from a pinned buffer.")),
     COPY(TARGET, PAGEABLE, FALSE, LINK)},
    {GCZ_ROW("copy.bidirectional", COPIES, BYTE_RATE, N_("Both Ways at Once"),
             N_("Pinned copies to and from the GPU at the same time, added together.")),
     COPY(PINNED, TARGET, TRUE, BOTH_WAYS)},
    {GCZ_ROW("copy.d2d", COPIES, BYTE_RATE, N_("Within the GPU"),
             N_("The driver's copy inside device memory. Bytes count once, though each is read "
                "and written, so the peak is half the memory's.")),
     COPY(SOURCE, TARGET, FALSE, HALF_MEMORY)},

    {GCZ_ROW("latency.launch", LATENCY, SECONDS, N_("Kernel Launch"),
             N_("The time per kernel when tiny ones are launched back to back. Shorter kernels "
                "leave the GPU waiting.")),
     &gcz_family_launch, "count_launch"},
    {GCZ_ROW("latency.shared", LATENCY, SECONDS, N_("Shared Memory"),
             N_("The wait for one load from shared memory.")),
     CHASE("chase_shared", 0, 0, GCZ_N_BUFFERS)},
    {GCZ_ROW("latency.l1", LATENCY, SECONDS, N_("L1 Cache"),
             N_("The wait for one load that hits the multiprocessor's own cache.")),
     CHASE("chase_cached", 8 * GCZ_KIB, 0, GCZ_BUFFER_TARGET)},
    {GCZ_ROW("latency.l2", LATENCY, SECONDS, N_("L2 Cache"),
             N_("The wait for one load that hits the cache that all multiprocessors share.")),
     CHASE("chase_past_l1", 0, 0.125, GCZ_BUFFER_TARGET)},
    {GCZ_ROW("latency.dram", LATENCY, SECONDS, N_("Device Memory"),
             N_("The wait for one load that misses every cache. GPUs hide it by running other "
                "threads.")),
     CHASE("chase_past_l1", 0, GCZ_PAST_L2, GCZ_BUFFER_TARGET)},
    {GCZ_ROW("latency.host", LATENCY, SECONDS, N_("Host Memory"),
             N_("The wait for one load from pinned host memory, across the link and back.")),
     CHASE("chase_host", 2 * GCZ_MIB, 0, GCZ_BUFFER_PINNED)},
};

const gsize gcz_n_benchmarks = G_N_ELEMENTS(gcz_benchmarks);

const GczBenchmark gcz_peer_copy = {
    /* Translators: %s is the number of another GPU. */
    GCZ_ROW("copy.peer_", COPIES, BYTE_RATE, N_("To GPU %s"),
            N_("The driver's copy to another GPU, over NVLink or PCIe. Each pair is measured "
               "alone.")),
    COPY(TARGET, TARGET, FALSE, PER_CLOCK)};

const GczBenchmark gcz_arithmetic_load = {{"load.arithmetic", .unit = GCZ_UNIT_FLOP_RATE},
                                          CHAIN("fp32_random", FP32, RANDOM, SHORT, 64, 2),
                                          .random = TRUE};

const GczBenchmark gcz_tensor_load = {
    {"load.tensor", .unit = GCZ_UNIT_FLOP_RATE}, TENSOR("fp16", FP16), .random = TRUE};

const GczBenchmark *gcz_benchmark_find(const char *id)
{
    for (gsize i = 0; i < gcz_n_benchmarks; i++) {
        if (g_str_equal(gcz_benchmarks[i].row.id, id))
            return &gcz_benchmarks[i];
    }
    return NULL;
}
