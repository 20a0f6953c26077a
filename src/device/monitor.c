#include "device/monitor.h"

#include "device/sensors.h"
#include "model/text.h"

#include <glib/gi18n.h>
#include <math.h>

/* Samples that wait for a reader who has stopped taking them. */
#define MAX_WAITING 64

struct GczMonitor {
    const GczHost *host;
    GczGpu gpu;
    double interval;
    GCancellable *stop;
    GAsyncQueue *samples;
    GAsyncQueue *ended; /* gets one item, when the thread has let go of NVML */
    GMutex lock;        /* of the rest */
    double load_rate;
};

void gcz_sensor_sample_free(GczSensorSample *sample)
{
    gcz_values_free(sample->values);
    g_ptr_array_unref(sample->programs);
    g_free(sample);
}

static void clear_monitor(gpointer data)
{
    GczMonitor *monitor = data;
    g_object_unref(monitor->stop);
    g_async_queue_unref(monitor->samples);
    g_async_queue_unref(monitor->ended);
    g_mutex_clear(&monitor->lock);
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

static void take_sample(GczMonitor *monitor, GczNvml *nvml)
{
    g_mutex_lock(&monitor->lock);
    double load_rate = monitor->load_rate;
    g_mutex_unlock(&monitor->lock);

    GczSensorSample *sample = g_new(GczSensorSample, 1);
    sample->time = monitor->host->now();
    sample->wall_time = g_get_real_time();
    sample->programs = g_ptr_array_new_with_free_func(g_free);
    if (nvml != NULL) {
        sample->values = gcz_sensors_read(nvml, load_rate);
        list_programs(monitor->host, nvml, sample->programs);
    } else {
        sample->values =
            gcz_sensors_withheld(N_("The GPU is asleep, and reading it would wake it."));
    }

    g_async_queue_push(monitor->samples, sample);
    g_autoptr(GczSensorSample) dropped =
        g_async_queue_length(monitor->samples) > MAX_WAITING ? gcz_monitor_take(monitor, 0) : NULL;
}

static gpointer run(gpointer data)
{
    GczMonitor *monitor = data;
    const GczHost *host = monitor->host;
    GczNvml *nvml = NULL;
    double due = host->now();
    while (!g_cancellable_is_cancelled(monitor->stop)) {
        if (nvml == NULL && !gcz_platform_is_asleep(host, monitor->gpu.pci_address))
            nvml = gcz_gpu_open_nvml(&monitor->gpu);
        take_sample(monitor, nvml);
        due = fmax(due + monitor->interval, host->now());
        host->sleep(due - host->now(), monitor->stop);
    }
    g_clear_pointer(&nvml, gcz_nvml_close);
    g_async_queue_push(monitor->ended, monitor);
    g_atomic_rc_box_release_full(monitor, clear_monitor);
    return NULL;
}

GczMonitor *gcz_monitor_start(const GczHost *host, const GczGpu *gpu, double interval,
                              double load_rate)
{
    GczMonitor *monitor = g_atomic_rc_box_new0(GczMonitor);
    monitor->host = host;
    monitor->gpu = *gpu;
    monitor->interval = interval;
    monitor->stop = g_cancellable_new();
    monitor->load_rate = load_rate;
    monitor->samples = g_async_queue_new_full((GDestroyNotify)gcz_sensor_sample_free);
    monitor->ended = g_async_queue_new();
    g_mutex_init(&monitor->lock);
    g_thread_unref(g_thread_new("sensors", run, g_atomic_rc_box_acquire(monitor)));
    return monitor;
}

void gcz_monitor_stop(GczMonitor *monitor, double seconds)
{
    g_cancellable_cancel(monitor->stop);
    g_async_queue_timeout_pop(monitor->ended, (guint64)(seconds * G_USEC_PER_SEC));
    g_atomic_rc_box_release_full(monitor, clear_monitor);
}

GczSensorSample *gcz_monitor_take(GczMonitor *monitor, double seconds)
{
    return g_async_queue_timeout_pop(monitor->samples, (guint64)(seconds * G_USEC_PER_SEC));
}

void gcz_monitor_set_load_rate(GczMonitor *monitor, double rate)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&monitor->lock);
    monitor->load_rate = rate;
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
