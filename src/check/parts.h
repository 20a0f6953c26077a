/* The parts of the health check. Each fails with GCZ_ERROR_WRONG_RESULT on the first wrong answer.
 * Worker thread. */
#pragma once

#include "bench/conditions.h"
#include "bench/lab.h"

typedef struct {
    GczLab *lab;
    GczConditions conditions;
    double part_start, part_seconds; /* on the host's clock */
    double progress_start, progress_span;
    const char *activity;
    double last_look;
} GczCheck;

/* Call between batches of work: now and then it reads the sensors, reports progress, and fails if
 * the card is too hot. */
gboolean gcz_check_look(GczCheck *check, GError **error);

gboolean gcz_check_has_time(const GczCheck *check);

void gcz_check_store(GczCheck *check, const GczRow *row, double number);

gboolean gcz_check_memory(GczCheck *check, GError **error);
gboolean gcz_check_link(GczCheck *check, GError **error);
