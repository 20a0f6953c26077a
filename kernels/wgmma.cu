/* The tensor cores of Hopper, where only wgmma reaches the peak: benchmarks, probes and the load.
 *
 * Each of a block's two warpgroups multiplies a 64-row A, held in registers, by a 256-column B in
 * shared memory. With A in shared memory too, the sparse forms would wait for its bandwidth.
 * Accumulators take A x B and -A x B by turns, as in mma.cuh. */
#include "probe.cuh"

constexpr int COLUMNS = 256;
constexpr int WARPGROUP_WARPS = 4;
/* B is stored in core matrices: 8 columns of 4 words, 128 contiguous bytes. */
constexpr int CORE_LINES = 8, CORE_WORDS = 4, CORE_BYTES = 128;

/* Describes an unswizzled B whose core matrices follow one another along K, then along N. */
static __device__ uint64_t describe(const uint32_t *b, int cores_along_k)
{
    uint64_t address = __cvta_generic_to_shared(b);
    uint64_t next_k = CORE_BYTES, next_n = CORE_BYTES * cores_along_k;
    return (address & 0x3ffff) >> 4 | (next_k >> 4) << 16 | (next_n >> 4) << 32;
}

/* Keeps the compiler from moving a register's other uses across the asynchronous instructions. */
template <int N> static __device__ void pin(uint32_t (&words)[N])
{
#pragma unroll
    for (int i = 0; i < N; i++)
        asm volatile("" : "+r"(words[i])::"memory");
}

/* The whole block stores `word(column, index)` in `b`. Returns its descriptor. */
template <typename Shape, typename Word> static __device__ uint64_t store_b(uint32_t *b, Word word)
{
    constexpr int CORES_ALONG_K = Shape::B_WORDS / CORE_WORDS;
    for (uint32_t i = threadIdx.x; i < COLUMNS * Shape::B_WORDS; i += GCZ_BLOCK_THREADS) {
        uint32_t core = i / (CORE_LINES * CORE_WORDS);
        b[i] = word(core / CORES_ALONG_K * CORE_LINES + i / CORE_WORDS % CORE_LINES,
                    core % CORES_ALONG_K * CORE_WORDS + i % CORE_WORDS);
    }
    asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
    __syncthreads();
    return describe(b, CORES_ALONG_K);
}

/* Gives this thread its part of A, from `word(row, index)`. */
template <typename Word> static __device__ void load_a(uint32_t (&a)[4], Word word)
{
    uint32_t lane = threadIdx.x % GCZ_WARP_THREADS;
    uint32_t first_row = threadIdx.x / GCZ_WARP_THREADS % WARPGROUP_WARPS * 16 + lane / 4;
#pragma unroll
    for (int i = 0; i < 4; i++)
        a[i] = word(first_row + 8 * (i % 2), lane % 4 + 4 * (i / 2));
    pin(a);
}

template <typename Shape> static __device__ void fill_d(uint32_t (&d)[Shape::D_WORDS], int value)
{
#pragma unroll
    for (int i = 0; i < Shape::D_WORDS; i++)
        d[i] = pack<typename Shape::Sum>([&](int) { return value; });
    pin(d);
}

/* Starts COUNT instructions, which take each of the RUNS of `a` in turn, RUN times in a row. */
template <typename Shape, int COUNT, int RUN = 1, int RUNS>
static __device__ void issue(uint32_t (&d)[Shape::D_WORDS], uint32_t (&a)[RUNS][4], uint64_t b)
{
    asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
#pragma unroll
    for (int i = 0; i < COUNT; i++)
        Shape::mma(d, a[i / RUN % RUNS], b);
    asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
}

template <int N> static __device__ void wait_for(uint32_t (&d)[N])
{
    asm volatile("wgmma.wait_group.sync.aligned 0;" ::: "memory");
    pin(d);
}

template <typename Shape> static __device__ void multiply_matrices(const GczKernelArgs &args)
{
    using Operand = typename Shape::Operand;
    Stopwatch start = Stopwatch::now();
    __shared__ alignas(CORE_BYTES) uint32_t words[COLUMNS * Shape::B_WORDS];
    uint64_t b = store_b<Shape>(words, [&](uint32_t column, uint32_t word) {
        return operand_word<Operand>(args, GCZ_MATRIX_B, column, word);
    });
    uint32_t a[2][4], d[Shape::D_WORDS];
#pragma unroll
    for (int negated = 0; negated < 2; negated++)
        load_a(a[negated], [&](uint32_t row, uint32_t word) {
            return operand_word<Operand>(args, GCZ_MATRIX_A, row, word, negated ? -1 : 1);
        });
    fill_d<Shape>(d, 1);

#pragma unroll 1
    for (uint32_t turn = args.turns; turn > 0; turn--)
        issue<Shape, GCZ_MMA_TURN, GCZ_MMA_RUN>(d, a, b);
    issue<Shape, 1>(d, a, b);
    wait_for(d);

    int64_t sum = 0;
#pragma unroll
    for (int i = 0; i < Shape::D_WORDS; i++)
        sum += Shape::Sum::total(d[i]);
    report(args, sum, start);
}

/* One product of whole numbers. Leaves `words` free for another B. */
template <typename Shape> static __device__ void multiply_anchor(Probe &probe, uint32_t *words)
{
    using Operand = typename Shape::Operand;
    uint32_t tile = threadIdx.x / (WARPGROUP_WARPS * GCZ_WARP_THREADS);
    uint64_t b = store_b<Shape>(words, [&](uint32_t column, uint32_t word) {
        return anchor_word<Operand>(probe.args, tile, GCZ_MATRIX_B, column, word);
    });
    uint32_t a[1][4], d[Shape::D_WORDS];
    load_a(a[0], [&](uint32_t row, uint32_t word) {
        return anchor_word<Operand>(probe.args, tile, GCZ_MATRIX_A, row, word);
    });
    fill_d<Shape>(d, probe.args.offset);
    issue<Shape, 1>(d, a, b);
    wait_for(d);
    digest_elements<typename Shape::Sum>(probe.anchor, d);
    __syncthreads();
}

/* Each turn has a new B, and each step a new A and new sums to add to. */
template <typename Shape> static __device__ void probe_matrices(const GczProbeArgs &args)
{
    using Operand = typename Shape::Operand;
    Probe probe(args);
    __shared__ alignas(CORE_BYTES) uint32_t words[COLUMNS * Shape::B_WORDS];
    multiply_anchor<Shape>(probe, words);
#pragma unroll 1
    for (uint32_t turn = 2 * args.common.turns; turn > 0; turn--) {
        uint64_t b = store_b<Shape>(
            words, [&](uint32_t, uint32_t) { return roll<Operand>(probe.dice, turn % 2); });
#pragma unroll 1
        for (int step = 0; step < GCZ_PROBE_STEPS / 2; step++) {
            uint32_t a[1][4], d[Shape::D_WORDS];
            roll<Operand>(a[0], probe.dice, turn % 2);
            roll<typename Shape::Sum>(d, probe.dice, turn % 2);
            pin(a[0]);
            pin(d);
            issue<Shape, 1>(d, a, b);
            wait_for(d);
            digest_elements<typename Shape::Sum>(probe.stream, d);
        }
        __syncthreads();
    }
    probe.report();
}

/* As TensorWork in mma.cuh. While one warpgroup digests its sums, the other has the tensor cores.
 */
template <typename Shape> static __device__ void load_matrices(const GczProbeArgs &args)
{
    Probe probe(args);
    __shared__ alignas(CORE_BYTES) uint32_t words[COLUMNS * Shape::B_WORDS];
    multiply_anchor<Shape>(probe, words);
    uint64_t b =
        store_b<Shape>(words, [&](uint32_t, uint32_t) { return roll<Fp16>(probe.dice, true); });
    uint32_t a[2][4], d[Shape::D_WORDS];
    roll<Fp16>(a[0], probe.dice, true);
#pragma unroll
    for (int i = 0; i < 4; i++)
        a[1][i] = a[0][i] ^ FP16_SIGNS;
    pin(a[0]);
    pin(a[1]);
    fill_d<Shape>(d, 1);
#pragma unroll 1
    for (uint32_t turn = args.common.turns; turn > 0; turn--) {
        issue<Shape, GCZ_MMA_TURN>(d, a, b);
        wait_for(d);
        digest_elements<Fp32>(probe.stream, d);
    }
    probe.report();
}

#define EIGHT(i)                                                                                   \
    "+r"(d[i]), "+r"(d[i + 1]), "+r"(d[i + 2]), "+r"(d[i + 3]), "+r"(d[i + 4]), "+r"(d[i + 5]),    \
        "+r"(d[i + 6]), "+r"(d[i + 7])
#define THIRTY_TWO(i) EIGHT(i), EIGHT(i + 8), EIGHT(i + 16), EIGHT(i + 24)
#define SUMS64 THIRTY_TWO(0), THIRTY_TWO(32)
#define SUMS128 SUMS64, THIRTY_TWO(64), THIRTY_TWO(96)

#define TEN(t)                                                                                     \
    "%" #t "0,%" #t "1,%" #t "2,%" #t "3,%" #t "4,%" #t "5,%" #t "6,%" #t "7,%" #t "8,%" #t "9,"
#define SIXTY TEN() TEN(1) TEN(2) TEN(3) TEN(4) TEN(5)
#define OPERANDS64 " {" SIXTY "%60,%61,%62,%63}, {%64,%65,%66,%67}, %68, "
#define OPERANDS128                                                                                \
    " {" SIXTY TEN(6) TEN(7) TEN(8) TEN(9) TEN(10)                                                 \
        TEN(11) "%120,%121,%122,%123,%124,%125,%126,%127}, {%128,%129,%130,%131}, %132, "

/* What follows the operands: sparse metadata and its selector, "add to D", then the signs and the
 * transposition of the formats that have them. */
#define SPARSE "%133, 0, "
#define INTEGER "1;"
#define FLOAT "1, 1, 1;"
#define HALF "1, 1, 1, 0;"

#define WGMMA_KERNEL(name, OperandFormat, SumFormat, B, D, instruction, options)                   \
    struct name##_shape {                                                                          \
        using Operand = OperandFormat;                                                             \
        using Sum = SumFormat;                                                                     \
        static constexpr int B_WORDS = B, D_WORDS = D;                                             \
        static __device__ void mma(uint32_t (&d)[D], const uint32_t (&a)[4], uint64_t b)           \
        {                                                                                          \
            asm volatile("wgmma.mma_async" instruction OPERANDS##D options                         \
                         : SUMS##D                                                                 \
                         : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "l"(b),                     \
                           "r"(GCZ_SPARSE_METADATA));                                              \
        }                                                                                          \
    };                                                                                             \
    GCZ_KERNEL(name, GCZ_BLOCK_THREADS)                                                            \
    {                                                                                              \
        multiply_matrices<name##_shape>(args);                                                     \
    }                                                                                              \
    GCZ_PROBE(probe_##name)                                                                        \
    {                                                                                              \
        probe_matrices<name##_shape>(args);                                                        \
    }

WGMMA_KERNEL(fp16_m64n256k16, Fp16, Fp32, 8, 128, ".sync.aligned.m64n256k16.f32.f16.f16", HALF)
WGMMA_KERNEL(fp16_acc16_m64n256k16, Fp16, Fp16, 8, 64, ".sync.aligned.m64n256k16.f16.f16.f16", HALF)
WGMMA_KERNEL(bf16_m64n256k16, Bf16, Fp32, 8, 128, ".sync.aligned.m64n256k16.f32.bf16.bf16", HALF)
WGMMA_KERNEL(tf32_m64n256k8, Fp32, Fp32, 8, 128, ".sync.aligned.m64n256k8.f32.tf32.tf32", FLOAT)
WGMMA_KERNEL(fp8_m64n256k32, Fp8, Fp32, 8, 128, ".sync.aligned.m64n256k32.f32.e4m3.e4m3", FLOAT)
WGMMA_KERNEL(int8_m64n256k32, S8, S32, 8, 128, ".sync.aligned.m64n256k32.s32.s8.s8", INTEGER)
#if TOOLKIT_VERSION >= 1202
WGMMA_KERNEL(fp16_sparse_m64n256k32, Fp16, Fp32, 16, 128, ".sp.sync.aligned.m64n256k32.f32.f16.f16",
             SPARSE HALF)
WGMMA_KERNEL(int8_sparse_m64n256k64, S8, S32, 16, 128, ".sp.sync.aligned.m64n256k64.s32.s8.s8",
             SPARSE INTEGER)
#endif

GCZ_PROBE(load_fp16_m64n256k16)
{
    load_matrices<fp16_m64n256k16_shape>(args);
}
