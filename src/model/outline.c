#include "model/outline.h"

#include <glib/gi18n.h>

// NOLINTNEXTLINE(bugprone-suspicious-missing-comma): GCZ_ID joins literals
const char *const gcz_identity_ids[] = {GCZ_ID(core, architecture),
                                        GCZ_ID(core, cuda_cores),
                                        GCZ_ID(memory, total),
                                        GCZ_ID(system, driver),
                                        GCZ_ID(system, cuda),
                                        GCZ_ID(core, nvcc_flag),
                                        NULL};

const GczValue *gcz_report_value(const GczReport *report, const GczDevice *device, const char *id)
{
    const GczValue *value = gcz_values_get(device->values, id);
    return value != NULL ? value : gcz_values_get(report->system, id);
}

static void add_line(GczOutline *outline, const char *id, const GczValue *value)
{
    const GczRow *row = gcz_row_find(id);
    GczLine line = {id, gcz_row_label(id),
                    row != NULL ? _(row->help) : _("A value from a newer version of gcudaz."),
                    value};
    g_array_append_val(outline->groups[row != NULL ? row->group : GCZ_GROUP_OTHER], line);
}

static void add_uncatalogued(GczOutline *outline, const GczValues *values)
{
    for (guint i = 0; i < values->list->len; i++) {
        const GczValue *value = values->list->pdata[i];
        const GczRow *row = gcz_row_find(value->id);
        if (row == NULL || row == &gcz_peer_row)
            add_line(outline, value->id, value);
    }
}

static void clear_line(gpointer line)
{
    g_free(((GczLine *)line)->label);
}

GczOutline gcz_outline(const GczReport *report, const GczDevice *device, gboolean all_benchmarks)
{
    GczOutline outline;
    for (int group = 0; group < GCZ_N_GROUPS; group++) {
        outline.groups[group] = g_array_new(FALSE, FALSE, sizeof(GczLine));
        g_array_set_clear_func(outline.groups[group], clear_line);
    }
    for (const GczRow *row = gcz_rows; row < gcz_rows + GCZ_N_ROWS; row++) {
        const GczValue *value = gcz_report_value(report, device, row->id);
        if (value != NULL || (all_benchmarks && gcz_group_is_measured(row->group)))
            add_line(&outline, row->id, value);
    }
    add_uncatalogued(&outline, report->system);
    add_uncatalogued(&outline, device->values);
    return outline;
}

void gcz_outline_clear(GczOutline *outline)
{
    for (int group = 0; group < GCZ_N_GROUPS; group++)
        g_array_unref(outline->groups[group]);
}
