#include "judge/gate.h"

#include "judge/judge.h"

#include <glib/gi18n.h>

static void object_to_verdict(GczGate gate, const GczEntry *entry, GPtrArray *objections)
{
    if (entry->is_reference || entry->verdict == GCZ_VERDICT_NORMAL ||
        (entry->verdict != GCZ_VERDICT_FAULT && !gate.strict))
        return;
    g_autoptr(GczJudgement) judgement = gcz_judge(entry->report, entry->device);
    g_ptr_array_add(objections,
                    g_strdup_printf("%s: %s. %s", entry->label,
                                    _(gcz_verdict_label(entry->verdict)), judgement->headline));
}

static void object_to_row(GczGate gate, const GczDifference *row, GPtrArray *objections)
{
    double percent = 100 * gcz_difference_speed(row);
    if (row->outcome == GCZ_OUTCOME_LOST)
        g_ptr_array_add(objections,
                        g_strdup_printf(_("%s has no figure for %s."), row->entry->label, row->id));
    else if (percent < gate.least_percent)
        g_ptr_array_add(objections, g_strdup_printf(_("%s is at %.1f%% for %s."), row->entry->label,
                                                    percent, row->id));
}

GPtrArray *gcz_gate_objections(GczGate gate, const GczComparison *comparison)
{
    GPtrArray *objections = g_ptr_array_new_with_free_func(g_free);
    if (gate.least_percent == 0 && !gate.strict)
        return objections;
    guint compared = 0;
    for (guint g = 0; g < comparison->groups->len; g++) {
        const GczCohort *cohort = comparison->groups->pdata[g];
        compared += cohort->has_ratios ? 1 : 0;
        for (guint i = 0; i < cohort->shortfalls->len; i++)
            object_to_row(gate, &g_array_index(cohort->shortfalls, GczDifference, i), objections);
    }
    if (gate.least_percent > 0 && compared < (comparison->is_pair ? comparison->groups->len : 1))
        g_ptr_array_add(objections,
                        g_strdup(_("These reports have no figures that can be compared.")));
    for (guint i = 0; i < comparison->missing->len; i++)
        g_ptr_array_add(objections,
                        gcz_missing_describe(&g_array_index(comparison->missing, GczMissing, i)));
    for (guint e = 0; e < comparison->entries->len; e++)
        object_to_verdict(gate, comparison->entries->pdata[e], objections);
    return objections;
}
