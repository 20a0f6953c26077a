/* A GPU held against a datasheet. Pure; any thread. */
#pragma once

#include "judge/cohort.h"

/* Fills in a pair, one or both of whose entries are datasheets. Only rows that both have count.
 * Whichever comes first, it is the measured GPU that can fall short; and of its own model, only by
 * more than healthy cards do. */
void gcz_pair_hold_against_datasheet(GczCohort *pair, const char *const *only);
