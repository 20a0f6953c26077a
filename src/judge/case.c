#include "judge/case.h"

#include "model/text.h"

#include <math.h>

const char *gcz_scope_prefix(GczScope scope)
{
    static const char *const prefixes[GCZ_N_SCOPES] = {"card.", "run.", "health."};
    return prefixes[scope];
}

gboolean gcz_scope_has_row(GczScope scope, const GczRow *row)
{
    /* Both measurements time pairs. */
    return row != NULL && row != &gcz_peer_row &&
           (g_str_has_prefix(row->id, gcz_scope_prefix(scope)) ||
            (scope == GCZ_SCOPE_RUN && gcz_group_is_measured(row->group)));
}

double gcz_case_number(const GczCase *self, const char *id)
{
    double number = gcz_values_number(self->values, id);
    return isnan(number) ? gcz_values_number(self->report->system, id) : number;
}

G_GNUC_PRINTF(5, 0)
static GczFinding *add(GczCase *self, const char *id, GczSeverity severity, const char *title,
                       const char *format, va_list arguments)
{
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    g_autofree char *full_id = g_strconcat(gcz_scope_prefix(self->scope), id, NULL);
    return gcz_findings_add(self->findings, full_id, severity, title, g_strstrip(text));
}

void gcz_case_add(GczCase *self, const char *id, GczSeverity severity, const char *title,
                  const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add(self, id, severity, title, format, arguments);
    va_end(arguments);
}

void gcz_case_gap(GczCase *self, const char *id, const char *title, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add(self, id, GCZ_SEVERITY_NOTE, title, format, arguments)->is_gap = TRUE;
    va_end(arguments);
}

void gcz_case_cover(GczCase *self, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *sentence = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (strstr(self->coverage->str, sentence) == NULL)
        gcz_text_append_item(self->coverage, " ", sentence);
}

gboolean gcz_case_has(const GczCase *self, const char *id)
{
    gsize skip = strlen(gcz_scope_prefix(self->scope));
    for (guint i = 0; i < self->findings->len; i++) {
        if (g_str_equal(((const GczFinding *)self->findings->pdata[i])->id + skip, id))
            return TRUE;
    }
    return FALSE;
}

gboolean gcz_case_is_unsettled(const GczCase *self)
{
    for (guint i = 0; i < self->findings->len; i++) {
        const GczFinding *finding = self->findings->pdata[i];
        if (finding->is_gap || finding->severity == GCZ_SEVERITY_FAULT)
            return TRUE;
    }
    return FALSE;
}
