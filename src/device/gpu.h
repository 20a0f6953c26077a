/* The GPUs that CUDA offers. Finding and describing them creates no context. */
#pragma once

#include "cards/arch.h"
#include "driver/cuda-api.h"
#include "driver/nvml-api.h"

/* Never changes once found, so any thread may read it. */
typedef struct {
    int index;
    CUdevice handle;
    char name[256];
    char uuid[37];
    char pci_address[24]; /* as lspci -D writes it */
    int capability;       /* major * 10 + minor */
    guint multiprocessors;
    double clock_hz; /* rated */
    gsize l2_bytes;
    gboolean integrated;
    gboolean has_link; /* PCIe is its path to host memory */
    gboolean is_paged; /* Windows places its memory and batches its launches */
    GczArch arch;
} GczGpu;

/* Loads and starts the driver. Returns an array that owns at least one GczGpu. Worker thread. */
GPtrArray *gcz_gpus_find(GError **error);

/* The attribute, or NAN with a GCZ_ERROR_UNAVAILABLE. Worker thread. */
double gcz_gpu_attribute(const GczGpu *gpu, int attribute, GError **error);

GczNvml *gcz_gpu_open_nvml(const GczGpu *gpu);

/* Such as "12.2" for 12020. Caller frees. */
char *gcz_cuda_version_text(int version);

/* The release in the name of the libcuda that was loaded, or NULL. Caller frees. */
char *gcz_cuda_library_version(void);
