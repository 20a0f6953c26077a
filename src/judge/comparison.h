/* GPUs held against a baseline, or a fleet against itself. Pure; any thread. */
#pragma once

#include "judge/cohort.h"

/* A GPU that a report should have, and has not. */
typedef struct {
    const char *name; /* of that report */
    const GczEntry *counterpart;
} GczMissing;

/* A translated sentence. Caller frees. */
char *gcz_missing_describe(const GczMissing *missing);

typedef struct {
    gboolean is_pair;
    GPtrArray *entries;
    GPtrArray *groups;     /* of GczCohort */
    GArray *missing;       /* of GczMissing */
    GPtrArray *unreadable; /* owns the names of files that were left out; for the caller to fill */
} GczComparison;

/* `entries` owns two or more GczEntry, those of a report together. The first `n_baselines` are the
 * baseline and the others are paired with them; with none, all are a fleet. `only` is as for
 * gcz_id_matches(). */
GczComparison *gcz_compare(GPtrArray *entries, guint n_baselines, const char *const *only);
void gcz_comparison_free(GczComparison *comparison);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GczComparison, gcz_comparison_free)
