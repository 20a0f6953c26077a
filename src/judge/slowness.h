/* How a GPU's rates fall short of its model's. The rules that know a cause each take the symptoms
 * that it explains, so that none is told twice. */
#pragma once

#include "judge/case.h"

typedef enum {
    GCZ_SLOW_CLOCK = 1 << 0,
    GCZ_SLOW_MEMORY = 1 << 1,
    GCZ_SLOW_UNITS = 1 << 2, /* too little work for the clock */
} GczSlow;

#define GCZ_N_SYMPTOMS 3

/* CUDA-Z and bandwidthTest measure briefly and without a warm-up, so only figures under this share
 * of the model's mean much. */
#define GCZ_ROUGH_FLOOR 0.5

typedef struct {
    GczSlow found;
    GczSlow unexplained;
    struct {
        GczSeverity severity;
        char *evidence;
    } symptoms[GCZ_N_SYMPTOMS]; /* in the order of GczSlow's bits */
    GczSeverity ceiling;        /* a warning, where the figures cannot prove a fault */
    double kept;                /* of its burst rate under the check's load, or NAN */
} GczSlowness;

GczSlowness gcz_slowness_find(const GczCase *self);
void gcz_slowness_clear(GczSlowness *slowness);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GczSlowness, gcz_slowness_clear)

/* The least that a healthy card reaches in the row of `value`, a rate of `report`'s; or NAN. */
double gcz_least_healthy_rate(const GczReport *report, const GczExpected *expected,
                              const GczValue *value);

/* The figures that a case's speed is judged by. NULL unless they were measured undisturbed. */
const GczValue *gcz_case_arithmetic(const GczCase *self);
const GczValue *gcz_case_memory(const GczCase *self);

typedef struct {
    const char *id;
    const char *title;
    GczSlow explains;
    GczSeverity least;     /* even without a symptom */
    gboolean is_no_defect; /* the owner chose it, so it is a warning at most */
} GczCause;

/* Adds the cause's finding: the symptoms that it explains, then this text. */
void gcz_slowness_explain(GczCase *self, GczSlowness *slowness, const GczCause *cause,
                          const char *format, ...) G_GNUC_PRINTF(4, 5);

/* The causes, a file each. */
void gcz_causes_heat(GczCase *self, GczSlowness *slowness);
void gcz_causes_power(GczCase *self, GczSlowness *slowness);

/* Whether the driver blamed its power limit while the card drew far less. */
gboolean gcz_case_is_capped_early(const GczCase *self);
