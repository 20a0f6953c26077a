/* A comparison as JSON. */
#include "write/comparison-writers.h"

#include "write/json-values.h"

static json_t *from_difference(const GczDifference *difference)
{
    const GczValue *known = difference->value != NULL ? difference->value : difference->baseline;
    return json_pack(
        "{s:s, s:o, s:o*, s:o*, s:o*, s:o*, s:o*, s:s, s:s*}", "id", difference->id, "report",
        gcz_json_text(difference->entry->label), "unit", gcz_json_unit(known->unit), "baseline",
        difference->baseline != NULL ? gcz_json_content(difference->baseline) : NULL, "value",
        difference->value != NULL ? gcz_json_content(difference->value) : NULL, "ratio",
        gcz_json_number(difference->ratio), "noise", gcz_json_number(difference->noise), "outcome",
        gcz_outcome_name(difference->outcome), "caveat", difference->caveat);
}

static json_t *from_differences(const GArray *differences)
{
    json_t *array = json_array();
    for (guint i = 0; i < differences->len; i++)
        json_array_append_new(array,
                              from_difference(&g_array_index(differences, GczDifference, i)));
    return array;
}

void gcz_comparison_to_json(const GczComparison *comparison, GString *out)
{
    json_t *groups = json_array();
    for (guint i = 0; i < comparison->groups->len; i++) {
        const GczCohort *cohort = comparison->groups->pdata[i];
        json_t *reports = json_array();
        for (guint e = 0; e < cohort->entries->len; e++)
            json_array_append_new(
                reports, gcz_json_text(((const GczEntry *)cohort->entries->pdata[e])->label));
        json_array_append_new(
            groups,
            json_pack("{s:s, s:o, s:o*, s:o, s:o}", "model", cohort->model, "reports", reports,
                      "medians", cohort->medians != NULL ? gcz_json_values(cohort->medians) : NULL,
                      "rows", from_differences(cohort->rows), "changes",
                      from_differences(cohort->changes)));
    }
    gcz_json_dump(json_pack("{s:i, s:s, s:o}", "comparison_version", 1, "kind",
                            comparison->is_pair ? "pair" : "fleet", "groups", groups),
                  JSON_INDENT(1) | GCZ_JSON_DIGITS, out);
}
