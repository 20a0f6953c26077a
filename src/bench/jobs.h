/* What the engine can be asked to do with the benchmarks. A row that fails is stored as failed and
 * the others go on; a job itself fails when it is cancelled or declined, or when the GPU gives no
 * context or is lost. */
#pragma once

#include "bench/lab.h"

/* Reads the fields, without a context. */
GczJobFunc gcz_job_describe;

/* Measures every chosen row fully, and the curves if asked; with several GPUs, the copies that need
 * them too. A busy GPU is measured and marked. */
GczJobFunc gcz_job_once;

/* Samples every chosen row at an interval until cancelled. Unless forced, it ends with
 * GCZ_ERROR_BUSY on battery or as soon as another program uses the GPU. */
GczJobFunc gcz_job_live;

/* Likewise, with a full load instead of rests. Ends if the card gets too hot. */
GczJobFunc gcz_job_heavy;

/* Runs the lab's part of `job`, from describing the GPU to leaving the team. After an error that
 * needs a new process, the lab's `fatal` is set and every later job fails with it. */
gboolean gcz_job_run(GczLab *lab, const GczJob *job, GError **error);

/* Says in `device` that `job` was cut short by `error`, and gives that as the reason for each row
 * that it did not reach. Any thread. */
void gcz_job_note_end(const GczJob *job, GczDevice *device, const GError *error);
