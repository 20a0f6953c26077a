/* Multiply-add throughput of the CUDA cores, one kernel for each number type. */
#include "chains.cuh"
#include "formats.cuh"

template <typename T> struct Integer {
    using Word = T;
    static __device__ Word multiplier(const GczKernelArgs &args, uint32_t which)
    {
        return static_cast<T>(gcz_multiplier(args.seed, which));
    }
    static __device__ Word from(int32_t value)
    {
        return value;
    }
    static __device__ uint64_t total(Word word)
    {
        return word;
    }
};

struct Int32 : Integer<uint32_t> {
    static __device__ Word mad(Word a, Word y, Word x)
    {
        asm("mad.lo.u32 %0, %1, %2, %0;" : "+r"(x) : "r"(a), "r"(y));
        return x;
    }
};

struct Int24 : Integer<uint32_t> {
    static __device__ Word mad(Word a, Word y, Word x)
    {
        asm("mad24.lo.s32 %0, %1, %2, %0;" : "+r"(x) : "r"(a), "r"(y));
        return x;
    }
};

/* Spelt out as three 32-bit multiply-adds: for mad.lo.u64 the assembler adds a fourth step. */
struct Int64 : Integer<uint64_t> {
    static __device__ Word mad(Word a, Word y, Word x)
    {
        asm("{ .reg .u32 a0, a1, y0, y1, x0, x1;\n"
            "mov.b64 {a0, a1}, %1; mov.b64 {y0, y1}, %2; mov.b64 {x0, x1}, %0;\n"
            "mad.lo.cc.u32 x0, a0, y0, x0; madc.hi.u32 x1, a0, y0, x1;\n"
            "mad.lo.u32 x1, a0, y1, x1; mad.lo.u32 x1, a1, y0, x1;\n"
            "mov.b64 %0, {x0, x1}; }"
            : "+l"(x)
            : "l"(a), "l"(y));
        return x;
    }
};

/* Both halves of a register carry the same chain. */
template <typename Format, uint32_t ONE_BITS> struct Pair {
    using Word = uint32_t;
    static constexpr Word ONE = ONE_BITS * 0x10001U;
    static __device__ Word multiplier(const GczKernelArgs &args, uint32_t which)
    {
        return from(Real<float>::multiplier(args, which));
    }
    static __device__ Word from(int32_t value)
    {
        return Format::encode(value) * 0x10001U;
    }
    static __device__ int64_t total(Word word)
    {
        return Format::total(word);
    }
};

/* What a turn is made of. */
enum Filler {
    STEPS,
    REFLECTIONS, /* packed pairs reach their rate only with one new register an instruction */
    CHURN,       /* random multipliers, for a load that exercises every bit; then one step */
};

template <typename Type, int TURN, Filler FILLER>
static __device__ void multiply_add(const GczKernelArgs &args)
{
    Stopwatch start = Stopwatch::now();
    uint32_t lane = threadIdx.x % GCZ_WARP_THREADS;
    Chains<Type> chains(args, [&](int slot) { return gcz_chain_start(&args, lane, slot); });
#pragma unroll 1
    for (uint32_t turn = args.turns; turn > 0; turn--) {
#pragma unroll
        for (int left = TURN / (2 * GCZ_CHAINS); left > 0; left--) {
            if constexpr (FILLER == REFLECTIONS)
                chains.reflect();
            else if (FILLER == CHURN && left > 1)
                chains.churn(gcz_operand(&args, GCZ_MATRIX_A, 0, 0));
            else
                chains.step();
        }
    }
    report(args, chains.checksum(), start);
}

#define MULTIPLY_ADD_KERNEL(name, Type, turn, filler)                                              \
    GCZ_KERNEL(name, GCZ_BLOCK_THREADS)                                                            \
    {                                                                                              \
        multiply_add<Type, turn, filler>(args);                                                    \
    }

MULTIPLY_ADD_KERNEL(fp32, Real<float>, GCZ_LONG_TURN, STEPS)
MULTIPLY_ADD_KERNEL(fp32_random, Real<float>, GCZ_SHORT_TURN, CHURN)
MULTIPLY_ADD_KERNEL(fp64, Real<double>, GCZ_SHORT_TURN, STEPS)
MULTIPLY_ADD_KERNEL(int64, Int64, GCZ_SHORT_TURN, STEPS)
MULTIPLY_ADD_KERNEL(int32, Int32, GCZ_SHORT_TURN, STEPS)
MULTIPLY_ADD_KERNEL(int24, Int24, GCZ_SHORT_TURN, STEPS)

#if __CUDA_ARCH__ >= 530
struct Fp16Pair : Pair<Fp16, 0x3c00> {
    static __device__ Word mad(Word a, Word y, Word x)
    {
        asm("fma.rn.f16x2 %0, %2, %1, %0;" : "+r"(x) : "r"(a), "r"(y));
        return x;
    }
};
MULTIPLY_ADD_KERNEL(fp16, Fp16Pair, GCZ_LONG_TURN, REFLECTIONS)
#endif

#if __CUDA_ARCH__ >= 800
struct Bf16Pair : Pair<Bf16, 0x3f80> {
    static __device__ Word mad(Word a, Word y, Word x)
    {
        asm("fma.rn.bf16x2 %0, %2, %1, %0;" : "+r"(x) : "r"(a), "r"(y));
        return x;
    }
};
MULTIPLY_ADD_KERNEL(bf16, Bf16Pair, GCZ_LONG_TURN, REFLECTIONS)
#endif

#if __CUDA_ARCH__ >= 610
/* A dot product of bytes is not linear in y, so these chains add a . a at every step. */
struct Dp4a : Integer<uint32_t> {
    static __device__ Word mad(Word a, Word, Word x)
    {
        asm("dp4a.s32.s32 %0, %1, %1, %0;" : "+r"(x) : "r"(a));
        return x;
    }
};
MULTIPLY_ADD_KERNEL(dp4a, Dp4a, GCZ_SHORT_TURN, STEPS)
#endif
