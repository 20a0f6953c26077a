/* What the worker can be asked to do with the benchmarks. A row that fails is stored as failed and
 * the others go on; a job itself fails when it is cancelled or declined, or when the GPU is lost.
 */
#pragma once

#include "bench/lab.h"

/* Reads the fields, without a context. */
GczJobFunc gcz_job_describe;

/* Measures every chosen row fully, and the curves if asked; with all GPUs, the copies between them
 * too. A busy GPU is measured and marked. */
GczJobFunc gcz_job_once;

/* Samples every chosen row of one GPU at an interval until cancelled. Unless forced, it ends with
 * GCZ_ERROR_BUSY on battery or as soon as another program uses the GPU. */
GczJobFunc gcz_job_live;

/* Likewise, with a full load instead of rests. Ends if the card gets too hot. */
GczJobFunc gcz_job_heavy;
