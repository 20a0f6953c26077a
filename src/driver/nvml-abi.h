/* The little of NVML's binary interface that gcudaz uses. nvml.h is often not installed;
 * tests/unit/test-nvml-abi.c holds this file against it where it is. */
#pragma once

typedef struct nvmlDevice_st *GczNvmlDevice;
typedef struct nvmlEventSet_st *GczNvmlEventSet;

enum {
    GCZ_NVML_SUCCESS = 0,
    GCZ_NVML_NOT_SUPPORTED = 3,
    GCZ_NVML_NO_PERMISSION = 4,
    GCZ_NVML_NOT_FOUND = 6,
    GCZ_NVML_INSUFFICIENT_SIZE = 7,
    GCZ_NVML_INSUFFICIENT_POWER = 8,
    GCZ_NVML_DRIVER_NOT_LOADED = 9,
    GCZ_NVML_TIMEOUT = 10,
    GCZ_NVML_FUNCTION_NOT_FOUND = 13,
    GCZ_NVML_CORRUPTED_INFOROM = 14,
    GCZ_NVML_GPU_IS_LOST = 15,
    GCZ_NVML_RESET_REQUIRED = 16,
    GCZ_NVML_VERSION_MISMATCH = 18,
};

enum {
    GCZ_NVML_CLOCK_SM = 1,
    GCZ_NVML_CLOCK_MEMORY = 2,
    GCZ_NVML_TEMPERATURE_GPU = 0,
    GCZ_NVML_THRESHOLD_SHUTDOWN = 0,
    GCZ_NVML_THRESHOLD_SLOWDOWN = 1,
    GCZ_NVML_THRESHOLD_MEMORY_MAX = 2,
    GCZ_NVML_THRESHOLD_GPU_MAX = 3,
    GCZ_NVML_PCIE_SENT = 0,
    GCZ_NVML_PCIE_RECEIVED = 1,
    GCZ_NVML_ECC_CORRECTED = 0,
    GCZ_NVML_ECC_UNCORRECTED = 1,
    GCZ_NVML_ECC_VOLATILE = 0,
    GCZ_NVML_ECC_AGGREGATE = 1,
    GCZ_NVML_VIRTUALIZATION_PASSTHROUGH = 1,
    GCZ_NVML_VIRTUALIZATION_VGPU = 2,
    GCZ_NVML_SOURCE_BATTERY = 1,
    GCZ_NVML_SOURCE_UNDERSIZED = 2,
    GCZ_NVML_RECOVERY_RESET = 1,
    GCZ_NVML_EVENT_XID = 0x8,
    GCZ_NVML_MAX_NVLINKS = 18,
};

enum {
    GCZ_NVML_FIELD_RETIRED_CORRECTED = 29,
    GCZ_NVML_FIELD_RETIRED_UNCORRECTED = 30,
    GCZ_NVML_FIELD_RETIRE_PENDING = 31,
    GCZ_NVML_FIELD_NVLINK_FLIT_CRC = 38,
    GCZ_NVML_FIELD_NVLINK_DATA_CRC = 45,
    GCZ_NVML_FIELD_NVLINK_REPLAYS = 52,
    GCZ_NVML_FIELD_NVLINK_RECOVERIES = 59,
    GCZ_NVML_FIELD_MEMORY_TEMPERATURE = 82,
    GCZ_NVML_FIELD_NVLINK4_REPLAYS = 161,
    GCZ_NVML_FIELD_NVLINK4_RECOVERIES = 162,
    GCZ_NVML_FIELD_NVLINK4_CRC = 163,
    GCZ_NVML_FIELD_SHUTDOWN_MARGIN = 193,
    GCZ_NVML_FIELD_SLOWDOWN_MARGIN = 194,
    GCZ_NVML_FIELD_RATED_MARGIN = 196,
    GCZ_NVML_FIELD_NVLINK5_RECEIVE_ERRORS = 208,
    GCZ_NVML_FIELD_NVLINK5_INTEGRITY_ERRORS = 211,
    GCZ_NVML_FIELD_NVLINK5_RECOVERIES = 215,
    GCZ_NVML_FIELD_RECOVERY_ACTION = 230,
};

enum {
    GCZ_NVML_TYPE_DOUBLE = 0,
    GCZ_NVML_TYPE_UNSIGNED = 1,
    GCZ_NVML_TYPE_UNSIGNED_LONG = 2,
    GCZ_NVML_TYPE_UNSIGNED_LONG_LONG = 3,
    GCZ_NVML_TYPE_LONG_LONG = 4,
    GCZ_NVML_TYPE_INT = 5,
    GCZ_NVML_TYPE_UNSIGNED_SHORT = 6,
};

enum {
    GCZ_NVML_REASON_IDLE = 0x1,
    GCZ_NVML_REASON_APPLICATION_CLOCKS = 0x2,
    GCZ_NVML_REASON_POWER_CAP = 0x4,
    GCZ_NVML_REASON_HARDWARE_SLOWDOWN = 0x8,
    GCZ_NVML_REASON_SYNC_BOOST = 0x10,
    GCZ_NVML_REASON_SOFTWARE_THERMAL = 0x20,
    GCZ_NVML_REASON_HARDWARE_THERMAL = 0x40,
    GCZ_NVML_REASON_POWER_BRAKE = 0x80,
    GCZ_NVML_REASON_DISPLAY_CLOCK = 0x100,
};

typedef struct {
    unsigned gpu, memory;
} GczNvmlLoad;

typedef struct {
    unsigned long long total, free, used;
} GczNvmlMemory;

typedef struct {
    unsigned version;
    unsigned long long total, reserved, free, used;
} GczNvmlMemory2;

typedef struct {
    unsigned version;
    unsigned sensor;
    int temperature;
} GczNvmlTemperature;

typedef struct {
    unsigned pid;
    unsigned long long used_memory;
    unsigned gpu_instance, compute_instance;
} GczNvmlProcess;

typedef struct {
    unsigned pid;
    unsigned long long time; /* microseconds since 1970 */
    unsigned sm, memory, encoder, decoder;
} GczNvmlProcessLoad;

typedef struct {
    unsigned id, scope;
    long long time, latency;
    unsigned type, result;
    union {
        double real;
        int integer;
        unsigned natural;
        unsigned long natural_long;
        unsigned long long natural_64;
        long long integer_64;
        unsigned short natural_16;
    } value;
} GczNvmlField;

typedef struct {
    char old_address[16];
    unsigned domain, bus, device;
    unsigned ids, subsystem_ids; /* the vendor is in the low half of each */
    char address[32];
} GczNvmlPci;

typedef struct {
    unsigned long long total, free, used;
} GczNvmlBar;

typedef struct {
    unsigned version;
    int degrees;
} GczNvmlMargin;

typedef struct {
    unsigned version;
    unsigned long long counts[11];
    unsigned threshold_exceeded;
} GczNvmlSram;

typedef struct {
    GczNvmlDevice device;
    unsigned long long type, data;
    unsigned gpu_instance, compute_instance;
} GczNvmlEvent;

#define GCZ_NVML_STRUCT_VERSION(type, number) ((unsigned)sizeof(type) | (number) << 24)

/* Name without "nvml", and parameters. Each returns one of the results above. */
#define GCZ_NVML_SYMBOLS(X)                                                                        \
    X(Init_v2, (void))                                                                             \
    X(Shutdown, (void))                                                                            \
    X(SystemGetDriverVersion, (char *, unsigned))                                                  \
    X(DeviceGetHandleByUUID, (const char *, GczNvmlDevice *))                                      \
    X(DeviceGetHandleByPciBusId_v2, (const char *, GczNvmlDevice *))                               \
    X(DeviceGetDeviceHandleFromMigDeviceHandle, (GczNvmlDevice, GczNvmlDevice *))                  \
    X(DeviceGetVbiosVersion, (GczNvmlDevice, char *, unsigned))                                    \
    X(DeviceGetVirtualizationMode, (GczNvmlDevice, unsigned *))                                    \
    X(DeviceGetClockInfo, (GczNvmlDevice, unsigned, unsigned *))                                   \
    X(DeviceGetTemperature, (GczNvmlDevice, unsigned, unsigned *))                                 \
    X(DeviceGetTemperatureV, (GczNvmlDevice, GczNvmlTemperature *))                                \
    X(DeviceGetTemperatureThreshold, (GczNvmlDevice, unsigned, unsigned *))                        \
    X(DeviceGetPowerUsage, (GczNvmlDevice, unsigned *))                                            \
    X(DeviceGetEnforcedPowerLimit, (GczNvmlDevice, unsigned *))                                    \
    X(DeviceGetPowerManagementDefaultLimit, (GczNvmlDevice, unsigned *))                           \
    X(DeviceGetUtilizationRates, (GczNvmlDevice, GczNvmlLoad *))                                   \
    X(DeviceGetMemoryInfo, (GczNvmlDevice, GczNvmlMemory *))                                       \
    X(DeviceGetMemoryInfo_v2, (GczNvmlDevice, GczNvmlMemory2 *))                                   \
    X(DeviceGetFanSpeed, (GczNvmlDevice, unsigned *))                                              \
    X(DeviceGetCurrPcieLinkGeneration, (GczNvmlDevice, unsigned *))                                \
    X(DeviceGetCurrPcieLinkWidth, (GczNvmlDevice, unsigned *))                                     \
    X(DeviceGetMaxPcieLinkGeneration, (GczNvmlDevice, unsigned *))                                 \
    X(DeviceGetGpuMaxPcieLinkGeneration, (GczNvmlDevice, unsigned *))                              \
    X(DeviceGetMaxPcieLinkWidth, (GczNvmlDevice, unsigned *))                                      \
    X(DeviceGetPcieThroughput, (GczNvmlDevice, unsigned, unsigned *))                              \
    X(DeviceGetPcieReplayCounter, (GczNvmlDevice, unsigned *))                                     \
    X(DeviceGetCurrentClocksEventReasons, (GczNvmlDevice, unsigned long long *))                   \
    X(DeviceGetCurrentClocksThrottleReasons, (GczNvmlDevice, unsigned long long *))                \
    X(DeviceGetTotalEccErrors, (GczNvmlDevice, unsigned, unsigned, unsigned long long *))          \
    X(DeviceGetPciInfo_v3, (GczNvmlDevice, GczNvmlPci *))                                          \
    X(DeviceGetBAR1MemoryInfo, (GczNvmlDevice, GczNvmlBar *))                                      \
    X(DeviceGetFieldValues, (GczNvmlDevice, int, GczNvmlField *))                                  \
    X(DeviceGetMaxClockInfo, (GczNvmlDevice, unsigned, unsigned *))                                \
    X(DeviceGetMarginTemperature, (GczNvmlDevice, GczNvmlMargin *))                                \
    X(DeviceGetPowerManagementLimitConstraints, (GczNvmlDevice, unsigned *, unsigned *))           \
    X(DeviceGetPowerSource, (GczNvmlDevice, unsigned *))                                           \
    X(DeviceGetSramEccErrorStatus, (GczNvmlDevice, GczNvmlSram *))                                 \
    X(DeviceGetRemappedRows, (GczNvmlDevice, unsigned *, unsigned *, unsigned *, unsigned *))      \
    X(DeviceValidateInforom, (GczNvmlDevice))                                                      \
    X(DeviceGetNvLinkState, (GczNvmlDevice, unsigned, unsigned *))                                 \
    X(DeviceGetProcessUtilization,                                                                 \
      (GczNvmlDevice, GczNvmlProcessLoad *, unsigned *, unsigned long long))                       \
    X(DeviceRegisterEvents, (GczNvmlDevice, unsigned long long, GczNvmlEventSet))                  \
    X(EventSetCreate, (GczNvmlEventSet *))                                                         \
    X(EventSetWait_v2, (GczNvmlEventSet, GczNvmlEvent *, unsigned))                                \
    X(EventSetFree, (GczNvmlEventSet))                                                             \
    X(DeviceGetComputeRunningProcesses_v3, (GczNvmlDevice, unsigned *, GczNvmlProcess *))          \
    X(DeviceGetGraphicsRunningProcesses_v3, (GczNvmlDevice, unsigned *, GczNvmlProcess *))
