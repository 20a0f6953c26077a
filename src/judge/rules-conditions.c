/* Findings from what NVML said during a run or a check. */
#include "judge/rules.h"

#include <glib/gi18n.h>
#include <math.h>

/* The error rate that PCIe permits causes a few replays in a check on a fast link. */
#define MANY_REPLAYS 10

static void error_counters(GczCase *self)
{
    double uncorrected = gcz_case_condition(self, ecc_uncorrected);
    double corrected = gcz_case_condition(self, ecc_corrected);
    double replays = gcz_case_condition(self, link_replays);
    if (uncorrected > 0)
        gcz_case_add(self, "ecc_uncorrected", GCZ_SEVERITY_FAULT, _("The memory lost data"),
                     _("Errors that ECC could not correct: %.0f more than before the run. Do not "
                       "trust results from this card; have it replaced."),
                     uncorrected);
    if (corrected > 0)
        gcz_case_add(self, "ecc_corrected", GCZ_SEVERITY_WARNING, _("The memory is flipping bits"),
                     _("Errors that ECC corrected: %.0f more than before the run. No result was "
                       "harmed, but memory that errs within seconds is failing. Run a long health "
                       "check."),
                     corrected);
    if (replays > 0)
        gcz_case_add(self, "link_replays",
                     replays >= MANY_REPLAYS ? GCZ_SEVERITY_WARNING : GCZ_SEVERITY_NOTE,
                     _("The PCIe link had to resend data"),
                     _("Replays: %.0f more than before the run. A few are harmless; many mean a "
                       "poor signal. Then reseat the card and remove any riser."),
                     replays);
}

void gcz_rules_conditions(GczCase *self)
{
    error_counters(self);
}
