/* The first sign of life, and the bursts, which are taken while the card is still cool. */
#include "check/parts.h"

#include "bench/runner.h"
#include "bench/vector-add.h"
#include "check/load.h"

/* What stops a burst stops the part of that load too, which then says so. */
static gboolean burst(GczCheck *check, GczPart part, const GczUnitKind *unit, const GczRow *row,
                      GError **error)
{
    check->part = part;
    g_autoptr(GError) problem = NULL;
    GczUnitProbe *load = gcz_probe_get(check, unit, GCZ_USE_LOAD, NULL, &problem);
    if (load != NULL &&
        (unit != gcz_unit_fp32 || gcz_runner_settle(&load->trial, NULL, NULL, &problem)))
        gcz_load_store(load, gcz_runner_measure(&load->trial, row, GCZ_EFFORT_FULL, &problem));
    return gcz_check_pass_on_if_final(&problem, error);
}

gboolean gcz_part_first_signs(GczCheck *check, GError **error)
{
    gboolean is_first_round =
        gcz_part_state(gcz_lab_device(check->lab), GCZ_PART_VECTOR_ADD, NULL) == GCZ_PART_WAITING;
    g_autoptr(GError) problem = NULL;
    gcz_vector_add(check->lab->session, &problem);
    gcz_check_conclude(check, gcz_check_outcome(GCZ_ROW(health, vector_add), problem));
    if (!gcz_check_pass_on_if_final(&problem, error))
        return FALSE;
    /* A wrong result in a burst is one of the load that it belongs to. */
    return !is_first_round || (burst(check, GCZ_PART_ARITHMETIC, gcz_unit_fp32,
                                     GCZ_ROW(health, arithmetic_burst), error) &&
                               burst(check, GCZ_PART_TENSOR, gcz_unit_tensor_fp16,
                                     GCZ_ROW(health, tensor_burst), error));
}
