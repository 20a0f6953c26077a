/* One of the check's kernels on every SM at once, with its results compared bit for bit;
 * kernels/probe-abi.h gives the scheme. The GPU's thread. */
#pragma once

#include "bench/families.h"
#include "check/state.h"
#include "check/unit-list.h"

typedef enum {
    GCZ_USE_PROBE, /* operands from the whole range */
    GCZ_USE_LOAD,  /* the unit at its full rate */
    GCZ_USE_SWEEP, /* the same beside the memory test */
} GczProbeUse;

typedef struct {
    GczTrial trial; /* first, so that the runner's trial leads back here; its work is loop turns */
    GczBenchmark benchmark;
    GczCheck *check;
    const GczUnitKind *unit;
    GczProbeUse use;
    GczProbeArgs args;
    guint shared_bytes;
    GczDigest anchor;
    double operations;                  /* of a load or a sweep, in one turn of one block */
    gboolean answered[GCZ_MOST_SMS];    /* by SM */
    guint sms;                          /* how many have */
    gboolean was_wrong, was_unverified; /* in any launch */
} GczUnitProbe;

/* The check's probe of `unit`, made when first needed in a round. Fails with GCZ_ERROR_UNSUPPORTED
 * where the GPU lacks the unit. `variant` may name a tensor kernel other than the GPU's best. */
GczUnitProbe *gcz_probe_get(GczCheck *check, const GczUnitKind *unit, GczProbeUse use,
                            const GczTensorVariant *variant, GError **error);

/* Launches `trial.work` turns on fresh operands. Wrong results do not make it fail: they go into
 * the evidence, and fail the unit and the running part. `checksum` may be NULL. */
gboolean gcz_probe_launch(GczUnitProbe *probe, GczSample *sample, guint64 *checksum,
                          GError **error);

/* Likewise, with as many turns as would have made the last launch take `seconds`. */
gboolean gcz_probe_launch_for(GczUnitProbe *probe, double seconds, GError **error);

/* FALSE if any of its launches was wrong, or could not be verified. */
gboolean gcz_probe_was_right(const GczUnitProbe *probe, GError **error);
