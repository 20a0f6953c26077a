/* The rules behind findings.h. A comparison with a missing number, which is NAN, is false, so a
 * rule stays silent unless its evidence is there. */
#pragma once

#include "model/finding.h"
#include "model/report.h"

typedef struct {
    const GczValues *values;
    const char *prefix; /* of the conditions: "run." or "health." */
    GPtrArray *findings;
} GczCase;

double gcz_case_number(const GczCase *self, const char *id);
double gcz_case_condition(const GczCase *self, const char *name);
/* GCZ_NVML_REASON_* bits. */
guint64 gcz_case_limits(const GczCase *self);

void gcz_case_add(GczCase *self, const char *id, GczSeverity severity, const char *title,
                  const char *format, ...) G_GNUC_PRINTF(5, 6);

/* Link, limits, other programs and error counters, under either prefix. */
void gcz_rules_conditions(GczCase *self);

/* The benchmarks' figures. */
void gcz_rules_benchmarks(GczCase *self);

/* The share of its burst rate that the GPU kept under the check's load. */
double gcz_case_kept(const GczCase *self);

/* The parts of the health check. */
void gcz_rules_check(GczCase *self);
extern const GczRow *const gcz_check_parts[];
