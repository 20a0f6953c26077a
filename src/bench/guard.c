#include "bench/guard.h"

#include "model/error.h"

#include <glib/gi18n.h>
#include <math.h>

#define BELOW_SHUTDOWN 5
/* A card may work at its rated temperature for ever, and overshoots it before it slows down. */
#define ABOVE_RATED 2
/* For a card that gives no limit: above the 87 to 90 °C at which recent cards are rated. */
#define ASSUMED_STOP 95
#define ASSUMED_RATED_MEMORY 95
#define MEMORY_ABOVE_RATED 5

enum {
    CORE,
    MEMORY,
    MARGIN,
};

static const struct {
    GczReading reading;
    int sign; /* -1 for a reading that falls with heat */
    GczReading quoted;
    const char *cause;
} sensors[GCZ_N_GUARDED] = {
    [CORE] = {GCZ_READ_TEMPERATURE, 1, GCZ_READ_TEMPERATURE,
              N_("The load was stopped because the GPU came near its shutdown temperature.")},
    [MEMORY] = {GCZ_READ_MEMORY_TEMPERATURE, 1, GCZ_READ_MEMORY_TEMPERATURE,
                N_("The load was stopped because the GPU's memory overheated.")},
    [MARGIN] =
        {GCZ_READ_MARGIN, -1, GCZ_READ_TEMPERATURE,
         N_("The load was stopped because the GPU's core or memory passed its rated temperature.")},
};

/* Some laptops give a rated temperature above the one at which they shut down. */
static double stop_between(double rated, double shutdown)
{
    double early = shutdown - BELOW_SHUTDOWN;
    return rated + ABOVE_RATED < shutdown ? fmax(early, rated + ABOVE_RATED) : early;
}

GczGuard gcz_guard_begin(GczNvml *nvml)
{
    GczGuard guard = {nvml};
    guard.stops[CORE] = stop_between(gcz_nvml_read(nvml, GCZ_READ_RATED_TEMPERATURE, NULL),
                                     gcz_nvml_read(nvml, GCZ_READ_SHUTDOWN_TEMPERATURE, NULL));
    double memory = gcz_nvml_read(nvml, GCZ_READ_RATED_MEMORY_TEMPERATURE, NULL);
    guard.stops[MEMORY] = (isnan(memory) ? ASSUMED_RATED_MEMORY : memory) + MEMORY_ABOVE_RATED;
    double shutdown_margin = gcz_nvml_read(nvml, GCZ_READ_SHUTDOWN_MARGIN, NULL);
    guard.stops[MARGIN] = shutdown_margin < -ABOVE_RATED ? -stop_between(0, -shutdown_margin) : NAN;

    gboolean answers[GCZ_N_GUARDED];
    for (int i = 0; i < GCZ_N_GUARDED; i++) {
        answers[i] = !isnan(gcz_nvml_read(nvml, sensors[i].reading, NULL));
        guard.stops[i] = answers[i] ? guard.stops[i] : NAN;
    }
    if (!isnan(guard.stops[CORE]) || !isnan(guard.stops[MARGIN]))
        return guard;
    guard.stops[CORE] = answers[CORE] ? ASSUMED_STOP : NAN;
    guard.notice =
        answers[CORE]
            ? N_("The GPU's shutdown temperature cannot be read, so the load stops at 95 °C.")
            : N_("The GPU's temperature cannot be read, so gcudaz cannot stop the load if the card "
                 "overheats.");
    return guard;
}

static gboolean check_sensor(const GczGuard *guard, int i, GError **error)
{
    g_autoptr(GError) problem = NULL;
    double now = gcz_nvml_last(guard->nvml, sensors[i].reading);
    /* One failed call is not yet a lost sensor. */
    if (isnan(now))
        now = gcz_nvml_read(guard->nvml, sensors[i].reading, &problem);
    if (problem != NULL) {
        g_set_error(error, GCZ_ERROR, GCZ_ERROR_UNGUARDED, "%s\n%s",
                    N_("The load was stopped because the GPU's temperature can no longer be read."),
                    problem->message);
        return FALSE;
    }
    if (sensors[i].sign * (now - guard->stops[i]) < 0)
        return TRUE;
    g_set_error(error, GCZ_ERROR, GCZ_ERROR_TOO_HOT, "%s\n%s\n(%.0f °C)", sensors[i].cause,
                N_("Check its fans, dust and the airflow through the case."),
                gcz_nvml_last(guard->nvml, sensors[i].quoted));
    return FALSE;
}

gboolean gcz_guard_check_observed(const GczGuard *guard, GError **error)
{
    for (int i = 0; i < GCZ_N_GUARDED; i++) {
        if (!isnan(guard->stops[i]) && !check_sensor(guard, i, error))
            return FALSE;
    }
    return TRUE;
}

gboolean gcz_guard_check(const GczGuard *guard, GError **error)
{
    for (int i = 0; i < GCZ_N_GUARDED; i++)
        gcz_nvml_read(guard->nvml, sensors[i].reading, NULL);
    return gcz_guard_check_observed(guard, error);
}
