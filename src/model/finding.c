#include "model/finding.h"

#include <glib/gi18n.h>

static void free_finding(gpointer data)
{
    GczFinding *finding = data;
    g_free(finding->id);
    g_free(finding->title);
    g_free(finding->text);
    g_free(finding);
}

GPtrArray *gcz_findings_new(void)
{
    return g_ptr_array_new_with_free_func(free_finding);
}

GczFinding *gcz_findings_add(GPtrArray *findings, const char *id, GczSeverity severity,
                             const char *title, const char *text)
{
    GczFinding *finding = g_new(GczFinding, 1);
    *finding = (GczFinding){g_strdup(id), severity, g_strdup(title), g_strdup(text)};
    g_ptr_array_add(findings, finding);
    return finding;
}

const char *gcz_severity_name(GczSeverity severity)
{
    static const char *const names[GCZ_N_SEVERITIES] = {"note", "warning", "fault"};
    return names[severity];
}

const char *gcz_severity_label(GczSeverity severity)
{
    static const char *const labels[GCZ_N_SEVERITIES] = {N_("Note"), N_("Warning"), N_("Fault")};
    return _(labels[severity]);
}

const char *gcz_finding_label(const GczFinding *finding)
{
    static const char *const stored[GCZ_N_SEVERITIES] = {N_("Stored note"), N_("Stored warning"),
                                                         N_("Stored fault")};
    return finding->is_stored ? _(stored[finding->severity])
                              : gcz_severity_label(finding->severity);
}
