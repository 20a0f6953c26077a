/* Every unit in turn, on every SM. */
#include "check/parts.h"

#include "check/probe.h"
#include "model/error.h"

#include <math.h>

/* The first launch only shows how long a turn takes. */
#define LEAST_LAUNCHES 2
/* The driver places the blocks, and could leave an SM out of a short launch. */
#define MOST_TRIES 10
#define SHORTEST_LAUNCH 0.001

static gboolean try_unit(GczUnitProbe *probe, double seconds, GError **error)
{
    GczCheck *check = probe->check;
    double end = gcz_check_now(check) + seconds;
    memset(probe->answered, 0, sizeof probe->answered);
    probe->sms = 0;
    for (int launches = 0; !probe->was_unverified; launches++) {
        double left = end - gcz_check_now(check);
        gboolean everywhere = probe->sms >= check->lab->gpu->multiprocessors;
        if (left < SHORTEST_LAUNCH && launches >= (everywhere ? LEAST_LAUNCHES : MOST_TRIES))
            break;
        if (!gcz_probe_launch_for(probe, CLAMP(left, SHORTEST_LAUNCH, GCZ_LAUNCH_SECONDS), error))
            return FALSE;
    }
    double before = gcz_values_number(gcz_lab_device(check->lab)->values, probe->unit->row->id);
    gcz_check_conclude(check, gcz_value_new_number(probe->unit->row, fmin(before, probe->sms)));
    return TRUE;
}

/* A tensor format for which gcudaz has no kernel is a limit of the check, not a gap in this run. */
static gboolean is_out_of_reach(const GczUnitKind *unit, const GError *problem)
{
    return g_error_matches(problem, GCZ_ERROR, GCZ_ERROR_UNSUPPORTED) ||
           (unit->name == NULL && g_error_matches(problem, GCZ_ERROR, GCZ_ERROR_UNAVAILABLE));
}

gboolean gcz_part_units(GczCheck *check, GError **error)
{
    for (gsize i = 0; i < gcz_n_unit_kinds; i++) {
        const GczUnitKind *unit = &gcz_unit_kinds[i];
        double seconds = (check->part_end - gcz_check_now(check)) / (double)(gcz_n_unit_kinds - i);
        g_autoptr(GError) problem = NULL;
        GczUnitProbe *probe = gcz_probe_get(check, unit, GCZ_USE_PROBE, NULL, &problem);
        if (probe != NULL && try_unit(probe, seconds, &problem))
            continue;
        if (!gcz_check_pass_on_if_final(&problem, error))
            return FALSE;
        gcz_check_conclude(check, gcz_check_outcome(unit->row, problem));
        if (!is_out_of_reach(unit, problem))
            gcz_check_conclude(check, gcz_check_outcome(gcz_part_rows[check->part], problem));
    }
    return TRUE;
}
