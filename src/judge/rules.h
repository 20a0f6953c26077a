/* The sets of rules, a file each. The table in judge.c says in which scopes each runs. */
#pragma once

#include "judge/case.h"

/* Whether the GPU is what its name says. */
void gcz_rules_identity(GczCase *self);

/* The card's past errors and repairs, and its NVLinks. */
void gcz_rules_history(GczCase *self);

/* The errors and Xids that came during a measurement. */
void gcz_rules_errors(GczCase *self);

/* Wrong results that a later measurement has replaced. */
void gcz_rules_remembered(GczCase *self);

/* Benchmarks that gave no figure. */
void gcz_rules_failures(GczCase *self);

/* Rates and clocks, with heat and power as their causes. */
void gcz_rules_speed(GczCase *self);

void gcz_rules_link(GczCase *self);
void gcz_rules_peers(GczCase *self);
void gcz_rules_notes(GczCase *self);

/* The parts of the health check. */
void gcz_rules_check(GczCase *self);
/* Its wrong results, which the former begins with. */
void gcz_rules_check_faults(GczCase *self);
