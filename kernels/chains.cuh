/* Chains of dependent multiply-adds whose end the host can work out without running them.
 *
 * A chain is a pair stepped by x += a * y, y += b * x. That map is linear and invertible, so the
 * host takes a matrix power, and a single lost or wrong operation changes the end. Floating-point
 * chains use a = 1, b = -1, which circles through small non-zero integers and never rounds. */
#pragma once

#include "tally.cuh"

template <typename T> struct Real {
    using Word = T;
    static __device__ Word multiplier(const GczKernelArgs &args, uint32_t which)
    {
        return which == 0 ? args.one : -args.one;
    }
    static __device__ Word from(int32_t value)
    {
        return static_cast<T>(value);
    }
    static __device__ int64_t total(Word word)
    {
        return static_cast<int32_t>(word);
    }
    static __device__ Word mad(Word a, Word y, Word x)
    {
        return fma(a, y, x);
    }
};

template <typename Type> struct Chains {
    using Word = typename Type::Word;
    Word x[GCZ_CHAINS], y[GCZ_CHAINS], a, b;

    /* `start(slot)` gives each of the 2 * GCZ_CHAINS starting values. */
    template <typename Start> __device__ Chains(const GczKernelArgs &args, Start start)
    {
        a = Type::multiplier(args, 0);
        b = Type::multiplier(args, 1);
#pragma unroll
        for (int chain = 0; chain < GCZ_CHAINS; chain++) {
            x[chain] = Type::from(start(2 * chain));
            y[chain] = Type::from(start(2 * chain + 1));
        }
    }

    /* 2 * GCZ_CHAINS multiply-adds. */
    __device__ void step()
    {
#pragma unroll
        for (int chain = 0; chain < GCZ_CHAINS; chain++)
            x[chain] = Type::mad(a, y[chain], x[chain]);
#pragma unroll
        for (int chain = 0; chain < GCZ_CHAINS; chain++)
            y[chain] = Type::mad(b, x[chain], y[chain]);
    }

    /* As many again: every word w becomes 1 - w, which is as invertible. Packed pairs only. */
    __device__ void reflect()
    {
#pragma unroll
        for (int chain = 0; chain < GCZ_CHAINS; chain++)
            x[chain] = Type::mad(b, x[chain], Type::ONE);
#pragma unroll
        for (int chain = 0; chain < GCZ_CHAINS; chain++)
            y[chain] = Type::mad(b, y[chain], Type::ONE);
    }

    /* As many again, which cancel: x gains m * y and loses it. Exact in FP32 at any magnitude. */
    __device__ void churn(Word m)
    {
#pragma unroll
        for (int i = 0; i < 2 * GCZ_CHAINS; i++) {
            int chain = i % GCZ_CHAINS;
            x[chain] = Type::mad(i < GCZ_CHAINS ? m : -m, y[chain], x[chain]);
        }
    }

    __device__ uint64_t checksum() const
    {
        uint64_t sum = 0;
#pragma unroll
        for (int chain = 0; chain < GCZ_CHAINS; chain++)
            sum += Type::total(x[chain]) + 3 * Type::total(y[chain]);
        return sum;
    }
};
