#include "device/monitor.h"

#include "device/sensors.h"
#include "model/text.h"

#include <glib/gi18n.h>
#include <math.h>

void gcz_sensor_sample_free(GczSensorSample *sample)
{
    gcz_values_free(sample->values);
    g_ptr_array_unref(sample->programs);
    g_free(sample);
}

static char *describe_program(const GczHost *host, const GczNvmlProcess *process)
{
    g_autofree char *name = gcz_platform_process_name(host, process->pid);
    g_autofree char *clean = gcz_text_clean(name != NULL ? name : _("Unknown program"));
    if (process->used_memory == G_MAXUINT64)
        return g_strdup_printf("%s (%u)", clean, process->pid);
    g_autofree char *size = gcz_format_number((double)process->used_memory, GCZ_UNIT_BYTES, 3);
    return g_strdup_printf("%s (%u): %s", clean, process->pid, size);
}

static void list_programs(const GczHost *host, GczNvml *nvml, GPtrArray *programs)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (int compute = TRUE; compute >= FALSE; compute--) {
        g_autoptr(GArray) found = gcz_nvml_programs(nvml, compute, NULL);
        for (guint i = 0; found != NULL && i < found->len; i++) {
            const GczNvmlProcess *process = &g_array_index(found, GczNvmlProcess, i);
            if (g_hash_table_add(seen, GUINT_TO_POINTER(process->pid)))
                g_ptr_array_add(programs, describe_program(host, process));
        }
    }
}

GczSensorSample *gcz_sensor_sample_take(const GczHost *host, const GczGpu *gpu, GczNvml **nvml,
                                        double load_rate)
{
    if (*nvml == NULL && !gcz_platform_is_asleep(host, gpu->pci_address))
        *nvml = gcz_gpu_open_nvml(gpu);
    GczSensorSample *sample = g_new(GczSensorSample, 1);
    sample->time = host->now();
    sample->wall_time = g_get_real_time();
    sample->programs = g_ptr_array_new_with_free_func(g_free);
    if (*nvml != NULL) {
        sample->values = gcz_sensors_read(*nvml, load_rate);
        list_programs(host, *nvml, sample->programs);
    } else {
        sample->values =
            gcz_sensors_withheld(N_("The GPU is asleep, and reading it would wake it."));
    }
    return sample;
}

GczCurve *gcz_history_extend(const GczCurve *history, const GczValues *sample, double elapsed,
                             double interval)
{
    GczCurve *extended = gcz_curve_new(GCZ_HISTORY_ID, GCZ_UNIT_SECONDS);
    for (gsize i = 0; i < gcz_n_sensors; i++) {
        const GczRow *row = gcz_sensors[i].row;
        const GczSeries *old = history != NULL ? gcz_curve_find_series(history, row->id) : NULL;
        double now = gcz_values_number(sample, row->id);
        /* Counts and words are not charted. */
        if (row->unit == GCZ_UNIT_NONE || (old == NULL && isnan(now)))
            continue;
        GczSeries *series = gcz_curve_add_series(extended, row->id, row->unit);
        for (guint p = 0; old != NULL && p < old->points->len; p++) {
            GczPoint point = gcz_series_point(old, p);
            double x = round((point.x - elapsed) * 1000) / 1000;
            if (x >= -GCZ_HISTORY_SECONDS)
                gcz_series_append(series, x, point.y);
        }
        if (old != NULL && elapsed > 2.5 * interval)
            gcz_series_append(series, -interval, NAN);
        gcz_series_append(series, 0, now);
    }
    return extended;
}
