#include "model/outline.h"

#include "bench/benchmark.h"
#include "bench/conditions.h"
#include "check/rows.h"
#include "device/fields.h"
#include "device/sensors.h"
#include "model/text.h"

#include <glib/gi18n.h>

const char *const gcz_identity_ids[] = {"core.architecture",
                                        "core.cuda_cores",
                                        "memory.total",
                                        "system.driver",
                                        "system.cuda",
                                        "core.nvcc_flag",
                                        NULL};
const char *const gcz_memory_used_id = "memory.used";
const char *const gcz_memory_free_id = "memory.free";

static struct {
    GPtrArray *rows;
    GHashTable *by_id;
} catalog;

/* Each element of `table` begins with its GczRow. */
static void add_table(const void *table, gsize count, gsize size)
{
    for (gsize i = 0; i < count; i++) {
        GczRow *row = (GczRow *)((const char *)table + i * size);
        g_ptr_array_add(catalog.rows, row);
        g_hash_table_insert(catalog.by_id, (gpointer)row->id, row);
    }
}

static gpointer fill_catalog(gpointer unused)
{
    catalog.rows = g_ptr_array_new();
    catalog.by_id = g_hash_table_new(g_str_hash, g_str_equal);
    add_table(gcz_fields, gcz_n_fields, sizeof(GczField));
    add_table(gcz_benchmarks, gcz_n_benchmarks, sizeof(GczBenchmark));
    add_table(gcz_run_conditions, GCZ_N_CONDITIONS, sizeof(GczCondition));
    add_table(gcz_sensors, gcz_n_sensors, sizeof(GczSensor));
    add_table(gcz_check_rows, GCZ_N_CHECK_ROWS, sizeof(GczRow));
    add_table(gcz_check_conditions, GCZ_N_CONDITIONS, sizeof(GczCondition));
    g_ptr_array_add(catalog.rows, NULL);
    return catalog.rows->pdata;
}

const GczRow *const *gcz_catalog(void)
{
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, fill_catalog, NULL);
}

const GczRow *gcz_catalog_find(const char *id)
{
    gcz_catalog();
    return g_str_has_prefix(id, gcz_peer_copy.row.id) ? &gcz_peer_copy.row
                                                      : g_hash_table_lookup(catalog.by_id, id);
}

char *gcz_catalog_label(const char *id)
{
    const GczRow *row = gcz_catalog_find(id);
    if (row != &gcz_peer_copy.row)
        return row != NULL ? g_strdup(_(row->label)) : gcz_text_clean(id);
    g_autofree char *index = gcz_text_clean(id + strlen(row->id));
    GString *label = g_string_new(_(row->label));
    g_string_replace(label, "%s", index, 1);
    return g_string_free(label, FALSE);
}

const GczValue *gcz_report_value(const GczReport *report, const GczDevice *device, const char *id)
{
    const GczValue *value = gcz_values_get(device->values, id);
    return value != NULL ? value : gcz_values_get(report->system, id);
}

static void add_line(GczOutline *outline, const char *id, const GczValue *value)
{
    const GczRow *row = gcz_catalog_find(id);
    GczLine line = {id, gcz_catalog_label(id),
                    row != NULL ? _(row->help) : _("A value from a newer version of gcudaz."),
                    value};
    g_array_append_val(outline->groups[row != NULL ? row->group : GCZ_GROUP_OTHER], line);
}

static void add_uncatalogued(GczOutline *outline, const GczValues *values)
{
    for (guint i = 0; i < values->list->len; i++) {
        const GczValue *value = values->list->pdata[i];
        if (!g_hash_table_contains(catalog.by_id, value->id))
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
    for (const GczRow *const *row = gcz_catalog(); *row != NULL; row++) {
        const GczValue *value = gcz_report_value(report, device, (*row)->id);
        if (value != NULL || (all_benchmarks && gcz_group_is_measured((*row)->group)))
            add_line(&outline, (*row)->id, value);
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
