/* NVML, loaded at run time. The library, each symbol and each reading may be missing; every error
 * is GCZ_ERROR_UNAVAILABLE and says which.
 *
 * Any thread but the main one may open a handle, and uses it alone. NVML runs only while a handle
 * is open, since it keeps a laptop's GPU awake. */
#pragma once

#include "driver/nvml-abi.h"

#include <glib.h>

typedef enum {
    GCZ_READ_NOTHING,
    GCZ_READ_SM_CLOCK,
    GCZ_READ_MEMORY_CLOCK,
    GCZ_READ_TEMPERATURE,
    GCZ_READ_SLOWDOWN_TEMPERATURE,
    GCZ_READ_SHUTDOWN_TEMPERATURE,
    GCZ_READ_POWER,
    GCZ_READ_POWER_LIMIT,
    GCZ_READ_DEFAULT_POWER_LIMIT,
    GCZ_READ_LOAD,
    GCZ_READ_MEMORY_LOAD,
    GCZ_READ_MEMORY_USED,
    GCZ_READ_MEMORY_FREE,
    GCZ_READ_FAN,
    GCZ_READ_LIMITS, /* GCZ_NVML_REASON_* bits */
    GCZ_READ_ECC_CORRECTED,
    GCZ_READ_ECC_UNCORRECTED,
    GCZ_READ_COMPUTE_PROGRAMS,
    GCZ_READ_IS_MIG,
    GCZ_READ_IS_VGPU,
    /* The rest describe the PCIe link. The two traffic readings block for 20 ms each. */
    GCZ_READ_LINK_GENERATION,
    GCZ_READ_LINK_WIDTH,
    GCZ_READ_LINK_MAX_GENERATION,
    GCZ_READ_LINK_CARD_GENERATION,
    GCZ_READ_LINK_MAX_WIDTH,
    GCZ_READ_LINK_REPLAYS,
    GCZ_READ_LINK_RECEIVED,
    GCZ_READ_LINK_SENT,
} GczReading;

typedef struct GczNvml GczNvml;

/* `uuid` has no "GPU-" or "MIG-" prefix. Always succeeds: if NVML cannot be had, readings say why.
 * Without `has_link`, the placeholder link that NVML reports is withheld. */
GczNvml *gcz_nvml_open(const char *uuid, const char *pci_address, gboolean has_link);
void gcz_nvml_close(GczNvml *nvml);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GczNvml, gcz_nvml_close)

/* The reading in base units, or NAN with `error` set. */
double gcz_nvml_read(GczNvml *nvml, GczReading reading, GError **error);

/* NULL, with `error` set, where not known. Caller frees. */
char *gcz_nvml_driver_version(GczNvml *nvml, GError **error);
char *gcz_nvml_vbios_version(GczNvml *nvml, GError **error);

/* The compute or the graphics clients, as GczNvmlProcess; NULL where not known. Caller frees. */
GArray *gcz_nvml_programs(GczNvml *nvml, gboolean compute, GError **error);
