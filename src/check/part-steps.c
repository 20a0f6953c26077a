/* Steps between a partial load and the full one. The part begins and ends on the partial load, and
 * its neighbours are full ones. Faster pulses could trip a power supply. */
#include "check/parts.h"

#include "check/load.h"

#include <math.h>

#define SHORTEST_LEVEL 1.0

static gboolean hold_level(GczUnitProbe *probe, double seconds, GError **error)
{
    double end = gcz_check_now(probe->check) + seconds;
    do {
        if (!gcz_probe_launch_for(probe, GCZ_LAUNCH_SECONDS, error))
            return FALSE;
    } while (gcz_check_now(probe->check) < end);
    return TRUE;
}

gboolean gcz_part_steps(GczCheck *check, GError **error)
{
    /* The probe spends most of its time drawing operands, so it keeps every SM busy at little
     * power, and the clock rises to its highest. */
    GczUnitProbe *partial = gcz_probe_get(check, gcz_unit_fp32, GCZ_USE_PROBE, NULL, error);
    GczUnitProbe *full = partial != NULL ? gcz_load_heaviest(check, error) : NULL;
    if (full == NULL)
        return FALSE;
    double seconds = fmax(check->part_end - gcz_check_now(check), SHORTEST_LEVEL);
    long levels = 2 * lround((seconds / SHORTEST_LEVEL - 1) / 2) + 1;
    for (long level = 0; level < levels; level++) {
        if (!hold_level(level % 2 == 0 ? partial : full,
                        fmax(seconds / (double)levels, SHORTEST_LEVEL), error))
            return FALSE;
    }
    return TRUE;
}
