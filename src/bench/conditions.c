#include "bench/conditions.h"

#include "device/sensors.h"

#include <glib/gi18n.h>
#include <math.h>

#define CONDITIONS(family)                                                                         \
    {GCZ_ROW(family, link_generation), GCZ_READ_LINK_GENERATION, FALSE},                           \
        {GCZ_ROW(family, link_width), GCZ_READ_LINK_WIDTH, FALSE},                                 \
        {GCZ_ROW(family, memory_clock), GCZ_READ_MEMORY_CLOCK, FALSE},                             \
        {GCZ_ROW(family, temperature), GCZ_READ_TEMPERATURE, FALSE},                               \
        {GCZ_ROW(family, power), GCZ_READ_POWER, FALSE},                                           \
        {GCZ_ROW(family, limits), GCZ_READ_LIMITS, FALSE},                                         \
        {GCZ_ROW(family, other_programs), GCZ_READ_COMPUTE_PROGRAMS, FALSE},                       \
        {GCZ_ROW(family, ecc_corrected), GCZ_READ_ECC_CORRECTED, TRUE},                            \
        {GCZ_ROW(family, ecc_uncorrected), GCZ_READ_ECC_UNCORRECTED, TRUE},                        \
    {                                                                                              \
        GCZ_ROW(family, link_replays), GCZ_READ_LINK_REPLAYS, TRUE                                 \
    }

const GczCondition gcz_run_conditions[] = {CONDITIONS(run)};
const GczCondition gcz_check_conditions[] = {CONDITIONS(health)};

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
    const GczRow *row = condition->row;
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
