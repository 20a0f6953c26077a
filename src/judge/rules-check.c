/* Findings from the parts of the health check. */
#include "judge/rules.h"

#include "model/error.h"
#include "model/text.h"

#include <glib/gi18n.h>

static const GczRow *const gcz_check_parts[] = {
    GCZ_ROW(health, vector_add), GCZ_ROW(health, memory), GCZ_ROW(health, link),
    GCZ_ROW(health, arithmetic), GCZ_ROW(health, tensor), NULL};

static void parts(GczCase *self)
{
    g_autoptr(GString) skipped = g_string_new(NULL);
    const char *why_skipped = NULL;
    for (const GczRow *const *part = gcz_check_parts; *part != NULL; part++) {
        const GczRow *row = *part;
        const GczValue *value = gcz_values_get(self->values, row->id);
        if (value == NULL) {
            gcz_text_append_item(skipped, "; ", _(row->label));
            continue;
        }
        if (value->state == GCZ_STATE_FAILED) {
            g_autofree char *title = g_strdup_printf(_("Failed: %s"), _(row->label));
            g_autofree char *why = gcz_translate(value->reason != NULL ? value->reason : "");
            gcz_case_add(self, row->id + strlen(gcz_scope_prefix(self->scope)), GCZ_SEVERITY_FAULT,
                         title, "%s", why);
        } else if (value->state == GCZ_STATE_UNAVAILABLE || value->state == GCZ_STATE_NOT_RUN) {
            gcz_text_append_item(skipped, "; ", _(row->label));
            why_skipped = why_skipped != NULL ? why_skipped : value->reason;
        }
    }
    if (skipped->len > 0) {
        g_autofree char *why = gcz_translate(why_skipped != NULL ? why_skipped : "");
        self->is_partial = TRUE;
        gcz_case_gap(self, "incomplete", _("The check is incomplete"),
                     _("Not tested in full: %s. %s"), skipped->str, why);
    }
}

static void unguarded(GczCase *self)
{
    const GczValue *temperature = gcz_values_get(self->values, GCZ_ID(health, temperature));
    if (temperature != NULL && temperature->state == GCZ_STATE_UNAVAILABLE)
        gcz_case_add(self, "no_temperature", GCZ_SEVERITY_NOTE, _("Cooling was not checked"), "%s",
                     _("The GPU's temperature could not be read, so the verdict rests on its "
                       "results and rates alone."));
}

void gcz_rules_check(GczCase *self)
{
    parts(self);
    unguarded(self);
}
