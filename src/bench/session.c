#include "bench/session.h"

#include "gcz-resources.h"
#include "model/error.h"
#include "model/units.h"

#include <glib/gi18n.h>

#define MAX_DEVICE_BUFFER GCZ_GIB

static const char *const module_names[GCZ_N_MODULES] = {"arithmetic", "memory", "latency", "mma",
                                                        "wgmma",      "fp4",    "probes"};

/* Turns the error of a call that failed into "unavailable". */
static void soften(GError **error)
{
    if (error != NULL && !gcz_cuda_error_is_sticky(*error)) {
        (*error)->domain = GCZ_ERROR;
        (*error)->code = GCZ_ERROR_UNAVAILABLE;
    }
}

static gboolean create_context(GczSession *session, GError **error)
{
    const GczGpu *gpu = session->gpu;
    /* The driver's own answer in this mode is "unknown error". */
    if (gcz_gpu_attribute(gpu, CU_DEVICE_ATTRIBUTE_COMPUTE_MODE, NULL) == CU_COMPUTEMODE_PROHIBITED)
        return gcz_fail(error, GCZ_ERROR_FAILED,
                        N_("The GPU's compute mode prohibits CUDA programs. An administrator can "
                           "allow them with “nvidia-smi -c DEFAULT”."));
    CUcontext context = NULL;
    if (!GCZ_CUDA(error, CtxCreate, &context, CU_CTX_SCHED_BLOCKING_SYNC | CU_CTX_MAP_HOST,
                  gpu->handle))
        return FALSE;
    session->context = context;
    return TRUE;
}

GczSession *gcz_session_open(const GczGpu *gpu, const GczHost *host, GCancellable *cancellable,
                             GError **error)
{
    g_autoptr(GczSession) session = g_atomic_rc_box_new0(GczSession);
    session->gpu = gpu;
    session->host = host;
    session->cancellable = cancellable;
    session->kernels = g_hash_table_new(g_str_hash, g_str_equal);
    session->seed = g_random_int();
    gcz_platform_run_near(host, gpu->pci_address);

    size_t total = 0;
    if (!create_context(session, error) ||
        !GCZ_CUDA(error, StreamCreate, &session->stream, CU_STREAM_DEFAULT) ||
        !GCZ_CUDA(error, StreamCreate, &session->second_stream, CU_STREAM_DEFAULT) ||
        !GCZ_CUDA(error, EventCreate, &session->start, CU_EVENT_DEFAULT) ||
        !GCZ_CUDA(error, EventCreate, &session->stop, CU_EVENT_BLOCKING_SYNC) ||
        !GCZ_CUDA(error, EventCreate, &session->joined, CU_EVENT_DISABLE_TIMING) ||
        !GCZ_CUDA(error, MemAlloc, &session->tally, sizeof(GczTally)) ||
        !GCZ_CUDA(error, MemGetInfo, &session->free_bytes, &total))
        return NULL;

    /* A quarter of what is free, in two buffers; an integrated GPU pays for the host's two too. */
    gsize share = session->free_bytes / 4 / (gpu->integrated ? 4 : 2);
    session->device_bytes = MIN(share, MAX_DEVICE_BUFFER) / GCZ_MIB * GCZ_MIB;
    return g_steal_pointer(&session);
}

static void free_buffer(GczSession *session, GczBufferKind kind)
{
    GczBuffer *buffer = &session->buffers[kind];
    if (kind == GCZ_BUFFER_PAGEABLE)
        g_free(buffer->host);
    else if (buffer->host != NULL)
        gcz_cuda.MemFreeHost(buffer->host);
    else if (buffer->device != 0)
        gcz_cuda.MemFree(buffer->device);
    *buffer = (GczBuffer){0};
}

void gcz_session_free_buffers(GczSession *session)
{
    for (int kind = 0; kind < GCZ_N_BUFFERS; kind++)
        free_buffer(session, (GczBufferKind)kind);
    session->pattern_bytes = 0;
}

static void clear_session(gpointer data)
{
    GczSession *session = data;
    /* Destroying the context frees all that it holds. */
    if (session->context != NULL)
        gcz_cuda.CtxDestroy(session->context);
    free_buffer(session, GCZ_BUFFER_PAGEABLE);
    gcz_platform_run_near(session->host, NULL);
    g_hash_table_unref(session->kernels);
}

GczSession *gcz_session_ref(GczSession *session)
{
    return g_atomic_rc_box_acquire(session);
}

void gcz_session_close(GczSession *session)
{
    g_atomic_rc_box_release_full(session, clear_session);
}

gboolean gcz_session_activate(GczSession *session, GError **error)
{
    return GCZ_CUDA(error, CtxSetCurrent, session->context);
}

static gboolean too_new_for_toolkit(GError **error)
{
    return gcz_fail(error, GCZ_ERROR_UNAVAILABLE,
                    N_("The CUDA Toolkit that built this program is too old for this benchmark."));
}

static gboolean load_module(GczSession *session, GczModule module, GError **error)
{
    g_autofree char *path =
        g_strdup_printf("/org/gcudaz/GCudaZ/kernels/%s.fatbin", module_names[module]);
    g_autoptr(GBytes) image = g_resource_lookup_data(gcz_get_resource(), path, 0, NULL);
    if (image == NULL)
        return too_new_for_toolkit(error);
    CUmodule loaded = NULL;
    CUresult result = gcz_cuda.ModuleLoadData(&loaded, g_bytes_get_data(image, NULL));
    if (gcz_cuda_check(result, "cuModuleLoadData", error))
        session->modules[module] = loaded;
    else if (result == CUDA_ERROR_NO_BINARY_FOR_GPU)
        soften(error);
    return result == CUDA_SUCCESS;
}

CUfunction gcz_session_kernel(GczSession *session, GczModule module, const char *name,
                              GError **error)
{
    CUfunction kernel = g_hash_table_lookup(session->kernels, name);
    if (kernel != NULL)
        return kernel;
    if (session->modules[module] == NULL && !load_module(session, module, error))
        return NULL;
    CUresult result = gcz_cuda.ModuleGetFunction(&kernel, session->modules[module], name);
    if (result == CUDA_ERROR_NOT_FOUND ? !too_new_for_toolkit(error)
                                       : !gcz_cuda_check(result, "cuModuleGetFunction", error))
        return NULL;
    g_hash_table_insert(session->kernels, (gpointer)name, kernel);
    return kernel;
}

static gboolean too_little_memory(GError **error)
{
    return gcz_fail(error, GCZ_ERROR_UNAVAILABLE, N_("There is not enough free memory."));
}

static gboolean allocate(GczBuffer *buffer, GczBufferKind kind, gsize bytes, GError **error)
{
    if (kind == GCZ_BUFFER_SOURCE || kind == GCZ_BUFFER_TARGET) {
        CUdeviceptr address = 0;
        if (!GCZ_CUDA(error, MemAlloc, &address, bytes))
            return FALSE;
        buffer->device = address;
        return TRUE;
    }
    if (kind == GCZ_BUFFER_PINNED) {
        void *address = NULL;
        if (!GCZ_CUDA(error, MemHostAlloc, &address, bytes, CU_MEMHOSTALLOC_DEVICEMAP))
            return FALSE;
        buffer->host = address;
        return GCZ_CUDA(error, MemHostGetDevicePointer, &buffer->device, address, 0);
    }
    buffer->host = g_try_malloc(bytes);
    if (buffer->host == NULL)
        return too_little_memory(error);
    /* Untouched pages would all be the kernel's one page of zeros. */
    memset(buffer->host, 0x5a, bytes);
    return TRUE;
}

const GczBuffer *gcz_session_buffer(GczSession *session, GczBufferKind kind, gsize bytes,
                                    GError **error)
{
    GczBuffer *buffer = &session->buffers[kind];
    gboolean on_host = kind == GCZ_BUFFER_PINNED || kind == GCZ_BUFFER_PAGEABLE;
    gsize wanted = on_host ? MIN(bytes, session->device_bytes) : session->device_bytes;
    if (buffer->bytes > 0 && buffer->bytes >= wanted)
        return buffer;
    if (on_host) {
        guint64 share = gcz_platform_available_memory(session->host) / 8 / GCZ_MIB * GCZ_MIB;
        wanted = MIN(wanted, share);
    }
    if (buffer->bytes > 0 && buffer->bytes >= wanted)
        return buffer;

    free_buffer(session, kind);
    if (wanted == 0 ? !too_little_memory(error) : !allocate(buffer, kind, wanted, error)) {
        free_buffer(session, kind);
        soften(error);
        return NULL;
    }
    buffer->bytes = wanted;
    return buffer;
}

GczKernelArgs gcz_session_args(GczSession *session)
{
    /* Not the next number: seeds that are near give the same operands, shifted. */
    session->seed = session->seed * 1664525 + 1013904223;
    return (GczKernelArgs){
        .tally = session->tally,
        .seed = session->seed,
        .magnitude = 1,
        .spacing = 0x9e3779b1,
        .one = 1,
    };
}

gboolean gcz_session_launch(GczSession *session, CUfunction kernel, GczGrid grid, const void *args,
                            GError **error)
{
    void *parameters[] = {(void *)args};
    return GCZ_CUDA(error, LaunchKernel, kernel, grid.blocks, grid.passes, 1, grid.threads, 1, 1,
                    grid.shared_bytes, session->stream, parameters, NULL);
}

static gboolean launch_hold(GczSession *session, GError **error)
{
    CUfunction hold = gcz_session_kernel(session, GCZ_MODULE_LATENCY, "hold", error);
    GczKernelArgs none = {0};
    return hold != NULL && gcz_session_launch(session, hold, (GczGrid){1, 1, 1}, &none, error);
}

gboolean gcz_session_begin(GczSession *session, gboolean hold, GError **error)
{
    return !g_cancellable_set_error_if_cancelled(session->cancellable, error) &&
           GCZ_CUDA(error, MemsetD32Async, session->tally, 0, sizeof(GczTally) / 4,
                    session->stream) &&
           (!hold || launch_hold(session, error)) &&
           GCZ_CUDA(error, EventRecord, session->start, session->stream);
}

gboolean gcz_session_end(GczSession *session, double *seconds, GczTally *tally, GError **error)
{
    return gcz_session_mark_end(session, error) && gcz_session_wait(session, seconds, tally, error);
}

gboolean gcz_session_mark_end(GczSession *session, GError **error)
{
    if (!GCZ_CUDA(error, EventRecord, session->stop, session->stream))
        return FALSE;
    /* Windows holds launches back until something asks after them. */
    CUresult sent = session->gpu->is_paged ? gcz_cuda.StreamQuery(session->stream) : CUDA_SUCCESS;
    return sent == CUDA_ERROR_NOT_READY || gcz_cuda_check(sent, "cuStreamQuery", error);
}

gboolean gcz_session_wait(GczSession *session, double *seconds, GczTally *tally, GError **error)
{
    float milliseconds = 0;
    if (!GCZ_CUDA(error, EventSynchronize, session->stop) ||
        !GCZ_CUDA(error, EventElapsedTime, &milliseconds, session->start, session->stop) ||
        (tally != NULL && !GCZ_CUDA(error, MemcpyDtoH, tally, session->tally, sizeof *tally)))
        return FALSE;
    *seconds = milliseconds / 1000.0;
    if (!(*seconds > 0))
        return gcz_fail(error, GCZ_ERROR_FAILED, N_("The GPU's timer did not advance."));
    session->busy_seconds += *seconds;
    return TRUE;
}

gboolean gcz_pass_on_if_fatal(GError **problem, GError **error)
{
    if (!gcz_error_is_cancelled(*problem) && !gcz_cuda_error_is_sticky(*problem))
        return TRUE;
    g_propagate_error(error, g_steal_pointer(problem));
    return FALSE;
}
