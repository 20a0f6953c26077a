/* Why CUDA does or does not work here. It only reads, and repairs nothing. */
#pragma once

#include "bench/lab.h"
#include "doctor/chain.h"

/* Leaves the lab's `diagnosis`: a finding for each link of the chain that could be tried, in order.
 * A note is a sound link, a fault the first broken one, and a warning anything else amiss. Runs
 * without a GPU too, and tries every one unless the job names some. */
GczJobFunc gcz_job_diagnose;

/* For the terminal and for bug reports. Caller frees. */
char *gcz_diagnosis_to_text(const GPtrArray *diagnosis);
