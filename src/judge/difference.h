/* One row of one GPU, held against another figure. Pure; any thread. */
#pragma once

#include "model/report.h"
#include "model/verdict.h"

/* One device of a report. */
typedef struct {
    char *name;  /* of the report; clean */
    char *label; /* the name, and which GPU if the report has several */
    GczReport *report;
    const GczDevice *device;
    gboolean is_reference; /* it stands for any healthy GPU of its model */
    GczVerdict verdict;    /* set by gcz_compare() */
} GczEntry;

GczEntry *gcz_entry_new(const char *name, const GczReport *report, guint position);
void gcz_entry_free(GczEntry *entry);

typedef enum {
    GCZ_OUTCOME_SAME, /* within the noise */
    GCZ_OUTCOME_BETTER,
    GCZ_OUTCOME_WORSE,
    GCZ_OUTCOME_LOST,    /* only the baseline has a figure */
    GCZ_OUTCOME_GAINED,  /* only the other has */
    GCZ_OUTCOME_CHANGED, /* a property that differs */
} GczOutcome;

/* The id of a change of verdict, whose values are gcz_verdict_name()s. */
#define GCZ_VERDICT_ID "verdict"

typedef struct {
    const char *id;
    const GczEntry *entry;
    const GczValue *baseline, *value; /* one of them may be NULL */
    double ratio;                     /* the value over the baseline, or NAN */
    double noise;                     /* the least relative difference that counts, or NAN */
    GczOutcome outcome;
    const char *caveat; /* untranslated, or NULL */
} GczDifference;

/* `entry`'s row against `baseline`. The id is borrowed. */
GczDifference gcz_differ(const char *id, const GczEntry *entry, const GczValue *baseline,
                         double noise);

/* How fast the value is as a share of the baseline: for a latency, the inverse of the ratio. */
double gcz_difference_speed(const GczDifference *difference);

const char *gcz_outcome_name(GczOutcome outcome);

/* Whether `value`, which may be NULL, is a rate or a time that can be compared. */
gboolean gcz_value_is_figure(const GczValue *value);

/* What two runs on one healthy GPU may differ by in this row, as a fraction. */
double gcz_least_noise(const char *id);

/* Whether the row depends on where a GPU sits in its node, so that it can only be held against a
 * GPU with the same index. */
gboolean gcz_row_is_positional(const char *id);

/* Whether a GPU that measured as much as another must have this row too. */
gboolean gcz_row_is_expected(const char *id);

/* The ids of the rates and times that `entries` may have, in the order shown. The strings are
 * borrowed; `only` is as for gcz_id_matches(). Caller frees. */
GPtrArray *gcz_measured_ids(const GPtrArray *entries, const char *const *only);
