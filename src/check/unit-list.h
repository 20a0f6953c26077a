/* The units that the check tries on every SM, and the kernels that do it. */
#pragma once

#include "check/anchors.h"
#include "model/rows.h"

/* What a probe fills and reads back. */
typedef enum {
    GCZ_STORE_NONE,
    GCZ_STORE_COUNTERS,
    GCZ_STORE_SHARED,
    GCZ_STORE_L1,
    GCZ_STORE_L2,
} GczStore;

typedef struct {
    const GczRow *row;
    /* The benchmark that tells whether a GPU has the unit, or NULL if all have. A tensor
     * benchmark's kernel also gives the name. */
    const GczRow *benchmark;
    const char *name; /* of its kernels, after "probe_", "load_" or "sweep_" */
    GczAnchor anchor; /* for a tensor format, that of its sums */
    guint magnitude;  /* the largest operand of a tensor anchor whose sums are still exact */
    GczStore store;
} GczUnitKind;

extern const GczUnitKind gcz_unit_kinds[];
extern const gsize gcz_n_unit_kinds;

/* The two that the loads run on. */
extern const GczUnitKind *const gcz_unit_fp32, *const gcz_unit_tensor_fp16;
