/* Number formats as they sit in a register. `encode` gives one element's bits for a small integer;
 * `total` sums the elements of a register. */
#pragma once

#include "abi.h"

template <int ELEMENT_BITS, int EXPONENT = 0> struct Packed {
    using Word = uint32_t;
    static constexpr int BITS = ELEMENT_BITS;
    static constexpr int EXPONENT_BITS = EXPONENT; /* 0 where any bits will do as an operand */
    static constexpr int PER_WORD = 32 / BITS;
};

struct Fp32 : Packed<32, 8> {
    static __device__ Word encode(int32_t value)
    {
        return __float_as_uint(static_cast<float>(value));
    }
    static __device__ int32_t total(Word word)
    {
        return static_cast<int32_t>(__uint_as_float(word));
    }
};

struct Fp16 : Packed<16, 5> {
    static __device__ Word encode(int32_t value)
    {
        uint16_t bits;
        asm("cvt.rn.f16.s32 %0, %1;" : "=h"(bits) : "r"(value));
        return bits;
    }
    static __device__ int32_t total(Word word)
    {
        int32_t low, high;
        asm("{ .reg .b16 l, h; mov.b32 {l, h}, %2; cvt.rzi.s32.f16 %0, l; cvt.rzi.s32.f16 %1, h; }"
            : "=r"(low), "=r"(high)
            : "r"(word));
        return low + high;
    }
};

struct Bf16 : Packed<16, 8> {
    static __device__ Word encode(int32_t value)
    {
        return Fp32::encode(value) >> 16;
    }
    static __device__ int32_t total(Word word)
    {
        return Fp32::total(word << 16) + Fp32::total(word & 0xffff0000U);
    }
};

/* The narrowest formats. Their benchmarks need only a sign, and would lose time to more. */
template <int BITS, int MANTISSA, int BIAS, int EXPONENT>
struct Minifloat : Packed<BITS, EXPONENT> {
    static __device__ uint32_t encode(int32_t value)
    {
        return value < 0 ? BIAS << MANTISSA | 1U << (BITS - 1) : BIAS << MANTISSA;
    }
    /* For any integer but 0 that the format holds exactly. */
    static __device__ uint32_t encode_in_full(int32_t value)
    {
        return encode(value) + ((Fp32::encode(abs(value)) - Fp32::encode(1)) >> (23 - MANTISSA));
    }
};
using Fp8 = Minifloat<8, 3, 7, 4>; /* E4M3 */
using Fp4 = Minifloat<4, 1, 1, 0>; /* E2M1, which has neither infinities nor NaNs */

template <int BITS> struct Signed : Packed<BITS> {
    static __device__ uint32_t encode(int32_t value)
    {
        return static_cast<uint32_t>(value) & ~0U >> (32 - BITS);
    }
    static __device__ int32_t total(uint32_t word)
    {
        static_assert(BITS == 32, "only whole words accumulate");
        return static_cast<int32_t>(word);
    }
};
using S8 = Signed<8>;
using S32 = Signed<32>;

struct Fp64 {
    using Word = uint64_t;
    static constexpr int BITS = 64;
    static constexpr int EXPONENT_BITS = 11;
    static constexpr int PER_WORD = 1;
    static __device__ Word encode(int32_t value)
    {
        return __double_as_longlong(static_cast<double>(value));
    }
    static __device__ int32_t total(Word word)
    {
        return static_cast<int32_t>(__longlong_as_double(word));
    }
};

/* A register of `element(0)`, `element(1)` and so on. */
template <typename Format, typename Element>
static __device__ typename Format::Word pack(Element element)
{
    typename Format::Word word = 0;
#pragma unroll
    for (int i = 0; i < Format::PER_WORD; i++)
        word |= Format::encode(element(i)) << (i * Format::BITS);
    return word;
}

/* Register `word` along a row of tensor operand A or a column of B. */
template <typename Format>
static __device__ typename Format::Word operand_word(const GczKernelArgs &args, GczMatrix matrix,
                                                     uint32_t line, uint32_t word, int32_t sign = 1)
{
    return pack<Format>([&](int i) {
        return sign * gcz_operand(&args, matrix, line, word * Format::PER_WORD + i);
    });
}
