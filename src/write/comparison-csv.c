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

void gcz_comparison_to_csv(const GczComparison *comparison, GString *out)
{
    g_string_append(out, "model,report,id,baseline,value,unit,ratio,noise,outcome,caveat\n");
    for (guint i = 0; i < comparison->groups->len; i++) {
        const GczCohort *cohort = comparison->groups->pdata[i];
        put_differences(out, cohort, cohort->rows);
        put_differences(out, cohort, cohort->changes);
    }
}
