/* Figures that could not be had: wrong results and crashes, which count against the card, and
 * other errors, which only leave it unjudged. */
#include "judge/rules.h"

#include "model/error.h"
#include "model/text.h"

#include <glib/gi18n.h>

#define MAX_LISTED 3

typedef struct {
    GString *labels;
    guint count;
    const char *reason; /* of the first */
} Failures;

static void add_failure(Failures *failures, const char *id, const char *reason)
{
    g_autofree char *label = gcz_row_label(id);
    if (failures->labels == NULL)
        *failures = (Failures){g_string_new(NULL), 0, reason};
    if (++failures->count <= MAX_LISTED + 1)
        gcz_text_append_item(failures->labels, "; ", failures->count <= MAX_LISTED ? label : "…");
}

static void clear_failures(Failures *failures)
{
    if (failures->labels != NULL)
        g_string_free(failures->labels, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Failures, clear_failures)

static char *describe(const Failures *failures)
{
    g_autofree char *why = gcz_translate(failures->reason != NULL ? failures->reason : "");
    return g_strdup_printf(_("No figure could be given for: %s. %s"), failures->labels->str, why);
}

static gboolean has_other_crash(const GczCase *self, const GczValue *outcome)
{
    for (guint i = 0; i < self->values->list->len; i++) {
        const GczValue *value = self->values->list->pdata[i];
        if (value != outcome && (value->tags & GCZ_TAG_CRASH))
            return TRUE;
    }
    return FALSE;
}

static void early_end(GczCase *self)
{
    const GczValue *outcome = gcz_values_get(self->values, GCZ_ID(run, outcome));
    if (outcome == NULL)
        return;
    g_autofree char *why = gcz_translate(outcome->reason != NULL ? outcome->reason : "");
    if (!has_other_crash(self, outcome) && (outcome->tags & GCZ_TAG_CRASH))
        gcz_case_add(self, "crashed", GCZ_SEVERITY_FAULT, _("The GPU crashed"), "%s", why);
    else if (!gcz_case_is_unsettled(self))
        gcz_case_gap(self, "incomplete", _("The measurement did not come to its end"), "%s", why);
}

void gcz_rules_failures(GczCase *self)
{
    g_auto(Failures) wrong = {0};
    g_auto(Failures) crashed = {0};
    g_auto(Failures) other = {0};
    for (guint i = 0; i < self->values->list->len; i++) {
        const GczValue *value = self->values->list->pdata[i];
        const GczRow *row = gcz_row_find(value->id);
        if (value->state != GCZ_STATE_FAILED || row == NULL || !gcz_group_is_measured(row->group))
            continue;
        if (value->tags & GCZ_TAG_WRONG_RESULT)
            add_failure(&wrong, value->id, value->reason);
        else if (value->tags & GCZ_TAG_CRASH)
            add_failure(&crashed, value->id, value->reason);
        else if (row != &gcz_peer_row)
            add_failure(&other, value->id, value->reason);
    }
    if (wrong.count > 0) {
        g_autofree char *text = describe(&wrong);
        gcz_case_add(
            self, "failed", GCZ_SEVERITY_FAULT, _("The GPU gave wrong results"), "%s %s", text,
            _("Undo any overclock and run the health check; do not trust this card meanwhile."));
    }
    if (crashed.count > 0) {
        g_autofree char *text = describe(&crashed);
        gcz_case_add(self, "crashed", GCZ_SEVERITY_FAULT, _("The GPU crashed"), "%s", text);
    }
    if (other.count > 0) {
        g_autofree char *text = describe(&other);
        gcz_case_gap(self, "not_measured", _("A benchmark could not run"), "%s", text);
    }
    early_end(self);
}

void gcz_rules_remembered(GczCase *self)
{
    g_auto(GStrv) ids = gcz_device_wrong_results(self->device);
    g_auto(Failures) earlier = {0};
    for (char **id = ids; *id != NULL; id++) {
        if (!(gcz_values_tags(self->values, *id) & GCZ_TAG_WRONG_RESULT))
            add_failure(&earlier, *id, NULL);
    }
    if (earlier.count > 0)
        gcz_case_add(
            self, "wrong_before", GCZ_SEVERITY_FAULT, _("The GPU gave wrong results"),
            _("Since gcudaz was started it has failed: %s. Right answers later do not clear that, "
              "since such faults come and go. Undo any overclock and run a long health check."),
            earlier.labels->str);
}
