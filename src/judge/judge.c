#include "judge/judge.h"

#include "judge/rules.h"
#include "model/text.h"

#include <glib/gi18n.h>

enum {
    CARD = 1 << GCZ_SCOPE_CARD,
    RUN = 1 << GCZ_SCOPE_RUN,
    CHECK = 1 << GCZ_SCOPE_CHECK,
};

/* Among findings of one severity, the earlier rule's comes first. */
static const struct {
    void (*apply)(GczCase *self);
    guint scopes;
} rules[] = {
    {gcz_rules_identity, CARD},     {gcz_rules_remembered, CARD},  {gcz_rules_check, CHECK},
    {gcz_rules_failures, RUN},      {gcz_rules_history, CARD},     {gcz_rules_errors, RUN | CHECK},
    {gcz_rules_speed, RUN | CHECK}, {gcz_rules_link, RUN | CHECK}, {gcz_rules_peers, CARD},
    {gcz_rules_notes, RUN},
};

static gboolean has_evidence(const GczValues *values, GczScope scope)
{
    for (guint i = 0; scope != GCZ_SCOPE_CARD && i < values->list->len; i++) {
        if (gcz_scope_has_row(scope, gcz_row_find(((const GczValue *)values->list->pdata[i])->id)))
            return TRUE;
    }
    return scope == GCZ_SCOPE_CARD;
}

static GczVerdict verdict_of(const GczFinding *finding)
{
    if (finding->severity == GCZ_SEVERITY_NOTE)
        return finding->is_gap ? GCZ_VERDICT_UNJUDGED : GCZ_VERDICT_NORMAL;
    return finding->severity == GCZ_SEVERITY_FAULT ? GCZ_VERDICT_FAULT : GCZ_VERDICT_WARNING;
}

static int gravest_first(gconstpointer left, gconstpointer right)
{
    const GczFinding *one = *(GczFinding *const *)left;
    const GczFinding *other = *(GczFinding *const *)right;
    return one->is_stored != other->is_stored ? one->is_stored - other->is_stored
                                              : (int)verdict_of(other) - (int)verdict_of(one);
}

static const char *without_prefix(const char *id)
{
    return strchr(id, '.') != NULL ? strchr(id, '.') + 1 : id;
}

/* The benchmarks and the check often meet one cause; the graver account of it stays. */
static void merge(GPtrArray *findings, const GczFinding *finding, gboolean is_stored)
{
    for (guint i = 0; i < findings->len; i++) {
        const GczFinding *known = findings->pdata[i];
        if (known->is_stored ||
            !g_str_equal(without_prefix(known->id), without_prefix(finding->id)))
            continue;
        if (verdict_of(known) >= verdict_of(finding))
            return;
        if (!is_stored)
            g_ptr_array_remove_index(findings, i);
        break;
    }
    GczFinding *copy =
        gcz_findings_add(findings, finding->id, finding->severity, finding->title, finding->text);
    copy->is_gap = finding->is_gap;
    copy->is_stored = is_stored;
}

/* GCZ_VERDICT_NONE if the scope has no evidence. */
static GczVerdict try_scope(GczJudgement *judgement, const GczReport *report, GczScope scope,
                            GString *coverage)
{
    const GczDevice *device = judgement->device;
    if (!has_evidence(device->values, scope) || gcz_report_is_datasheet(report))
        return GCZ_VERDICT_NONE;
    g_autoptr(GPtrArray) findings = gcz_findings_new();
    GczCase tried = {report, device,   device->values, &judgement->expected,
                     scope,  findings, coverage};
    for (gsize i = 0; i < G_N_ELEMENTS(rules); i++) {
        if (rules[i].scopes & (1U << scope))
            rules[i].apply(&tried);
    }
    judgement->check_is_partial |= tried.is_partial;
    GczVerdict verdict = GCZ_VERDICT_NORMAL;
    for (guint i = 0; i < findings->len; i++) {
        verdict = MAX(verdict, verdict_of(findings->pdata[i]));
        merge(judgement->findings, findings->pdata[i], FALSE);
    }
    return verdict;
}

/* Either measurement can earn "normal", and either can find something wrong. */
static GczVerdict combine(GczVerdict run, GczVerdict check)
{
    GczVerdict worse = MAX(run, check);
    if (worse >= GCZ_VERDICT_WARNING)
        return worse;
    return run == GCZ_VERDICT_NORMAL || check == GCZ_VERDICT_NORMAL ? GCZ_VERDICT_NORMAL
                                                                    : GCZ_VERDICT_UNJUDGED;
}

static gboolean has_unknown_rows(const GczValues *values)
{
    for (guint i = 0; i < values->list->len; i++) {
        if (gcz_row_find(((const GczValue *)values->list->pdata[i])->id) == NULL)
            return TRUE;
    }
    return FALSE;
}

static void recall_stored(GczJudgement *judgement)
{
    const GczDevice *device = judgement->device;
    for (guint i = 0; device->stored_findings != NULL && i < device->stored_findings->len; i++)
        merge(judgement->findings, device->stored_findings->pdata[i], TRUE);
    /* A later version may have had evidence that this one cannot read. */
    if (device->stored_verdict > judgement->verdict && has_unknown_rows(device->values))
        judgement->verdict = device->stored_verdict;
    if (device->stored_verdict != GCZ_VERDICT_NONE && device->stored_verdict != judgement->verdict)
        judgement->history = g_strdup_printf(_("When this report was made, the verdict was “%s”."),
                                             _(gcz_verdict_label(device->stored_verdict)));
}

static char *headline(const GczJudgement *judgement)
{
    if (judgement->verdict == GCZ_VERDICT_NORMAL)
        return g_strdup(_("This GPU does what healthy cards of its kind do."));
    for (guint i = 0; i < judgement->findings->len; i++) {
        const GczFinding *finding = judgement->findings->pdata[i];
        if (verdict_of(finding) == judgement->verdict)
            /* Translators: makes a finding's title a sentence. */
            return g_strdup_printf(C_("sentence", "%s."), finding->title);
    }
    return g_strdup(judgement->verdict == GCZ_VERDICT_UNJUDGED
                        ? _("Nothing has been measured.")
                        : _("The program that made this report found so."));
}

GczJudgement *gcz_judge(const GczReport *report, const GczDevice *device)
{
    GczJudgement *judgement = g_new(GczJudgement, 1);
    *judgement = (GczJudgement){device, gcz_expected_of(device->values, report->system),
                                .findings = gcz_findings_new()};
    GString *coverage = g_string_new(NULL);
    GczVerdict card = try_scope(judgement, report, GCZ_SCOPE_CARD, coverage);
    GczVerdict check = try_scope(judgement, report, GCZ_SCOPE_CHECK, coverage);
    GczVerdict run = try_scope(judgement, report, GCZ_SCOPE_RUN, coverage);
    judgement->verdict = MAX(card, combine(run, check));
    judgement->check = check != GCZ_VERDICT_NONE ? MAX(card, check) : GCZ_VERDICT_NONE;
    if (check == GCZ_VERDICT_NONE)
        gcz_text_append_item(
            coverage, " ",
            run == GCZ_VERDICT_NONE
                ? _("Properties alone prove no speed.")
                : _("Faults that need heat or time show only in the health check."));
    judgement->coverage = g_string_free(coverage, FALSE);
    recall_stored(judgement);
    g_ptr_array_sort(judgement->findings, gravest_first);
    judgement->headline = headline(judgement);
    return judgement;
}

void gcz_judgement_free(GczJudgement *judgement)
{
    g_free(judgement->headline);
    g_free(judgement->coverage);
    g_free(judgement->history);
    g_ptr_array_unref(judgement->findings);
    g_free(judgement);
}

static int worst_first(gconstpointer left, gconstpointer right)
{
    return (int)(*(GczJudgement *const *)right)->verdict -
           (int)(*(GczJudgement *const *)left)->verdict;
}

GPtrArray *gcz_judge_all(const GczReport *report)
{
    GPtrArray *judgements = g_ptr_array_new_with_free_func((GDestroyNotify)gcz_judgement_free);
    for (guint i = 0; i < report->devices->len; i++)
        g_ptr_array_add(judgements, gcz_judge(report, gcz_report_device(report, i)));
    g_ptr_array_sort(judgements, worst_first);
    return judgements;
}

gboolean gcz_judgement_passes(const GczJudgement *judgement, gboolean strict)
{
    if (judgement->check == GCZ_VERDICT_UNJUDGED || judgement->check_is_partial)
        return FALSE;
    return judgement->verdict <= (strict ? GCZ_VERDICT_NORMAL : GCZ_VERDICT_WARNING);
}

const char *gcz_check_meaning(GczVerdict verdict)
{
    static const char *const meanings[GCZ_N_VERDICTS] = {
        [GCZ_VERDICT_NONE] = N_("No check has run on this GPU."),
        [GCZ_VERDICT_NORMAL] = N_("Every test ran and every result was correct."),
        [GCZ_VERDICT_UNJUDGED] = N_("Not everything could be judged, so this is not a pass."),
        [GCZ_VERDICT_WARNING] = N_("No result was wrong, but something needs attention."),
        [GCZ_VERDICT_FAULT] = N_("The GPU did not pass the check."),
    };
    return meanings[verdict];
}

gboolean gcz_finding_is_from_check(const GczFinding *finding)
{
    return g_str_has_prefix(finding->id, gcz_scope_prefix(GCZ_SCOPE_CHECK));
}

GczReport *gcz_report_with_verdicts(const GczReport *report)
{
    GczReport *copy = gcz_report_copy(report, GCZ_ALL_DEVICES);
    for (guint i = 0; i < copy->devices->len; i++) {
        GczValues *values = gcz_report_device(copy, i)->values;
        if (!has_evidence(values, GCZ_SCOPE_CHECK) ||
            gcz_values_get(values, GCZ_ID(health, verdict)) != NULL)
            continue;
        g_autoptr(GczJudgement) judgement = gcz_judge(report, gcz_report_device(report, i));
        gcz_values_set(values, gcz_value_new_text(GCZ_ROW(health, verdict),
                                                  gcz_verdict_check_label(judgement->check)));
    }
    return copy;
}
