/* The driver API's entry points that need no context. OLD_DRIVER leaves out the newer symbols. */
#include "state.h"

#include <math.h>

#undef cuDeviceGetUuid
CUresult cuDeviceGetUuid(CUuuid *uuid, CUdevice dev);

#define NAME(name) [CU_DEVICE_ATTRIBUTE_##name] = #name

static const char *const attribute_names[] = {
    NAME(MAX_THREADS_PER_BLOCK),
    NAME(MAX_BLOCK_DIM_X),
    NAME(MAX_BLOCK_DIM_Y),
    NAME(MAX_BLOCK_DIM_Z),
    NAME(MAX_GRID_DIM_X),
    NAME(MAX_GRID_DIM_Y),
    NAME(MAX_GRID_DIM_Z),
    NAME(MAX_SHARED_MEMORY_PER_BLOCK),
    NAME(TOTAL_CONSTANT_MEMORY),
    NAME(WARP_SIZE),
    NAME(MAX_PITCH),
    NAME(MAX_REGISTERS_PER_BLOCK),
    NAME(CLOCK_RATE),
    NAME(TEXTURE_ALIGNMENT),
    NAME(GPU_OVERLAP),
    NAME(MULTIPROCESSOR_COUNT),
    NAME(KERNEL_EXEC_TIMEOUT),
    NAME(INTEGRATED),
    NAME(TCC_DRIVER),
    NAME(CAN_MAP_HOST_MEMORY),
    NAME(COMPUTE_MODE),
    NAME(MAXIMUM_TEXTURE1D_WIDTH),
    NAME(MAXIMUM_TEXTURE2D_WIDTH),
    NAME(MAXIMUM_TEXTURE2D_HEIGHT),
    NAME(MAXIMUM_TEXTURE3D_WIDTH),
    NAME(MAXIMUM_TEXTURE3D_HEIGHT),
    NAME(MAXIMUM_TEXTURE3D_DEPTH),
    NAME(MAXIMUM_TEXTURE2D_LAYERED_WIDTH),
    NAME(MAXIMUM_TEXTURE2D_LAYERED_HEIGHT),
    NAME(MAXIMUM_TEXTURE2D_LAYERED_LAYERS),
    NAME(SURFACE_ALIGNMENT),
    NAME(CONCURRENT_KERNELS),
    NAME(ECC_ENABLED),
    NAME(PCI_BUS_ID),
    NAME(PCI_DEVICE_ID),
    NAME(MEMORY_CLOCK_RATE),
    NAME(GLOBAL_MEMORY_BUS_WIDTH),
    NAME(L2_CACHE_SIZE),
    NAME(MAX_THREADS_PER_MULTIPROCESSOR),
    NAME(ASYNC_ENGINE_COUNT),
    NAME(UNIFIED_ADDRESSING),
    NAME(MAXIMUM_TEXTURE1D_LAYERED_WIDTH),
    NAME(MAXIMUM_TEXTURE1D_LAYERED_LAYERS),
    NAME(PCI_DOMAIN_ID),
    NAME(COMPUTE_CAPABILITY_MAJOR),
    NAME(COMPUTE_CAPABILITY_MINOR),
    NAME(STREAM_PRIORITIES_SUPPORTED),
    NAME(MAX_SHARED_MEMORY_PER_MULTIPROCESSOR),
    NAME(MAX_REGISTERS_PER_MULTIPROCESSOR),
    NAME(MANAGED_MEMORY),
    NAME(HOST_NATIVE_ATOMIC_SUPPORTED),
    NAME(SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO),
    NAME(COMPUTE_PREEMPTION_SUPPORTED),
    NAME(COOPERATIVE_LAUNCH),
    NAME(COOPERATIVE_MULTI_DEVICE_LAUNCH),
    NAME(MAX_SHARED_MEMORY_PER_BLOCK_OPTIN),
    NAME(MAX_BLOCKS_PER_MULTIPROCESSOR),
    [133] = "MPS_ENABLED",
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
