#include "judge/judge.h"

#include "device/sensors.h"
#include "judge/rules.h"

#include <glib/gi18n.h>

#define CHECK_PREFIX "health."

double gcz_case_number(const GczCase *self, const char *id)
{
    return gcz_values_number(self->values, id);
}

double gcz_case_condition(const GczCase *self, const char *name)
{
    g_autofree char *id = g_strconcat(self->prefix, name, NULL);
    return gcz_case_number(self, id);
}

guint64 gcz_case_limits(const GczCase *self)
{
    g_autofree char *id = g_strconcat(self->prefix, "limits", NULL);
    return gcz_limits_from_text(gcz_values_text(self->values, id));
}

void gcz_case_add(GczCase *self, const char *id, GczSeverity severity, const char *title,
                  const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *full_id = g_strconcat(self->prefix, id, NULL);
    gcz_findings_add(self->findings, full_id, severity, title, text);
}

gboolean gcz_finding_is_from_check(const GczFinding *finding)
{
    return g_str_has_prefix(finding->id, CHECK_PREFIX);
}

static gboolean has_finding(const GPtrArray *findings, const char *id)
{
    for (guint i = 0; i < findings->len; i++) {
        if (g_str_equal(((const GczFinding *)findings->pdata[i])->id, id))
            return TRUE;
    }
    return FALSE;
}

static int gravest_first(gconstpointer left, gconstpointer right)
{
    return (int)(*(GczFinding *const *)right)->severity -
           (int)(*(GczFinding *const *)left)->severity;
}

GPtrArray *gcz_findings_for(const GczDevice *device)
{
    GPtrArray *findings = gcz_findings_new();
    GczCase run = {device->values, "run.", findings};
    GczCase check = {device->values, CHECK_PREFIX, findings};
    gcz_rules_check(&check);
    gcz_rules_conditions(&check);
    gcz_rules_conditions(&run);
    gcz_rules_benchmarks(&run);

    /* The version that wrote a file may have known rules that this one does not. */
    guint derived = findings->len;
    const GPtrArray *stored = device->stored_findings;
    for (guint i = 0; stored != NULL && i < stored->len; i++) {
        const GczFinding *finding = stored->pdata[i];
        GPtrArray ours = {findings->pdata, derived};
        if (!has_finding(&ours, finding->id))
            gcz_findings_add(findings, finding->id, finding->severity, finding->title,
                             finding->text);
    }
    g_ptr_array_sort(findings, gravest_first);
    return findings;
}

static GczSeverity gravest(const GPtrArray *findings, gboolean of_check)
{
    GczSeverity severity = GCZ_SEVERITY_NOTE;
    for (guint i = 0; i < findings->len; i++) {
        const GczFinding *finding = findings->pdata[i];
        if (gcz_finding_is_from_check(finding) == of_check)
            severity = MAX(severity, finding->severity);
    }
    return severity;
}

const char *gcz_findings_summary(const GczDevice *device, const GPtrArray *findings)
{
    gboolean measured = FALSE;
    gboolean judged = FALSE;
    for (int i = 0; i < GCZ_N_ROWS; i++) {
        if (!gcz_group_is_measured(gcz_rows[i].group))
            continue;
        const GczValue *value = gcz_values_get(device->values, gcz_rows[i].id);
        measured |= gcz_value_is_trusted(value);
        judged |= gcz_value_share(value) > 0;
    }
    switch (gravest(findings, FALSE)) {
    case GCZ_SEVERITY_FAULT:
        return _("Something is wrong with this GPU or its driver.");
    case GCZ_SEVERITY_WARNING:
        return _("Something is holding this GPU back.");
    default:
        if (judged)
            return _("These figures are normal for this GPU.");
        return measured ? _("Nothing stands out, but no peak is known to judge these figures by.")
                        : NULL;
    }
}

static const struct {
    const char *word;
    const char *meaning;
} verdicts[] = {
    [GCZ_VERDICT_NONE] = {N_("Not checked"), N_("No check has run on this GPU.")},
    [GCZ_VERDICT_PASS] = {N_("Pass"), N_("Every test ran and every result was correct.")},
    [GCZ_VERDICT_WARNING] = {N_("Warning"),
                             N_("Every result was correct, but something needs attention.")},
    [GCZ_VERDICT_INCOMPLETE] = {N_("Incomplete"),
                                N_("Part of the check did not run, so this is not a pass.")},
    [GCZ_VERDICT_FAIL] = {N_("Fail"), N_("The GPU did not pass the check.")},
};

GczVerdict gcz_verdict_judge(const GczDevice *device)
{
    g_autoptr(GPtrArray) findings = gcz_findings_for(device);
    GczSeverity severity = gravest(findings, TRUE);
    if (severity == GCZ_SEVERITY_FAULT)
        return GCZ_VERDICT_FAIL;
    for (const GczRow *const *part = gcz_check_parts; *part != NULL; part++) {
        const GczValue *value = gcz_values_get(device->values, (*part)->id);
        if (value == NULL ||
            (value->state != GCZ_STATE_OK && value->state != GCZ_STATE_UNSUPPORTED))
            return GCZ_VERDICT_INCOMPLETE;
    }
    return severity == GCZ_SEVERITY_WARNING ? GCZ_VERDICT_WARNING : GCZ_VERDICT_PASS;
}

GczVerdict gcz_verdict_stored(const GczDevice *device)
{
    const char *word = gcz_values_text(device->values, GCZ_ID(health, verdict));
    for (gsize i = 0; i < G_N_ELEMENTS(verdicts); i++) {
        if (g_strcmp0(word, verdicts[i].word) == 0)
            return (GczVerdict)i;
    }
    return GCZ_VERDICT_NONE;
}

const char *gcz_verdict_word(GczVerdict verdict)
{
    return verdicts[verdict].word;
}

const char *gcz_verdict_meaning(GczVerdict verdict)
{
    return verdicts[verdict].meaning;
}
