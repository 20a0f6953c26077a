/* The checksum that each kernel must report, worked out on the host in microseconds.
 * Pure functions of a launch; any thread. */
#pragma once

#include "kernels/abi.h"

#include <stdbool.h>

typedef enum {
    GCZ_CHAIN_REAL,    /* floating point, one number a register */
    GCZ_CHAIN_PAIR,    /* floating point, two a register, reflected */
    GCZ_CHAIN_RANDOM,  /* floating point, one a register, one step a turn */
    GCZ_CHAIN_INTEGER, /* right in as many low bits as the type has */
    GCZ_CHAIN_DP4A,
} GczChainKind;

/* `turn` is the multiply-adds that a thread does in one loop turn. */
uint64_t gcz_answer_chains(GczChainKind kind, uint32_t turn, const GczKernelArgs *args,
                           uint64_t blocks);

/* One tensor instruction multiplies `m` x `k` by `k` x `n`; a sparse A stores half of its `k`. */
typedef struct {
    uint32_t m, n, k;
    uint32_t tiles;  /* accumulator tiles in a block, each stepped once an instruction */
    uint32_t chains; /* how many different starting values they have */
    bool sparse;
} GczTensorShape;

uint64_t gcz_answer_tensor(const GczTensorShape *shape, const GczKernelArgs *args, uint64_t blocks);

uint64_t gcz_answer_stream_read(uint64_t blocks);

/* Right in the low 32 bits. */
uint64_t gcz_answer_shared_read(const GczKernelArgs *args, uint64_t blocks);

uint64_t gcz_answer_roofline(const GczKernelArgs *args, uint64_t blocks);

uint64_t gcz_answer_chase(const GczKernelArgs *args);
