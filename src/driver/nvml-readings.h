/* The numbers that NVML can give, and the call behind each. A new one is a name here and a row of
 * the table in nvml-readings.c. Read them through driver/nvml-api.h. */
#pragma once

#include "driver/nvml-library.h"

typedef enum {
    GCZ_READ_NOTHING,
    GCZ_READ_SM_CLOCK,
    GCZ_READ_MEMORY_CLOCK,
    GCZ_READ_MAX_SM_CLOCK,
    GCZ_READ_MAX_MEMORY_CLOCK,

    GCZ_READ_TEMPERATURE,
    GCZ_READ_MEMORY_TEMPERATURE,
    GCZ_READ_RATED_TEMPERATURE,
    GCZ_READ_RATED_MEMORY_TEMPERATURE,
    GCZ_READ_SLOWDOWN_TEMPERATURE,
    GCZ_READ_SHUTDOWN_TEMPERATURE,
    GCZ_READ_MARGIN, /* degrees until core or memory is at its rated temperature */
    /* The margin at which each limit is met: 0 or less. */
    GCZ_READ_RATED_MARGIN,
    GCZ_READ_SLOWDOWN_MARGIN,
    GCZ_READ_SHUTDOWN_MARGIN,
    GCZ_READ_FAN,

    GCZ_READ_POWER,
    GCZ_READ_POWER_LIMIT,
    GCZ_READ_DEFAULT_POWER_LIMIT,
    GCZ_READ_MAX_POWER_LIMIT,
    GCZ_READ_ON_BATTERY,
    GCZ_READ_UNDERPOWERED,
    GCZ_READ_LIMITS, /* GCZ_NVML_REASON_* bits */

    GCZ_READ_LOAD,
    GCZ_READ_MEMORY_LOAD,
    GCZ_READ_MEMORY_USED,
    GCZ_READ_MEMORY_FREE,
    GCZ_READ_COMPUTE_PROGRAMS,
    GCZ_READ_GRAPHICS_PROGRAMS,

    GCZ_READ_IS_MIG,
    GCZ_READ_IS_VGPU,
    GCZ_READ_IS_PASSED_THROUGH,
    GCZ_READ_PCI_IDS,
    GCZ_READ_PCI_SUBSYSTEM_IDS,
    GCZ_READ_BAR1_SIZE,

    GCZ_READ_RECOVERY_ACTION,
    GCZ_READ_INFOROM_IS_INTACT,
    GCZ_READ_ECC_CORRECTED,
    GCZ_READ_ECC_UNCORRECTED,
    GCZ_READ_LIFETIME_ECC_CORRECTED,
    GCZ_READ_LIFETIME_ECC_UNCORRECTED,
    GCZ_READ_SRAM_IS_WORN,
    GCZ_READ_REMAPPED_CORRECTED,
    GCZ_READ_REMAPPED_UNCORRECTED,
    GCZ_READ_REMAP_PENDING,
    GCZ_READ_REMAP_FAILED,
    GCZ_READ_RETIRED_CORRECTED,
    GCZ_READ_RETIRED_UNCORRECTED,
    GCZ_READ_RETIRE_PENDING,

    GCZ_READ_NVLINKS,
    GCZ_READ_NVLINKS_UP,
    GCZ_READ_NVLINK_ERRORS,

    GCZ_READ_LINK_GENERATION,
    GCZ_READ_LINK_WIDTH,
    GCZ_READ_LINK_MAX_GENERATION,
    GCZ_READ_LINK_CARD_GENERATION,
    GCZ_READ_LINK_MAX_WIDTH,
    GCZ_READ_LINK_REPLAYS,
    /* These two block for 20 ms each. */
    GCZ_READ_LINK_RECEIVED,
    GCZ_READ_LINK_SENT,
    GCZ_N_READINGS,
} GczReading;

typedef struct {
    GczNvmlDevice instance; /* what CUDA calls the device: a MIG slice, or the same as `card` */
    GczNvmlDevice card;
} GczNvmlTarget;

/* The most numbers that one call gives. */
#define GCZ_NVML_MAX_ANSWERS 4

/* Fills `answers` in NVML's units, and returns its result. */
typedef int GczNvmlCall(const GczNvmlTarget *target, unsigned argument, double *answers);

typedef enum {
    GCZ_SOURCE_POSITIVE = 1 << 0, /* 0 can only mean "unknown" */
    GCZ_SOURCE_FIXED = 1 << 1,    /* it cannot change while the driver is loaded */
    GCZ_SOURCE_PCIE = 1 << 2,
} GczSourceTraits;

typedef struct {
    GczNvmlCall *call;
    unsigned argument;
    unsigned traits; /* GczSourceTraits */
    int exponent;    /* the power of ten from NVML's unit to the base unit */
    int place;       /* among the call's answers */
} GczNvmlSource;

extern const GczNvmlSource gcz_nvml_sources[GCZ_N_READINGS];
