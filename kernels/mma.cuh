/* The loops of every mma.sync kernel: the benchmark, and the health check's probe and load.
 *
 * In the benchmark each accumulator takes A x B and -A x B by turns, so it stays exact in any
 * format however long the kernel runs, yet keeps every error. One last A x B leaves a sum that the
 * host can check. */
#pragma once

#include "probe.cuh"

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

    /* Which of the block's products a thread works on. */
    static __device__ uint32_t tile(uint32_t thread)
    {
        return thread / GCZ_WARP_THREADS;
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

/* One product of whole numbers, which every generation must get exactly. */
template <typename Shape> static __device__ void multiply_anchor(Probe &probe)
{
    using Operand = typename Shape::Operand;
    uint32_t lane = threadIdx.x % GCZ_WARP_THREADS, tile = Shape::tile(threadIdx.x);
    auto word = [&](GczMatrix matrix, int i) {
        Place place = Shape::place(matrix, lane, i);
        return anchor_word<Operand>(probe.args, tile, matrix, place.line, place.word);
    };
    typename Shape::Word a[Shape::A_WORDS], b[Shape::B_WORDS], d[Shape::D_WORDS];
#pragma unroll
    for (int i = 0; i < Shape::A_WORDS; i++)
        a[i] = word(GCZ_MATRIX_A, i);
#pragma unroll
    for (int i = 0; i < Shape::B_WORDS; i++)
        b[i] = word(GCZ_MATRIX_B, i);
#pragma unroll
    for (int i = 0; i < Shape::D_WORDS; i++)
        d[i] = pack<typename Shape::Sum>([&](int) { return probe.args.offset; });
    __syncwarp();
    Shape::mma(d, a, b);
    digest_elements<typename Shape::Sum>(probe.anchor, d);
}

template <typename Shape> static __device__ void probe_matrices(const GczProbeArgs &args)
{
    Probe probe(args);
    multiply_anchor<Shape>(probe);
#pragma unroll 1
    for (uint32_t step = args.common.turns * GCZ_PROBE_STEPS; step > 0; step--) {
        typename Shape::Word a[Shape::A_WORDS], b[Shape::B_WORDS], d[Shape::D_WORDS];
        roll<typename Shape::Operand>(a, probe.dice, step % 2);
        roll<typename Shape::Operand>(b, probe.dice, step % 2);
        roll<typename Shape::Sum>(d, probe.dice, step % 2);
        Shape::mma(d, a, b);
        digest_elements<typename Shape::Sum>(probe.stream, d);
    }
    probe.report();
}

/* FP16 products at the full rate on random mantissas. A turn is two instructions on each chain, the
 * second of which takes back all but the rounding of the first. */
template <typename Shape, int CHAINS> struct TensorWork {
    uint32_t a[2][Shape::A_WORDS], b[CHAINS][Shape::B_WORDS], d[CHAINS][Shape::D_WORDS];

    __device__ explicit TensorWork(Probe &probe)
    {
        multiply_anchor<Shape>(probe);
        roll<Fp16>(a[0], probe.dice, true);
#pragma unroll
        for (int i = 0; i < Shape::A_WORDS; i++)
            a[1][i] = a[0][i] ^ FP16_SIGNS;
#pragma unroll
        for (int chain = 0; chain < CHAINS; chain++) {
            roll<Fp16>(b[chain], probe.dice, true);
            roll<Fp32>(d[chain], probe.dice, true);
        }
    }
    __device__ void turn()
    {
#pragma unroll
        for (int i = 0; i < 2 * CHAINS; i++)
            Shape::mma(d[i % CHAINS], a[i / CHAINS], b[i % CHAINS]);
    }
    __device__ void digest(GczDigest &digest) const
    {
#pragma unroll
        for (int chain = 0; chain < CHAINS; chain++)
            digest_elements<Fp32>(digest, d[chain]);
    }
};

/* The sums are digested as it goes, before rounding can wear a small error away. */
template <typename Shape> static __device__ void load_matrices(const GczProbeArgs &args)
{
    Probe probe(args);
    TensorWork<Shape, GCZ_MMA_CHAINS> work(probe);
#pragma unroll 1
    for (uint32_t turn = args.common.turns; turn > 0; turn--) {
#pragma unroll
        for (int i = 0; i < GCZ_MMA_TURN / 2; i++)
            work.turn();
        work.digest(probe.stream);
    }
    probe.report();
}

/* Operand lists for inline PTX; `c` is the register constraint. */
#define WORDS1(c, x) c(x[0])
#define WORDS2(c, x) c(x[0]), c(x[1])
#define WORDS4(c, x) c(x[0]), c(x[1]), c(x[2]), c(x[3])
#define WORDS8(c, x) WORDS4(c, x), c(x[4]), c(x[5]), c(x[6]), c(x[7])

/* One instruction. Its operands are numbered D, A, B, then the sparse metadata. */
#define MMA_SHAPE(Name, Layout, Operand, Sum, A, B, D, reg, instruction)                           \
    struct Name : Layout<Operand, Sum, A, B, D> {                                                  \
        static __device__ void mma(Word (&d)[D], const Word (&a)[A], const Word (&b)[B])           \
        {                                                                                          \
            asm volatile(instruction                                                               \
                         : WORDS##D("+" reg, d)                                                    \
                         : WORDS##A(reg, a), WORDS##B(reg, b), "r"(GCZ_SPARSE_METADATA));          \
        }                                                                                          \
    };

/* Its benchmark and its probe. */
#define MMA_KERNEL(name, ...)                                                                      \
    MMA_SHAPE(name##_shape, __VA_ARGS__)                                                           \
    GCZ_KERNEL(name, GCZ_BLOCK_THREADS)                                                            \
    {                                                                                              \
        multiply_matrices<name##_shape>(args);                                                     \
    }                                                                                              \
    GCZ_PROBE(probe_##name)                                                                        \
    {                                                                                              \
        probe_matrices<name##_shape>(args);                                                        \
    }

/* Follows the MMA_KERNEL of an FP16 product with FP32 sums. */
#define MMA_LOAD(name)                                                                             \
    GCZ_PROBE(load_##name)                                                                         \
    {                                                                                              \
        load_matrices<name##_shape>(args);                                                         \
    }

/* The commonest register list: four of D, four of A, two of B. */
#define D4_A4_B2 " {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3}"
