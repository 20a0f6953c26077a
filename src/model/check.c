#include "model/check.h"

#include <glib/gi18n.h>

const GczRow *const gcz_part_rows[GCZ_N_PARTS] = {
    [GCZ_PART_VECTOR_ADD] = GCZ_ROW(health, vector_add),
    [GCZ_PART_LINK] = GCZ_ROW(health, link),
    [GCZ_PART_UNITS] = GCZ_ROW(health, units),
    [GCZ_PART_MEMORY] = GCZ_ROW(health, memory),
    [GCZ_PART_ARITHMETIC] = GCZ_ROW(health, arithmetic),
    [GCZ_PART_STEPS] = GCZ_ROW(health, steps),
    [GCZ_PART_TENSOR] = GCZ_ROW(health, tensor),
    [GCZ_PART_RETENTION] = GCZ_ROW(health, retention),
    [GCZ_PART_COMBINED] = GCZ_ROW(health, combined),
    [GCZ_PART_UNITS_HOT] = GCZ_ROW(health, units_hot),
};

const GczPreset gcz_presets[GCZ_N_PRESETS] = {
    [GCZ_PRESET_QUICK] = {"quick", N_("Quick"),
                          N_("Every unit and all free memory, once. For a rented machine, or "
                             "before a job."),
                          5},
    [GCZ_PRESET_STANDARD] = {"standard", N_("Standard"),
                             N_("Long enough at full power to warm the card up. For a card that "
                                "is new to you."),
                             30},
    [GCZ_PRESET_THOROUGH] = {"thorough", N_("Thorough"),
                             N_("Until the card is as hot as it gets. For a used card, an "
                                "overclock or a rare crash."),
                             600},
};

GczPartState gcz_part_state(const GczDevice *device, GczPart part, const char *activity)
{
    const GczValue *value = gcz_values_get(device->values, gcz_part_rows[part]->id);
    GczState state = value != NULL ? value->state : GCZ_STATE_NOT_RUN;
    if (state == GCZ_STATE_FAILED)
        return GCZ_PART_FAILED;
    if (state == GCZ_STATE_UNSUPPORTED)
        return GCZ_PART_ABSENT;
    if (g_strcmp0(activity, gcz_part_rows[part]->label) == 0)
        return GCZ_PART_RUNNING;
    if (state == GCZ_STATE_OK)
        return GCZ_PART_PASSED;
    return value == NULL || (activity != NULL && state == GCZ_STATE_NOT_RUN) ? GCZ_PART_WAITING
                                                                             : GCZ_PART_UNTESTED;
}

gboolean gcz_curve_is_map(const GczCurve *curve)
{
    return g_str_equal(curve->id, GCZ_SM_MAP_ID) || g_str_equal(curve->id, GCZ_MEMORY_MAP_ID);
}

gboolean gcz_curve_is_of_check(const GczCurve *curve)
{
    return gcz_curve_is_map(curve) || g_str_equal(curve->id, GCZ_TIMELINE_ID) ||
           g_str_equal(curve->id, GCZ_WRONG_BITS_ID);
}

gboolean gcz_map_is_wrong_at(const GczCurve *map, double x)
{
    for (guint i = 0; i < map->series->len; i++) {
        const GczSeries *series = map->series->pdata[i];
        if (g_str_has_prefix(series->id, "health.") && gcz_series_at(series, x) > 0)
            return TRUE;
    }
    return FALSE;
}

void gcz_device_forget_check(GczDevice *device)
{
    gcz_values_remove(device->values, "health.");
    for (guint i = device->curves->len; i-- > 0;) {
        if (gcz_curve_is_of_check(device->curves->pdata[i]))
            g_ptr_array_remove_index(device->curves, i);
    }
}
