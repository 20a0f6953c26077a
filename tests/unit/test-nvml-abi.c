/* Holds our declarations of NVML against NVIDIA's header. Most of it is checked by the compiler. */
#include "driver/nvml-abi.h"

#include <glib.h>

#if __has_include(<nvml.h>)
#include <nvml.h>
#endif

#ifdef nvmlTemperature_v1
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

#define SAME(ours, theirs)                                                                         \
    G_STATIC_ASSERT((unsigned long long)(ours) == (unsigned long long)(theirs))
#define SAME_MEMBER(ours, member, theirs, their_member)                                            \
    SAME(offsetof(ours, member), offsetof(theirs, their_member));                                  \
    SAME(sizeof(((ours *)0)->member), sizeof(((theirs *)0)->their_member));                        \
    SAME(sizeof(ours), sizeof(theirs))

SAME(GCZ_NVML_SUCCESS, NVML_SUCCESS);
SAME(GCZ_NVML_NOT_SUPPORTED, NVML_ERROR_NOT_SUPPORTED);
SAME(GCZ_NVML_NO_PERMISSION, NVML_ERROR_NO_PERMISSION);
SAME(GCZ_NVML_INSUFFICIENT_SIZE, NVML_ERROR_INSUFFICIENT_SIZE);
SAME(GCZ_NVML_FUNCTION_NOT_FOUND, NVML_ERROR_FUNCTION_NOT_FOUND);
SAME(GCZ_NVML_GPU_IS_LOST, NVML_ERROR_GPU_IS_LOST);
SAME(GCZ_NVML_VERSION_MISMATCH, NVML_ERROR_LIB_RM_VERSION_MISMATCH);
SAME(GCZ_NVML_CLOCK_SM, NVML_CLOCK_SM);
SAME(GCZ_NVML_CLOCK_MEMORY, NVML_CLOCK_MEM);
SAME(GCZ_NVML_TEMPERATURE_GPU, NVML_TEMPERATURE_GPU);
SAME(GCZ_NVML_THRESHOLD_SHUTDOWN, NVML_TEMPERATURE_THRESHOLD_SHUTDOWN);
SAME(GCZ_NVML_THRESHOLD_SLOWDOWN, NVML_TEMPERATURE_THRESHOLD_SLOWDOWN);
SAME(GCZ_NVML_PCIE_SENT, NVML_PCIE_UTIL_TX_BYTES);
SAME(GCZ_NVML_PCIE_RECEIVED, NVML_PCIE_UTIL_RX_BYTES);
SAME(GCZ_NVML_ECC_CORRECTED, NVML_MEMORY_ERROR_TYPE_CORRECTED);
SAME(GCZ_NVML_ECC_UNCORRECTED, NVML_MEMORY_ERROR_TYPE_UNCORRECTED);
SAME(GCZ_NVML_ECC_VOLATILE, NVML_VOLATILE_ECC);
SAME(GCZ_NVML_VIRTUALIZATION_VGPU, NVML_GPU_VIRTUALIZATION_MODE_VGPU);
SAME(GCZ_NVML_REASON_IDLE, nvmlClocksEventReasonGpuIdle);
SAME(GCZ_NVML_REASON_APPLICATION_CLOCKS, nvmlClocksEventReasonApplicationsClocksSetting);
SAME(GCZ_NVML_REASON_POWER_CAP, nvmlClocksEventReasonSwPowerCap);
SAME(GCZ_NVML_REASON_HARDWARE_SLOWDOWN, nvmlClocksThrottleReasonHwSlowdown);
SAME(GCZ_NVML_REASON_SYNC_BOOST, nvmlClocksEventReasonSyncBoost);
SAME(GCZ_NVML_REASON_SOFTWARE_THERMAL, nvmlClocksEventReasonSwThermalSlowdown);
SAME(GCZ_NVML_REASON_HARDWARE_THERMAL, nvmlClocksThrottleReasonHwThermalSlowdown);
SAME(GCZ_NVML_REASON_POWER_BRAKE, nvmlClocksThrottleReasonHwPowerBrakeSlowdown);
SAME(GCZ_NVML_REASON_DISPLAY_CLOCK, nvmlClocksEventReasonDisplayClockSetting);
SAME_MEMBER(GczNvmlLoad, memory, nvmlUtilization_t, memory);
SAME_MEMBER(GczNvmlMemory, free, nvmlMemory_t, free);
SAME_MEMBER(GczNvmlMemory, used, nvmlMemory_t, used);
SAME_MEMBER(GczNvmlMemory2, free, nvmlMemory_v2_t, free);
SAME_MEMBER(GczNvmlMemory2, used, nvmlMemory_v2_t, used);
SAME_MEMBER(GczNvmlTemperature, temperature, nvmlTemperature_t, temperature);
SAME_MEMBER(GczNvmlProcess, used_memory, nvmlProcessInfo_t, usedGpuMemory);

/* With NVIDIA's names for the structures, every parameter list must be the same type as theirs. */
#define GczNvmlLoad nvmlUtilization_t
#define GczNvmlMemory nvmlMemory_t
#define GczNvmlMemory2 nvmlMemory_v2_t
#define GczNvmlTemperature nvmlTemperature_t
#define GczNvmlProcess nvmlProcessInfo_t
#define SAME_FUNCTION(name, parameters)                                                            \
    G_STATIC_ASSERT(__builtin_types_compatible_p(__typeof__(nvml##name), nvmlReturn_t parameters));
GCZ_NVML_SYMBOLS(SAME_FUNCTION)
#undef GczNvmlMemory2
#undef GczNvmlTemperature
#endif

static void test_structure_versions(void)
{
#ifdef nvmlTemperature_v1
    g_assert_cmphex(GCZ_NVML_STRUCT_VERSION(GczNvmlMemory2, 2), ==, nvmlMemory_v2);
    g_assert_cmphex(GCZ_NVML_STRUCT_VERSION(GczNvmlTemperature, 1), ==, nvmlTemperature_v1);
#else
    g_test_skip("nvml.h of CUDA 12.8 or later is not installed");
#endif
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/nvml/abi", test_structure_versions);
    return g_test_run();
}
