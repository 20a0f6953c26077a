/* What a rule works with. A comparison with a missing number, which is NAN, is false, so a rule
 * stays silent unless its evidence is there. */
#pragma once

#include "cards/expected.h"
#include "model/finding.h"
#include "model/report.h"

/* The evidence under judgement. Each gives its findings' ids a prefix. */
typedef enum {
    GCZ_SCOPE_CARD,  /* "card.": what holds without a measurement */
    GCZ_SCOPE_RUN,   /* "run.": the benchmarks */
    GCZ_SCOPE_CHECK, /* "health.": the health check */
    GCZ_N_SCOPES,
} GczScope;

typedef struct {
    const GczReport *report;
    const GczDevice *device;
    const GczValues *values; /* the device's */
    const GczExpected *expected;
    GczScope scope;
    GPtrArray *findings; /* of this scope */
    GString *coverage;
    gboolean is_partial; /* part of a check did not run */
} GczCase;

const char *gcz_scope_prefix(GczScope scope);

/* Whether `row`, which may be NULL, is evidence of a measurement's scope. */
gboolean gcz_scope_has_row(GczScope scope, const GczRow *row);

/* The id of a row of model/rows/conditions.h in the case's scope. */
#define GCZ_CONDITION(self, name)                                                                  \
    ((self)->scope == GCZ_SCOPE_CHECK ? GCZ_ID(health, name) : GCZ_ID(run, name))
#define gcz_case_condition(self, name) gcz_case_number(self, GCZ_CONDITION(self, name))
#define gcz_case_limits(self) gcz_values_tags((self)->values, GCZ_CONDITION(self, limits))

/* The device's trusted number or boolean, or else the system's; otherwise NAN. */
double gcz_case_number(const GczCase *self, const char *id);

/* One cause gets one finding: the evidence, the likeliest cause and what to try. */
void gcz_case_add(GczCase *self, const char *id, GczSeverity severity, const char *title,
                  const char *format, ...) G_GNUC_PRINTF(5, 6);

/* A note on why this evidence cannot show that the GPU is normal. */
void gcz_case_gap(GczCase *self, const char *id, const char *title, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* Adds a sentence on what the verdict covers or leaves out. */
void gcz_case_cover(GczCase *self, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Whether the case has a finding with this id, given without its prefix. */
gboolean gcz_case_has(const GczCase *self, const char *id);

/* Whether it has any that rules out "normal". */
gboolean gcz_case_is_unsettled(const GczCase *self);
