#include "bench/lab.h"

#include "device/fields.h"
#include "gcz-resources.h"
#include "model/error.h"

#include <math.h>

void gcz_lab_init(GczLab *lab, const GczHost *host, GPtrArray *gpus, const GczGpu *gpu,
                  GCancellable *cancellable)
{
    *lab = (GczLab){host,
                    gpus,
                    gpu,
                    .cancellable = cancellable,
                    .report = gcz_report_new(),
                    .progress = GCZ_NO_PROGRESS};
    /* Here too, for a lab that no program of ours has started: see gcz_app_init(). */
    gcz_get_resource();
    if (gpu != NULL)
        gcz_report_add_device(lab->report, gpu->index);
}

void gcz_lab_release(GczLab *lab)
{
    g_clear_pointer(&lab->session, gcz_session_close);
    g_clear_pointer(&lab->nvml, gcz_nvml_close);
}

void gcz_lab_clear(GczLab *lab)
{
    gcz_lab_release(lab);
    g_clear_pointer(&lab->diagnosis, g_ptr_array_unref);
    g_clear_pointer(&lab->report, gcz_report_unref);
    g_clear_error(&lab->fatal);
}

GczDevice *gcz_lab_device(const GczLab *lab)
{
    return gcz_report_device(lab->report, 0);
}

void gcz_lab_describe(GczLab *lab, gboolean with_inforom)
{
    GczValues *values = gcz_lab_device(lab)->values;
    if (lab->nvml == NULL)
        lab->nvml = gcz_gpu_open_nvml(lab->gpu);
    lab->activity = gcz_activity_begin(lab->host, lab->nvml, lab->cancellable);
    /* After a crash, errors might replace what is known. */
    if (values->list->len == 0 || !gcz_member_knows_of_crash(lab->member)) {
        GczProbe probe = {lab->host, lab->gpus, lab->gpu, lab->nvml};
        gcz_fields_read(&probe, values, lab->report->system);
        if (with_inforom)
            gcz_values_set(values, gcz_fields_read_inforom(lab->nvml));
    }
    gcz_lab_publish(lab);
}

gboolean gcz_lab_ask_to_start(GczLab *lab, gboolean force, GError **error)
{
    return gcz_activity_ask(&lab->activity, force, error);
}

gboolean gcz_lab_open_session(GczLab *lab, GError **error)
{
    if (lab->session == NULL)
        lab->session = gcz_session_open(lab->gpu, lab->host, lab->cancellable, error);
    return lab->session != NULL;
}

void gcz_lab_store(GczLab *lab, GczValue *value)
{
    if (value->tags & GCZ_TAG_WRONG_RESULT)
        gcz_device_note_wrong_result(gcz_lab_device(lab), value->id);
    if (gcz_activity_is_busy(&lab->activity) && !isnan(value->samples))
        value->marks |= GCZ_MARK_DISTURBED;
    gcz_values_set(gcz_lab_device(lab)->values, value);
}

gboolean gcz_lab_store_outcome(GczLab *lab, const GczRow *row, GczValue *value, GError **problem,
                               GError **error)
{
    if (value != NULL || !gcz_error_is_cancelled(*problem))
        gcz_lab_store(lab, value != NULL ? value : gcz_value_new_error(row, *problem));
    return gcz_pass_on_if_fatal(problem, error);
}

void gcz_lab_publish(GczLab *lab)
{
    if (lab->publish != NULL)
        lab->publish(lab->publish_data);
}

void gcz_lab_report_progress(GczLab *lab, double fraction, const char *activity)
{
    lab->progress.fraction = fraction;
    lab->progress.activity = activity;
    gcz_lab_publish(lab);
}

gboolean gcz_lab_rest(GczLab *lab, double seconds, GError **error)
{
    const double longest_silence = 2;
    double end = lab->host->now() + seconds;
    while (!g_cancellable_set_error_if_cancelled(lab->cancellable, error)) {
        double left = end - lab->host->now();
        lab->host->sleep(fmin(left, longest_silence), lab->cancellable);
        if (left <= longest_silence)
            return !g_cancellable_set_error_if_cancelled(lab->cancellable, error);
        gcz_lab_publish(lab);
    }
    return FALSE;
}

void gcz_lab_warn_if_unguarded(GczLab *lab)
{
    lab->guard = gcz_guard_begin(lab->nvml);
    lab->progress.notice = lab->guard.notice;
    gcz_lab_publish(lab);
}

gboolean gcz_lab_guard_temperature(GczLab *lab, GError **error)
{
    return gcz_guard_check(&lab->guard, error);
}
