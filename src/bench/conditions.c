#include "bench/conditions.h"

#include "device/sensors.h"

#include <glib/gi18n.h>
#include <math.h>

#define CONDITIONS(prefix, group)                                                                  \
    {GCZ_ROW(prefix "link_generation", group, NONE, N_("PCIe Generation Under Load"),              \
             N_("The link's speed while data was moving.")),                                       \
     GCZ_READ_LINK_GENERATION, FALSE},                                                             \
        {GCZ_ROW(prefix "link_width", group, NONE, N_("PCIe Lanes Under Load"),                    \
                 N_("The lanes in use while data was moving.")),                                   \
         GCZ_READ_LINK_WIDTH, FALSE},                                                              \
        {GCZ_ROW(prefix "memory_clock", group, HERTZ, N_("Memory Clock Under Load"),               \
                 N_("The highest memory clock that was seen.")),                                   \
         GCZ_READ_MEMORY_CLOCK, FALSE},                                                            \
        {GCZ_ROW(prefix "temperature", group, CELSIUS, N_("Highest Temperature"),                  \
                 N_("The highest temperature that was seen.")),                                    \
         GCZ_READ_TEMPERATURE, FALSE},                                                             \
        {GCZ_ROW(                                                                                  \
             prefix "power", group, WATTS, N_("Highest Power"),                                    \
             N_("The highest power that was seen. Short bursts escape the sensor's average.")),    \
         GCZ_READ_POWER, FALSE},                                                                   \
        {GCZ_ROW(prefix "limits", group, NONE, N_("Limits Met"),                                   \
                 N_("Every reason that the driver gave for holding the clock down.")),             \
         GCZ_READ_LIMITS, FALSE},                                                                  \
        {GCZ_ROW(                                                                                  \
             prefix "other_programs", group, NONE, N_("Other Compute Programs"),                   \
             N_("Other programs with a CUDA context on this GPU. They take turns with ours.")),    \
         GCZ_READ_COMPUTE_PROGRAMS, FALSE},                                                        \
        {GCZ_ROW(prefix "ecc_corrected", group, NONE, N_("New Corrected ECC Errors"),              \
                 N_("Flipped bits that were repaired during the run.")),                           \
         GCZ_READ_ECC_CORRECTED, TRUE},                                                            \
        {GCZ_ROW(prefix "ecc_uncorrected", group, NONE, N_("New Uncorrected ECC Errors"),          \
                 N_("Memory errors during the run that could not be repaired.")),                  \
         GCZ_READ_ECC_UNCORRECTED, TRUE},                                                          \
    {                                                                                              \
        GCZ_ROW(prefix "link_replays", group, NONE, N_("New PCIe Replays"),                        \
                N_("Packets that had to be sent again during the run.")),                          \
            GCZ_READ_LINK_REPLAYS, TRUE                                                            \
    }

const GczCondition gcz_run_conditions[] = {CONDITIONS("run.", CONDITIONS)};
const GczCondition gcz_check_conditions[] = {CONDITIONS("health.", CHECK_CONDITIONS)};

GczConditions gcz_conditions_begin(const GczCondition *table, GczNvml *nvml)
{
    GczConditions conditions = {table, nvml, {0}, {0}};
    for (int i = 0; i < GCZ_N_CONDITIONS; i++) {
        conditions.seen[i] = NAN;
        if (table[i].is_counter)
            conditions.first[i] = gcz_nvml_read(nvml, table[i].reading, NULL);
    }
    return conditions;
}

static double merge_limits(double seen, double now)
{
    /* Between launches the GPU is idle, which limits nothing. */
    guint64 before = isnan(seen) ? 0 : (guint64)seen;
    return isnan(now) ? seen : (double)(before | ((guint64)now & ~(guint64)GCZ_NVML_REASON_IDLE));
}

void gcz_conditions_observe(GczConditions *conditions)
{
    for (int i = 0; i < GCZ_N_CONDITIONS; i++) {
        const GczCondition *condition = &conditions->table[i];
        if (condition->is_counter)
            continue;
        double now = gcz_nvml_read(conditions->nvml, condition->reading, NULL);
        if (condition->reading == GCZ_READ_COMPUTE_PROGRAMS && now > 0)
            now--;
        double *seen = &conditions->seen[i];
        *seen = condition->reading == GCZ_READ_LIMITS ? merge_limits(*seen, now) : fmax(*seen, now);
    }
}

static GczValue *conclude(const GczConditions *conditions, int i)
{
    const GczCondition *condition = &conditions->table[i];
    const GczRow *row = &condition->row;
    g_autoptr(GError) error = NULL;
    double number = conditions->seen[i];
    if (condition->is_counter)
        number = gcz_nvml_read(conditions->nvml, condition->reading, &error) - conditions->first[i];
    else if (isnan(number))
        gcz_nvml_read(conditions->nvml, condition->reading, &error);

    if (error != NULL)
        return gcz_value_new_error(row, error);
    if (!(number >= 0))
        return gcz_value_new(row->id, row->unit, GCZ_STATE_NOT_RUN, NULL);
    return condition->reading == GCZ_READ_LIMITS ? gcz_limits_to_value(row, (guint64)number)
                                                 : gcz_value_new_number(row, number);
}

void gcz_conditions_store(GczConditions *conditions, GczValues *values)
{
    for (int i = 0; i < GCZ_N_CONDITIONS; i++) {
        gcz_values_set(values, conclude(conditions, i));
        conditions->seen[i] = NAN;
    }
}
