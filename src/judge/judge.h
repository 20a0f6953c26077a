/* What a report says about its GPU. Pure functions of the report, in the calling thread's
 * language; any thread. */
#pragma once

#include "model/finding.h"
#include "model/report.h"

/* The findings, gravest first. Those of the health check have ids under "health.". Caller frees. */
GPtrArray *gcz_findings_for(const GczDevice *device);

gboolean gcz_finding_is_from_check(const GczFinding *finding);

/* One sentence on whether the measurements are normal; NULL if there are none. */
const char *gcz_findings_summary(const GczDevice *device, const GPtrArray *findings);

typedef enum {
    GCZ_VERDICT_NONE, /* no check has ended */
    GCZ_VERDICT_PASS,
    GCZ_VERDICT_WARNING,
    GCZ_VERDICT_INCOMPLETE,
    GCZ_VERDICT_FAIL,
} GczVerdict;

/* Judges the check's values; gcz_verdict_stored() reads the judgement that the check left. */
GczVerdict gcz_verdict_judge(const GczDevice *device);
GczVerdict gcz_verdict_stored(const GczDevice *device);

/* Untranslated. */
const char *gcz_verdict_word(GczVerdict verdict);
const char *gcz_verdict_meaning(GczVerdict verdict);
