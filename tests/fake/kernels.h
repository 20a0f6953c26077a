/* What the models of the kernels share. */
#pragma once

#include "state.h"

#include "bench/answers.h"

typedef struct {
    int gpu;
    const char *name;
    guint64 blocks; /* of all passes */
    gsize one_pass; /* blocks */
    const GczKernelArgs *args;
    double clock_hz;
    GczTally tally;
} Launch;

/* Seconds for `amount` at `per_clock` on every SM. */
double fake_on_all_sms(const Launch *launch, double amount, double per_clock);

/* Gives the tally the clock over `seconds`, and returns them. */
double fake_clocked(Launch *launch, double seconds);

/* FALSE unless `name` is that of a tensor kernel, such as "fp16_m16n8k16". */
gboolean fake_tensor_shape(const char *name, GczTensorShape *shape);
double fake_tensor_rate(int gpu, const char *name);

/* For one of the health check's kernels, the name after "probe_", "load_" or "sweep_"; else NULL.
 */
const char *fake_probed_unit(const char *name);

/* Returns the seconds that it takes. */
double fake_run_probe(Launch *launch);
