/* What the health check's kernels share; probe-abi.h gives the scheme. */
#pragma once

#include "formats.cuh"
#include "probe-abi.h"
#include "tally.cuh"

#include <type_traits>

#define GCZ_PROBE(name)                                                                            \
    extern "C" __global__ void __launch_bounds__(GCZ_BLOCK_THREADS) name(const GczProbeArgs args)

struct Probe {
    const GczProbeArgs &args;
    Stopwatch start;
    GczDigest anchor, stream;
    GczDice dice; /* the stream's */

    __device__ explicit Probe(const GczProbeArgs &args)
        : args(args), start(Stopwatch::now()), anchor{}, stream{},
          dice(gcz_dice_for(args.stream_seed, threadIdx.x))
    {
    }

    /* Every thread of the block calls this last. It uses no atomics, which have their own probe. */
    __device__ void report()
    {
        __shared__ GczDigest warps[GCZ_BLOCK_THREADS / GCZ_WARP_THREADS][2];
#pragma unroll 1
        for (int distance = GCZ_WARP_THREADS / 2; distance > 0; distance /= 2) {
            merge(anchor, from_lane_above(anchor, distance));
            merge(stream, from_lane_above(stream, distance));
        }
        if (threadIdx.x % GCZ_WARP_THREADS == 0) {
            warps[threadIdx.x / GCZ_WARP_THREADS][0] = anchor;
            warps[threadIdx.x / GCZ_WARP_THREADS][1] = stream;
        }
        __syncthreads();
        if (threadIdx.x != 0)
            return;
#pragma unroll 1
        for (int warp = 1; warp < GCZ_BLOCK_THREADS / GCZ_WARP_THREADS; warp++) {
            merge(anchor, warps[warp][0]);
            merge(stream, warps[warp][1]);
        }
        uint32_t sm;
        asm volatile("mov.u32 %0, %%smid;" : "=r"(sm));
        reinterpret_cast<GczRecord *>(args.records)[blockIdx.x] = {anchor, stream, sm + 1ULL};
        report_time(args.common, start);
    }

  private:
    static __device__ void merge(GczDigest &into, const GczDigest &other)
    {
        into.bits ^= other.bits;
        into.sum += other.sum;
    }
    static __device__ GczDigest from_lane_above(const GczDigest &own, int distance)
    {
        return {__shfl_down_sync(~0U, own.bits, distance),
                __shfl_down_sync(~0U, own.sum, distance)};
    }
};

/* A register of random numbers in `Format`; see gcz_real_word(). */
template <typename Format> static __device__ typename Format::Word roll(GczDice &dice, bool near)
{
    uint32_t word = gcz_roll(&dice);
    if constexpr (Format::EXPONENT_BITS > 0)
        word =
            gcz_real_word(word, Format::BITS < 32 ? Format::BITS : 32, Format::EXPONENT_BITS, near);
    if constexpr (Format::BITS == 64)
        return uint64_t(word) << 32 | gcz_roll(&dice);
    else
        return word;
}

template <typename Format, int N>
static __device__ void roll(typename Format::Word (&words)[N], GczDice &dice, bool near)
{
#pragma unroll
    for (int i = 0; i < N; i++)
        words[i] = roll<Format>(dice, near);
}

/* Adds each element by itself, so that the digest does not depend on how a matrix is laid out. */
template <typename Format, int N>
static __device__ void digest_elements(GczDigest &digest, const typename Format::Word (&words)[N])
{
#pragma unroll
    for (int i = 0; i < N * Format::PER_WORD; i++)
        gcz_digest_add(&digest, words[i / Format::PER_WORD] >> i % Format::PER_WORD * Format::BITS &
                                    ~0ULL >> (64 - Format::BITS));
}

template <typename Format> static __device__ typename Format::Word encode_in_full(int32_t value)
{
    if constexpr (std::is_same_v<Format, Fp8> || std::is_same_v<Format, Fp4>)
        return Format::encode_in_full(value);
    else
        return Format::encode(value);
}

/* Register `word` along a row of A or a column of B in a tensor anchor. */
template <typename Format>
static __device__ typename Format::Word anchor_word(const GczProbeArgs &args, uint32_t tile,
                                                    GczMatrix matrix, uint32_t line, uint32_t word)
{
    typename Format::Word packed = 0;
#pragma unroll 1
    for (int i = 0; i < Format::PER_WORD; i++)
        packed |= encode_in_full<Format>(gcz_tile_operand(&args.common, tile, matrix, line,
                                                          word * Format::PER_WORD + i))
                  << (i * Format::BITS);
    return packed;
}

/* The sign bits of a register of FP16, the format of the loads. */
constexpr uint32_t FP16_SIGNS = 0x80008000U;
