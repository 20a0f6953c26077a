/* The sets of rules, a file each. The table in judge.c says in which scopes each runs. */
#pragma once

#include "judge/case.h"

/* Whether the GPU is what its name says. */
void gcz_rules_identity(GczCase *self);

/* Link, limits, other programs and error counters. */
void gcz_rules_conditions(GczCase *self);

/* The benchmarks' figures. */
void gcz_rules_benchmarks(GczCase *self);

/* The share of its burst rate that the GPU kept under the check's load. */
double gcz_case_kept(const GczCase *self);

/* The parts of the health check. */
void gcz_rules_check(GczCase *self);
