/* What the kernels and the host agree on: one argument block, one result block, and the inputs
 * that both sides derive from a seed. Compiled as C and as CUDA C++. */
#pragma once

#include <stdint.h>

#ifdef __CUDACC__
#define GCZ_SHARED_FUNCTION static __host__ __device__ inline
#else
#define GCZ_SHARED_FUNCTION static inline
#endif

enum {
    GCZ_WARP_THREADS = 32,
    GCZ_BLOCK_THREADS = 256,

    /* Arithmetic: independent chains a thread, and multiply-adds a thread does in one loop turn.
     * Full-rate types need the long turn to hide the loop's own instructions. Neither is a whole
     * number of the six steps after which a floating-point chain repeats. */
    GCZ_CHAINS = 8,
    GCZ_LONG_TURN = 1520,
    GCZ_SHORT_TURN = 304,

    /* Tensor cores: accumulators a warp keeps under mma.sync, and instructions on each a turn. */
    GCZ_MMA_CHAINS = 4,
    GCZ_MMA_TURN = 16,
    /* Instructions in a row with the same sign of A. With operands up to the magnitude below, the
     * sums of such a run stay under 2^24 and so are exact in FP32. */
    GCZ_MMA_RUN = 4,
    GCZ_FULL_MAGNITUDE = 511,

    /* Streaming: a block moves one tile, in 16-byte vectors. */
    GCZ_VECTOR_BYTES = 16,
    GCZ_READ_VECTORS = 8,
    GCZ_WRITE_TILE_BYTES = GCZ_BLOCK_THREADS * GCZ_VECTOR_BYTES,
    GCZ_READ_TILE_BYTES = GCZ_WRITE_TILE_BYTES * GCZ_READ_VECTORS,
    GCZ_SHARED_VECTORS = 4,
    GCZ_SHARED_TURN = 64,

    /* Latency: a chain has one node in each cache line. */
    GCZ_NODE_BYTES = 128,
    GCZ_SHARED_NODES = 64,
    GCZ_CHASE_THREADS = 1024,
    GCZ_CHASE_TURN = 16,
};

/* The only parameter of every kernel. Addresses are device addresses. */
typedef struct {
    uint64_t tally;  /* a zeroed GczTally */
    uint64_t source; /* buffer read */
    uint64_t target; /* buffer written */
    uint32_t turns;  /* loop turns */
    uint32_t seed;
    uint32_t nodes;     /* length of a latency chain */
    uint32_t stride;    /* nodes from one hop of it to the next; shares no factor with `nodes` */
    uint32_t magnitude; /* scales the operands: 1 for bursts, GCZ_FULL_MAGNITUDE for loads */
    uint32_t spacing;   /* difference between neighbouring words of the memory pattern */
    float one;          /* 1, where the compiler cannot see it and drop the multiplications */
} GczKernelArgs;

/* What a launch reports, summed over its blocks. */
typedef struct {
    uint64_t checksum;
    uint64_t cycles;      /* SM clock ticks over the timed part */
    uint64_t nanoseconds; /* the global timer over the same part */
} GczTally;

GCZ_SHARED_FUNCTION uint32_t gcz_hash(uint32_t seed, uint32_t index)
{
    uint32_t bits = (seed + index) * 0x9e3779b1U;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bU;
    bits = (bits ^ (bits >> 13)) * 0xc2b2ae35U;
    return bits ^ (bits >> 16);
}

/* Where an arithmetic chain starts. At magnitude 1, BF16 holds every later value exactly. */
GCZ_SHARED_FUNCTION uint32_t gcz_chain_start(const GczKernelArgs *args, uint32_t lane,
                                             uint32_t slot)
{
    uint32_t bits = gcz_hash(args->seed, lane * 2 * GCZ_CHAINS + slot);
    return 2 + (((bits & 0xffff) * 32 * args->magnitude) >> 16);
}

/* The two odd multipliers of the integer chains. */
GCZ_SHARED_FUNCTION uint64_t gcz_multiplier(uint32_t seed, uint32_t which)
{
    return (uint64_t)gcz_hash(~seed, 2 * which) << 32 | gcz_hash(~seed, 2 * which + 1) | 1;
}

typedef enum {
    GCZ_MATRIX_A,
    GCZ_MATRIX_B,
} GczMatrix;

/* Element `k` of a row of A or a column of B: a random sign times 1 to `magnitude`. */
GCZ_SHARED_FUNCTION int32_t gcz_operand(const GczKernelArgs *args, GczMatrix matrix, uint32_t line,
                                        uint32_t k)
{
    uint32_t bits = gcz_hash(args->seed, (uint32_t)matrix << 16 | line << 8 | k);
    int32_t size = (int32_t)(1 + (((bits & 0xffff) * args->magnitude) >> 16));
    return bits >> 31 ? -size : size;
}

/* 2:4 sparsity: even groups of four keep their first pair, odd groups their second. */
#define GCZ_SPARSE_METADATA 0xe4e4e4e4U

/* The row of B that stored element `k` of a sparse A meets. */
GCZ_SHARED_FUNCTION uint32_t gcz_sparse_row(uint32_t k)
{
    return k / 2 * 4 + k % 4;
}

/* Word `index` of the memory pattern. */
GCZ_SHARED_FUNCTION uint32_t gcz_pattern_word(const GczKernelArgs *args, uint32_t index)
{
    return args->seed + index * args->spacing;
}
