#include "bench/activity.h"

#include "model/error.h"
#include "model/value.h"

#include <glib/gi18n.h>
#include <math.h>

/* The driver averages the load over up to a second, and keeps that figure for as long again. */
#define LOOKS 40
#define SECONDS_BETWEEN_LOOKS 0.05

GczActivity gcz_activity_begin(const GczHost *host, GczNvml *nvml, GCancellable *cancellable)
{
    return (GczActivity){host, nvml, cancellable, NAN, .since = g_get_real_time()};
}

gboolean gcz_activity_is_busy(const GczActivity *activity)
{
    return activity->foreign_load > GCZ_BUSY_LOAD;
}

void gcz_activity_look(GczActivity *activity)
{
    gboolean was_busy = gcz_activity_is_busy(activity);
    double load = gcz_nvml_read(activity->nvml, GCZ_READ_LOAD, NULL);
    int looks = 0;
    for (; !was_busy && load > GCZ_BUSY_LOAD && looks < LOOKS; looks++) {
        activity->host->sleep(SECONDS_BETWEEN_LOOKS, activity->cancellable);
        if (g_cancellable_is_cancelled(activity->cancellable))
            return;
        load = gcz_nvml_read(activity->nvml, GCZ_READ_LOAD, NULL);
    }
    /* What is left of our own load, or of one that is fading, is not another program's. */
    gboolean is_remnant = load <= GCZ_BUSY_LOAD && (looks > 0 || activity->has_worked);
    activity->foreign_load = is_remnant ? 0 : load;
    activity->is_listed = FALSE;
    activity->since = g_get_real_time();
}

gboolean gcz_activity_ask(GczActivity *activity, gboolean force, GError **error)
{
    gcz_activity_look(activity);
    if (g_cancellable_set_error_if_cancelled(activity->cancellable, error))
        return FALSE;
    if (force || !gcz_activity_is_busy(activity))
        return TRUE;
    const char *busy = N_("Another program is working on this GPU.");
    if (gcz_nvml_read(activity->nvml, GCZ_READ_COMPUTE_PROGRAMS, NULL) != 0 ||
        gcz_nvml_read(activity->nvml, GCZ_READ_GRAPHICS_PROGRAMS, NULL) != 0)
        return gcz_fail(error, GCZ_ERROR_BUSY, busy);
    g_set_error(error, GCZ_ERROR, GCZ_ERROR_BUSY, "%s\n%s", busy,
                N_("The driver lists none, so it may be in another container, or have left a "
                   "kernel running that only a reset ends."));
    return FALSE;
}

/* In a container the driver lists us under the host's id for us. Leaving out the busiest program
 * then gives the least that the others can have used. */
static double share_of_others(const GArray *loads)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    guint total = 0, most = 0, ours = 0;
    for (guint i = 0; i < loads->len; i++) {
        const GczNvmlProcessLoad *load = &g_array_index(loads, GczNvmlProcessLoad, i);
        if (load->sm > 100 || !g_hash_table_add(seen, GUINT_TO_POINTER(load->pid)))
            continue;
        total += load->sm;
        most = MAX(most, load->sm);
        ours += load->pid == gcz_platform_process_id() ? load->sm : 0;
    }
    return fmin(1, (total - (ours > 0 ? ours : most)) / 100.0);
}

void gcz_activity_glance(GczActivity *activity, double other_programs)
{
    activity->has_worked = TRUE;
    g_autoptr(GArray) loads = NULL;
    /* Counting costs far less than asking for each program's load. */
    if (other_programs > 0 || activity->is_listed ||
        gcz_nvml_read(activity->nvml, GCZ_READ_GRAPHICS_PROGRAMS, NULL) > 0)
        loads = gcz_nvml_program_loads(activity->nvml, activity->since);
    if (loads == NULL)
        return;
    activity->since = g_get_real_time();
    double share = share_of_others(loads);
    /* The list cannot say that a program which it never showed has stopped. */
    if (share > GCZ_BUSY_LOAD || activity->is_listed) {
        activity->foreign_load = share;
        activity->is_listed = share > GCZ_BUSY_LOAD;
    }
}
