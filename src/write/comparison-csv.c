/* A comparison as CSV: a record for each difference. */
#include "write/comparison-writers.h"

#include "write/csv-cells.h"

static void put_differences(GString *out, const GczCohort *cohort, const GArray *differences)
{
    for (guint i = 0; i < differences->len; i++) {
        const GczDifference *difference = &g_array_index(differences, GczDifference, i);
        const GczValue *known =
            difference->value != NULL ? difference->value : difference->baseline;
        gcz_csv_text(out, cohort->model);
        gcz_csv_text(out, difference->entry->label);
        gcz_csv_text(out, difference->id);
        gcz_csv_content(out, difference->baseline);
        gcz_csv_content(out, difference->value);
        gcz_csv_text(out, gcz_unit_name(known->unit));
        gcz_csv_number(out, difference->ratio);
        gcz_csv_number(out, difference->noise);
        gcz_csv_text(out, gcz_outcome_name(difference->outcome));
        gcz_csv_text(out, difference->caveat);
        gcz_csv_end(out);
    }
}

/* A whole GPU or file that is lost, as a record like the others. */
static void put_loss(GString *out, const char *model, const char *report, const char *id,
                     const char *baseline)
{
    const char *const cells[] = {
        model, report, id, baseline, NULL, NULL, NULL, NULL, gcz_outcome_name(GCZ_OUTCOME_LOST),
        NULL};
    for (gsize i = 0; i < G_N_ELEMENTS(cells); i++)
        gcz_csv_text(out, cells[i]);
    gcz_csv_end(out);
}

void gcz_comparison_to_csv(const GczComparison *comparison, GString *out)
{
    g_string_append(out, "model,report,id,baseline,value,unit,ratio,noise,outcome,caveat\n");
    for (guint i = 0; i < comparison->groups->len; i++) {
        const GczCohort *cohort = comparison->groups->pdata[i];
        put_differences(out, cohort, cohort->rows);
        put_differences(out, cohort, cohort->changes);
    }
    for (guint i = 0; i < comparison->missing->len; i++) {
        const GczMissing *gpu = &g_array_index(comparison->missing, GczMissing, i);
        g_autofree char *model = gcz_device_name(gpu->counterpart->device);
        put_loss(out, model, gpu->name, "gpu", gpu->counterpart->label);
    }
    for (guint i = 0; i < comparison->unreadable->len; i++)
        put_loss(out, NULL, comparison->unreadable->pdata[i], "file", NULL);
}
