/* The chosen benchmarks on the lab's GPU, measured once or pass after pass. Worker thread. */
#pragma once

#include "bench/conditions.h"
#include "bench/lab.h"
#include "bench/runner.h"

typedef struct {
    GczLab *lab;
    GArray *rows; /* private */
    gboolean has_every_row;
    GczTrial warm_up;
    GczConditions conditions;
    GczMarks marks;        /* for every value */
    double progress_start; /* the part of the job's progress that a pass covers */
    double progress_span;
} GczSuite;

/* Opens the session. If that fails, every chosen row is stored as failed for that reason. */
GczSuite *gcz_suite_new(GczLab *lab, const char *const *only, GError **error);
void gcz_suite_free(GczSuite *suite);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GczSuite, gcz_suite_free)

/* Warms the GPU up until its clock has settled. */
gboolean gcz_suite_settle(GczSuite *suite, GError **error);

/* Measures each row that has not yet failed, storing and publishing as it goes. Those that need the
 * host take turns with other GPUs, and a sustained load skips them rather than wait. */
gboolean gcz_suite_pass(GczSuite *suite, GczEffort effort, GError **error);
