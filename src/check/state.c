#include "check/state.h"

#include "model/error.h"

#include <glib/gi18n.h>
#include <math.h>

#define LEAST_SCRATCH (64 * GCZ_MIB)
#define MOST_BLOCKS_AN_SM (2048 / GCZ_BLOCK_THREADS)

gboolean gcz_check_has_tensor_cores(const GczCheck *check)
{
    return check->lab->gpu->arch.rates[GCZ_RATE_TENSOR_FP16] != 0;
}

double gcz_check_now(const GczCheck *check)
{
    return check->lab->host->now();
}

gboolean gcz_check_has_time(const GczCheck *check)
{
    return gcz_check_now(check) < check->part_end;
}

void gcz_check_publish(GczCheck *check)
{
    GczDevice *device = gcz_lab_device(check->lab);
    gcz_timeline_store(&check->timeline, device);
    gcz_evidence_store(check->evidence, device);
    double done = (gcz_check_now(check) - check->began) / check->timeline.planned;
    gcz_lab_report_progress(check->lab, fmin(done, 1), gcz_part_rows[check->running]->label);
}

gboolean gcz_check_look(GczCheck *check, GError **error)
{
    double now = gcz_check_now(check);
    if (now - check->last_look < GCZ_LOOK_SECONDS)
        return TRUE;
    check->last_look = now;
    gcz_conditions_observe(&check->conditions);
    gcz_timeline_note(&check->timeline, now - check->began, check->lab->nvml);
    gcz_check_publish(check);
    return gcz_guard_check_observed(&check->lab->guard, error);
}

void gcz_check_store(GczCheck *check, const GczRow *row, double number)
{
    gcz_lab_store(check->lab, gcz_value_new_number(row, number));
}

void gcz_check_store_rate(GczCheck *check, const GczRow *row, double rate, const char *peak_id)
{
    GczValue *value = gcz_value_new_number(row, rate);
    value->peak = gcz_values_number(gcz_lab_device(check->lab)->values, peak_id);
    gcz_lab_store(check->lab, value);
}

GczValue *gcz_check_outcome(const GczRow *row, const GError *problem)
{
    if (problem == NULL)
        return gcz_value_new_text(row, N_("Passed"));
    if (gcz_error_is_cancelled(problem))
        return gcz_value_new(row->id, row->unit, GCZ_STATE_NOT_RUN, N_("The check was stopped."));
    GczValue *value = gcz_value_new_error(row, problem);
    if (value->state == GCZ_STATE_FAILED && !(value->tags & (GCZ_TAG_WRONG_RESULT | GCZ_TAG_CRASH)))
        value->state = GCZ_STATE_UNAVAILABLE;
    return value;
}

gboolean gcz_check_pass_on_if_final(GError **problem, GError **error)
{
    if (!g_error_matches(*problem, GCZ_ERROR, GCZ_ERROR_TOO_HOT) &&
        !g_error_matches(*problem, GCZ_ERROR, GCZ_ERROR_UNGUARDED))
        return gcz_pass_on_if_fatal(problem, error);
    g_propagate_error(error, g_steal_pointer(problem));
    return FALSE;
}

static int gravity(const GczValue *outcome)
{
    if (outcome->state == GCZ_STATE_FAILED)
        return 4;
    if (outcome->tags != 0)
        return outcome->tags & GCZ_TAG_TOO_HOT ? 3 : 2;
    return outcome->state == GCZ_STATE_UNAVAILABLE || outcome->state == GCZ_STATE_NOT_RUN;
}

void gcz_check_conclude(GczCheck *check, GczValue *outcome)
{
    const GczValue *known = gcz_values_get(gcz_lab_device(check->lab)->values, outcome->id);
    if (known == NULL || gravity(known) < MAX(1, gravity(outcome)))
        gcz_lab_store(check->lab, outcome);
    else
        gcz_value_unref(outcome);
}

void gcz_check_fail_part(GczCheck *check, const GError *why)
{
    const GczRow *row = gcz_part_rows[check->part];
    gboolean is_news =
        gcz_part_state(gcz_lab_device(check->lab), check->part, NULL) != GCZ_PART_FAILED;
    gcz_check_conclude(check, gcz_value_new_error(row, why));
    if (is_news)
        gcz_check_publish(check);
}

static const GczBuffer *allocated(CUresult result, const char *call, GczBuffer *buffer, gsize bytes,
                                  GError **error)
{
    if (result == CUDA_ERROR_OUT_OF_MEMORY)
        gcz_fail(error, GCZ_ERROR_UNAVAILABLE, N_("There is not enough free memory."));
    else if (gcz_cuda_check(result, call, error))
        buffer->bytes = bytes;
    return result == CUDA_SUCCESS ? buffer : NULL;
}

const GczBuffer *gcz_check_scratch(GczCheck *check, GError **error)
{
    GczBuffer *scratch = &check->scratch;
    gsize bytes = MAX(LEAST_SCRATCH, check->lab->gpu->l2_bytes);
    return scratch->bytes > 0 ? scratch
                              : allocated(gcz_cuda.MemAlloc(&scratch->device, bytes), "cuMemAlloc",
                                          scratch, bytes, error);
}

const GczBuffer *gcz_check_records(GczCheck *check, GError **error)
{
    GczBuffer *records = &check->records;
    gsize bytes = sizeof(GczRecord) * MOST_BLOCKS_AN_SM * check->lab->gpu->multiprocessors;
    if (records->bytes == 0 &&
        !allocated(gcz_cuda.MemHostAlloc((void **)&records->host, bytes, CU_MEMHOSTALLOC_DEVICEMAP),
                   "cuMemHostAlloc", records, bytes, error))
        return NULL;
    return GCZ_CUDA(error, MemHostGetDevicePointer, &records->device, records->host, 0) ? records
                                                                                        : NULL;
}

void gcz_check_free_buffers(GczCheck *check)
{
    if (check->scratch.bytes > 0)
        gcz_cuda.MemFree(check->scratch.device);
    if (check->records.bytes > 0)
        gcz_cuda.MemFreeHost(check->records.host);
    check->scratch = check->records = (GczBuffer){0};
}
