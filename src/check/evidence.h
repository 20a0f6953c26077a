/* Where the check found right and wrong results: what becomes the maps of model/check.h. */
#pragma once

#include "kernels/probe-abi.h"
#include "model/check.h"

/* SMs are numbered below this, though not always without gaps. */
#define GCZ_MOST_SMS 1024
#define GCZ_MOST_STRETCHES 256

typedef struct {
    guint sms;
    guint64 stretch_bytes;
    guint stretches;
    /* A bit for each GczPart: those that will test it, and those that it has passed. */
    guint32 sm_plan, stretch_plan;
    guint32 sm_passed[GCZ_MOST_SMS], stretch_passed[GCZ_MOST_STRETCHES];
    gboolean sm_seen[GCZ_MOST_SMS];
    guint64 wrong_words;
    GczCurve *sm_faults, *memory_faults, *bits;
} GczEvidence;

GczEvidence *gcz_evidence_new(guint sms);
void gcz_evidence_free(GczEvidence *evidence);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GczEvidence, gcz_evidence_free)

void gcz_evidence_add_wrong_result(GczEvidence *evidence, GczPart part, const GczRow *unit,
                                   guint sm, guint64 bits);
void gcz_evidence_add_damage(GczEvidence *evidence, GczPart part, guint stretch,
                             const GczDamage *damage);

/* Gives the device the curves as they now stand. */
void gcz_evidence_store(const GczEvidence *evidence, GczDevice *device);
