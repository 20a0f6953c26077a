/* What the parts of the fake driver share. All of it is behind one lock. */
#pragma once

#include "fake.h"
#include "kernels/abi.h"

extern GczFakeStats fake_stats;
extern double fake_now;

/* Holds the lock for the rest of the scope, and returns the error injected into this call if any.
 */
#define FAKE_ENTER()                                                                               \
    g_autoptr(GMutexLocker) locked = fake_lock();                                                  \
    int injected = fake_injected_error(__func__, &locked);                                         \
    if (injected != 0)                                                                             \
    return injected

GMutexLocker *fake_lock(void);
int fake_injected_error(const char *function, GMutexLocker **locked);

int fake_gpu_count(void);
/* NULL or NAN where the key is missing or "none". */
const char *fake_text(int gpu, const char *key);
double fake_number(int gpu, const char *key);
gboolean fake_corrupts(const char *what);
void fake_log(const char *event, int gpu);
void fake_uuid(int gpu, guchar bytes[16]);

/* The GPU's clock now, its temperature, and the work that raises both. */
double fake_clock_hz(int gpu);
double fake_temperature(int gpu);
gboolean fake_is_working(int gpu);
void fake_add_work(int gpu, double seconds);

struct CUctx_st {
    int gpu;
    GPtrArray *objects; /* freed with it */
};

guint fake_contexts_on(int gpu);

/* Memory holds descriptions of its content, so that gigabytes cost nothing. */
CUresult fake_allocate(CUcontext owner, gsize bytes, gboolean pinned, CUdeviceptr *address);
CUresult fake_free(CUdeviceptr address);
void fake_free_all(CUcontext owner);
gsize fake_free_bytes(int gpu);
gboolean fake_is_pinned(const void *host);
/* These abort the test on any access outside an allocation. */
guint32 fake_read_word(CUdeviceptr address);
void fake_write_word(CUdeviceptr address, guint32 word);
void fake_fill(CUdeviceptr address, gsize bytes, guint32 seed, guint32 spacing);
/* How many words differ from the pattern; G_MAXUINT64 if it is another pattern altogether. */
guint64 fake_count_wrong(CUdeviceptr address, gsize bytes, guint32 seed, guint32 spacing);
void fake_copy(CUdeviceptr to, CUdeviceptr from, gsize bytes);
void fake_copy_to_device(CUdeviceptr to, const void *from, gsize bytes);
void fake_copy_to_host(void *to, CUdeviceptr from, gsize bytes);

gboolean fake_has_kernel(int gpu, const char *name);
/* Writes what the kernel would, and returns how long it takes. */
double fake_run_kernel(int gpu, const char *name, guint blocks, guint passes,
                       const GczKernelArgs *args);
