/* The parts of the health check, a file each. They gather evidence and judge nothing. Each runs
 * once in full, and repeats with fresh data while gcz_check_has_time(). The GPU's thread. */
#pragma once

#include "check/state.h"

/* Fails if it could not do its work. A wrong result that leaves it able to go on is stored at once,
 * and need not be returned. */
typedef gboolean GczPartFunc(GczCheck *check, GError **error);

GczPartFunc gcz_part_first_signs;
GczPartFunc gcz_part_link;
GczPartFunc gcz_part_units;
GczPartFunc gcz_part_patterns;
GczPartFunc gcz_part_arithmetic, gcz_part_tensor;
GczPartFunc gcz_part_steps;
GczPartFunc gcz_part_retention;
GczPartFunc gcz_part_combined;

/* Once, after the last round. Its outcomes are the rows "copy.peer_N". */
GczPartFunc gcz_part_peers;
