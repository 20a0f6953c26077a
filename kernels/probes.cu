/* The health check's probes of every unit but the tensor cores, the FP32 load, and the memory test.
 * src/check/anchors.c works out the same anchors on the host. */
#include "mma.cuh"

/* A unit's `operate` draws operands and returns the bits of one result. */
template <typename Unit> static __device__ void run_steps(GczDigest &digest, GczDice &dice)
{
#pragma unroll 1
    for (int pair = 0; pair < GCZ_PROBE_STEPS / 2; pair++) {
        gcz_digest_add(&digest, Unit::operate(dice, false));
        gcz_digest_add(&digest, Unit::operate(dice, true));
    }
}

template <typename Unit> static __device__ void run_anchor(Probe &probe)
{
    GczDice dice = gcz_dice_for(probe.args.common.seed, threadIdx.x);
    run_steps<Unit>(probe.anchor, dice);
}

template <typename Anchor, typename Stream> static __device__ void probe(const GczProbeArgs &args)
{
    Probe probe(args);
    run_anchor<Anchor>(probe);
#pragma unroll 1
    for (uint32_t turn = args.common.turns; turn > 0; turn--)
        run_steps<Stream>(probe.stream, probe.dice);
    probe.report();
}

/* A probe of one instruction with three operands, whose anchor is the start of another stream. */
#define INSTRUCTION_PROBE(name, Format, reg, instruction)                                          \
    struct name##_unit {                                                                           \
        static __device__ Format::Word operate(GczDice &dice, bool near)                           \
        {                                                                                          \
            Format::Word x[3];                                                                     \
            roll<Format>(x, dice, near);                                                           \
            asm(instruction " %0, %1, %2, %0;" : "+" reg(x[2]) : reg(x[0]), reg(x[1]));            \
            return x[2];                                                                           \
        }                                                                                          \
    };                                                                                             \
    GCZ_PROBE(probe_##name)                                                                        \
    {                                                                                              \
        probe<name##_unit, name##_unit>(args);                                                     \
    }

struct Bits64 {
    using Word = uint64_t;
    static constexpr int BITS = 64, EXPONENT_BITS = 0;
};

INSTRUCTION_PROBE(fp32, Fp32, "r", "fma.rn.f32")
INSTRUCTION_PROBE(fp64, Fp64, "l", "fma.rn.f64")
INSTRUCTION_PROBE(int64, Bits64, "l", "mad.lo.u64")
INSTRUCTION_PROBE(int32, S32, "r", "mad.lo.u32")
INSTRUCTION_PROBE(int24, S32, "r", "mad24.lo.s32")
#if __CUDA_ARCH__ >= 530
INSTRUCTION_PROBE(fp16, Fp16, "r", "fma.rn.f16x2")
#endif
#if __CUDA_ARCH__ >= 610
INSTRUCTION_PROBE(dp4a, S32, "r", "dp4a.s32.s32")
#endif
#if __CUDA_ARCH__ >= 800
INSTRUCTION_PROBE(bf16, Bf16, "r", "fma.rn.bf16x2")
#endif

#define SPECIAL(name)                                                                              \
    static __device__ float name##_of(float x)                                                     \
    {                                                                                              \
        asm volatile(#name ".approx.ftz.f32 %0, %0;" : "+f"(x));                                   \
        return x;                                                                                  \
    }
SPECIAL(rcp)
SPECIAL(rsqrt)
SPECIAL(lg2)
SPECIAL(ex2)
SPECIAL(sin)
SPECIAL(cos)

/* The low bits of these functions are not specified, so the anchor takes a whole number through
 * them and back to itself. */
struct RoundTrip {
    static __device__ uint32_t operate(GczDice &dice, bool second)
    {
        float n = 1 + gcz_roll(&dice) % GCZ_PROBE_ROUND_TRIP;
        if (second)
            return __float2int_rn(rcp_of(rsqrt_of(n * n)));
        float angle = n * (3.0F / GCZ_PROBE_ROUND_TRIP), sine = sin_of(angle),
              cosine = cos_of(angle);
        return __float2int_rn(ex2_of(lg2_of(n)) * (sine * sine + cosine * cosine));
    }
};

struct SpecialFunctions {
    static __device__ uint32_t operate(GczDice &dice, bool near)
    {
        float x = __uint_as_float(roll<Fp32>(dice, near));
        const float results[] = {rcp_of(x), rsqrt_of(fabsf(x)), lg2_of(fabsf(x)),
                                 ex2_of(x), sin_of(x),          cos_of(x)};
        uint32_t bits = 0;
        for (float result : results)
            bits ^= __float_as_uint(result);
        return bits;
    }
};

GCZ_PROBE(probe_sfu)
{
    probe<RoundTrip, SpecialFunctions>(args);
}

/* All threads add to, flip and raise a few counters at once. The order does not matter to these. */
static __device__ void contend(GczDigest &digest, GczDice &dice, uint32_t *counters)
{
#pragma unroll 1
    for (int step = 0; step < GCZ_PROBE_STEPS; step++) {
        uint32_t word = gcz_roll(&dice);
        uint32_t *counter = counters + gcz_roll(&dice) % GCZ_PROBE_COUNTERS;
        atomicAdd(counter, word);
        atomicXor(counter + GCZ_PROBE_COUNTERS, word);
        atomicMax(counter + 2 * GCZ_PROBE_COUNTERS, word);
    }
    __threadfence();
    __syncthreads();
    if (threadIdx.x < 3 * GCZ_PROBE_COUNTERS)
        gcz_digest_add(&digest, atomicExch(counters + threadIdx.x, 0));
    __syncthreads();
}

GCZ_PROBE(probe_atomic)
{
    Probe probe(args);
    __shared__ uint32_t in_shared[3 * GCZ_PROBE_COUNTERS];
    uint32_t *in_l2 = reinterpret_cast<uint32_t *>(args.common.target) + blockIdx.x * args.words;
    if (threadIdx.x < 3 * GCZ_PROBE_COUNTERS)
        in_shared[threadIdx.x] = in_l2[threadIdx.x] = 0;
    __threadfence();
    __syncthreads();
    GczDice dice = gcz_dice_for(args.common.seed, threadIdx.x);
    contend(probe.anchor, dice, in_shared);
    contend(probe.anchor, dice, in_l2);
#pragma unroll 1
    for (uint32_t turn = args.common.turns; turn > 0; turn--) {
        contend(probe.stream, probe.dice, in_shared);
        contend(probe.stream, probe.dice, in_l2);
    }
    probe.report();
}

/* Each turn fills the block's words with new noise, and other warps read it back twice: the first
 * read brings it into L1. The anchor keeps every difference, and counts the last turn's reads. */
template <typename Load>
static __device__ void probe_store(const GczProbeArgs &args, uint32_t *words, Load load)
{
    Probe probe(args);
#pragma unroll 1
    for (uint32_t turn = args.common.turns; turn > 0; turn--) {
        GczFill fill = {gcz_hash(args.stream_seed, turn), 0x9e3779b1U, 0x85ebca6bU, 0};
#pragma unroll 4
        for (uint32_t i = threadIdx.x; i < args.words; i += GCZ_BLOCK_THREADS)
            words[i] = gcz_fill_word(&fill, i);
        __syncthreads();
#pragma unroll 1
        for (int read = 0; read < 2; read++) {
            uint32_t first = (threadIdx.x + GCZ_WARP_THREADS) % GCZ_BLOCK_THREADS;
#pragma unroll 4
            for (uint32_t i = first; i < args.words; i += GCZ_BLOCK_THREADS) {
                uint32_t difference = load(words + i) ^ gcz_fill_word(&fill, i);
                probe.anchor.bits |= difference;
                probe.anchor.sum += uint64_t(difference) + (turn == 1);
            }
        }
        __syncthreads();
    }
    probe.report();
}

#define GLOBAL_LOAD(instruction)                                                                   \
    [](const uint32_t *address) {                                                                  \
        uint32_t word;                                                                             \
        asm volatile(instruction ".u32 %0, [%1];" : "=r"(word) : "l"(address) : "memory");         \
        return word;                                                                               \
    }

static __device__ uint32_t *own_words(const GczProbeArgs &args)
{
    return reinterpret_cast<uint32_t *>(args.common.target) + blockIdx.x * args.words;
}

GCZ_PROBE(probe_shared)
{
    extern __shared__ uint32_t shared_words[];
    probe_store(args, shared_words, [](const volatile uint32_t *address) { return *address; });
}

GCZ_PROBE(probe_l1)
{
    probe_store(args, own_words(args), GLOBAL_LOAD("ld.global.ca"));
}

GCZ_PROBE(probe_l2)
{
    probe_store(args, own_words(args), GLOBAL_LOAD("ld.global.cg"));
}

/* FP32 at its full rate on random mantissas. Each chain circles on an ellipse for ever, and an
 * error moves it to another. A turn is 2 * GCZ_CHAINS multiply-adds. */
struct Fp32Work {
    float x[GCZ_CHAINS], y[GCZ_CHAINS], a, b;

    __device__ explicit Fp32Work(Probe &probe)
    {
        run_anchor<fp32_unit>(probe);
        auto near = [&] { return __uint_as_float(roll<Fp32>(probe.dice, true)); };
        a = 0.75F * fabsf(near());
        b = -fabsf(near());
#pragma unroll
        for (int chain = 0; chain < GCZ_CHAINS; chain++) {
            x[chain] = near();
            y[chain] = near();
        }
    }
    __device__ void turn()
    {
#pragma unroll
        for (int chain = 0; chain < GCZ_CHAINS; chain++)
            x[chain] = fmaf(a, y[chain], x[chain]);
#pragma unroll
        for (int chain = 0; chain < GCZ_CHAINS; chain++)
            y[chain] = fmaf(b, x[chain], y[chain]);
    }
    __device__ void digest(GczDigest &digest) const
    {
#pragma unroll
        for (int chain = 0; chain < GCZ_CHAINS; chain++) {
            gcz_digest_add(&digest, __float_as_uint(x[chain]));
            gcz_digest_add(&digest, __float_as_uint(y[chain]));
        }
    }
};

GCZ_PROBE(load_fp32)
{
    Probe probe(args);
    Fp32Work work(probe);
#pragma unroll 1
    for (uint32_t turn = args.common.turns; turn > 0; turn--) {
#pragma unroll
        for (int i = 0; i < GCZ_LONG_TURN / (2 * GCZ_CHAINS); i++)
            work.turn();
    }
    work.digest(probe.stream);
    probe.report();
}

static __device__ uint4 fill_vector(const GczFill &fill, uint32_t vector)
{
    return {gcz_fill_word(&fill, 4 * vector), gcz_fill_word(&fill, 4 * vector + 1),
            gcz_fill_word(&fill, 4 * vector + 2), gcz_fill_word(&fill, 4 * vector + 3)};
}

/* A warp notes the `differences` in its share of a tile; `first` is this thread's first vector. It
 * pools them, or memory that is wrong throughout would queue enough atomics to trip a watchdog. */
static __device__ void note_damage(const GczProbeArgs &args, uint32_t first,
                                   const uint4 (&differences)[GCZ_SWEEP_VECTORS])
{
    uint64_t place = args.first_word + 4ULL * first;
    uint32_t start = place % args.stretch_words;
    GczDamage own = {};
#pragma unroll
    for (int i = 0; i < 4 * GCZ_SWEEP_VECTORS; i++) {
        const uint4 &vector = differences[i / 4];
        const uint32_t words[] = {vector.x, vector.y, vector.z, vector.w};
        uint32_t word = start + i / 4 * 4 * GCZ_BLOCK_THREADS + i % 4;
        if (words[i % 4] != 0)
            own = {own.words + 1, own.bits | words[i % 4], max(own.first_inverted, ~word), word};
    }
#pragma unroll 1
    for (int distance = GCZ_WARP_THREADS / 2; distance > 0; distance /= 2) {
        auto above = [&](uint32_t word) { return __shfl_down_sync(~0U, word, distance); };
        own = {own.words + above(own.words), own.bits | above(own.bits),
               max(own.first_inverted, above(own.first_inverted)), max(own.last, above(own.last))};
    }
    if (threadIdx.x % GCZ_WARP_THREADS != 0)
        return;
    GczDamage *damage = reinterpret_cast<GczDamage *>(args.damage) + place / args.stretch_words;
    add_to(&tally_of(args.common)->checksum, 1ULL << 32);
    atomicAdd(&damage->words, own.words);
    atomicOr(&damage->bits, own.bits);
    atomicMax(&damage->first_inverted, own.first_inverted);
    atomicMax(&damage->last, own.last);
}

static __device__ void compare(const GczProbeArgs &args, uint32_t first,
                               uint4 (&found)[GCZ_SWEEP_VECTORS])
{
    uint32_t any = 0;
#pragma unroll
    for (int i = 0; i < GCZ_SWEEP_VECTORS; i++) {
        uint4 wanted = fill_vector(args.before, first + i * GCZ_BLOCK_THREADS);
        found[i] = {found[i].x ^ wanted.x, found[i].y ^ wanted.y, found[i].z ^ wanted.z,
                    found[i].w ^ wanted.w};
        any |= found[i].x | found[i].y | found[i].z | found[i].w;
    }
    if (__any_sync(~0U, any != 0))
        note_damage(args, first, found);
}

/* One pass over `tiles` of memory, with arithmetic while each tile's reads are on their way. Blocks
 * that have run out of tiles still do the arithmetic, so that all end with the same digest. */
template <typename Work> static __device__ void sweep(const GczProbeArgs &args)
{
    Probe probe(args);
    Work work(probe);
    uint4 *memory = reinterpret_cast<uint4 *>(args.common.target);
    uint32_t done = 0;
#pragma unroll 1
    for (uint32_t wave = 0; wave < args.tiles; wave += gridDim.x) {
        uint32_t tile = wave + blockIdx.x;
        uint32_t flags = tile < args.tiles ? args.flags : 0;
        tile = flags & GCZ_SWEEP_DOWN ? args.tiles - 1 - tile : tile;
        uint32_t first = tile * GCZ_SWEEP_VECTORS * GCZ_BLOCK_THREADS + threadIdx.x;
        uint4 found[GCZ_SWEEP_VECTORS];
        if (flags & GCZ_SWEEP_READ) {
#pragma unroll
            for (int i = 0; i < GCZ_SWEEP_VECTORS; i++)
                found[i] = __ldcg(memory + first + i * GCZ_BLOCK_THREADS);
        }
#pragma unroll 4
        for (uint32_t turn = args.common.turns; turn > 0; turn--)
            work.turn();
        if (flags & GCZ_SWEEP_READ)
            compare(args, first, found);
        if (flags & GCZ_SWEEP_WRITE) {
#pragma unroll
            for (int i = 0; i < GCZ_SWEEP_VECTORS; i++) {
                uint32_t vector = first + i * GCZ_BLOCK_THREADS;
                memory[vector] = fill_vector(args.after, vector);
            }
        }
        done += flags != 0;
    }
    if (threadIdx.x == 0)
        add_to(&tally_of(args.common)->checksum, done);
    work.digest(probe.stream);
    probe.report();
}

#define SWEEP_KERNEL(name, ...)                                                                    \
    extern "C" __global__ void __launch_bounds__(GCZ_BLOCK_THREADS, 4)                             \
        name(const GczProbeArgs args)                                                              \
    {                                                                                              \
        sweep<__VA_ARGS__>(args);                                                                  \
    }

SWEEP_KERNEL(sweep_fp32, Fp32Work)

#if __CUDA_ARCH__ >= 800
MMA_SHAPE(Fp16Shape, Fragments, Fp16, Fp32, 4, 2, 4, "r",
          "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32" D4_A4_B2 ";")
SWEEP_KERNEL(sweep_fp16_m16n8k16, TensorWork<Fp16Shape, GCZ_SWEEP_CHAINS>)
#endif
