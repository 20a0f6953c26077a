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
SAME(GCZ_NVML_NOT_FOUND, NVML_ERROR_NOT_FOUND);
SAME(GCZ_NVML_INSUFFICIENT_POWER, NVML_ERROR_INSUFFICIENT_POWER);
SAME(GCZ_NVML_DRIVER_NOT_LOADED, NVML_ERROR_DRIVER_NOT_LOADED);
SAME(GCZ_NVML_TIMEOUT, NVML_ERROR_TIMEOUT);
SAME(GCZ_NVML_CORRUPTED_INFOROM, NVML_ERROR_CORRUPTED_INFOROM);
SAME(GCZ_NVML_RESET_REQUIRED, NVML_ERROR_RESET_REQUIRED);
SAME(GCZ_NVML_THRESHOLD_MEMORY_MAX, NVML_TEMPERATURE_THRESHOLD_MEM_MAX);
SAME(GCZ_NVML_THRESHOLD_GPU_MAX, NVML_TEMPERATURE_THRESHOLD_GPU_MAX);
SAME(GCZ_NVML_ECC_AGGREGATE, NVML_AGGREGATE_ECC);
SAME(GCZ_NVML_VIRTUALIZATION_PASSTHROUGH, NVML_GPU_VIRTUALIZATION_MODE_PASSTHROUGH);
SAME(GCZ_NVML_SOURCE_BATTERY, NVML_POWER_SOURCE_BATTERY);
SAME(GCZ_NVML_SOURCE_UNDERSIZED, NVML_POWER_SOURCE_UNDERSIZED);
SAME(GCZ_NVML_RECOVERY_RESET, NVML_GPU_RECOVERY_ACTION_GPU_RESET);
SAME(GCZ_NVML_EVENT_XID, nvmlEventTypeXidCriticalError);
SAME(GCZ_NVML_MAX_NVLINKS, NVML_NVLINK_MAX_LINKS);
SAME(GCZ_NVML_FIELD_RETIRED_CORRECTED, NVML_FI_DEV_RETIRED_SBE);
SAME(GCZ_NVML_FIELD_RETIRED_UNCORRECTED, NVML_FI_DEV_RETIRED_DBE);
SAME(GCZ_NVML_FIELD_RETIRE_PENDING, NVML_FI_DEV_RETIRED_PENDING);
SAME(GCZ_NVML_FIELD_NVLINK_FLIT_CRC, NVML_FI_DEV_NVLINK_CRC_FLIT_ERROR_COUNT_TOTAL);
SAME(GCZ_NVML_FIELD_NVLINK_DATA_CRC, NVML_FI_DEV_NVLINK_CRC_DATA_ERROR_COUNT_TOTAL);
SAME(GCZ_NVML_FIELD_NVLINK_REPLAYS, NVML_FI_DEV_NVLINK_REPLAY_ERROR_COUNT_TOTAL);
SAME(GCZ_NVML_FIELD_NVLINK_RECOVERIES, NVML_FI_DEV_NVLINK_RECOVERY_ERROR_COUNT_TOTAL);
SAME(GCZ_NVML_FIELD_MEMORY_TEMPERATURE, NVML_FI_DEV_MEMORY_TEMP);
SAME(GCZ_NVML_FIELD_NVLINK4_REPLAYS, NVML_FI_DEV_NVLINK_ERROR_DL_REPLAY);
SAME(GCZ_NVML_FIELD_NVLINK4_RECOVERIES, NVML_FI_DEV_NVLINK_ERROR_DL_RECOVERY);
SAME(GCZ_NVML_FIELD_NVLINK4_CRC, NVML_FI_DEV_NVLINK_ERROR_DL_CRC);
SAME(GCZ_NVML_FIELD_SHUTDOWN_MARGIN, NVML_FI_DEV_TEMPERATURE_SHUTDOWN_TLIMIT);
SAME(GCZ_NVML_FIELD_SLOWDOWN_MARGIN, NVML_FI_DEV_TEMPERATURE_SLOWDOWN_TLIMIT);
SAME(GCZ_NVML_FIELD_RATED_MARGIN, NVML_FI_DEV_TEMPERATURE_GPU_MAX_TLIMIT);
SAME(GCZ_NVML_FIELD_NVLINK5_RECEIVE_ERRORS, NVML_FI_DEV_NVLINK_COUNT_RCV_ERRORS);
SAME(GCZ_NVML_FIELD_NVLINK5_INTEGRITY_ERRORS, NVML_FI_DEV_NVLINK_COUNT_LOCAL_LINK_INTEGRITY_ERRORS);
SAME(GCZ_NVML_FIELD_NVLINK5_RECOVERIES, NVML_FI_DEV_NVLINK_COUNT_LINK_RECOVERY_EVENTS);
SAME(GCZ_NVML_FIELD_RECOVERY_ACTION, NVML_FI_DEV_GET_GPU_RECOVERY_ACTION);
SAME(GCZ_NVML_TYPE_DOUBLE, NVML_VALUE_TYPE_DOUBLE);
SAME(GCZ_NVML_TYPE_UNSIGNED, NVML_VALUE_TYPE_UNSIGNED_INT);
SAME(GCZ_NVML_TYPE_UNSIGNED_LONG, NVML_VALUE_TYPE_UNSIGNED_LONG);
SAME(GCZ_NVML_TYPE_UNSIGNED_LONG_LONG, NVML_VALUE_TYPE_UNSIGNED_LONG_LONG);
SAME(GCZ_NVML_TYPE_LONG_LONG, NVML_VALUE_TYPE_SIGNED_LONG_LONG);
SAME(GCZ_NVML_TYPE_INT, NVML_VALUE_TYPE_SIGNED_INT);
SAME(GCZ_NVML_TYPE_UNSIGNED_SHORT, NVML_VALUE_TYPE_UNSIGNED_SHORT);
SAME_MEMBER(GczNvmlLoad, memory, nvmlUtilization_t, memory);
SAME_MEMBER(GczNvmlMemory, free, nvmlMemory_t, free);
SAME_MEMBER(GczNvmlMemory, used, nvmlMemory_t, used);
SAME_MEMBER(GczNvmlMemory2, free, nvmlMemory_v2_t, free);
SAME_MEMBER(GczNvmlMemory2, used, nvmlMemory_v2_t, used);
SAME_MEMBER(GczNvmlTemperature, temperature, nvmlTemperature_t, temperature);
SAME_MEMBER(GczNvmlProcess, used_memory, nvmlProcessInfo_t, usedGpuMemory);
SAME_MEMBER(GczNvmlProcessLoad, pid, nvmlProcessUtilizationSample_t, pid);
SAME_MEMBER(GczNvmlProcessLoad, sm, nvmlProcessUtilizationSample_t, smUtil);
SAME_MEMBER(GczNvmlField, id, nvmlFieldValue_t, fieldId);
SAME_MEMBER(GczNvmlField, scope, nvmlFieldValue_t, scopeId);
SAME_MEMBER(GczNvmlField, type, nvmlFieldValue_t, valueType);
SAME_MEMBER(GczNvmlField, result, nvmlFieldValue_t, nvmlReturn);
SAME_MEMBER(GczNvmlField, value, nvmlFieldValue_t, value);
SAME_MEMBER(GczNvmlPci, ids, nvmlPciInfo_t, pciDeviceId);
SAME_MEMBER(GczNvmlPci, subsystem_ids, nvmlPciInfo_t, pciSubSystemId);
SAME_MEMBER(GczNvmlBar, total, nvmlBAR1Memory_t, bar1Total);
SAME_MEMBER(GczNvmlMargin, degrees, nvmlMarginTemperature_t, marginTemperature);
SAME_MEMBER(GczNvmlSram, threshold_exceeded, nvmlEccSramErrorStatus_t, bThresholdExceeded);
SAME_MEMBER(GczNvmlEvent, data, nvmlEventData_t, eventData);

/* With NVIDIA's names for the structures, every parameter list must be the same type as theirs. */
#define GczNvmlLoad nvmlUtilization_t
#define GczNvmlMemory nvmlMemory_t
#define GczNvmlMemory2 nvmlMemory_v2_t
#define GczNvmlTemperature nvmlTemperature_t
#define GczNvmlProcess nvmlProcessInfo_t
#define GczNvmlProcessLoad nvmlProcessUtilizationSample_t
#define GczNvmlField nvmlFieldValue_t
#define GczNvmlPci nvmlPciInfo_t
#define GczNvmlBar nvmlBAR1Memory_t
#define GczNvmlMargin nvmlMarginTemperature_t
#define GczNvmlSram nvmlEccSramErrorStatus_t
#define GczNvmlEvent nvmlEventData_t
#define SAME_FUNCTION(name, parameters)                                                            \
    G_STATIC_ASSERT(__builtin_types_compatible_p(__typeof__(nvml##name), nvmlReturn_t parameters));
GCZ_NVML_SYMBOLS(SAME_FUNCTION)
#undef GczNvmlMemory2
#undef GczNvmlMargin
#undef GczNvmlSram
#undef GczNvmlTemperature
#endif

static void test_structure_versions(void)
{
#ifdef nvmlTemperature_v1
    g_assert_cmphex(GCZ_NVML_STRUCT_VERSION(GczNvmlMemory2, 2), ==, nvmlMemory_v2);
    g_assert_cmphex(GCZ_NVML_STRUCT_VERSION(GczNvmlTemperature, 1), ==, nvmlTemperature_v1);
    g_assert_cmphex(GCZ_NVML_STRUCT_VERSION(GczNvmlMargin, 1), ==, nvmlMarginTemperature_v1);
    g_assert_cmphex(GCZ_NVML_STRUCT_VERSION(GczNvmlSram, 1), ==, nvmlEccSramErrorStatus_v1);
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
