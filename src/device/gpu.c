#include "device/gpu.h"

#include "model/error.h"
#include "platform/libraries.h"
#include "platform/machine.h"

#include <glib/gi18n.h>
#include <math.h>

double gcz_gpu_attribute(const GczGpu *gpu, int attribute, GError **error)
{
    int answer = 0;
    if (gcz_cuda.DeviceGetAttribute(&answer, (CUdevice_attribute)attribute, gpu->handle) ==
        CUDA_SUCCESS)
        return answer;
    gcz_fail(error, GCZ_ERROR_UNAVAILABLE, N_("The driver does not report it."));
    return NAN;
}

static gboolean read_uuid(GczGpu *gpu, GError **error)
{
    CUuuid uuid;
    if (!GCZ_CUDA(error, DeviceGetUuid, &uuid, gpu->handle))
        return FALSE;
    char *at = gpu->uuid;
    for (gsize i = 0; i < sizeof uuid.bytes; i++) {
        gboolean dash = i == 4 || i == 6 || i == 8 || i == 10;
        at += g_snprintf(at, 4, "%s%02x", dash ? "-" : "", (guchar)uuid.bytes[i]);
    }
    return TRUE;
}

/* Measurements are sized and counted from these, so a GPU that withholds one is not used. */
static gboolean read_essentials(GczGpu *gpu, GError **error)
{
    struct {
        int major, minor, multiprocessors, l2, integrated, coherent, domain, bus, slot;
    } is = {0};
    const struct {
        CUdevice_attribute attribute;
        int *answer;
    } questions[] = {
        {CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, &is.major},
        {CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, &is.minor},
        {CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, &is.multiprocessors},
        {CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE, &is.l2},
        {CU_DEVICE_ATTRIBUTE_INTEGRATED, &is.integrated},
        {CU_DEVICE_ATTRIBUTE_HOST_NATIVE_ATOMIC_SUPPORTED, &is.coherent},
        {CU_DEVICE_ATTRIBUTE_PCI_DOMAIN_ID, &is.domain},
        {CU_DEVICE_ATTRIBUTE_PCI_BUS_ID, &is.bus},
        {CU_DEVICE_ATTRIBUTE_PCI_DEVICE_ID, &is.slot},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(questions); i++) {
        if (!GCZ_CUDA(error, DeviceGetAttribute, questions[i].answer, questions[i].attribute,
                      gpu->handle))
            return FALSE;
    }
    gpu->capability = is.major * 10 + is.minor;
    gpu->multiprocessors = (guint)is.multiprocessors;
    gpu->l2_bytes = (gsize)is.l2;
    gpu->integrated = is.integrated;
    /* Native atomics mean NVLink to the CPU, as on Grace Hopper. */
    gpu->has_link = !is.integrated && !is.coherent;
    gpu->is_paged = gcz_platform_has_windows_driver() && gpu->has_link &&
                    gcz_gpu_attribute(gpu, CU_DEVICE_ATTRIBUTE_TCC_DRIVER, NULL) != 1;
    g_snprintf(gpu->pci_address, sizeof gpu->pci_address, "%04x:%02x:%02x.0", (guint)is.domain,
               (guint)is.bus, (guint)is.slot);
    gpu->clock_hz = 1000 * gcz_gpu_attribute(gpu, CU_DEVICE_ATTRIBUTE_CLOCK_RATE, NULL);
    gpu->arch = gcz_arch_lookup(gpu->capability, gpu->name);
    return TRUE;
}

GPtrArray *gcz_gpus_find(GError **error)
{
    int count = 0;
    if (!gcz_cuda_load(error) || !GCZ_CUDA(error, Init, 0) ||
        !GCZ_CUDA(error, DeviceGetCount, &count) ||
        !gcz_cuda_check(count > 0 ? CUDA_SUCCESS : CUDA_ERROR_NO_DEVICE, "cuDeviceGetCount", error))
        return NULL;

    g_autoptr(GPtrArray) gpus = g_ptr_array_new_with_free_func(g_free);
    for (int index = 0; index < count; index++) {
        GczGpu *gpu = g_new0(GczGpu, 1);
        g_ptr_array_add(gpus, gpu);
        gpu->index = index;
        if (!GCZ_CUDA(error, DeviceGet, &gpu->handle, index) ||
            !GCZ_CUDA(error, DeviceGetName, gpu->name, (int)sizeof gpu->name - 1, gpu->handle) ||
            !read_uuid(gpu, error) || !read_essentials(gpu, error))
            return NULL;
    }
    return g_steal_pointer(&gpus);
}

GczNvml *gcz_gpu_open_nvml(const GczGpu *gpu)
{
    return gcz_nvml_open(gpu->uuid, gpu->pci_address, gpu->has_link);
}

char *gcz_cuda_version_text(int version)
{
    return g_strdup_printf("%d.%d", version / 1000, version % 1000 / 10);
}

char *gcz_cuda_library_version(void)
{
    g_autofree char *path = gcz_platform_library_of(*(void **)&gcz_cuda.Init);
    return path != NULL ? gcz_platform_library_release(path) : NULL;
}
