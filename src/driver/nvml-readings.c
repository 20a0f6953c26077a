#include "driver/nvml-readings.h"

#include <math.h>

#define CALL(name) static int name(const GczNvmlTarget *target, unsigned argument, double *answers)

/* For the many calls whose last parameter takes one number. */
#define NUMBER_CALL(name, symbol, ...)                                                             \
    CALL(name)                                                                                     \
    {                                                                                              \
        unsigned number = 0;                                                                       \
        int result = GCZ_NVML(symbol, __VA_ARGS__, &number);                                       \
        answers[0] = number;                                                                       \
        return result;                                                                             \
    }

NUMBER_CALL(clock_now, DeviceGetClockInfo, target->card, argument)
NUMBER_CALL(max_clock, DeviceGetMaxClockInfo, target->card, argument)
NUMBER_CALL(older_temperature, DeviceGetTemperature, target->card, argument)
NUMBER_CALL(any_threshold, DeviceGetTemperatureThreshold, target->card, argument)
NUMBER_CALL(fan, DeviceGetFanSpeed, target->card)
NUMBER_CALL(any_power, DeviceGetPowerUsage, target->card)
NUMBER_CALL(power_limit, DeviceGetEnforcedPowerLimit, target->card)
NUMBER_CALL(default_power_limit, DeviceGetPowerManagementDefaultLimit, target->card)
NUMBER_CALL(power_source, DeviceGetPowerSource, target->card)
NUMBER_CALL(virtualization_mode, DeviceGetVirtualizationMode, target->card)
NUMBER_CALL(link_generation, DeviceGetCurrPcieLinkGeneration, target->card)
NUMBER_CALL(link_width, DeviceGetCurrPcieLinkWidth, target->card)
NUMBER_CALL(max_link_generation, DeviceGetMaxPcieLinkGeneration, target->card)
NUMBER_CALL(card_link_generation, DeviceGetGpuMaxPcieLinkGeneration, target->card)
NUMBER_CALL(max_link_width, DeviceGetMaxPcieLinkWidth, target->card)
NUMBER_CALL(link_replays, DeviceGetPcieReplayCounter, target->card)
NUMBER_CALL(link_traffic, DeviceGetPcieThroughput, target->card, argument)

static double number_in(const GczNvmlField *field)
{
    switch (field->type) {
    case GCZ_NVML_TYPE_DOUBLE:
        return field->value.real;
    case GCZ_NVML_TYPE_UNSIGNED:
        return field->value.natural;
    case GCZ_NVML_TYPE_UNSIGNED_LONG:
        return (double)field->value.natural_long;
    case GCZ_NVML_TYPE_UNSIGNED_LONG_LONG:
        return (double)field->value.natural_64;
    case GCZ_NVML_TYPE_LONG_LONG:
        return (double)field->value.integer_64;
    case GCZ_NVML_TYPE_INT:
        return field->value.integer;
    case GCZ_NVML_TYPE_UNSIGNED_SHORT:
        return field->value.natural_16;
    default:
        return NAN;
    }
}

/* Adds up those that answer, and fails if none does. */
static int sum_fields(GczNvmlDevice card, GczNvmlField *fields, int count, double *sum)
{
    int result = GCZ_NVML(DeviceGetFieldValues, card, count, fields);
    if (result != GCZ_NVML_SUCCESS)
        return result;
    result = (int)fields[0].result;
    *sum = 0;
    for (int i = 0; i < count; i++) {
        if (fields[i].result == GCZ_NVML_SUCCESS) {
            result = GCZ_NVML_SUCCESS;
            *sum += number_in(&fields[i]);
        }
    }
    return result;
}

CALL(field)
{
    return sum_fields(target->card, &(GczNvmlField){argument}, 1, answers);
}

CALL(temperature)
{
    GczNvmlTemperature newer = {GCZ_NVML_STRUCT_VERSION(GczNvmlTemperature, 1), argument, 0};
    int result = GCZ_NVML(DeviceGetTemperatureV, target->card, &newer);
    answers[0] = newer.temperature;
    if (result == GCZ_NVML_SUCCESS)
        return result;
    int older = older_temperature(target, argument, answers);
    return older != GCZ_NVML_FUNCTION_NOT_FOUND ? older : result;
}

/* Where margins replace these limits, a margin must never pass for a temperature. */
CALL(threshold)
{
    const double lowest = 50, highest = 150;
    int result = any_threshold(target, argument, answers);
    if (answers[0] < lowest || answers[0] > highest)
        answers[0] = NAN;
    return result;
}

CALL(margin)
{
    GczNvmlMargin answer = {GCZ_NVML_STRUCT_VERSION(GczNvmlMargin, 1), 0};
    int result = GCZ_NVML(DeviceGetMarginTemperature, target->card, &answer);
    answers[0] = answer.degrees;
    return result;
}

CALL(max_power_limit)
{
    unsigned least = 0, most = 0;
    int result = GCZ_NVML(DeviceGetPowerManagementLimitConstraints, target->card, &least, &most);
    answers[0] = most;
    return result;
}

/* Laptops have been seen to report 590 W. No card draws twice its highest limit, and every card
 * that can draw 500 W says what its limit is. */
CALL(power)
{
    static GczNvmlCall *const limits[] = {power_limit, max_power_limit, default_power_limit};
    const double most_without_a_limit = 500e3;
    int result = any_power(target, 0, answers);
    if (result != GCZ_NVML_SUCCESS)
        return result;
    gboolean has_limit = FALSE;
    for (gsize i = 0; i < G_N_ELEMENTS(limits); i++) {
        double limit = 0;
        if (limits[i](target, 0, &limit) != GCZ_NVML_SUCCESS || limit == 0)
            continue;
        if (answers[0] <= 2 * limit)
            return result;
        has_limit = TRUE;
    }
    return has_limit || answers[0] > most_without_a_limit ? GCZ_NVML_IMPLAUSIBLE : result;
}

CALL(power_source_is)
{
    int result = power_source(target, 0, answers);
    answers[0] = answers[0] == argument;
    return result;
}

CALL(limits)
{
    unsigned long long reasons = 0;
    int result = gcz_nvml.DeviceGetCurrentClocksEventReasons != NULL
                     ? gcz_nvml.DeviceGetCurrentClocksEventReasons(target->card, &reasons)
                     : GCZ_NVML(DeviceGetCurrentClocksThrottleReasons, target->card, &reasons);
    answers[0] = (double)reasons;
    return result;
}

CALL(load)
{
    GczNvmlLoad answer = {0};
    int result = GCZ_NVML(DeviceGetUtilizationRates, target->instance, &answer);
    answers[0] = answer.gpu;
    answers[1] = answer.memory;
    return result;
}

/* Only the second version leaves the driver's own reservation out of what is used. */
CALL(memory)
{
    GczNvmlMemory2 newer = {.version = GCZ_NVML_STRUCT_VERSION(GczNvmlMemory2, 2)};
    GczNvmlMemory older = {0};
    gboolean is_newer =
        GCZ_NVML(DeviceGetMemoryInfo_v2, target->instance, &newer) == GCZ_NVML_SUCCESS;
    int result =
        is_newer ? GCZ_NVML_SUCCESS : GCZ_NVML(DeviceGetMemoryInfo, target->instance, &older);
    answers[0] = (double)(is_newer ? newer.used : older.used);
    answers[1] = (double)(is_newer ? newer.free : older.free);
    return result;
}

/* With no room given, NVML answers with the number of programs alone. */
CALL(programs)
{
    unsigned count = 0;
    int result =
        argument ? GCZ_NVML(DeviceGetComputeRunningProcesses_v3, target->instance, &count, NULL)
                 : GCZ_NVML(DeviceGetGraphicsRunningProcesses_v3, target->instance, &count, NULL);
    answers[0] = count;
    return result == GCZ_NVML_INSUFFICIENT_SIZE ? GCZ_NVML_SUCCESS : result;
}

CALL(is_slice)
{
    answers[0] = target->instance != target->card;
    return GCZ_NVML_SUCCESS;
}

CALL(virtualization)
{
    double mode = 0;
    int result = virtualization_mode(target, 0, &mode);
    answers[0] = mode == GCZ_NVML_VIRTUALIZATION_VGPU;
    answers[1] = mode == GCZ_NVML_VIRTUALIZATION_PASSTHROUGH;
    return result;
}

CALL(pci_ids)
{
    GczNvmlPci pci = {0};
    int result = GCZ_NVML(DeviceGetPciInfo_v3, target->card, &pci);
    answers[0] = pci.ids;
    answers[1] = pci.subsystem_ids;
    return result;
}

CALL(bar1)
{
    GczNvmlBar bar = {0};
    int result = GCZ_NVML(DeviceGetBAR1MemoryInfo, target->card, &bar);
    answers[0] = (double)bar.total;
    return result;
}

CALL(inforom)
{
    answers[0] = TRUE;
    return GCZ_NVML(DeviceValidateInforom, target->card);
}

#define ECC(kind, counter) (GCZ_NVML_ECC_##kind | GCZ_NVML_ECC_##counter << 1)

CALL(ecc)
{
    unsigned long long count = 0;
    int result =
        GCZ_NVML(DeviceGetTotalEccErrors, target->card, argument & 1, argument >> 1, &count);
    answers[0] = (double)count;
    return result;
}

CALL(sram)
{
    GczNvmlSram status = {GCZ_NVML_STRUCT_VERSION(GczNvmlSram, 1)};
    int result = GCZ_NVML(DeviceGetSramEccErrorStatus, target->card, &status);
    answers[0] = status.threshold_exceeded;
    return result;
}

CALL(remapped_rows)
{
    unsigned rows[4] = {0};
    int result =
        GCZ_NVML(DeviceGetRemappedRows, target->card, &rows[0], &rows[1], &rows[2], &rows[3]);
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++)
        answers[i] = rows[i];
    return result;
}

/* Gives how many links there are and how many are up. The numbers of links can have gaps. */
CALL(nvlinks)
{
    int refusal = GCZ_NVML_SUCCESS;
    for (unsigned link = 0; link < GCZ_NVML_MAX_NVLINKS; link++) {
        unsigned is_up = 0;
        int result = GCZ_NVML(DeviceGetNvLinkState, target->card, link, &is_up);
        answers[0] += result == GCZ_NVML_SUCCESS;
        answers[1] += result == GCZ_NVML_SUCCESS && is_up;
        refusal = link == 0 ? result : refusal;
    }
    return answers[0] > 0 ? GCZ_NVML_SUCCESS : refusal;
}

/* Each generation has its own counters, and from the fourth they are kept for each link. */
CALL(nvlink_errors)
{
    static const unsigned per_link[][3] = {
        {GCZ_NVML_FIELD_NVLINK4_CRC, GCZ_NVML_FIELD_NVLINK4_REPLAYS,
         GCZ_NVML_FIELD_NVLINK4_RECOVERIES},
        {GCZ_NVML_FIELD_NVLINK5_RECEIVE_ERRORS, GCZ_NVML_FIELD_NVLINK5_INTEGRITY_ERRORS,
         GCZ_NVML_FIELD_NVLINK5_RECOVERIES},
    };
    int result = GCZ_NVML_NOT_SUPPORTED;
    for (gsize kind = 0; kind < G_N_ELEMENTS(per_link) && result != GCZ_NVML_SUCCESS; kind++) {
        GczNvmlField fields[3 * GCZ_NVML_MAX_NVLINKS];
        for (unsigned i = 0; i < G_N_ELEMENTS(fields); i++)
            fields[i] = (GczNvmlField){per_link[kind][i % 3], i / 3};
        result = sum_fields(target->card, fields, G_N_ELEMENTS(fields), answers);
    }
    GczNvmlField totals[] = {{GCZ_NVML_FIELD_NVLINK_FLIT_CRC},
                             {GCZ_NVML_FIELD_NVLINK_DATA_CRC},
                             {GCZ_NVML_FIELD_NVLINK_REPLAYS},
                             {GCZ_NVML_FIELD_NVLINK_RECOVERIES}};
    return result == GCZ_NVML_SUCCESS
               ? result
               : sum_fields(target->card, totals, G_N_ELEMENTS(totals), answers);
}

enum {
    POSITIVE = GCZ_SOURCE_POSITIVE,
    FIXED = GCZ_SOURCE_FIXED,
    PCIE = GCZ_SOURCE_PCIE,
    MEGA = 6,
    KILO = 3,
    PERCENT = -2,
    MILLI = -3,
};

const GczNvmlSource gcz_nvml_sources[GCZ_N_READINGS] = {
    [GCZ_READ_SM_CLOCK] = {clock_now, GCZ_NVML_CLOCK_SM, 0, MEGA},
    [GCZ_READ_MEMORY_CLOCK] = {clock_now, GCZ_NVML_CLOCK_MEMORY, 0, MEGA},
    [GCZ_READ_MAX_SM_CLOCK] = {max_clock, GCZ_NVML_CLOCK_SM, POSITIVE | FIXED, MEGA},
    [GCZ_READ_MAX_MEMORY_CLOCK] = {max_clock, GCZ_NVML_CLOCK_MEMORY, POSITIVE | FIXED, MEGA},

    [GCZ_READ_TEMPERATURE] = {temperature, GCZ_NVML_TEMPERATURE_GPU, POSITIVE},
    [GCZ_READ_MEMORY_TEMPERATURE] = {field, GCZ_NVML_FIELD_MEMORY_TEMPERATURE, POSITIVE},
    [GCZ_READ_RATED_TEMPERATURE] = {threshold, GCZ_NVML_THRESHOLD_GPU_MAX, FIXED},
    [GCZ_READ_RATED_MEMORY_TEMPERATURE] = {threshold, GCZ_NVML_THRESHOLD_MEMORY_MAX, FIXED},
    [GCZ_READ_SLOWDOWN_TEMPERATURE] = {threshold, GCZ_NVML_THRESHOLD_SLOWDOWN, FIXED},
    [GCZ_READ_SHUTDOWN_TEMPERATURE] = {threshold, GCZ_NVML_THRESHOLD_SHUTDOWN, FIXED},
    [GCZ_READ_MARGIN] = {margin},
    [GCZ_READ_RATED_MARGIN] = {field, GCZ_NVML_FIELD_RATED_MARGIN, FIXED},
    [GCZ_READ_SLOWDOWN_MARGIN] = {field, GCZ_NVML_FIELD_SLOWDOWN_MARGIN, FIXED},
    [GCZ_READ_SHUTDOWN_MARGIN] = {field, GCZ_NVML_FIELD_SHUTDOWN_MARGIN, FIXED},
    [GCZ_READ_FAN] = {fan, .exponent = PERCENT},

    [GCZ_READ_POWER] = {power, 0, POSITIVE, MILLI},
    [GCZ_READ_POWER_LIMIT] = {power_limit, 0, POSITIVE, MILLI},
    [GCZ_READ_DEFAULT_POWER_LIMIT] = {default_power_limit, 0, POSITIVE | FIXED, MILLI},
    [GCZ_READ_MAX_POWER_LIMIT] = {max_power_limit, 0, POSITIVE | FIXED, MILLI},
    [GCZ_READ_ON_BATTERY] = {power_source_is, GCZ_NVML_SOURCE_BATTERY},
    [GCZ_READ_UNDERPOWERED] = {power_source_is, GCZ_NVML_SOURCE_UNDERSIZED},
    [GCZ_READ_LIMITS] = {limits},

    [GCZ_READ_LOAD] = {load, .exponent = PERCENT},
    [GCZ_READ_MEMORY_LOAD] = {load, .exponent = PERCENT, .place = 1},
    [GCZ_READ_MEMORY_USED] = {memory},
    [GCZ_READ_MEMORY_FREE] = {memory, .place = 1},
    [GCZ_READ_COMPUTE_PROGRAMS] = {programs, TRUE},
    [GCZ_READ_GRAPHICS_PROGRAMS] = {programs, FALSE},

    [GCZ_READ_IS_MIG] = {is_slice},
    [GCZ_READ_IS_VGPU] = {virtualization, 0, FIXED},
    [GCZ_READ_IS_PASSED_THROUGH] = {virtualization, 0, FIXED, .place = 1},
    [GCZ_READ_PCI_IDS] = {pci_ids, 0, POSITIVE | FIXED},
    [GCZ_READ_PCI_SUBSYSTEM_IDS] = {pci_ids, 0, FIXED, .place = 1},
    [GCZ_READ_BAR1_SIZE] = {bar1, 0, POSITIVE | FIXED},

    [GCZ_READ_RECOVERY_ACTION] = {field, GCZ_NVML_FIELD_RECOVERY_ACTION},
    [GCZ_READ_INFOROM_IS_INTACT] = {inforom, 0, FIXED},
    [GCZ_READ_ECC_CORRECTED] = {ecc, ECC(CORRECTED, VOLATILE)},
    [GCZ_READ_ECC_UNCORRECTED] = {ecc, ECC(UNCORRECTED, VOLATILE)},
    [GCZ_READ_LIFETIME_ECC_CORRECTED] = {ecc, ECC(CORRECTED, AGGREGATE)},
    [GCZ_READ_LIFETIME_ECC_UNCORRECTED] = {ecc, ECC(UNCORRECTED, AGGREGATE)},
    [GCZ_READ_SRAM_IS_WORN] = {sram},
    [GCZ_READ_REMAPPED_CORRECTED] = {remapped_rows},
    [GCZ_READ_REMAPPED_UNCORRECTED] = {remapped_rows, .place = 1},
    [GCZ_READ_REMAP_PENDING] = {remapped_rows, .place = 2},
    [GCZ_READ_REMAP_FAILED] = {remapped_rows, .place = 3},
    [GCZ_READ_RETIRED_CORRECTED] = {field, GCZ_NVML_FIELD_RETIRED_CORRECTED},
    [GCZ_READ_RETIRED_UNCORRECTED] = {field, GCZ_NVML_FIELD_RETIRED_UNCORRECTED},
    [GCZ_READ_RETIRE_PENDING] = {field, GCZ_NVML_FIELD_RETIRE_PENDING},

    [GCZ_READ_NVLINKS] = {nvlinks},
    [GCZ_READ_NVLINKS_UP] = {nvlinks, .place = 1},
    [GCZ_READ_NVLINK_ERRORS] = {nvlink_errors},

    [GCZ_READ_LINK_GENERATION] = {link_generation, 0, PCIE | POSITIVE},
    [GCZ_READ_LINK_WIDTH] = {link_width, 0, PCIE | POSITIVE},
    [GCZ_READ_LINK_MAX_GENERATION] = {max_link_generation, 0, PCIE | POSITIVE | FIXED},
    [GCZ_READ_LINK_CARD_GENERATION] = {card_link_generation, 0, PCIE | POSITIVE | FIXED},
    [GCZ_READ_LINK_MAX_WIDTH] = {max_link_width, 0, PCIE | POSITIVE | FIXED},
    [GCZ_READ_LINK_REPLAYS] = {link_replays, 0, PCIE},
    [GCZ_READ_LINK_RECEIVED] = {link_traffic, GCZ_NVML_PCIE_RECEIVED, PCIE, KILO},
    [GCZ_READ_LINK_SENT] = {link_traffic, GCZ_NVML_PCIE_SENT, PCIE, KILO},
};
