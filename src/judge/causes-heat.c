/* Heat, as a fault of its own and as the cause of slowness. */
#include "judge/slowness.h"

#include <glib/gi18n.h>
#include <math.h>

/* Below the temperature at which any card begins to protect its core. */
#define COOL_CORE 75
/* Where a GeForce card begins to give up its clock. */
#define WARM_CORE 83
/* For a card that names no limit; above every rated temperature that we know of. */
#define HOT_CORE 95
#define FULL_POWER 0.85

#define EVERYTHING (GCZ_SLOW_CLOCK | GCZ_SLOW_MEMORY)
#define THERMAL (GCZ_TAG_SOFTWARE_THERMAL | GCZ_TAG_HARDWARE_THERMAL)

static gboolean was_stopped_by_heat(const GczCase *self)
{
    for (guint i = 0; i < self->values->list->len; i++) {
        const GczValue *value = self->values->list->pdata[i];
        if ((value->tags & GCZ_TAG_TOO_HOT) &&
            gcz_scope_has_row(self->scope, gcz_row_find(value->id)))
            return TRUE;
    }
    return FALSE;
}

static gboolean is_core_too_hot(const GczCase *self)
{
    double limit = fmin(gcz_case_number(self, GCZ_ID(core, slowdown_temperature)),
                        gcz_case_number(self, GCZ_ID(core, shutdown_temperature)) - 5);
    return gcz_case_condition(self, temperature) >= (limit > COOL_CORE ? limit : HOT_CORE);
}

static gboolean is_memory_too_hot(const GczCase *self)
{
    double limit = gcz_case_number(self, GCZ_ID(memory, max_temperature));
    return limit > 0 && gcz_case_condition(self, memory_temperature) >= limit;
}

static const char *cooling_remedy(const GczCase *self)
{
    if (gcz_case_condition(self, fan) == 0)
        return _("Its fan was not running. Check the fan, its cable and any program that sets its "
                 "speed.");
    if (self->expected->is_laptop)
        return _("Clear the laptop's vents and fans of dust, and stand it on a hard surface.");
    if (self->expected->is_server)
        return _("This card has no fan of its own: check the server's fans, air ducts and inlet "
                 "temperature.");
    return _("Check its fans, dust and the airflow through the case.");
}

static void hot_core(GczCase *self, GczSlowness *slowness, GczSeverity least)
{
    double celsius = gcz_case_condition(self, temperature);
    g_autofree char *evidence =
        isnan(celsius) ? g_strdup("") : g_strdup_printf(_("The core reached %.0f °C."), celsius);
    const char *outcome =
        least == GCZ_SEVERITY_FAULT       ? _("The load was stopped short of a shutdown.")
        : gcz_case_limits(self) & THERMAL ? _("The driver lowered the clock for heat.")
                                          : "";
    g_autofree char *both = g_strstrip(g_strjoin(" ", evidence, outcome, NULL));
    const char *title =
        least == GCZ_SEVERITY_FAULT ? _("The GPU overheats") : _("The GPU runs too hot");
    gcz_slowness_explain(self, slowness, &(GczCause){"heat", title, EVERYTHING, least}, "%s %s",
                         both, cooling_remedy(self));
}

static void hot_memory(GczCase *self, GczSlowness *slowness, GczSeverity least)
{
    double core = gcz_case_condition(self, temperature);
    double memory = gcz_case_condition(self, memory_temperature);
    g_autofree char *evidence =
        is_memory_too_hot(self)
            ? g_strdup_printf(_("The memory reached %.0f °C, and is rated for %.0f °C."), memory,
                              gcz_case_number(self, GCZ_ID(memory, max_temperature)))
            : g_strdup_printf(_("The driver lowered the clock for heat with the core at only %.0f "
                                "°C, so the memory or a hot spot is at its own limit."),
                              core);
    gcz_slowness_explain(
        self, slowness,
        &(GczCause){"heat", _("The memory or a hot spot is too hot"), EVERYTHING, least}, "%s %s",
        evidence,
        self->expected->is_server
            ? _("Check the airflow over the card; if it is good, the heat sink has lost contact.")
            : _("That usually means worn thermal pads or dried paste, which faster fans do not "
                "cure."));
}

/* At its full 700 W an H100 can report a software thermal slowdown with its core at 69 °C, and a
 * laptop reports one for its case. Memory that overheats takes the rates down with it. */
static gboolean is_harmless(const GczCase *self, const GczSlowness *slowness)
{
    if ((slowness->unexplained & EVERYTHING) || (gcz_case_limits(self) & GCZ_TAG_HARDWARE_THERMAL))
        return FALSE;
    return self->expected->is_laptop ||
           (gcz_case_condition(self, temperature) < COOL_CORE &&
            (gcz_case_limits(self) & GCZ_TAG_POWER_CAP) &&
            gcz_case_condition(self, power) >=
                FULL_POWER * gcz_case_number(self, GCZ_ID(core, power_limit)) &&
            !(slowness->kept < 0.7));
}

static void thermal_limit(GczCase *self, GczSlowness *slowness)
{
    gboolean is_cool = gcz_case_condition(self, temperature) < COOL_CORE;
    /* Laptops give this reason for their battery's limit, which has its own finding. */
    if (is_cool && gcz_case_condition(self, on_battery) > 0)
        return;
    if (is_harmless(self, slowness))
        gcz_case_add(self, "warm", GCZ_SEVERITY_NOTE, _("The driver trimmed the clock for heat"),
                     "%s",
                     _("A part of the card met its own temperature limit. That is harmless while "
                       "the rates hold, as they did."));
    else if (is_cool)
        hot_memory(self, slowness, GCZ_SEVERITY_WARNING);
    else
        hot_core(self, slowness, GCZ_SEVERITY_WARNING);
}

void gcz_causes_heat(GczCase *self, GczSlowness *slowness)
{
    double celsius = gcz_case_condition(self, temperature);
    GczSeverity least = was_stopped_by_heat(self) ? GCZ_SEVERITY_FAULT : GCZ_SEVERITY_WARNING;
    gboolean is_slow = (slowness->unexplained & GCZ_SLOW_CLOCK) != 0;
    gboolean lacks_fan =
        gcz_case_condition(self, fan) == 0 && celsius >= (is_slow ? COOL_CORE : WARM_CORE);
    gboolean is_likely =
        is_slow && celsius >= WARM_CORE && !(gcz_case_limits(self) & ~GCZ_TAG_POWER_CAP);
    if (is_memory_too_hot(self) && !is_core_too_hot(self))
        hot_memory(self, slowness, least);
    else if (least == GCZ_SEVERITY_FAULT || is_core_too_hot(self) || lacks_fan || is_likely)
        hot_core(self, slowness, least);
    else if (gcz_case_limits(self) & THERMAL)
        thermal_limit(self, slowness);
}
