/* What each architecture can do in one clock, and the limits of memory and the link.
 * Pure functions; any thread. */
#pragma once

#include <glib.h>

typedef enum {
    GCZ_RATE_NONE, /* for rows that have no single rate */
    GCZ_RATE_FP32,
    GCZ_RATE_FP64,
    GCZ_RATE_FP16,
    GCZ_RATE_BF16,
    GCZ_RATE_INT32,
    GCZ_RATE_DP4A,
    GCZ_RATE_TENSOR_FP16_ACC16,
    GCZ_RATE_TENSOR_FP16,
    GCZ_RATE_TENSOR_BF16,
    GCZ_RATE_TENSOR_TF32,
    GCZ_RATE_TENSOR_FP8,
    GCZ_RATE_TENSOR_INT8,
    GCZ_RATE_TENSOR_FP64,
    GCZ_RATE_TENSOR_FP4,
    GCZ_RATE_SHARED,
    GCZ_RATE_TENSOR_FP16_SPARSE,
    GCZ_RATE_TENSOR_INT8_SPARSE,
    GCZ_N_RATES,
} GczRate;

typedef struct {
    const char *name;  /* NULL for an architecture that we do not know */
    double cuda_cores; /* in one SM; NAN if unknown */
    double tensor_cores;
    /* Operations, or bytes, per clock per SM, with a multiply-add as two. 0 where the hardware
     * lacks the unit; NAN where its rate is not known. */
    double rates[GCZ_N_RATES];
} GczArch;

/* `capability` is major * 10 + minor. The product name selects the exceptions. */
GczArch gcz_arch_lookup(int capability, const char *product);

/* Bytes a second, or NAN if either figure is missing. Wrong for integrated GPUs. */
double gcz_memory_peak(double clock_hz, double bus_bits);

/* Bytes a second on the wire in one direction, or NAN. */
double gcz_link_peak(double generation, double lanes);
