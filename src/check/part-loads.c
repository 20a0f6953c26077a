/* The CUDA cores, and then the tensor cores, at their full rate without a pause. */
#include "check/parts.h"

#include "bench/runner.h"
#include "check/load.h"

/* The power sensor averages over up to a second. */
#define POWER_SETTLES 2

static void store_efficiency(GczCheck *check, const GczRow *rate)
{
    double per_joule = gcz_values_number(gcz_lab_device(check->lab)->values, rate->id) /
                       gcz_nvml_last(check->lab->nvml, GCZ_READ_POWER);
    if (per_joule > 0 && per_joule < G_MAXDOUBLE)
        gcz_check_store(check, GCZ_ROW(health, efficiency), per_joule);
}

static gboolean sustain(GczCheck *check, const GczUnitKind *unit, const GczRow *row, GError **error)
{
    double began = gcz_check_now(check);
    GczUnitProbe *load = gcz_probe_get(check, unit, GCZ_USE_LOAD, NULL, error);
    if (load == NULL)
        return FALSE;
    do {
        double seconds = MIN(GCZ_LOOK_SECONDS, check->part_end - began);
        if (!gcz_load_store(load, gcz_runner_sustain(&load->trial, row, seconds, error)))
            return FALSE;
    } while (gcz_check_has_time(check));
    if (load == gcz_load_heaviest(check, NULL) && gcz_check_now(check) - began > POWER_SETTLES)
        store_efficiency(check, row);
    return TRUE;
}

gboolean gcz_part_arithmetic(GczCheck *check, GError **error)
{
    return sustain(check, gcz_unit_fp32, GCZ_ROW(health, arithmetic_sustained), error);
}

gboolean gcz_part_tensor(GczCheck *check, GError **error)
{
    return sustain(check, gcz_unit_tensor_fp16, GCZ_ROW(health, tensor_sustained), error);
}
