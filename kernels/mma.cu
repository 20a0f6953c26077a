/* Tensor core throughput through mma.sync: the largest shape of each generation from Volta on.
 * Older shapes are also built for Hopper, where tests/gpu can check their results. */
#include "mma.cuh"

#if __CUDA_ARCH__ < 750 || __CUDA_ARCH__ == 900
/* Volta: each quarter of a warp multiplies its own 8x8x4 tile, a line to a thread. */
template <typename Operand, typename Sum, int A, int B, int D>
struct QuadPairs : Fragments<Operand, Sum, A, B, D> {
    static __device__ Place place(GczMatrix, uint32_t lane, uint32_t index)
    {
        return {lane % 4 + 4 * (lane / 16), index};
    }
    static __device__ uint32_t tile(uint32_t thread)
    {
        return thread / GCZ_WARP_THREADS * 4 + thread / 4 % 4;
    }
};

MMA_KERNEL(fp16_m8n8k4, QuadPairs, Fp16, Fp32, 2, 2, 8, "r",
           "mma.sync.aligned.m8n8k4.row.col.f32.f16.f16.f32 {%0,%1,%2,%3,%4,%5,%6,%7}, {%8,%9},"
           " {%10,%11}, {%0,%1,%2,%3,%4,%5,%6,%7};")
MMA_LOAD(fp16_m8n8k4)
MMA_KERNEL(fp16_acc16_m8n8k4, QuadPairs, Fp16, Fp16, 2, 2, 4, "r",
           "mma.sync.aligned.m8n8k4.row.col.f16.f16.f16.f16 {%0,%1,%2,%3}, {%4,%5}, {%6,%7},"
           " {%0,%1,%2,%3};")
#endif

#if __CUDA_ARCH__ == 750 || __CUDA_ARCH__ == 900
MMA_KERNEL(fp16_m16n8k8, Fragments, Fp16, Fp32, 2, 1, 4, "r",
           "mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5}, {%6},"
           " {%0,%1,%2,%3};")
MMA_LOAD(fp16_m16n8k8)
MMA_KERNEL(fp16_acc16_m16n8k8, Fragments, Fp16, Fp16, 2, 1, 2, "r",
           "mma.sync.aligned.m16n8k8.row.col.f16.f16.f16.f16 {%0,%1}, {%2,%3}, {%4}, {%0,%1};")
MMA_KERNEL(int8_m8n8k16, Fragments, S8, S32, 1, 1, 2, "r",
           "mma.sync.aligned.m8n8k16.row.col.s32.s8.s8.s32 {%0,%1}, {%2}, {%3}, {%0,%1};")
#endif

#if __CUDA_ARCH__ >= 800
MMA_KERNEL(fp16_m16n8k16, Fragments, Fp16, Fp32, 4, 2, 4, "r",
           "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32" D4_A4_B2 ";")
MMA_LOAD(fp16_m16n8k16)
MMA_KERNEL(fp16_acc16_m16n8k16, Fragments, Fp16, Fp16, 4, 2, 2, "r",
           "mma.sync.aligned.m16n8k16.row.col.f16.f16.f16.f16 {%0,%1}, {%2,%3,%4,%5}, {%6,%7},"
           " {%0,%1};")
MMA_KERNEL(bf16_m16n8k16, Fragments, Bf16, Fp32, 4, 2, 4, "r",
           "mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32" D4_A4_B2 ";")
MMA_KERNEL(tf32_m16n8k8, Fragments, Fp32, Fp32, 4, 2, 4, "r",
           "mma.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32" D4_A4_B2 ";")
MMA_KERNEL(int8_m16n8k32, Fragments, S8, S32, 4, 2, 4, "r",
           "mma.sync.aligned.m16n8k32.row.col.s32.s8.s8.s32" D4_A4_B2 ";")

/* Hopper and later run the unordered form far more slowly. */
#if TOOLKIT_VERSION >= 1205
#define MMA_SPARSE "mma.sp::ordered_metadata.sync.aligned"
#else
#define MMA_SPARSE "mma.sp.sync.aligned"
#endif
#define SPARSE_OPERANDS " {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9,%10,%11}, {%0,%1,%2,%3}, %12, 0;"

MMA_KERNEL(fp16_sparse_m16n8k32, Fragments, Fp16, Fp32, 4, 4, 4, "r",
           MMA_SPARSE ".m16n8k32.row.col.f32.f16.f16.f32" SPARSE_OPERANDS)
MMA_KERNEL(int8_sparse_m16n8k64, Fragments, S8, S32, 4, 4, 4, "r",
           MMA_SPARSE ".m16n8k64.row.col.s32.s8.s8.s32" SPARSE_OPERANDS)
#endif

#if __CUDA_ARCH__ == 800 || __CUDA_ARCH__ == 900
MMA_KERNEL(fp64_m8n8k4, Fragments, Fp64, Fp64, 1, 1, 2, "l",
           "mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0,%1}, {%2}, {%3}, {%0,%1};")
#endif

#if __CUDA_ARCH__ >= 890 && TOOLKIT_VERSION >= 1204
MMA_KERNEL(fp8_m16n8k32, Fragments, Fp8, Fp32, 4, 2, 4, "r",
           "mma.sync.aligned.m16n8k32.row.col.f32.e4m3.e4m3.f32" D4_A4_B2 ";")
#endif

#if __CUDA_ARCH__ >= 900
MMA_KERNEL(fp64_m16n8k8, Fragments, Fp64, Fp64, 4, 2, 4, "l",
           "mma.sync.aligned.m16n8k8.row.col.f64.f64.f64.f64" D4_A4_B2 ";")
#endif
