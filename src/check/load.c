#include "check/load.h"

#include "bench/runner.h"

GczUnitProbe *gcz_load_heaviest(GczCheck *check, GError **error)
{
    return gcz_probe_get(check,
                         gcz_check_has_tensor_cores(check) ? gcz_unit_tensor_fp16 : gcz_unit_fp32,
                         GCZ_USE_LOAD, NULL, error);
}

gboolean gcz_load_store(GczUnitProbe *load, GczValue *rate)
{
    GczLab *lab = load->check->lab;
    if (rate == NULL)
        return FALSE;
    rate->peak = gcz_runner_peak(&load->trial, rate->clock_hz, gcz_lab_device(lab)->values);
    gcz_lab_store(lab, rate);
    return TRUE;
}
