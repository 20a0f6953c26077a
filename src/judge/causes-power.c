/* The supply, limits and settings, as findings of their own and as causes of slowness. */
#include "judge/slowness.h"

#include <glib/gi18n.h>
#include <math.h>

#define LOWERED 0.9
/* Makers of small servers and workstations ship modules with down to 69% of the usual limit. */
#define LOW_FIRMWARE_LIMIT 0.65

#define EVERYTHING (GCZ_SLOW_CLOCK | GCZ_SLOW_MEMORY)

static gboolean is_slow(const GczSlowness *slowness)
{
    return (slowness->unexplained & GCZ_SLOW_CLOCK) != 0;
}

static void brake(GczCase *self, GczSlowness *slowness)
{
    GczTags met = gcz_case_limits(self);
    /* By itself this reason can also be a mere change of clock. */
    gboolean unexplained_cut =
        (met & GCZ_TAG_HARDWARE_SLOWDOWN) && !(met & GCZ_TAG_HARDWARE_THERMAL) && is_slow(slowness);
    if (met & GCZ_TAG_POWER_BRAKE)
        gcz_slowness_explain(self, slowness,
                             &(GczCause){"power_brake",
                                         _("The computer pulled the GPU's power brake"),
                                         GCZ_SLOW_CLOCK, GCZ_SEVERITY_WARNING},
                             "%s",
                             _("The power supply or the mainboard signalled the card to cut its "
                               "clock. Look for a failed or overloaded "
                               "supply and a loose power cable; in a server, read the BMC's log "
                               "and its power brake setting."));
    else if (unexplained_cut)
        gcz_slowness_explain(
            self, slowness,
            &(GczCause){"hardware_slowdown", _("The hardware cut its own clock"), GCZ_SLOW_CLOCK},
            "%s",
            _("The card applied its emergency slowdown, which points to a weak power supply or a "
              "loose power cable. Check both."));
    else if (gcz_case_number(self, GCZ_ID(core, underpowered)) > 0 && is_slow(slowness))
        gcz_slowness_explain(
            self, slowness,
            &(GczCause){"underpowered", _("The power source is too weak"), EVERYTHING,
                        .is_no_defect = TRUE},
            "%s", _("Plug in every power cable of the card, or the laptop's own charger."));
}

static void battery(GczCase *self, GczSlowness *slowness)
{
    if (gcz_case_condition(self, on_battery) > 0 && (slowness->unexplained & EVERYTHING))
        gcz_slowness_explain(self, slowness,
                             &(GczCause){"battery", _("The battery is holding the GPU back"),
                                         EVERYTHING, .is_no_defect = TRUE},
                             "%s", _("Plug the computer in and measure again."));
}

static void lowered_limit(GczCase *self, GczSlowness *slowness)
{
    const GczExpected *expected = self->expected;
    double limit = gcz_case_number(self, GCZ_ID(core, power_limit));
    double usual = gcz_case_number(self, GCZ_ID(core, default_power_limit));
    if (!expected->is_laptop && !expected->identity.is_false &&
        usual < LOW_FIRMWARE_LIMIT * expected->identity.watts)
        usual = expected->identity.watts;
    if (!(limit < LOWERED * usual) || gcz_case_has(self, "battery"))
        return;
    gboolean met = (gcz_case_limits(self) & GCZ_TAG_POWER_CAP) != 0;
    /* Bursts end before a limit acts, but whoever rents a server runs long jobs. */
    gboolean matters =
        expected->is_server ? met || limit < 0.8 * usual : met && slowness->kept < 0.9;
    GczCause cause = {"power_lowered", _("The power limit has been lowered"),
                      met ? GCZ_SLOW_CLOCK : 0, matters ? GCZ_SEVERITY_WARNING : GCZ_SEVERITY_NOTE,
                      TRUE};
    gcz_slowness_explain(
        self, slowness, &cause, _("It is %.0f W where %.0f W is usual, which slows long jobs. %s"),
        limit, usual,
        expected->is_laptop ? _("Plug the laptop in and choose its performance profile.")
                            : _("“nvidia-smi -pl” changes it."));
}

static void dynamic_boost(GczCase *self, GczSlowness *slowness)
{
    double limit = gcz_case_number(self, GCZ_ID(core, power_limit));
    double most = gcz_case_number(self, GCZ_ID(core, max_power_limit));
    if (gcz_case_number(self, GCZ_ID(system, powerd)) != 0 ||
        gcz_values_capability(self->values) < 80 || !(gcz_case_limits(self) & GCZ_TAG_POWER_CAP) ||
        !(limit < LOWERED * most) || gcz_case_condition(self, on_battery) > 0)
        return;
    GczCause cause = {"no_powerd", _("The laptop's GPU gets only its default power"),
                      GCZ_SLOW_CLOCK, limit < 0.7 * most ? GCZ_SEVERITY_WARNING : GCZ_SEVERITY_NOTE,
                      TRUE};
    gcz_slowness_explain(self, slowness, &cause,
                         _("Its limit is %.0f W of a possible %.0f W, because nvidia-powerd is not "
                           "running. Start it with "
                           "“sudo systemctl enable --now nvidia-powerd”."),
                         limit, most);
}

static void early_cap(GczCase *self, GczSlowness *slowness)
{
    const GczExpected *expected = self->expected;
    /* The sensor averages over a second, so it is only the check's load that it shows in full. A
     * laptop shares its budget with the CPU. */
    gboolean was_loaded = !isnan(slowness->kept) && !expected->is_laptop;
    if (!gcz_case_is_capped_early(self) || !(is_slow(slowness) || was_loaded))
        return;
    const char *remedy =
        !expected->is_laptop ? expected->is_server
                                   ? _("Something else caps it, usually the server's firmware: "
                                       "look at the power policy in the BMC, and at its supplies.")
                                   : _("Check the card's power cables. If they are sound, its "
                                       "current sensor or its firmware is at fault.")
        : gcz_case_number(self, GCZ_ID(system, powerd)) == 0
            ? _("Start nvidia-powerd, plug the laptop in and choose its performance profile.")
            : _("Plug the laptop in and choose its performance profile.");
    GczCause cause = {"power_capped", _("The power is capped far below its limit"), GCZ_SLOW_CLOCK,
                      GCZ_SEVERITY_WARNING, expected->is_laptop};
    gcz_slowness_explain(self, slowness, &cause,
                         _("The driver blames its power limit for the clock, but the card drew at "
                           "most %.0f of its %.0f W. %s"),
                         gcz_case_condition(self, power),
                         gcz_case_number(self, GCZ_ID(core, power_limit)), remedy);
}

static void settings(GczCase *self, GczSlowness *slowness)
{
    const GczExpected *expected = self->expected;
    GczTags met = gcz_case_limits(self);
    GczCause cause = {"clock_low", _("The clock is held low"), GCZ_SLOW_CLOCK,
                      .is_no_defect = TRUE};
    if (expected->is_jetson && (slowness->unexplained & EVERYTHING)) {
        cause.title = _("The power mode is holding the GPU back");
        cause.explains = EVERYTHING;
        gcz_slowness_explain(self, slowness, &cause, "%s",
                             _("Choose a faster power mode with nvpmodel, or run jetson_clocks."));
    } else if (is_slow(slowness) && (met & GCZ_TAG_CLOCK_SETTING)) {
        gcz_slowness_explain(
            self, slowness, &cause, "%s",
            _("Someone has set or locked it. “nvidia-smi -rgc” and “nvidia-smi -rac” lift that."));
    } else if (is_slow(slowness) && expected->is_laptop && (met & GCZ_TAG_POWER_CAP)) {
        gcz_slowness_explain(self, slowness, &cause, "%s",
                             _("Plug the laptop in and choose its performance profile."));
    }
}

void gcz_causes_power(GczCase *self, GczSlowness *slowness)
{
    guint before = self->findings->len;
    brake(self, slowness);
    battery(self, slowness);
    lowered_limit(self, slowness);
    dynamic_boost(self, slowness);
    if (self->findings->len == before || is_slow(slowness))
        early_cap(self, slowness);
    settings(self, slowness);
    if (self->findings->len == before && !(slowness->found & GCZ_SLOW_CLOCK) &&
        (gcz_case_limits(self) & GCZ_TAG_POWER_CAP))
        gcz_case_add(self, "power", GCZ_SEVERITY_NOTE, _("The GPU reached its power limit"), "%s",
                     _("It lowered its clock to stay within the limit. Every card does that under "
                       "a full load."));
}
