/* Whether the GPU is as fast as healthy cards of its model, why not, and whether that can be told.
 */
#include "judge/rules.h"

#include "judge/slowness.h"
#include "model/error.h"

#include <glib/gi18n.h>
#include <math.h>

static gboolean any_disturbed(const GczCase *self)
{
    for (guint i = 0; i < self->values->list->len; i++) {
        const GczValue *value = self->values->list->pdata[i];
        if ((value->marks & GCZ_MARK_DISTURBED) &&
            gcz_scope_has_row(self->scope, gcz_row_find(value->id)))
            return TRUE;
    }
    return FALSE;
}

static void busy(GczCase *self)
{
    double load = gcz_case_condition(self, foreign_load);
    if (load > 0 && gcz_case_condition(self, other_programs) == 0)
        gcz_case_gap(self, "busy", _("Something unseen was using the GPU"),
                     _("It was up to %.0f%% busy with no compute program in sight, so these "
                       "figures are disturbed. "
                       "The cause can be a game or the desktop, another container or virtual "
                       "machine, or a program that "
                       "crashed. If it stays on an idle machine, reset the GPU or restart."),
                     100 * load);
    else
        gcz_case_gap(
            self, "busy", _("Another program was using the GPU"), "%s",
            _("Programs take turns on a GPU, so these figures are disturbed and may be "
              "low. Sensors or nvidia-smi names the program; measure again once it has ended."));
}

static void shared(GczCase *self, GczSlowness *slowness)
{
    GczPartition partition = self->expected->identity.partition;
    GczSlow shares = partition == GCZ_PARTITION_VGPU || partition == GCZ_PARTITION_MPS
                         ? GCZ_SLOW_CLOCK | GCZ_SLOW_MEMORY | GCZ_SLOW_UNITS
                         : 0;
    if (slowness->unexplained & shares)
        gcz_slowness_explain(self, slowness,
                             &(GczCause){"shared", _("This program gets only a part of the GPU"),
                                         shares, .is_no_defect = TRUE},
                             "%s",
                             _("Under vGPU or MPS others share the card, so that is no sign of a "
                               "defect. Ask the administrator what share is due."));
}

static void memory_clock(GczCase *self, GczSlowness *slowness)
{
    double clock = gcz_case_condition(self, memory_clock);
    double rated = gcz_case_number(self, GCZ_ID(memory, clock));
    gboolean is_slow = (slowness->unexplained & GCZ_SLOW_MEMORY) != 0;
    /* GeForce cards run it up to 10% below its rating under CUDA. */
    if (clock > 0 && clock < (is_slow ? 0.88 : 0.8) * rated && !gcz_case_has(self, "battery"))
        gcz_slowness_explain(
            self, slowness,
            &(GczCause){"memory_clock_low", _("The memory clock is held low"), GCZ_SLOW_MEMORY,
                        GCZ_SEVERITY_WARNING,
                        self->expected->is_laptop ||
                            (gcz_case_limits(self) & GCZ_TAG_CLOCK_SETTING)},
            _("Under load it was %.0f MHz of the rated %.0f MHz. Look for a power-saving "
              "profile, or a lock that “nvidia-smi -rmc” would lift."),
            clock / 1e6, rated / 1e6);
}

static const char *clock_remedy(const GczCase *self)
{
    if (gcz_case_number(self, GCZ_ID(core, integrated)) > 0)
        return _("Shut the computer down, unplug its power supply for a minute, and update its "
                 "firmware.");
    if (gcz_case_limits(self) & GCZ_TAG_POWER_CAP)
        return _("The driver blames its power limit, but healthy cards of this model keep more of "
                 "their clock at that limit. "
                 "Check the power supply and cables, and the cooling.");
    return _("The driver gives no reason. Lift any lock with “nvidia-smi -rgc” and restart the "
             "computer; "
             "if it stays, suspect the card or its power supply.");
}

static void unexplained(GczCase *self, GczSlowness *slowness)
{
    if (slowness->unexplained & GCZ_SLOW_CLOCK)
        gcz_slowness_explain(self, slowness,
                             &(GczCause){"clock_low", _("The clock is too low"), GCZ_SLOW_CLOCK},
                             "%s", clock_remedy(self));
    /* What slows the units and the memory alike is more likely a neighbour than the card. */
    if (slowness->unexplained & GCZ_SLOW_UNITS)
        gcz_slowness_explain(self, slowness,
                             &(GczCause){"rate_low", _("The GPU computes too slowly"),
                                         GCZ_SLOW_UNITS | GCZ_SLOW_MEMORY},
                             "%s",
                             _("Close other programs that use the GPU and measure again. If it "
                               "stays, the card is cut down, damaged "
                               "or shared with another machine."));
    if (slowness->unexplained & GCZ_SLOW_MEMORY)
        gcz_slowness_explain(
            self, slowness,
            &(GczCause){"memory_slow", _("The memory is too slow"), GCZ_SLOW_MEMORY}, "%s",
            _("Undo any change to the memory clock and restart the computer. If it stays, the "
              "memory "
              "is overheating or repeating faulty transfers."));
}

static void excuse_rough_figures(GczCase *self, GczSlowness *slowness)
{
    double least = fmin(gcz_expected_share(self->expected, gcz_case_arithmetic(self)),
                        gcz_expected_share(self->expected, gcz_case_memory(self)));
    if (!gcz_report_is_from_cudaz(self->report) || slowness->unexplained == 0 ||
        least < GCZ_ROUGH_FLOOR)
        return;
    slowness->unexplained = 0;
    gcz_case_gap(self, "rough", _("CUDA-Z's figures are too rough to judge"),
                 _("They go down to %.0f%% of what this model reaches, which CUDA-Z also shows for "
                   "healthy cards. Measure the card with gcudaz."),
                 100 * least);
}

/* Its copies end before an idle card wakes, and may never leave the cache. So they can show slow
 * memory but not healthy memory, and neither where a power mode sets the clock. */
static void doubt_bandwidth_test(GczCase *self, GczSlowness *slowness)
{
    const GczExpected *expected = self->expected;
    if (!(gcz_expected_share(expected, gcz_case_memory(self)) < GCZ_ROUGH_FLOOR) ||
        expected->is_jetson ||
        (expected->is_laptop && expected->identity.card->kind == GCZ_CARD_LAPTOP))
        slowness->unexplained = 0;
    gcz_case_gap(self, "rough", _("bandwidthTest shows too little for a verdict"), "%s",
                 _("It times no arithmetic, and its short copies may end before the card wakes or "
                   "never leave the cache. Measure the card with gcudaz."));
    gcz_case_cover(self, "%s", _("Only copies that are far too slow would show."));
}

/* A card that is built for a low limit may sit near its base clock, if it does draw that power. */
static void doubt_early_cap(GczCase *self)
{
    const GczValue *burst = gcz_case_arithmetic(self);
    if (self->scope == GCZ_SCOPE_RUN && burst != NULL && gcz_case_is_capped_early(self) &&
        gcz_case_has(self, "power") &&
        burst->clock_hz < self->expected->burst_floor * self->expected->clock_hz)
        gcz_case_gap(self, "power_doubtful", _("The clock is low, perhaps by design"),
                     _("It was %.0f MHz at the power limit, and bursts are too short to show "
                       "whether the card draws its full power. Run the health check."),
                     burst->clock_hz / 1e6);
}

/* Untranslated. */
static const char *subject(gboolean arithmetic, gboolean memory)
{
    if (arithmetic)
        return memory ? N_("arithmetic and memory") : N_("arithmetic");
    return memory ? N_("memory") : NULL;
}

static void too_little(GczCase *self, const char *unmeasured, const char *id)
{
    const GczValue *missing = gcz_values_get(self->values, id);
    g_autofree char *need =
        g_strdup_printf(_("A verdict needs the speed of its %s."), _(unmeasured));
    g_autofree char *why =
        gcz_translate(missing != NULL && missing->reason != NULL ? missing->reason : "");
    gcz_case_gap(self, "unmeasured", _("Too little was measured"), "%s %s", need, why);
}

static void state_coverage(GczCase *self)
{
    const GczValue *arithmetic = gcz_case_arithmetic(self);
    const GczValue *memory = gcz_case_memory(self);
    gboolean knows_arithmetic = gcz_expected_share(self->expected, arithmetic) >= 0;
    gboolean knows_memory = gcz_expected_share(self->expected, memory) >= 0;
    const GczValue *read = gcz_values_get(self->values, GCZ_ID(bandwidth, read));
    const char *judged = subject(knows_arithmetic, knows_memory);
    const char *unknown =
        subject(arithmetic != NULL && !knows_arithmetic, memory != NULL && !knows_memory);
    const char *unmeasured = subject(arithmetic == NULL, memory == NULL);

    /* Translators: in these four, %s is "arithmetic", "memory" or "arithmetic and memory". */
    if (judged != NULL && !self->expected->identity.is_false)
        gcz_case_cover(self,
                       self->expected->identity.card != NULL
                           ? _("The speed of its %s was held against healthy cards of its model.")
                           : _("Its model is unknown, so the speed of its %s was held against the "
                               "driver's own ratings."),
                       _(judged));
    if (unknown != NULL)
        gcz_case_gap(self, "no_reference", _("There is nothing to hold this GPU against"),
                     _("It is not known how fast the %s of a healthy card of this kind would be."),
                     _(unknown));
    if (any_disturbed(self))
        busy(self);
    else if (memory == NULL && self->scope == GCZ_SCOPE_RUN && read != NULL &&
             read->reason != NULL && (read->tags & GCZ_TAG_PAGED_OUT))
        gcz_case_gap(self, "paged_out", _("The card's memory could not be measured"), "%s",
                     _(read->reason));
    else if (unmeasured != NULL && !gcz_case_is_unsettled(self))
        too_little(self, unmeasured,
                   arithmetic == NULL ? GCZ_ID(compute, fp32) : GCZ_ID(bandwidth, read));

    const GczValue *tensor = gcz_values_undisturbed(self->values, self->scope == GCZ_SCOPE_CHECK
                                                                      ? GCZ_ID(health, tensor_burst)
                                                                      : GCZ_ID(tensor, fp16));
    if (tensor != NULL && isnan(gcz_value_share(tensor)))
        gcz_case_cover(self, "%s", _("The speed of its tensor cores could not be judged."));
}

static void note_sustained(GczCase *self, const GczSlowness *slowness)
{
    if (slowness->kept < 0.95 && !(slowness->found & GCZ_SLOW_CLOCK))
        gcz_case_add(self, "sustained", GCZ_SEVERITY_NOTE, _("Sustained rates are below bursts"),
                     _("Under a sustained load the GPU kept %.0f%% of its burst rate. That is "
                       "normal, since it trades clock for power and heat."),
                     100 * slowness->kept);
}

void gcz_rules_speed(GczCase *self)
{
    g_auto(GczSlowness) slowness = gcz_slowness_find(self);
    gboolean only_copies = gcz_report_is_from_bandwidth_test(self->report);
    if (only_copies)
        doubt_bandwidth_test(self, &slowness);
    excuse_rough_figures(self, &slowness);
    shared(self, &slowness);
    gcz_causes_heat(self, &slowness);
    gcz_causes_power(self, &slowness);
    memory_clock(self, &slowness);
    unexplained(self, &slowness);
    doubt_early_cap(self);
    if (!only_copies)
        state_coverage(self);
    note_sustained(self, &slowness);
}
