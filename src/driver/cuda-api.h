/* The CUDA driver, loaded at run time so that the programs start without one. */
#pragma once

#include <cudaTypedefs.h>
#include <glib.h>

/* Name without "cu", the exported symbol's suffix, and the ABI version of its typedef. Every one
 * is in the drivers of CUDA 9.2 and later. */
#define GCZ_CUDA_SYMBOLS(X)                                                                        \
    X(Init, "", 2000)                                                                              \
    X(DriverGetVersion, "", 2020)                                                                  \
    X(GetErrorName, "", 6000)                                                                      \
    X(DeviceGetCount, "", 2000)                                                                    \
    X(DeviceGet, "", 2000)                                                                         \
    X(DeviceGetName, "", 2000)                                                                     \
    X(DeviceGetAttribute, "", 2000)                                                                \
    X(DeviceGetUuid, "", 9020)                                                                     \
    X(DeviceTotalMem, "_v2", 3020)                                                                 \
    X(DeviceCanAccessPeer, "", 4000)                                                               \
    X(CtxCreate, "_v2", 3020)                                                                      \
    X(CtxDestroy, "_v2", 4000)                                                                     \
    X(CtxSetCurrent, "", 4000)                                                                     \
    X(CtxEnablePeerAccess, "", 4000)                                                               \
    X(ModuleLoadData, "", 2000)                                                                    \
    X(ModuleGetFunction, "", 2000)                                                                 \
    X(OccupancyMaxActiveBlocksPerMultiprocessor, "", 6050)                                         \
    X(LaunchKernel, "", 4000)                                                                      \
    X(StreamCreate, "", 2000)                                                                      \
    X(StreamQuery, "", 2000)                                                                       \
    X(StreamWaitEvent, "", 3020)                                                                   \
    X(EventCreate, "", 2000)                                                                       \
    X(EventRecord, "", 2000)                                                                       \
    X(EventSynchronize, "", 2000)                                                                  \
    X(EventElapsedTime, "", 2000)                                                                  \
    X(MemGetInfo, "_v2", 3020)                                                                     \
    X(MemAlloc, "_v2", 3020)                                                                       \
    X(MemFree, "_v2", 3020)                                                                        \
    X(MemHostAlloc, "", 2020)                                                                      \
    X(MemHostGetDevicePointer, "_v2", 3020)                                                        \
    X(MemFreeHost, "", 2000)                                                                       \
    X(MemsetD32Async, "", 3020)                                                                    \
    X(MemsetD2D32Async, "", 3020)                                                                  \
    X(Memcpy2DUnaligned, "_v2", 3020)                                                              \
    X(MemcpyDtoH, "_v2", 3020)                                                                     \
    X(MemcpyHtoDAsync, "_v2", 3020)                                                                \
    X(MemcpyDtoHAsync, "_v2", 3020)                                                                \
    X(MemcpyDtoDAsync, "_v2", 3020)                                                                \
    X(MemcpyPeerAsync, "", 4000)

typedef struct {
#define GCZ_CUDA_MEMBER(name, suffix, version) PFN_cu##name##_v##version name;
    GCZ_CUDA_SYMBOLS(GCZ_CUDA_MEMBER)
#undef GCZ_CUDA_MEMBER
} GczCuda;

/* Filled by gcz_cuda_load(). Only the worker thread calls these. */
extern GczCuda gcz_cuda;

/* Opens libcuda.so.1 and finds its symbols, without calling any. */
gboolean gcz_cuda_load(GError **error);

/* Errors in this domain have a CUresult as their code, and say its cause and remedy. */
#define GCZ_CUDA_ERROR (gcz_cuda_error_quark())
GQuark gcz_cuda_error_quark(void);

gboolean gcz_cuda_check(CUresult result, const char *call, GError **error);

/* Calls cu<name>; FALSE, with `error` set, if it fails. */
#define GCZ_CUDA(error, name, ...) gcz_cuda_check(gcz_cuda.name(__VA_ARGS__), "cu" #name, error)

/* Whether only a new process can use CUDA after `error`, which may be NULL. */
gboolean gcz_cuda_error_is_sticky(const GError *error);
