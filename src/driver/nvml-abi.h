/* The little of NVML's binary interface that gcudaz uses. nvml.h is often not installed;
 * tests/unit/test-nvml-abi.c holds this file against it where it is. */
#pragma once

typedef struct nvmlDevice_st *GczNvmlDevice;

enum {
    GCZ_NVML_SUCCESS = 0,
    GCZ_NVML_NOT_SUPPORTED = 3,
    GCZ_NVML_NO_PERMISSION = 4,
    GCZ_NVML_INSUFFICIENT_SIZE = 7,
    GCZ_NVML_FUNCTION_NOT_FOUND = 13,
    GCZ_NVML_GPU_IS_LOST = 15,
    GCZ_NVML_VERSION_MISMATCH = 18,
};

enum {
    GCZ_NVML_CLOCK_SM = 1,
    GCZ_NVML_CLOCK_MEMORY = 2,
    GCZ_NVML_TEMPERATURE_GPU = 0,
    GCZ_NVML_THRESHOLD_SHUTDOWN = 0,
    GCZ_NVML_THRESHOLD_SLOWDOWN = 1,
    GCZ_NVML_PCIE_SENT = 0,
    GCZ_NVML_PCIE_RECEIVED = 1,
    GCZ_NVML_ECC_CORRECTED = 0,
    GCZ_NVML_ECC_UNCORRECTED = 1,
    GCZ_NVML_ECC_VOLATILE = 0,
    GCZ_NVML_VIRTUALIZATION_VGPU = 2,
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
    X(DeviceGetComputeRunningProcesses_v3, (GczNvmlDevice, unsigned *, GczNvmlProcess *))          \
    X(DeviceGetGraphicsRunningProcesses_v3, (GczNvmlDevice, unsigned *, GczNvmlProcess *))
