/* The families of benchmarks, a file each. */
#pragma once

#include "bench/benchmark.h"

extern const GczFamily gcz_family_arithmetic;
extern const GczFamily gcz_family_tensor, gcz_family_tensor_fp64;
extern const GczFamily gcz_family_read, gcz_family_write, gcz_family_kernel_copy;
extern const GczFamily gcz_family_shared, gcz_family_roofline;
extern const GczFamily gcz_family_copy;
extern const GczFamily gcz_family_chase, gcz_family_launch;

/* A tensor kernel, and the compute capabilities on which it is the best for its format. */
typedef struct {
    const char *format; /* a benchmark's `kernel` */
    int first, last;
    GczModule module;
    const char *kernel;
    const char *instruction;
    GczTensorShape shape;
} GczTensorVariant;

extern const GczTensorVariant gcz_tensor_variants[];
extern const gsize gcz_n_tensor_variants;

/* The kernel that is best for `format` at that compute capability, or NULL. */
const GczTensorVariant *gcz_tensor_variant_for(const char *format, int capability);
