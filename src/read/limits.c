#include "read/limits.h"

#include "model/finding.h"
#include "model/text.h"
#include "read/readers.h"

#include <glib/gi18n.h>

gboolean gcz_within_limit(gsize count, guint most, const char *what, GError **error)
{
    return count <= most || gcz_bad_report(error, _(what), most);
}

gboolean gcz_reports_within_limits(const GPtrArray *reports, GError **error)
{
    gsize gpus = 0;
    for (guint i = 0; i < reports->len; i++)
        gpus += ((const GczReport *)reports->pdata[i])->devices->len;
    if (reports->len > GCZ_MAX_REPORTS)
        return gcz_bad_report(error, _("It holds %d reports or more."), GCZ_MAX_REPORTS + 1);
    return gcz_within_limit(gpus, GCZ_MAX_GPUS_IN_FILE, N_("It holds more than %u GPUs."), error);
}

static void cap(char **text, guint most)
{
    g_autofree char *whole = *text;
    *text = gcz_text_cap(whole, most);
}

static void cap_values(GczValues *values)
{
    for (guint i = 0; i < values->list->len; i++) {
        GczValue *value = values->list->pdata[i];
        gboolean is_name = g_str_has_suffix(value->id, ".name");
        gboolean is_list = g_str_equal(value->id, GCZ_ID(history, wrong_results));
        cap(&value->text,
            is_name ? GCZ_LONGEST_NAME : (is_list ? GCZ_LONGEST_PROSE : GCZ_LONGEST_VALUE));
        cap(&value->instruction, GCZ_LONGEST_VALUE);
        cap(&value->operands, GCZ_LONGEST_VALUE);
        cap(&value->reason, GCZ_LONGEST_REASON);
    }
}

void gcz_report_cap_text(GczReport *report)
{
    cap(&report->generated, GCZ_LONGEST_NAME);
    cap_values(report->system);
    for (guint d = 0; d < report->devices->len; d++) {
        GczDevice *device = gcz_report_device(report, d);
        cap_values(device->values);
        for (guint i = 0; i < device->curves->len; i++)
            cap(&((GczCurve *)device->curves->pdata[i])->reason, GCZ_LONGEST_REASON);
        for (guint i = 0; device->stored_findings != NULL && i < device->stored_findings->len;
             i++) {
            GczFinding *finding = device->stored_findings->pdata[i];
            cap(&finding->title, GCZ_LONGEST_VALUE);
            cap(&finding->text, GCZ_LONGEST_PROSE);
        }
    }
}
