/* GPUs that are compared with each other. Pure; any thread. */
#pragma once

#include "judge/difference.h"

/* A baseline and its candidate, or a fleet's GPUs of one model. */
typedef struct {
    char *model;
    GPtrArray *entries;
    GczValues *medians; /* NULL for a pair */
    /* These hold GczDifference. */
    GArray *rows;        /* every row of a pair, or the outliers of a fleet */
    GArray *changes;     /* likewise for the properties */
    GArray *shortfalls;  /* rows that are lost, or slower by more than a measurement's noise */
    gboolean has_ratios; /* some figure had another to be held against */
    GPtrArray *made;     /* owns the values that no report does */
} GczCohort;

/* A model needs this many GPUs before any can be called an outlier. */
#define GCZ_MIN_COHORT 3

/* These fill in a cohort that has its entries: a fleet's medians and rows, and either kind's
 * changes. `only` is as for gcz_id_matches(). */
void gcz_cohort_find_outliers(GczCohort *cohort, const char *const *only);
void gcz_cohort_find_changes(GczCohort *cohort);
