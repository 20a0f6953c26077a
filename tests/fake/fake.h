/* A stand-in for libcuda.so.1 and NVML that answers from profiles.ini on virtual clocks.
 *
 * It is set up by a string such as "gpus=h100,gtx1050ti;1.link_width=4;fail=cuInit:100", from
 * GCZ_FAKE or gcz_fake_reset(). Any key of a profile can be overridden, for all GPUs or for one.
 * profiles.ini explains the keys. */
#pragma once

#include "platform/machine.h"

#include <cuda.h>

#define GCZ_FAKE_MAX_GPUS 16

typedef struct {
    guint64 calls;
    guint64 launches;
    guint64 shared_copies; /* that met another GPU's on the host link */
    guint contexts, contexts_made, nvml_handles;
    guint64 device_bytes, most_device_bytes, most_pinned_bytes;
    double longest_launch; /* seconds, of a kernel or a copy */
    double busy_seconds;
    gboolean touched[GCZ_FAKE_MAX_GPUS]; /* by a context or by NVML */
} GczFakeStats;

void gcz_fake_reset(const char *settings);
/* Changes settings and keeps the rest of the state. */
void gcz_fake_set(const char *settings);
GczFakeStats gcz_fake_stats(void);
/* How often `function` has been called. */
guint gcz_fake_count(const char *function);

/* Runs on the virtual clock of the calling thread's GPU, with nothing under its root. */
extern const GczHost gcz_fake_host;
