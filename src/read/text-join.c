#include "read/text.h"

#include "read/limits.h"

static gboolean have_same_text(const GczValues *one, const GczValues *other, const char *id)
{
    return g_strcmp0(gcz_values_text(one, id), gcz_values_text(other, id)) == 0;
}

static gboolean is_further_gpu(const GczReport *run, const GczReport *next)
{
    const char *program = gcz_values_text(run->system, GCZ_ID(system, program));
    if (program == NULL || !g_str_has_prefix(program, "gcudaz") || run->generated == NULL ||
        g_strcmp0(run->generated, next->generated) != 0 ||
        run->devices->len == GCZ_MAX_GPUS_IN_REPORT)
        return FALSE;
    for (guint i = 0; i < run->system->list->len; i++) {
        if (!have_same_text(run->system, next->system,
                            ((const GczValue *)run->system->list->pdata[i])->id))
            return FALSE;
    }
    /* A GPU that comes again is in another run, or on another node. */
    const GczDevice *gpu = gcz_report_device(next, 0);
    gboolean has_address = gcz_values_text(gpu->values, GCZ_ID(core, pci_address)) != NULL;
    for (guint i = 0; i < run->devices->len; i++) {
        const GczDevice *known = gcz_report_device(run, i);
        if (known->index == gpu->index && gpu->index != GCZ_NO_INDEX)
            return FALSE;
        if (has_address && have_same_text(known->values, gpu->values, GCZ_ID(core, pci_address)))
            return FALSE;
    }
    return TRUE;
}

void gcz_text_join_gpus(GPtrArray *reports)
{
    for (guint i = 0; i < reports->len; i++) {
        GczReport *run = reports->pdata[i];
        while (i + 1 < reports->len && is_further_gpu(run, reports->pdata[i + 1])) {
            g_autoptr(GczReport) next = g_ptr_array_steal_index(reports, i + 1);
            g_ptr_array_add(run->devices, g_ptr_array_steal_index(next->devices, 0));
        }
        for (guint d = 0; d < run->devices->len; d++) {
            if (gcz_report_device(run, d)->index == GCZ_NO_INDEX)
                gcz_report_device(run, d)->index = (int)d;
        }
    }
}
