/* What begins and ends every job. */
#include "bench/jobs.h"

#include "bench/benchmark.h"
#include "bench/phases.h"
#include "model/error.h"

#include <glib/gi18n.h>

gboolean gcz_job_describe(GczLab *lab, const GczJob *job, GError **error)
{
    return TRUE;
}

void gcz_job_note_end(const GczJob *job, GczDevice *device, const GError *error)
{
    gcz_values_set(device->values, gcz_value_new_error(GCZ_ROW(run, outcome), error));
    for (gsize i = 0; job->run == gcz_job_once && i < gcz_n_benchmarks; i++) {
        const GczRow *row = gcz_benchmarks[i].row;
        if (gcz_id_matches(row->id, job->only) && gcz_values_get(device->values, row->id) == NULL)
            gcz_values_set(device->values,
                           gcz_value_new(row->id, row->unit, GCZ_STATE_NOT_RUN, error->message));
    }
}

/* Takes back what `crash` left in `values`. */
static void absolve(GczValues *values, const GczValues *before, const GError *crash,
                    const char *reason)
{
    for (guint i = 0; i < values->list->len; i++) {
        const GczValue *value = values->list->pdata[i];
        if (value->state != GCZ_STATE_FAILED || g_strcmp0(value->reason, crash->message) != 0)
            continue;
        const GczValue *earlier = gcz_values_get(before, value->id);
        gcz_values_set(values, earlier != NULL ? gcz_value_ref(earlier)
                                               : gcz_value_new(value->id, value->unit,
                                                               GCZ_STATE_NOT_RUN, reason));
    }
}

/* CUDA only promises that a crash ends its process, so the same error on a second GPU is no
 * evidence against that one. */
static void note_crash(GczLab *lab, const GczJob *job, const GczValues *before, const GError *crash)
{
    GczDevice *device = gcz_lab_device(lab);
    int first = gcz_member_note_crash(lab->member, lab->gpu->index, crash->code);
    if (first == lab->gpu->index) {
        lab->fatal = g_error_copy(crash);
    } else {
        lab->fatal = g_error_new(GCZ_ERROR, GCZ_ERROR_BYSTANDER, "%s\n%s\n(GPU %d)",
                                 N_("Another GPU failed, and took CUDA down with it."),
                                 N_("Restart gcudaz, and test this GPU on its own."), first);
        absolve(device->values, before, crash, lab->fatal->message);
    }
    gcz_job_note_end(job, device, lab->fatal);
}

static gboolean run_on_gpu(GczLab *lab, const GczJob *job, GError **error)
{
    /* The InfoROM would add 5% to the suite's time, and lowers the rates if it is read meanwhile.
     */
    gcz_lab_describe(lab, job->run != gcz_job_once);
    if (lab->fatal == NULL || job->run == gcz_job_describe) {
        g_autoptr(GczValues) before = gcz_values_copy(gcz_lab_device(lab)->values);
        g_autoptr(GError) problem = NULL;
        /* All are described before any can crash. */
        if (gcz_phase_gather(lab, &problem) && job->run(lab, job, &problem))
            return TRUE;
        if (!gcz_cuda_error_is_sticky(problem)) {
            g_propagate_error(error, g_steal_pointer(&problem));
            return FALSE;
        }
        note_crash(lab, job, before, problem);
    }
    g_propagate_error(error, g_error_copy(lab->fatal));
    return FALSE;
}

gboolean gcz_job_run(GczLab *lab, const GczJob *job, GError **error)
{
    lab->passes = 0;
    gboolean done = lab->gpu != NULL ? run_on_gpu(lab, job, error) : job->run(lab, job, error);
    gcz_member_leave(lab->member);
    lab->progress = GCZ_NO_PROGRESS;
    gcz_lab_publish(lab);
    if (lab->fatal != NULL)
        gcz_lab_release(lab);
    return done;
}
