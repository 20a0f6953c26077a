/* Two GPUs side by side, or many against the median of their model. Pure; any thread. */
#pragma once

#include "model/report.h"

/* One device of a report. */
typedef struct {
    char *label; /* clean */
    GczReport *report;
    const GczDevice *device;
} GczEntry;

GczEntry *gcz_entry_new(const char *label, const GczReport *report, guint position);
void gcz_entry_free(GczEntry *entry);

typedef enum {
    GCZ_OUTCOME_SAME, /* within the noise */
    GCZ_OUTCOME_BETTER,
    GCZ_OUTCOME_WORSE,
    GCZ_OUTCOME_LOST,    /* only the baseline has a figure */
    GCZ_OUTCOME_GAINED,  /* only the other has */
    GCZ_OUTCOME_CHANGED, /* a property that differs */
} GczOutcome;

typedef struct {
    const char *id;
    const GczEntry *entry;
    const GczValue *baseline, *value; /* one of them may be NULL */
    double ratio;                     /* the value over the baseline, or NAN */
    double noise;                     /* the least relative difference that counts, or NAN */
    GczOutcome outcome;
    const char *caveat; /* untranslated, or NULL */
} GczDifference;

typedef struct {
    char *model;
    GPtrArray *entries;
    GczValues *medians; /* NULL for a pair, whose first entry is the baseline */
    GArray *rows;       /* of GczDifference: every row of a pair, or the outliers of a fleet */
    GArray *changes;    /* likewise for the properties */
} GczCohort;

typedef struct {
    gboolean is_pair;
    GPtrArray *entries;
    GPtrArray *groups; /* of GczCohort */
} GczComparison;

/* A model needs this many reports before any can be called an outlier. */
#define GCZ_MIN_COHORT 3

/* `entries` owns two or more GczEntry. `only` is as for gcz_id_matches(). */
GczComparison *gcz_compare(GPtrArray *entries, const char *const *only);
void gcz_comparison_free(GczComparison *comparison);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GczComparison, gcz_comparison_free)

/* How fast the value is as a share of the baseline: for a latency, the inverse of the ratio. */
double gcz_difference_speed(const GczDifference *difference);

const char *gcz_outcome_name(GczOutcome outcome);
