/* The driver API's entry points that work in a context. Work takes effect at once; streams and
 * events only keep the time at which it would have ended. */
#include "state.h"

#include <math.h>

#undef cuEventElapsedTime
CUresult cuEventElapsedTime(float *pMilliseconds, CUevent hStart, CUevent hEnd);
CUresult cuCtxCreate_v2(CUcontext *pctx, unsigned int flags, CUdevice dev);

#define COPY_SECONDS 3e-6
#define FATBIN_MAGIC 0xba55ed50

struct CUstream_st {
    double time;
};
struct CUevent_st {
    double time;
};
struct CUfunc_st {
    char name[64];
    guint launches;
};

static _Thread_local CUcontext current;
static guint contexts_on[GCZ_FAKE_MAX_GPUS];

guint fake_contexts_on(int gpu)
{
    return contexts_on[gpu];
}

static gpointer new_object(gsize size)
{
    g_assert_nonnull(current);
    gpointer object = g_malloc0(size);
    g_ptr_array_add(current->objects, object);
    return object;
}

CUresult cuCtxCreate_v2(CUcontext *pctx, unsigned int flags, CUdevice dev)
{
    fake_attend(dev);
    FAKE_ENTER();
    /* Without this flag the real driver would spin a core while it waits. */
    g_assert_true(flags & CU_CTX_SCHED_BLOCKING_SYNC);
    double mode = fake_number(dev, "COMPUTE_MODE");
    if (mode == CU_COMPUTEMODE_PROHIBITED)
        return CUDA_ERROR_UNKNOWN;
    if (mode == CU_COMPUTEMODE_EXCLUSIVE_PROCESS &&
        fake_number(dev, "programs") + contexts_on[dev] > 0)
        return CUDA_ERROR_DEVICE_UNAVAILABLE;
    *pctx = current = g_new(struct CUctx_st, 1);
    *current = (struct CUctx_st){dev, g_ptr_array_new_with_free_func(g_free), g_ptr_array_new()};
    contexts_on[dev]++;
    fake_stats.contexts++;
    fake_stats.contexts_made++;
    fake_stats.touched[dev] = TRUE;
    fake_log("context", dev);
    return CUDA_SUCCESS;
}

/* These three free even when they are told to fail, so that a leak is always the product's. */
CUresult cuCtxDestroy_v2(CUcontext ctx)
{
    g_autoptr(GMutexLocker) locked = fake_lock();
    int result = fake_injected_error(__func__, &locked);
    fake_log("release", ctx->gpu);
    fake_free_all(ctx);
    contexts_on[ctx->gpu]--;
    fake_stats.contexts--;
    current = current == ctx ? NULL : current;
    fake_leave_link(ctx->gpu);
    g_ptr_array_unref(ctx->objects);
    g_ptr_array_unref(ctx->peers);
    g_free(ctx);
    return result;
}

CUresult cuMemFree_v2(CUdeviceptr dptr)
{
    g_autoptr(GMutexLocker) locked = fake_lock();
    fake_free(dptr);
    return fake_injected_error(__func__, &locked);
}

CUresult cuMemFreeHost(void *p)
{
    return cuMemFree_v2((CUdeviceptr)p);
}

CUresult cuCtxSetCurrent(CUcontext ctx)
{
    fake_attend(ctx->gpu);
    current = ctx;
    FAKE_ENTER();
    return CUDA_SUCCESS;
}

static gboolean reaches(CUcontext peer)
{
    return fake_number(current->gpu, "peer_gbs") > 0 && fake_number(peer->gpu, "peer_gbs") > 0;
}

CUresult cuCtxEnablePeerAccess(CUcontext peerContext, unsigned int Flags)
{
    FAKE_ENTER();
    if (!reaches(peerContext))
        return CUDA_ERROR_PEER_ACCESS_UNSUPPORTED;
    if (g_ptr_array_find(current->peers, peerContext, NULL))
        return CUDA_ERROR_PEER_ACCESS_ALREADY_ENABLED;
    g_ptr_array_add(current->peers, peerContext);
    return CUDA_SUCCESS;
}

CUresult cuModuleLoadData(CUmodule *module, const void *image)
{
    FAKE_ENTER();
    g_assert_cmpuint((guintptr)image % 8, ==, 0);
    g_assert_cmphex(*(const guint32 *)image, ==, FATBIN_MAGIC);
    if (fake_number(current->gpu, "COMPUTE_CAPABILITY_MAJOR") < 5)
        return CUDA_ERROR_NO_BINARY_FOR_GPU;
    *module = new_object(1);
    return CUDA_SUCCESS;
}

CUresult cuModuleGetFunction(CUfunction *hfunc, CUmodule hmod, const char *name)
{
    FAKE_ENTER();
    if (!fake_has_kernel(current->gpu, name))
        return CUDA_ERROR_NOT_FOUND;
    *hfunc = new_object(sizeof **hfunc);
    g_strlcpy((*hfunc)->name, name, sizeof(*hfunc)->name);
    return CUDA_SUCCESS;
}

CUresult cuOccupancyMaxActiveBlocksPerMultiprocessor(int *numBlocks, CUfunction func, int blockSize,
                                                     size_t dynamicSMemSize)
{
    FAKE_ENTER();
    *numBlocks = (int)fake_number(current->gpu, "MAX_THREADS_PER_MULTIPROCESSOR") / blockSize;
    return CUDA_SUCCESS;
}

/* When the stream's next work begins. */
static double start_of(CUstream stream)
{
    return fmax(stream->time, fake_now(current->gpu));
}

static CUresult occupy(CUstream stream, double seconds)
{
    stream->time = start_of(stream) + seconds * (1 + fake_noise(current->gpu));
    fake_add_work(current->gpu, seconds);
    return CUDA_SUCCESS;
}

CUresult cuLaunchKernel(CUfunction f, unsigned int gridDimX, unsigned int gridDimY,
                        unsigned int gridDimZ, unsigned int blockDimX, unsigned int blockDimY,
                        unsigned int blockDimZ, unsigned int sharedMemBytes, CUstream hStream,
                        void **kernelParams, void **extra)
{
    FAKE_ENTER();
    if (gridDimX == 0 || gridDimY == 0 || gridDimY > 65535 || blockDimX > 1024)
        return CUDA_ERROR_INVALID_VALUE;
    fake_stats.launches++;
    fake_hold_batch(current->gpu, fake_number(current->gpu, "batches") > 0);
    if (f->launches++ == 0)
        hStream->time = start_of(hStream) + 1e-3 * fake_number(current->gpu, "first_launch_ms");
    return occupy(hStream,
                  fake_run_kernel(current->gpu, f->name, gridDimX, gridDimY, kernelParams[0]));
}

CUresult cuStreamCreate(CUstream *phStream, unsigned int Flags)
{
    FAKE_ENTER();
    *phStream = new_object(sizeof **phStream);
    return CUDA_SUCCESS;
}

CUresult cuStreamQuery(CUstream hStream)
{
    FAKE_ENTER();
    fake_hold_batch(current->gpu, FALSE);
    return hStream->time > fake_now(current->gpu) ? CUDA_ERROR_NOT_READY : CUDA_SUCCESS;
}

CUresult cuStreamWaitEvent(CUstream hStream, CUevent hEvent, unsigned int Flags)
{
    FAKE_ENTER();
    hStream->time = fmax(hStream->time, hEvent->time);
    return CUDA_SUCCESS;
}

CUresult cuEventCreate(CUevent *phEvent, unsigned int Flags)
{
    FAKE_ENTER();
    *phEvent = new_object(sizeof **phEvent);
    return CUDA_SUCCESS;
}

CUresult cuEventRecord(CUevent hEvent, CUstream hStream)
{
    FAKE_ENTER();
    hEvent->time = hStream->time = start_of(hStream);
    return CUDA_SUCCESS;
}

CUresult cuEventSynchronize(CUevent hEvent)
{
    FAKE_ENTER();
    int gpu = current->gpu;
    fake_hold_batch(gpu, FALSE);
    /* A suspend between the two events of one sample. */
    double stall_at = fake_number(gpu, "stall_at");
    if (stall_at > fake_now(gpu) && stall_at <= hEvent->time)
        hEvent->time += 600;
    double wait = fmax(0, hEvent->time - fake_now(gpu));
    fake_pass_time(gpu, wait);
    if (fake_number(gpu, "realtime") > 0) {
        g_clear_pointer(&locked, g_mutex_locker_free);
        g_usleep((gulong)(wait * G_USEC_PER_SEC));
        locked = fake_lock();
    }
    fake_leave_link(gpu);
    return CUDA_SUCCESS;
}

CUresult cuEventElapsedTime(float *pMilliseconds, CUevent hStart, CUevent hEnd)
{
    FAKE_ENTER();
    if (hEnd->time > fake_now(current->gpu) + 1e-9)
        return CUDA_ERROR_NOT_READY;
    *pMilliseconds = (float)(1000 * (hEnd->time - hStart->time));
    return CUDA_SUCCESS;
}

CUresult cuMemGetInfo_v2(size_t *free, size_t *total)
{
    FAKE_ENTER();
    *free = fake_free_bytes(current->gpu);
    *total = (size_t)fake_number(current->gpu, "total_bytes");
    return CUDA_SUCCESS;
}

CUresult cuMemAlloc_v2(CUdeviceptr *dptr, size_t bytesize)
{
    FAKE_ENTER();
    return fake_allocate(current, bytesize, FALSE, dptr);
}

CUresult cuMemHostAlloc(void **pp, size_t bytesize, unsigned int Flags)
{
    FAKE_ENTER();
    return fake_allocate(current, bytesize, TRUE, (CUdeviceptr *)pp);
}

CUresult cuMemHostGetDevicePointer_v2(CUdeviceptr *pdptr, void *p, unsigned int Flags)
{
    FAKE_ENTER();
    *pdptr = (CUdeviceptr)p;
    return CUDA_SUCCESS;
}

CUresult cuMemsetD32Async(CUdeviceptr dstDevice, unsigned int ui, size_t N, CUstream hStream)
{
    FAKE_ENTER();
    fake_fill(dstDevice, 4 * N, ui, 0);
    return CUDA_SUCCESS;
}

CUresult cuMemsetD2D32Async(CUdeviceptr dstDevice, size_t dstPitch, unsigned int ui, size_t Width,
                            size_t Height, CUstream hStream)
{
    FAKE_ENTER();
    g_assert_true(Width == 1 && dstPitch % 4 == 0 && dstDevice % 4 == 0);
    for (size_t row = 0; row < Height; row++)
        fake_write_word(dstDevice + row * dstPitch, ui);
    return CUDA_SUCCESS;
}

CUresult cuMemcpy2DUnaligned_v2(const CUDA_MEMCPY2D *pCopy)
{
    FAKE_ENTER();
    g_assert_true(pCopy->WidthInBytes == 4 && pCopy->dstPitch == 4);
    for (size_t row = 0; row < pCopy->Height; row++)
        ((guint32 *)pCopy->dstHost)[row] = fake_read_word(pCopy->srcDevice + row * pCopy->srcPitch);
    return CUDA_SUCCESS;
}

CUresult cuMemcpyDtoH_v2(void *dstHost, CUdeviceptr srcDevice, size_t ByteCount)
{
    FAKE_ENTER();
    for (size_t i = 0; i < ByteCount / 4; i++)
        ((guint32 *)dstHost)[i] = fake_read_word(srcDevice + 4 * i);
    return CUDA_SUCCESS;
}

/* With "corrupt=copy", copies stop one word short. */
static size_t copied(size_t bytes)
{
    return fake_corrupts("copy") && bytes >= 1 << 16 ? bytes - 4 : bytes;
}

static double link_gbs(void)
{
    return fmin(fake_number(current->gpu, "link_gbs"), fake_join_link(current->gpu));
}

static CUresult occupy_link(CUstream stream, const void *host, size_t bytes)
{
    double rate = link_gbs();
    if (!fake_is_pinned(host))
        rate = fmin(rate, fake_number(current->gpu, "pageable_gbs"));
    return occupy(stream, COPY_SECONDS + (double)bytes / (1e9 * rate));
}

CUresult cuMemcpyHtoDAsync_v2(CUdeviceptr dstDevice, const void *srcHost, size_t ByteCount,
                              CUstream hStream)
{
    FAKE_ENTER();
    fake_copy_to_device(dstDevice, srcHost, copied(ByteCount));
    return occupy_link(hStream, srcHost, ByteCount);
}

CUresult cuMemcpyDtoHAsync_v2(void *dstHost, CUdeviceptr srcDevice, size_t ByteCount,
                              CUstream hStream)
{
    FAKE_ENTER();
    fake_copy_to_host(dstHost, srcDevice, copied(ByteCount));
    return occupy_link(hStream, dstHost, ByteCount);
}

CUresult cuMemcpyDtoDAsync_v2(CUdeviceptr dstDevice, CUdeviceptr srcDevice, size_t ByteCount,
                              CUstream hStream)
{
    FAKE_ENTER();
    fake_copy(dstDevice, srcDevice, copied(ByteCount));
    double rate = fake_memory_rate(current->gpu, dstDevice, ByteCount) / 2 /
                  fake_number(current->gpu, "slowdown");
    return occupy(hStream, COPY_SECONDS + (double)ByteCount / rate);
}

CUresult cuMemcpyPeerAsync(CUdeviceptr dstDevice, CUcontext dstContext, CUdeviceptr srcDevice,
                           CUcontext srcContext, size_t ByteCount, CUstream hStream)
{
    FAKE_ENTER();
    g_assert_true(srcContext == current && dstContext != current);
    fake_copy(dstDevice, srcDevice, copied(ByteCount));
    gboolean direct = reaches(dstContext) && g_ptr_array_find(current->peers, dstContext, NULL);
    double rate = direct ? fake_number(current->gpu, "peer_gbs") : link_gbs() / 2;
    return occupy(hStream, COPY_SECONDS + (double)ByteCount / (1e9 * rate));
}
