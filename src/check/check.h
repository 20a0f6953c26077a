/* The health check. */
#pragma once

#include "bench/lab.h"
#include "model/check.h"

#define GCZ_CHECK_SECONDS (gcz_presets[GCZ_PRESET_STANDARD].seconds)

/* Checks the lab's GPU for about `seconds`, but runs every part at least once however short that
 * is. A busy GPU is left alone unless `force`: the job then fails with GCZ_ERROR_BUSY, and what an
 * earlier check found stays. */
GczJobFunc gcz_job_check;
