/* What the parts of one GPU's check share, and how they keep time and leave their evidence.
 * The GPU's thread. */
#pragma once

#include "bench/conditions.h"
#include "bench/lab.h"
#include "check/evidence.h"
#include "check/timeline.h"

/* The longest that a launch should last: a display stays usable, and a stop is prompt. */
#define GCZ_LAUNCH_SECONDS 0.02
#define GCZ_LOOK_SECONDS 0.2

typedef struct GczMemoryTest GczMemoryTest;

typedef struct {
    GczLab *lab;
    GczConditions conditions;
    GczTimeline timeline;
    GczEvidence *evidence;

    double began, last_look, part_end; /* on the host's clock */
    GczPart running;
    GczPart part; /* the one that results count for */

    GczBuffer scratch;     /* device memory for the link and the caches */
    GczBuffer records;     /* host memory that the kernels leave their GczRecords in */
    GPtrArray *probes;     /* of GczUnitProbe, for this round */
    GczMemoryTest *memory; /* NULL until it is allocated */
} GczCheck;

gboolean gcz_check_has_tensor_cores(const GczCheck *check);
double gcz_check_now(const GczCheck *check);
gboolean gcz_check_has_time(const GczCheck *check);

/* Call while the GPU is at work: now and then it reads the sensors and publishes the report. Fails
 * if the load must end, because the card is too hot or its sensor is lost. */
gboolean gcz_check_look(GczCheck *check, GError **error);

/* Publishes the report, with the timeline and the maps. */
void gcz_check_publish(GczCheck *check);

void gcz_check_store(GczCheck *check, const GczRow *row, double number);

/* Stores a rate whose peak is the field `peak_id`. */
void gcz_check_store_rate(GczCheck *check, const GczRow *row, double rate, const char *peak_id);

/* What `problem`, which may be NULL, means for a part or a unit. Only a wrong answer or a crash is
 * a failure; anything else leaves it untested. */
GczValue *gcz_check_outcome(const GczRow *row, const GError *problem);

/* As gcz_pass_on_if_fatal(), and also for heat and a lost sensor: all that ends the check. */
gboolean gcz_check_pass_on_if_final(GError **problem, GError **error);

/* Takes an outcome, unless a graver one is stored under its id: a later round hides nothing. */
void gcz_check_conclude(GczCheck *check, GczValue *outcome);

/* Fails the running part at once, so that nothing which happens later can lose the fault. */
void gcz_check_fail_part(GczCheck *check, const GError *why);

/* These make the buffer when it is first needed. */
const GczBuffer *gcz_check_scratch(GczCheck *check, GError **error);
const GczBuffer *gcz_check_records(GczCheck *check, GError **error);
void gcz_check_free_buffers(GczCheck *check);
