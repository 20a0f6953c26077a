/* The loop of every mma.sync kernel.
 *
 * Each accumulator takes A x B and -A x B by turns, so it stays exact in any format however long
 * the kernel runs, yet keeps every error. One last A x B leaves a sum that the host can check. */
#pragma once

#include "formats.cuh"
#include "tally.cuh"

struct Place {
    uint32_t line; /* row of A, column of B */
    uint32_t word; /* register along it */
};

/* Register counts per thread, and which part of a matrix each register holds. */
template <typename OperandFormat, typename SumFormat, int A, int B, int D> struct Fragments {
    using Operand = OperandFormat;
    using Sum = SumFormat;
    using Word = typename Operand::Word;
    static constexpr int A_WORDS = A, B_WORDS = B, D_WORDS = D;

    static __device__ Place place(GczMatrix matrix, uint32_t lane, uint32_t index)
    {
        if (matrix == GCZ_MATRIX_A)
            return {lane / 4 + 8 * (index % 2), lane % 4 + 4 * (index / 2)};
        return {lane / 4, lane % 4 + 4 * index};
    }
};

template <typename Shape> static __device__ void multiply_matrices(const GczKernelArgs &args)
{
    using Operand = typename Shape::Operand;
    using Sum = typename Shape::Sum;
    Stopwatch start = Stopwatch::now();
    uint32_t lane = threadIdx.x % GCZ_WARP_THREADS;

    typename Shape::Word a[2][Shape::A_WORDS], b[Shape::B_WORDS], d[GCZ_MMA_CHAINS][Shape::D_WORDS];
#pragma unroll
    for (int i = 0; i < Shape::A_WORDS; i++) {
        Place place = Shape::place(GCZ_MATRIX_A, lane, i);
        a[0][i] = operand_word<Operand>(args, GCZ_MATRIX_A, place.line, place.word);
        a[1][i] = operand_word<Operand>(args, GCZ_MATRIX_A, place.line, place.word, -1);
    }
#pragma unroll
    for (int i = 0; i < Shape::B_WORDS; i++) {
        Place place = Shape::place(GCZ_MATRIX_B, lane, i);
        b[i] = operand_word<Operand>(args, GCZ_MATRIX_B, place.line, place.word);
    }
    /* Chains start apart, so that the assembler cannot merge them. */
#pragma unroll
    for (int i = 0; i < GCZ_MMA_CHAINS * Shape::D_WORDS; i++) {
        int chain = i / Shape::D_WORDS;
        d[chain][i % Shape::D_WORDS] = pack<Sum>([&](int) { return 2 * chain + 1; });
    }

    auto step = [&](int negated) {
#pragma unroll
        for (int chain = 0; chain < GCZ_MMA_CHAINS; chain++)
            Shape::mma(d[chain], a[negated], b);
    };
#pragma unroll 1
    for (uint32_t turn = args.turns; turn > 0; turn--) {
#pragma unroll
        for (int i = 0; i < GCZ_MMA_TURN; i++)
            step(i / GCZ_MMA_RUN % 2);
    }
    step(0);

    int64_t sum = 0;
#pragma unroll
    for (int i = 0; i < GCZ_MMA_CHAINS * Shape::D_WORDS; i++)
        sum += Sum::total(d[i / Shape::D_WORDS][i % Shape::D_WORDS]);
    report(args, sum, start);
}

/* Operand lists for inline PTX; `c` is the register constraint. */
#define WORDS1(c, x) c(x[0])
#define WORDS2(c, x) c(x[0]), c(x[1])
#define WORDS4(c, x) c(x[0]), c(x[1]), c(x[2]), c(x[3])
#define WORDS8(c, x) WORDS4(c, x), c(x[4]), c(x[5]), c(x[6]), c(x[7])

/* A kernel around one instruction. Its operands are numbered D, A, B, then the sparse metadata. */
#define MMA_KERNEL(name, Layout, Operand, Sum, A, B, D, reg, instruction)                          \
    struct name##_shape : Layout<Operand, Sum, A, B, D> {                                          \
        static __device__ void mma(Word (&d)[D], const Word (&a)[A], const Word (&b)[B])           \
        {                                                                                          \
            asm volatile(instruction                                                               \
                         : WORDS##D("+" reg, d)                                                    \
                         : WORDS##A(reg, a), WORDS##B(reg, b), "r"(GCZ_SPARSE_METADATA));          \
        }                                                                                          \
    };                                                                                             \
    GCZ_KERNEL(name, GCZ_BLOCK_THREADS)                                                            \
    {                                                                                              \
        multiply_matrices<name##_shape>(args);                                                     \
    }

/* The commonest register list: four of D, four of A, two of B. */
#define D4_A4_B2 " {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3}"
