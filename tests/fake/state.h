/* What the parts of the fake driver share. All of it is behind one lock. */
#pragma once

#include "fake.h"
#include "kernels/probe-abi.h"

extern GczFakeStats fake_stats;

/* Holds the lock for the rest of the scope, and returns the error injected into this call if any.
 */
#define FAKE_ENTER()                                                                               \
    g_autoptr(GMutexLocker) locked = fake_lock();                                                  \
    int injected = fake_injected_error(__func__, &locked);                                         \
    if (injected != 0)                                                                             \
    return injected

GMutexLocker *fake_lock(void);
int fake_injected_error(const char *function, GMutexLocker **locked);

/* Many calls name no GPU. They belong to the one whose context or NVML handle the calling thread
 * took last, which decides their injected faults and the thread's clock. */
#define FAKE_NO_GPU GCZ_FAKE_MAX_GPUS
void fake_attend(int gpu);
int fake_attended(void);

int fake_gpu_count(void);
/* NULL or NAN where the key is missing or "none". */
const char *fake_text(int gpu, const char *key);
double fake_number(int gpu, const char *key);
gboolean fake_corrupts(const char *what);
void fake_log(const char *event, int gpu);
void fake_uuid(int gpu, guchar bytes[16]);

/* Each GPU has its own virtual time. */
void fake_reset_clocks(void);
double fake_now(int gpu);
void fake_pass_time(int gpu, double seconds);
double fake_busy_seconds(int gpu);
/* The share by which the GPU's next piece of work is slower. */
double fake_noise(int gpu);

/* A GPU is on the host link from queueing a copy until it has waited for it. Joining returns the
 * GB/s that the others leave it. */
double fake_join_link(int gpu);
void fake_leave_link(int gpu);

/* The GPU's clock now, its temperature, and the work that raises both. */
double fake_clock_hz(int gpu);
double fake_temperature(int gpu);
gboolean fake_is_working(int gpu);
/* As NVML sees it: launches that wait in a batch leave the GPU idle. */
gboolean fake_looks_busy(int gpu);
void fake_hold_batch(int gpu, gboolean held);
void fake_add_work(int gpu, double seconds);

struct CUctx_st {
    int gpu;
    GPtrArray *objects; /* freed with it */
    GPtrArray *peers;   /* the contexts that it has been given access to */
};

guint fake_contexts_on(int gpu);

/* Memory holds descriptions of its content, so that gigabytes cost nothing. */
CUresult fake_allocate(CUcontext owner, gsize bytes, gboolean pinned, CUdeviceptr *address);
CUresult fake_free(CUdeviceptr address);
void fake_free_all(CUcontext owner);
gsize fake_free_bytes(int gpu);
/* Bytes a second over that range, of which a part may have been paged out to the host. */
double fake_memory_rate(int gpu, CUdeviceptr address, gsize bytes);
gboolean fake_is_pinned(const void *host);
/* These abort the test on any access outside an allocation. */
guint32 fake_read_word(CUdeviceptr address);
void fake_write_word(CUdeviceptr address, guint32 word);
void fake_fill(CUdeviceptr address, gsize bytes, guint32 seed, guint32 spacing);
void fake_fill_with(CUdeviceptr address, gsize bytes, GczFill pattern);
typedef struct {
    gsize offset; /* within the range */
    guint32 word;
} FakeWord;
/* The FakeWords that differ from the pattern, each with its wrong bits; NULL if the range holds
 * another pattern altogether. Caller frees. */
GArray *fake_differences(CUdeviceptr address, gsize bytes, GczFill pattern);
void fake_copy(CUdeviceptr to, CUdeviceptr from, gsize bytes);
void fake_copy_to_device(CUdeviceptr to, const void *from, gsize bytes);
void fake_copy_to_host(void *to, CUdeviceptr from, gsize bytes);

gboolean fake_has_kernel(int gpu, const char *name);
/* Writes what the kernel would, and returns how long it takes. */
double fake_run_kernel(int gpu, const char *name, guint blocks, guint passes,
                       const GczKernelArgs *args);
