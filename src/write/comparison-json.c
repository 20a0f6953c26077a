/* A comparison as JSON. */
#include "write/comparison-writers.h"

#include "judge/judge.h"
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

static json_t *from_verdict(const GczEntry *entry)
{
    g_autoptr(GczJudgement) judgement = gcz_judge(entry->report, entry->device);
    return json_pack("{s:s, s:s, s:s*, s:s}", "report", entry->label, "verdict",
                     gcz_verdict_name(judgement->verdict), "check",
                     gcz_verdict_name(judgement->check), "headline", judgement->headline);
}

static json_t *from_cohort(const GczCohort *cohort)
{
    json_t *reports = json_array();
    json_t *verdicts = json_array();
    for (guint e = 0; e < cohort->entries->len; e++) {
        const GczEntry *entry = cohort->entries->pdata[e];
        json_array_append_new(reports, gcz_json_text(entry->label));
        json_array_append_new(verdicts, from_verdict(entry));
    }
    return json_pack("{s:s, s:o, s:o, s:o*, s:o, s:o}", "model", cohort->model, "reports", reports,
                     "verdicts", verdicts, "medians",
                     cohort->medians != NULL ? gcz_json_values(cohort->medians) : NULL, "rows",
                     from_differences(cohort->rows), "changes", from_differences(cohort->changes));
}

void gcz_comparison_to_json(const GczComparison *comparison, GString *out)
{
    json_t *groups = json_array();
    json_t *missing = json_array();
    json_t *unreadable = json_array();
    for (guint i = 0; i < comparison->groups->len; i++)
        json_array_append_new(groups, from_cohort(comparison->groups->pdata[i]));
    for (guint i = 0; i < comparison->missing->len; i++) {
        const GczMissing *gpu = &g_array_index(comparison->missing, GczMissing, i);
        json_array_append_new(missing, json_pack("{s:s, s:s}", "report", gpu->name, "counterpart",
                                                 gpu->counterpart->label));
    }
    for (guint i = 0; i < comparison->unreadable->len; i++)
        json_array_append_new(unreadable, gcz_json_text(comparison->unreadable->pdata[i]));
    gcz_json_dump(json_pack("{s:i, s:s, s:o, s:o, s:o}", "comparison_version", 1, "kind",
                            comparison->is_pair ? "pair" : "fleet", "groups", groups, "missing",
                            missing, "unreadable", unreadable),
                  JSON_INDENT(1) | GCZ_JSON_DIGITS, out);
}
