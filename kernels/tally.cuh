/* How a kernel reports its checksum and the clock that it ran at. */
#pragma once

#include "abi.h"

#define TOOLKIT_VERSION (__CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__)

/* Declares an entry point under the name that the host looks up. */
#define GCZ_KERNEL(name, threads)                                                                  \
    extern "C" __global__ void __launch_bounds__(threads) name(const GczKernelArgs args)

struct Stopwatch {
    uint64_t cycles;
    uint64_t nanoseconds;

    static __device__ Stopwatch now()
    {
        Stopwatch time;
        asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(time.nanoseconds)::"memory");
        asm volatile("mov.u64 %0, %%clock64;" : "=l"(time.cycles)::"memory");
        return time;
    }
};

static __device__ GczTally *tally_of(const GczKernelArgs &args)
{
    return reinterpret_cast<GczTally *>(args.tally);
}

static __device__ void add_to(uint64_t *total, uint64_t amount)
{
    atomicAdd(reinterpret_cast<unsigned long long *>(total), amount);
}

/* One thread of a block calls this. */
static __device__ void report_time(const GczKernelArgs &args, const Stopwatch &start)
{
    Stopwatch end = Stopwatch::now();
    add_to(&tally_of(args)->cycles, end.cycles - start.cycles);
    add_to(&tally_of(args)->nanoseconds, end.nanoseconds - start.nanoseconds);
}

/* Every thread of a block calls this with its own result. */
static __device__ void report_sum(const GczKernelArgs &args, uint64_t result)
{
    __shared__ uint64_t warp_sums[GCZ_WARP_THREADS];
    for (int distance = GCZ_WARP_THREADS / 2; distance > 0; distance /= 2)
        result += __shfl_down_sync(~0U, result, distance);
    if (threadIdx.x % GCZ_WARP_THREADS == 0)
        warp_sums[threadIdx.x / GCZ_WARP_THREADS] = result;
    __syncthreads();
    if (threadIdx.x == 0) {
        for (unsigned warp = 1; warp < blockDim.x / GCZ_WARP_THREADS; warp++)
            result += warp_sums[warp];
        add_to(&tally_of(args)->checksum, result);
    }
}

static __device__ void report(const GczKernelArgs &args, uint64_t result, const Stopwatch &start)
{
    report_sum(args, result);
    if (threadIdx.x == 0)
        report_time(args, start);
}
