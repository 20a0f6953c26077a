/* The health check. */
#pragma once

#include "bench/lab.h"

#define GCZ_CHECK_SECONDS 30

/* Checks each chosen GPU for about `seconds`, but runs every part at least once however short that
 * is. Whatever happens, even cancellation, each of them gets a verdict in the report. A busy GPU is
 * left alone unless `force`; the job then ends with GCZ_ERROR_BUSY after the others. */
GczJobFunc gcz_job_check;
