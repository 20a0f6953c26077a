/* What each version of CUDA-Z is known to get wrong. The report is still the reader's own, so its
 * values may be changed. */
#include "read/text.h"

#include "cards/arch.h"
#include "model/outline.h"

#include <glib/gi18n.h>
#include <math.h>

static GczValue *find(const GczReport *report, const char *id)
{
    GczValue *value = (GczValue *)gcz_report_value(report, gcz_report_device(report, 0), id);
    return value != NULL && value->state == GCZ_STATE_OK ? value : NULL;
}

static void distrust(GczValue *value, gboolean wrong)
{
    if (value == NULL || !wrong)
        return;
    value->marks |= GCZ_MARK_SUSPECT;
    g_free(value->reason);
    value->reason = g_strdup(N_("This version of CUDA-Z is known to get this value wrong."));
}

/* The two numbers of "12.20". */
static void split_version(const char *text, int *major, int *minor)
{
    char *dot = NULL;
    *major = (int)MIN(g_ascii_strtoull(text, &dot, 10), 9999);
    *minor = *dot == '.' ? (int)MIN(g_ascii_strtoull(dot + 1, NULL, 10), 9999) : 0;
}

/* It writes CUDA 12.2 as 12.20. */
static void respell_cuda_version(GczValue *value)
{
    int major = 0;
    int minor = 0;
    if (value == NULL)
        return;
    split_version(value->text, &major, &minor);
    g_free(value->text);
    value->text = g_strdup_printf("%d.%d", major, minor >= 10 ? minor / 10 : minor);
}

/* Its table stops at Volta, the name that it also gives to Turing. */
static void name_architecture(GczReport *report)
{
    const GczValue *capability = find(report, GCZ_ID(core, compute_capability));
    int major = 0;
    int minor = 0;
    if (capability == NULL)
        return;
    split_version(capability->text, &major, &minor);
    const char *name = gcz_arch_lookup(10 * major + minor, "").name;
    if (name != NULL)
        gcz_values_set(gcz_report_device(report, 0)->values,
                       gcz_value_new_text(GCZ_ROW(core, architecture), name));
}

/* Text has the same two hyphens for a benchmark that failed and for one that did not run. */
static void fail_gaps(GczReport *report, const char *reason)
{
    const GPtrArray *values = gcz_report_device(report, 0)->values->list;
    for (guint i = 0; i < values->len; i++) {
        GczValue *value = values->pdata[i];
        if (value->reason == NULL && value->state == GCZ_STATE_NOT_RUN &&
            gcz_group_is_measured(gcz_row_find(value->id)->group)) {
            value->state = GCZ_STATE_FAILED;
            value->reason = g_strdup(reason);
        }
    }
}

/* CUDA-Z's rows stand in our text even if no benchmark was asked for. */
static void drop_placeholders(GczReport *report)
{
    GczValues *values = gcz_report_device(report, 0)->values;
    for (const GczCudazLine *line = gcz_cudaz_layout; line->label != NULL; line++) {
        const GczValue *value = line->id != NULL ? gcz_values_get(values, line->id) : NULL;
        if (value != NULL && value->state == GCZ_STATE_NOT_RUN && value->reason == NULL)
            gcz_values_remove(values, line->id);
    }
}

static void review_figures(GczReport *report)
{
    fail_gaps(report, N_("CUDA-Z did not say why."));
    const GPtrArray *values = gcz_report_device(report, 0)->values->list;
    for (guint i = 0; i < values->len; i++) {
        GczValue *value = values->pdata[i];
        if (value->reason == NULL && value->state == GCZ_STATE_OK &&
            g_str_has_prefix(value->id, "compute."))
            value->reason =
                g_strdup(N_("CUDA-Z times one multiprocessor, without a warm-up, and multiplies."));
    }
}

void gcz_text_review(GczReport *report, gboolean has_ending, gboolean has_our_sections)
{
    if (find(report, GCZ_ID(system, program)) == NULL)
        gcz_values_set(report->system, gcz_value_new_text(GCZ_ROW(system, program),
                                                          has_our_sections ? "gcudaz" : GCZ_CUDAZ));
    if (!has_ending && !gcz_report_is_from_cudaz(report))
        fail_gaps(report, N_("The text ends before it says why."));
    if (!gcz_report_is_from_cudaz(report)) {
        drop_placeholders(report);
        return;
    }
    const char *version = find(report, GCZ_ID(system, program))->text + strlen(GCZ_CUDAZ);
    int major = 0;
    int minor = 0;
    split_version(version, &major, &minor);

    GczValue *l2 = find(report, GCZ_ID(memory, l2_size));
    const GczValue *shared = find(report, GCZ_ID(memory, shared_per_block));
    GczValue *engines = find(report, GCZ_ID(memory, copy_engines));
    GczValue *total = find(report, GCZ_ID(memory, total));
    GczValue *driver = find(report, GCZ_ID(system, driver));
    /* Without the header the version is unknown, but the faults still show. */
    gboolean before_11 = major == 0 && minor < 11;
    gboolean narrow = strstr(version, "32 bit") != NULL;
    distrust(l2, *version != '\0' ? before_11
                                  : l2 != NULL && shared != NULL && l2->number == shared->number);
    distrust(engines, before_11 && engines != NULL && engines->number == 0);
    /* A 32-bit build sees no more than 4 GiB, and old versions do not say which they are. */
    gboolean wide = strstr(version, "64 bit") != NULL;
    distrust(total, !wide && total != NULL && total->number >= 4095.0 * GCZ_MIB &&
                        (narrow || total->number <= 4096.0 * GCZ_MIB));
    distrust(find(report, GCZ_ID(memory, unified_addressing)), narrow);
    distrust(driver, driver != NULL && !g_ascii_isdigit(*driver->text));
    name_architecture(report);
    respell_cuda_version(find(report, GCZ_ID(system, cuda)));
    respell_cuda_version(find(report, GCZ_ID(system, toolkit)));
    review_figures(report);
}
