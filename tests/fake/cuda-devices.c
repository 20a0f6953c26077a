/* The driver API's entry points that need no context. OLD_DRIVER leaves out the newer symbols. */
#include "state.h"

#include <math.h>

#undef cuDeviceGetUuid
CUresult cuDeviceGetUuid(CUuuid *uuid, CUdevice dev);

#define ATTRIBUTES(X)                                                                              \
    X(MAX_THREADS_PER_BLOCK)                                                                       \
    X(MAX_BLOCK_DIM_X)                                                                             \
    X(MAX_BLOCK_DIM_Y)                                                                             \
    X(MAX_BLOCK_DIM_Z)                                                                             \
    X(MAX_GRID_DIM_X)                                                                              \
    X(MAX_GRID_DIM_Y)                                                                              \
    X(MAX_GRID_DIM_Z)                                                                              \
    X(MAX_SHARED_MEMORY_PER_BLOCK) X(TOTAL_CONSTANT_MEMORY) X(WARP_SIZE) X(MAX_PITCH)              \
        X(MAX_REGISTERS_PER_BLOCK) X(CLOCK_RATE) X(TEXTURE_ALIGNMENT) X(GPU_OVERLAP) X(            \
            MULTIPROCESSOR_COUNT) X(KERNEL_EXEC_TIMEOUT) X(INTEGRATED) X(CAN_MAP_HOST_MEMORY)      \
            X(COMPUTE_MODE) X(MAXIMUM_TEXTURE1D_WIDTH) X(MAXIMUM_TEXTURE2D_WIDTH) X(               \
                MAXIMUM_TEXTURE2D_HEIGHT) X(MAXIMUM_TEXTURE3D_WIDTH) X(MAXIMUM_TEXTURE3D_HEIGHT)   \
                X(MAXIMUM_TEXTURE3D_DEPTH) X(MAXIMUM_TEXTURE2D_LAYERED_WIDTH)                      \
                    X(MAXIMUM_TEXTURE2D_LAYERED_HEIGHT) X(MAXIMUM_TEXTURE2D_LAYERED_LAYERS) X(     \
                        SURFACE_ALIGNMENT) X(CONCURRENT_KERNELS) X(ECC_ENABLED) X(PCI_BUS_ID)      \
                        X(PCI_DEVICE_ID) X(MEMORY_CLOCK_RATE) X(GLOBAL_MEMORY_BUS_WIDTH) X(        \
                            L2_CACHE_SIZE) X(MAX_THREADS_PER_MULTIPROCESSOR) X(ASYNC_ENGINE_COUNT) \
                            X(UNIFIED_ADDRESSING) X(MAXIMUM_TEXTURE1D_LAYERED_WIDTH)               \
                                X(MAXIMUM_TEXTURE1D_LAYERED_LAYERS) X(PCI_DOMAIN_ID)               \
                                    X(COMPUTE_CAPABILITY_MAJOR) X(COMPUTE_CAPABILITY_MINOR)        \
                                        X(STREAM_PRIORITIES_SUPPORTED) X(                          \
                                            MAX_SHARED_MEMORY_PER_MULTIPROCESSOR)                  \
                                            X(MAX_REGISTERS_PER_MULTIPROCESSOR) X(MANAGED_MEMORY)  \
                                                X(HOST_NATIVE_ATOMIC_SUPPORTED)                    \
                                                    X(SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO)       \
                                                        X(COMPUTE_PREEMPTION_SUPPORTED) X(         \
                                                            COOPERATIVE_LAUNCH)                    \
                                                            X(COOPERATIVE_MULTI_DEVICE_LAUNCH) X(  \
                                                                MAX_SHARED_MEMORY_PER_BLOCK_OPTIN) \
                                                                X(MAX_BLOCKS_PER_MULTIPROCESSOR)

static const char *const attribute_names[] = {
#define NAME(name) [CU_DEVICE_ATTRIBUTE_##name] = #name,
    ATTRIBUTES(NAME)[133] = "MPS_ENABLED",
};

CUresult cuInit(unsigned int Flags)
{
    FAKE_ENTER();
    g_usleep((gulong)(fake_number(0, "init_seconds") * G_USEC_PER_SEC));
    const char *visible = g_getenv("CUDA_VISIBLE_DEVICES");
    return visible != NULL && *visible == '\0' ? CUDA_ERROR_NO_DEVICE : CUDA_SUCCESS;
}

CUresult cuDriverGetVersion(int *driverVersion)
{
    FAKE_ENTER();
    *driverVersion = (int)fake_number(0, "cuda_version");
    return CUDA_SUCCESS;
}

CUresult cuGetErrorName(CUresult error, const char **pStr)
{
    *pStr = error == CUDA_ERROR_NO_DEVICE ? "CUDA_ERROR_NO_DEVICE" : NULL;
    return *pStr != NULL ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

CUresult cuDeviceGetCount(int *count)
{
    FAKE_ENTER();
    *count = fake_gpu_count();
    return CUDA_SUCCESS;
}

CUresult cuDeviceGet(CUdevice *device, int ordinal)
{
    FAKE_ENTER();
    g_assert_cmpint(ordinal, <, fake_gpu_count());
    *device = ordinal;
    return CUDA_SUCCESS;
}

CUresult cuDeviceGetName(char *name, int len, CUdevice dev)
{
    FAKE_ENTER();
    g_strlcpy(name, fake_text(dev, "name"), (gsize)len);
    return CUDA_SUCCESS;
}

CUresult cuDeviceGetAttribute(int *pi, CUdevice_attribute attrib, CUdevice dev)
{
    FAKE_ENTER();
    const char *name = attrib < G_N_ELEMENTS(attribute_names) ? attribute_names[attrib] : NULL;
    double answer = name != NULL ? fake_number(dev, name) : NAN;
    if (isnan(answer))
        return CUDA_ERROR_INVALID_VALUE;
    *pi = (int)answer + (attrib == CU_DEVICE_ATTRIBUTE_PCI_BUS_ID ? dev : 0);
    return CUDA_SUCCESS;
}

#ifndef ANCIENT_DRIVER
CUresult cuDeviceGetUuid(CUuuid *uuid, CUdevice dev)
{
    FAKE_ENTER();
    fake_uuid(dev, (guchar *)uuid->bytes);
    return CUDA_SUCCESS;
}
#endif

#ifndef OLD_DRIVER
CUresult cuDeviceGetUuid_v2(CUuuid *uuid, CUdevice dev)
{
    return cuDeviceGetUuid(uuid, dev);
}
#endif

CUresult cuDeviceTotalMem_v2(size_t *bytes, CUdevice dev)
{
    FAKE_ENTER();
    *bytes = (size_t)fake_number(dev, "total_bytes");
    return CUDA_SUCCESS;
}

CUresult cuDeviceCanAccessPeer(int *canAccessPeer, CUdevice dev, CUdevice peerDev)
{
    FAKE_ENTER();
    *canAccessPeer = fake_number(dev, "peer_gbs") > 0 && fake_number(peerDev, "peer_gbs") > 0;
    return CUDA_SUCCESS;
}
