/* FP4 tensor throughput on compute capability 12.x. Only the block-scaled instruction runs at the
 * FP4 rate; every scale is 1 (0x7f in UE8M0). */
#include "mma.cuh"

MMA_KERNEL(fp4_m16n8k64, Fragments, Fp4, Fp32, 4, 2, 4, "r",
           "{ .reg .b32 one; mov.b32 one, 0x7f7f7f7f;\n"
           "mma.sync.aligned.m16n8k64.row.col.kind::mxf4.block_scale.scale_vec::2X"
           ".f32.e2m1.e2m1.f32.ue8m0" D4_A4_B2 ", one, {0, 0}, one, {0, 0}; }")
