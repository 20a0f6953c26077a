/* Findings from what NVML said during a run or a check. */
#include "judge/rules.h"

#include <glib/gi18n.h>
#include <math.h>

/* The error rate that PCIe permits causes a few replays in a check on a fast link. */
#define MANY_REPLAYS 10
/* Below the temperature at which any card begins to protect its core. */
#define COOL_CORE 75

static void link_width(GczCase *self)
{
    double lanes = gcz_case_condition(self, link_width);
    double card = gcz_case_number(self, GCZ_ID(link, max_width));
    double slot = gcz_case_number(self, GCZ_ID(link, slot_width));
    if (lanes < card && lanes < slot) {
        gcz_case_add(self, "link_narrow", GCZ_SEVERITY_WARNING, _("The PCIe link has lost lanes"),
                     _("Under load it ran at x%.0f, though card and slot allow x%.0f. That is "
                       "usually a poor contact, a riser, or lanes shared with an SSD. Reseat the "
                       "card and check the slot's settings in the firmware."),
                     lanes, fmin(card, slot));
    } else if (lanes < card) {
        /* Half the lanes is how most laptops and many desktop boards are built. */
        gcz_case_add(self, "link_slot",
                     4 * lanes <= card ? GCZ_SEVERITY_WARNING : GCZ_SEVERITY_NOTE,
                     _("The card has more PCIe lanes than it gets"),
                     _("Under load the link ran at x%.0f of the card's x%.0f, most likely because "
                       "the slot has no more. That slows copies to and from the host, not work "
                       "within the GPU. A wider slot would help, if there is one."),
                     lanes, card);
    }
}

static void link_generation(GczCase *self)
{
    double generation = gcz_case_condition(self, link_generation);
    double both = gcz_case_number(self, GCZ_ID(link, max_generation));
    double card = gcz_case_number(self, GCZ_ID(link, card_generation));
    if (generation < both) {
        gcz_case_add(self, "link_slow", GCZ_SEVERITY_WARNING, _("The PCIe link stayed slow"),
                     _("Under load it ran at generation %.0f, though card and slot allow %.0f. "
                       "Look for a riser that cannot carry the signal, or for a fixed PCIe speed "
                       "or power saving in the firmware."),
                     generation, both);
    } else if (generation < card) {
        gcz_case_add(self, "link_older_slot", GCZ_SEVERITY_NOTE,
                     _("The slot is older than the card"),
                     _("The link runs at generation %.0f, the slot's best, where the card could "
                       "use %.0f. Only copies to and from the host are slower for it."),
                     generation, card);
    }
}

/* At its full 700 W an H100 can report a software thermal slowdown with its core at 69 °C. Memory
 * that overheats beside a cool core gives the same reason, but takes the rates down with it. */
static gboolean is_mild_heat(const GczCase *self)
{
    const guint64 warm = GCZ_TAG_SOFTWARE_THERMAL | GCZ_TAG_POWER_CAP;
    const guint64 grave =
        GCZ_TAG_HARDWARE_THERMAL | GCZ_TAG_HARDWARE_SLOWDOWN | GCZ_TAG_POWER_BRAKE;
    double memory_share = gcz_case_number(self, GCZ_ID(health, memory_rate)) /
                          gcz_case_number(self, GCZ_ID(memory, peak_bandwidth));
    return (gcz_case_limits(self) & (warm | grave)) == warm &&
           gcz_case_condition(self, temperature) < COOL_CORE && !(gcz_case_kept(self) < 0.8) &&
           !(memory_share < 0.6);
}

static void limits(GczCase *self)
{
    guint64 met = gcz_case_limits(self);
    double celsius = gcz_case_condition(self, temperature);
    double watts = gcz_case_number(self, GCZ_ID(core, power_limit));
    double default_watts = gcz_case_number(self, GCZ_ID(core, default_power_limit));

    if (is_mild_heat(self)) {
        gcz_case_add(self, "warm", GCZ_SEVERITY_NOTE, _("The driver trimmed the clock for heat"),
                     _("The core reached only %.0f °C and the card drew its full power, so a hot "
                       "spot or the memory met its own limit. "
                       "That is harmless while the rates hold."),
                     celsius);
    } else if (met & (GCZ_TAG_SOFTWARE_THERMAL | GCZ_TAG_HARDWARE_THERMAL)) {
        g_autofree char *evidence =
            isnan(celsius) ? g_strdup(_("The driver lowered the clock for heat."))
                           : g_strdup_printf(_("The driver lowered the clock for heat, at up to "
                                               "%.0f °C."),
                                             celsius);
        gcz_case_add(self, "heat", GCZ_SEVERITY_WARNING, _("Heat is slowing the GPU"), "%s %s",
                     evidence, _("Check its fans, dust and the airflow through the case."));
    } else if (met & (GCZ_TAG_HARDWARE_SLOWDOWN | GCZ_TAG_POWER_BRAKE)) {
        gcz_case_add(self, "hardware_slowdown", GCZ_SEVERITY_WARNING,
                     _("The hardware cut its own clock"), "%s",
                     _("The card applied its emergency slowdown, which points to a weak power "
                       "supply or a loose power cable. Check both."));
    }

    if (!(met & GCZ_TAG_POWER_CAP))
        return;
    if (watts < 0.9 * default_watts) {
        gcz_case_add(self, "power_lowered", GCZ_SEVERITY_WARNING,
                     _("A lowered power limit is slowing the GPU"),
                     _("The card met its limit of %.0f W, set below the default of %.0f W. "
                       "“nvidia-smi -pl” changes it; on a laptop, plug it in and choose the "
                       "performance profile."),
                     watts, default_watts);
    } else {
        gcz_case_add(self, "power", GCZ_SEVERITY_NOTE, _("The GPU reached its power limit"), "%s",
                     _("It lowered its clock to stay within the limit. Every card does that under "
                       "a full load."));
    }
}

static void memory_clock(GczCase *self)
{
    double clock = gcz_case_condition(self, memory_clock);
    double rated = gcz_case_number(self, GCZ_ID(memory, clock));
    if (clock < 0.8 * rated)
        gcz_case_add(self, "memory_clock_low", GCZ_SEVERITY_WARNING,
                     _("The memory clock is held low"),
                     _("Under load it was %.0f MHz of the rated %.0f MHz. Look for a power-saving "
                       "profile, or a lock that “nvidia-smi -rmc” would lift."),
                     clock / 1e6, rated / 1e6);
}

static gboolean any_disturbed(const GczCase *self)
{
    gboolean of_check = (self->scope == GCZ_SCOPE_CHECK);
    for (guint i = 0; i < self->values->list->len; i++) {
        const GczValue *value = self->values->list->pdata[i];
        if ((value->marks & GCZ_MARK_DISTURBED) &&
            g_str_has_prefix(value->id, "health.") == of_check)
            return TRUE;
    }
    return FALSE;
}

static void other_programs(GczCase *self)
{
    if (gcz_case_condition(self, other_programs) > 0 || any_disturbed(self))
        gcz_case_add(self, "busy", GCZ_SEVERITY_WARNING, _("Another program was using the GPU"),
                     "%s",
                     _("Programs take turns on a GPU, so these figures are disturbed and may be "
                       "low. Sensors or nvidia-smi names the program; measure again once it has "
                       "ended."));
}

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
    /* The link is judged only if data crossed it: an idle link is slow by design. */
    gboolean copied = (self->scope == GCZ_SCOPE_CHECK)
                          ? gcz_case_number(self, GCZ_ID(health, link_rate)) > 0
                          : gcz_case_number(self, GCZ_ID(copy, h2d_pinned)) > 0 ||
                                gcz_case_number(self, GCZ_ID(copy, d2h_pinned)) > 0 ||
                                gcz_case_number(self, GCZ_ID(copy, h2d_pageable)) > 0 ||
                                gcz_case_number(self, GCZ_ID(copy, d2h_pageable)) > 0;
    if (copied) {
        link_width(self);
        link_generation(self);
    }
    limits(self);
    memory_clock(self);
    other_programs(self);
    error_counters(self);
}
