/* A CUDA context on one GPU, with its kernels and buffers, each made when first needed.
 * Worker thread only. Errors that mean "not here" rather than "broken" are GCZ_ERROR_UNAVAILABLE.
 */
#pragma once

#include "device/gpu.h"
#include "kernels/abi.h"
#include "platform/machine.h"

/* One for each file in kernels/. */
typedef enum {
    GCZ_MODULE_ARITHMETIC,
    GCZ_MODULE_MEMORY,
    GCZ_MODULE_LATENCY,
    GCZ_MODULE_MMA,
    GCZ_MODULE_WGMMA,
    GCZ_MODULE_FP4,
    GCZ_MODULE_PROBES,
    GCZ_N_MODULES,
} GczModule;

typedef struct {
    CUdeviceptr device; /* 0 for pageable memory */
    char *host;         /* NULL for device memory */
    gsize bytes;
} GczBuffer;

typedef enum {
    GCZ_BUFFER_SOURCE,
    GCZ_BUFFER_TARGET,
    GCZ_BUFFER_PINNED,
    GCZ_BUFFER_PAGEABLE,
    GCZ_N_BUFFERS,
} GczBufferKind;

typedef struct {
    const GczGpu *gpu;
    const GczHost *host;
    GCancellable *cancellable;
    CUcontext context;
    CUstream stream, second_stream;
    CUevent start, stop, joined;
    CUdeviceptr tally;
    CUmodule modules[GCZ_N_MODULES];
    GHashTable *kernels;
    GczBuffer buffers[GCZ_N_BUFFERS];
    gsize free_bytes;    /* when the context was made */
    gsize device_bytes;  /* the size of the source and of the target */
    gsize pattern_bytes; /* how much of the source holds its pattern */
    guint32 seed;
    double settled_hz;   /* the clock after the last warm-up, or 0 */
    double busy_seconds; /* all timed work so far */
} GczSession;

GczSession *gcz_session_open(const GczGpu *gpu, const GczHost *host, GCancellable *cancellable,
                             GError **error);
/* The context is destroyed when the last reference is closed. */
GczSession *gcz_session_ref(GczSession *session);
void gcz_session_close(GczSession *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GczSession, gcz_session_close)

/* Needed only where several sessions are open: the last one opened is active. */
gboolean gcz_session_activate(GczSession *session, GError **error);

/* `name` must outlive the session. */
CUfunction gcz_session_kernel(GczSession *session, GczModule module, const char *name,
                              GError **error);

/* A device buffer always has its full size. A host buffer grows to `bytes`, as far as the device
 * buffers and the host's free memory allow. */
const GczBuffer *gcz_session_buffer(GczSession *session, GczBufferKind kind, gsize bytes,
                                    GError **error);
void gcz_session_free_buffers(GczSession *session);

/* Arguments for one launch, with a seed that no earlier one had. */
GczKernelArgs gcz_session_args(GczSession *session);

typedef struct {
    guint blocks;
    guint passes; /* grid.y */
    guint threads;
    guint shared_bytes; /* for each block, beyond what the kernel declares */
} GczGrid;

/* `args` is the kernel's only parameter. */
gboolean gcz_session_launch(GczSession *session, CUfunction kernel, GczGrid grid, const void *args,
                            GError **error);

/* Work queued between these two is timed. Beginning zeroes the tally, and fails once the job is
 * cancelled. `hold` is for kernels: see `hold` in kernels/latency.cu. Ending sleeps until the work
 * is done; `tally` may be NULL. */
gboolean gcz_session_begin(GczSession *session, gboolean hold, GError **error);
gboolean gcz_session_end(GczSession *session, double *seconds, GczTally *tally, GError **error);

/* The two halves of ending, for a caller with something to do while the GPU works. */
gboolean gcz_session_mark_end(GczSession *session, GError **error);
gboolean gcz_session_wait(GczSession *session, double *seconds, GczTally *tally, GError **error);

/* If `*problem`, which may be NULL, is a cancellation or a lost GPU, moves it to `error` and
 * returns FALSE. Any other problem concerns one row alone. */
gboolean gcz_pass_on_if_fatal(GError **problem, GError **error);
