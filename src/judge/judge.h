/* The one judge of a GPU, for every command and page. Pure functions of a report, in the calling
 * thread's language; any thread. */
#pragma once

#include "cards/expected.h"
#include "model/finding.h"
#include "model/report.h"

typedef struct {
    const GczDevice *device; /* which the report owns */
    GczExpected expected;
    GczVerdict verdict; /* on all the evidence */
    /* Leaving the benchmarks out; GCZ_VERDICT_NONE if no health check has begun. */
    GczVerdict check;
    gboolean check_is_partial; /* part of it did not run, whatever the rest showed */
    char *headline;            /* one sentence, to follow the verdict's label */
    char *coverage;            /* what the verdict rests on, and what could not be judged */
    char *history;             /* what a file said of it, if that differs; otherwise NULL */
    GPtrArray *findings;       /* of GczFinding, the gravest first */
} GczJudgement;

GczJudgement *gcz_judge(const GczReport *report, const GczDevice *device);
void gcz_judgement_free(GczJudgement *judgement);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GczJudgement, gcz_judgement_free)

/* A GczJudgement for each device, the worst first. Caller frees. */
GPtrArray *gcz_judge_all(const GczReport *report);

/* Whether a command that measured this GPU may exit with 0. */
gboolean gcz_judgement_passes(const GczJudgement *judgement, gboolean strict);

/* An untranslated sentence on what a health check's verdict means. */
const char *gcz_check_meaning(GczVerdict verdict);

gboolean gcz_finding_is_from_check(const GczFinding *finding);

/* A copy to be written, in which each check that was just run has its `health.verdict`. */
GczReport *gcz_report_with_verdicts(const GczReport *report);
