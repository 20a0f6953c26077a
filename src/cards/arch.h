/* What each architecture can do in one clock, and the limits of memory and the link.
 * Pure functions; any thread. */
#pragma once

#include "model/row.h"

typedef struct {
    const char *name;  /* NULL for an architecture that we do not know */
    double cuda_cores; /* in one SM; NAN if unknown */
    double tensor_cores;
    /* Operations, or bytes, per clock per SM, with a multiply-add as two. 0 where the hardware
     * lacks the unit; NAN where its rate is not known. */
    double rates[GCZ_N_RATES];
} GczArch;

/* `capability` is major * 10 + minor. The product name selects the catalogue's caps. */
GczArch gcz_arch_lookup(int capability, const char *product);

/* Bytes a second, or NAN if either figure is missing. Wrong for integrated GPUs. */
double gcz_memory_peak(double clock_hz, double bus_bits);

/* Bytes a second on the wire in one direction, or NAN. */
double gcz_link_peak(double generation, double lanes);
