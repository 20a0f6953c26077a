/* The ways in which the table of fields gets its values. */
#pragma once

#include "device/gpu.h"
#include "model/value.h"
#include "platform/machine.h"

typedef struct {
    const GczHost *host;
    const GPtrArray *gpus; /* all of them */
    const GczGpu *gpu;
    GczNvml *nvml;
} GczProbe;

typedef struct GczField GczField;

/* Returns NULL, with `error` set, for a value that is not known. */
typedef GczValue *GczFieldReader(const GczField *field, const GczProbe *probe, GError **error);

struct GczField {
    const GczRow *row;
    GczFieldReader *read;
    int sources[GCZ_MAX_SIZES]; /* driver attributes or a GczReading, as the reader takes them */
};

#define GCZ_FIELD_READER(name)                                                                     \
    GczValue *gcz_field_##name(const GczField *field, const GczProbe *probe, GError **error)

/* Returns NULL, with `reason` as the error unless there is one already. */
GczValue *gcz_field_unknown(GError **error, const char *reason);

/* From driver attributes. A count is never 0; a size may be. */
GczFieldReader gcz_field_count;
GczFieldReader gcz_field_size;
GczFieldReader gcz_field_flag;
GczFieldReader gcz_field_sizes;
GczFieldReader gcz_field_clock;

/* From NVML. */
GczFieldReader gcz_field_reading;
GczFieldReader gcz_field_reading_flag;

GczFieldReader gcz_field_name;
GczFieldReader gcz_field_capability;
GczFieldReader gcz_field_architecture;
GczFieldReader gcz_field_cuda_cores;
GczFieldReader gcz_field_cores_per_multiprocessor;
GczFieldReader gcz_field_tensor_cores;
GczFieldReader gcz_field_fp64_ratio;
GczFieldReader gcz_field_nvcc_flag;
GczFieldReader gcz_field_pci_address;
GczFieldReader gcz_field_vbios;
GczFieldReader gcz_field_compute_mode;
GczFieldReader gcz_field_peers;
GczFieldReader gcz_field_total_memory;
GczFieldReader gcz_field_memory_clock;
GczFieldReader gcz_field_memory_peak;

GczFieldReader gcz_field_program;
GczFieldReader gcz_field_os;
GczFieldReader gcz_field_driver;
GczFieldReader gcz_field_driver_library;
GczFieldReader gcz_field_cuda_version;
GczFieldReader gcz_field_toolkit;

/* In board-readers.c. */
GczFieldReader gcz_field_pci_ids;
GczFieldReader gcz_field_board_maker;
GczFieldReader gcz_field_numa_node;
GczFieldReader gcz_field_temperature_limit;
GczFieldReader gcz_field_resizable_bar;
GczFieldReader gcz_field_recovery_action;
GczFieldReader gcz_field_slot_width;
GczFieldReader gcz_field_link_peak;
GczFieldReader gcz_field_virtual_machine;
GczFieldReader gcz_field_laptop;
GczFieldReader gcz_field_powerd;
GczFieldReader gcz_field_kernel_module;
