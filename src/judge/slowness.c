#include "judge/slowness.h"

#include "model/text.h"

#include <glib/gi18n.h>
#include <math.h>

/* Of the peak at the measured clock, where our kernels are known to reach it and where not. */
#define TRIED_UNIT_FLOOR 0.8
#define UNIT_FLOOR 0.6
/* Copies, and the check's mixed traffic, vary more from card to card than reads. */
#define MIXED_ALLOWANCE 0.85
/* Of the burst rate, under a load that does not reach the power limit. */
#define KEPT_FLOOR 0.7
#define EARLY_CAP 0.7
#define MAX_LISTED 3

static const GczValue *first_undisturbed(const GczValues *values, const char *const *ids)
{
    for (; *ids != NULL; ids++) {
        if (gcz_values_undisturbed(values, *ids) != NULL)
            return gcz_values_undisturbed(values, *ids);
    }
    return NULL;
}

const GczValue *gcz_case_arithmetic(const GczCase *self)
{
    return gcz_values_undisturbed(self->values, self->scope == GCZ_SCOPE_CHECK
                                                    ? GCZ_ID(health, arithmetic_burst)
                                                    : GCZ_ID(compute, fp32));
}

const GczValue *gcz_case_memory(const GczCase *self)
{
    // NOLINTNEXTLINE(bugprone-suspicious-missing-comma): GCZ_ID joins literals
    static const char *const of_run[] = {GCZ_ID(bandwidth, read), GCZ_ID(bandwidth, write),
                                         GCZ_ID(bandwidth, copy), GCZ_ID(copy, d2d), NULL};
    return self->scope == GCZ_SCOPE_CHECK
               ? gcz_values_undisturbed(self->values, GCZ_ID(health, memory_rate))
               : first_undisturbed(self->values, of_run);
}

gboolean gcz_case_is_capped_early(const GczCase *self)
{
    return (gcz_case_limits(self) & GCZ_TAG_POWER_CAP) &&
           gcz_case_condition(self, power) <
               EARLY_CAP * gcz_case_number(self, GCZ_ID(core, power_limit));
}

static gboolean is_rough(const GczReport *report)
{
    return gcz_report_is_from_cudaz(report) || gcz_report_is_from_bandwidth_test(report);
}

double gcz_least_healthy_rate(const GczReport *report, const GczExpected *expected,
                              const GczValue *value)
{
    const GczRow *row = gcz_row_find(value->id);
    double floor =
        value->marks & GCZ_MARK_SUSTAINED ? expected->heavy_floor : expected->capped_floor;
    if (row->bound != GCZ_BOUND_GPU)
        floor = expected->read_floor * (row == GCZ_ROW(bandwidth, read) ? 1 : MIXED_ALLOWANCE);
    else if (row != GCZ_ROW(compute, fp32))
        floor *= expected->is_tried ? TRIED_UNIT_FLOOR : UNIT_FLOOR;
    return gcz_expected_rate(expected, value) *
           (is_rough(report) ? fmin(floor, GCZ_ROUGH_FLOOR) : floor);
}

/* Under half of normal; where healthy cards vary widely, well under the least of them. */
static GczSeverity severity_of(double share, double floor)
{
    return share < fmin(0.5, 0.62 * floor) ? GCZ_SEVERITY_FAULT : GCZ_SEVERITY_WARNING;
}

/* Takes `evidence`. Of two accounts of one symptom the graver stays, or else the first. */
static void note(GczSlowness *slowness, GczSlow symptom, GczSeverity severity, char *evidence)
{
    int at = g_bit_nth_lsf(symptom, -1);
    if (severity <= slowness->symptoms[at].severity) {
        g_free(evidence);
        return;
    }
    g_free(slowness->symptoms[at].evidence);
    slowness->symptoms[at].severity = severity;
    slowness->symptoms[at].evidence = evidence;
    slowness->found |= symptom;
    slowness->unexplained |= symptom;
}

static char *describe_rate(const GczCase *self, const GczValue *value, double share)
{
    g_autofree char *label = gcz_row_label(value->id);
    g_autofree char *rate = gcz_format_number(value->number, value->unit, 3);
    g_autofree char *normal = gcz_format_number(value->number / share, value->unit, 3);
    /* Translators: a row's name, its rate, a percentage, and the model's rate. */
    return g_strdup_printf(_("%s: %s, %.0f%% of the %s that this model reaches."), label, rate,
                           100 * share, normal);
}

static double burst_floor(const GczCase *self, const GczValue *value)
{
    const GczExpected *expected = self->expected;
    if (value->marks & GCZ_MARK_SUSTAINED)
        return expected->heavy_floor;
    /* Without NVML nothing says whether the limit was met. */
    gboolean may_be_capped = (gcz_case_limits(self) & GCZ_TAG_POWER_CAP) ||
                             gcz_values_text(self->values, GCZ_CONDITION(self, limits)) == NULL;
    return may_be_capped ? expected->capped_floor : expected->burst_floor;
}

static void find_slow_burst(const GczCase *self, GczSlowness *slowness)
{
    const GczValue *value = gcz_case_arithmetic(self);
    if (value == NULL)
        return;
    double floor = burst_floor(self, value);
    double rated = self->expected->clock_hz;
    double clock = value->clock_hz / rated;
    double share = gcz_expected_share(self->expected, value) / self->expected->present;
    if (clock < floor || (share < floor && share > 0.9 * clock))
        note(slowness, GCZ_SLOW_CLOCK, severity_of(clock, floor),
             g_strdup_printf(_("The clock was %.0f MHz under load, %.0f%% of the rated %.0f MHz."),
                             value->clock_hz / 1e6, 100 * clock, rated / 1e6));
    else if (share < floor)
        note(slowness, GCZ_SLOW_UNITS, severity_of(share, floor),
             describe_rate(self, value, share));
}

static void find_slow_units(const GczCase *self, GczSlowness *slowness)
{
    const GczExpected *expected = self->expected;
    g_autoptr(GString) list = g_string_new(NULL);
    guint count = 0;
    double least = 1;
    for (const GczRow *row = gcz_rows; row < gcz_rows + GCZ_N_ROWS; row++) {
        if (row->rate == GCZ_RATE_NONE || !gcz_scope_has_row(self->scope, row))
            continue;
        const GczValue *value = gcz_values_undisturbed(self->values, row->id);
        if (value == NULL)
            continue;
        double clock = value->clock_hz / expected->clock_hz;
        if (clock < expected->heavy_floor)
            note(slowness, GCZ_SLOW_CLOCK, severity_of(clock, expected->heavy_floor),
                 g_strdup_printf(_("Under a heavy load the clock fell to %.0f MHz, %.0f%% of the "
                                   "rated %.0f MHz."),
                                 value->clock_hz / 1e6, 100 * clock, expected->clock_hz / 1e6));
        double share = gcz_value_share(value);
        if (!(share < (expected->is_tried ? TRIED_UNIT_FLOOR : UNIT_FLOOR)))
            continue;
        least = fmin(least, share);
        g_autofree char *item = g_strdup_printf("%s %.0f%%", _(row->label), 100 * share);
        if (++count <= MAX_LISTED + 1)
            gcz_text_append_item(list, "; ", count <= MAX_LISTED ? item : "…");
    }
    if (count > 0)
        note(slowness, GCZ_SLOW_UNITS,
             expected->is_tried ? severity_of(least, 1) : GCZ_SEVERITY_WARNING,
             g_strdup_printf(_("Share of the peak at the measured clock: %s."), list->str));
}

static void find_slow_memory(const GczCase *self, GczSlowness *slowness)
{
    const GczValue *value = gcz_case_memory(self);
    double share = gcz_expected_share(self->expected, value);
    if (isnan(share))
        return;
    gboolean is_read = g_str_equal(value->id, GCZ_ID(bandwidth, read)) || self->expected->is_tried;
    double floor = self->expected->read_floor * (is_read ? 1 : MIXED_ALLOWANCE);
    if (!(share < floor))
        return;
    /* The caches and the crossbar run on the core's clock. */
    const GczValue *arithmetic = gcz_case_arithmetic(self);
    if ((slowness->unexplained & GCZ_SLOW_CLOCK) && arithmetic != NULL &&
        share > 0.8 * arithmetic->clock_hz / self->expected->clock_hz)
        return;
    double rate = value->number * (gcz_row_find(value->id)->bound == GCZ_BOUND_HALF_MEMORY ? 2 : 1);
    g_autofree char *found = gcz_format_number(rate, GCZ_UNIT_BYTE_RATE, 3);
    g_autofree char *normal = gcz_format_number(rate / share, GCZ_UNIT_BYTE_RATE, 3);
    note(slowness, GCZ_SLOW_MEMORY, severity_of(share, 1.25 * floor),
         g_strdup_printf(_("The memory moved %s, %.0f%% of the %s that this model reaches."), found,
                         100 * share, normal));
}

static double number_of(const GczValue *value)
{
    return value != NULL ? value->number : NAN;
}

static double kept_share(const GczCase *self)
{
    if (self->scope != GCZ_SCOPE_CHECK)
        return NAN;
    const GczValues *values = self->values;
    return fmin(number_of(gcz_values_undisturbed(values, GCZ_ID(health, tensor_sustained))) /
                    number_of(gcz_values_undisturbed(values, GCZ_ID(health, tensor_burst))),
                number_of(gcz_values_undisturbed(values, GCZ_ID(health, arithmetic_sustained))) /
                    number_of(gcz_values_undisturbed(values, GCZ_ID(health, arithmetic_burst))));
}

static void find_fading(const GczCase *self, GczSlowness *slowness)
{
    gboolean limits_known = gcz_values_text(self->values, GCZ_CONDITION(self, limits)) != NULL;
    gboolean excused = limits_known ? (gcz_case_limits(self) & GCZ_TAG_POWER_CAP) != 0
                                    : self->expected->is_power_bound;
    if (slowness->kept < KEPT_FLOOR && !excused)
        note(slowness, GCZ_SLOW_CLOCK, GCZ_SEVERITY_WARNING,
             g_strdup_printf(_("Under a sustained load it kept %.0f%% of its burst rate."),
                             100 * slowness->kept));
}

static gboolean is_sibling(const GczCase *self, const GczDevice *other)
{
    static const char *const alike[] = {GCZ_ID(core, multiprocessors), GCZ_ID(memory, bus_width),
                                        GCZ_ID(memory, clock), GCZ_ID(memory, ecc)};
    for (gsize i = 0; i < G_N_ELEMENTS(alike); i++) {
        if (islessgreater(gcz_values_number(self->values, alike[i]),
                          gcz_values_number(other->values, alike[i])))
            return FALSE;
    }
    const char *name = gcz_values_text(self->values, GCZ_ID(core, name));
    return name != NULL && g_strcmp0(name, gcz_values_text(other->values, GCZ_ID(core, name))) == 0;
}

static void hold_against_siblings(const GczCase *self, GczSlowness *slowness, const GczValue *value,
                                  GczSlow symptom, double floor)
{
    if (value == NULL || slowness->unexplained != 0)
        return;
    const GczDevice *best = NULL;
    double best_rate = value->number / floor;
    for (guint i = 0; i < self->report->devices->len; i++) {
        const GczDevice *other = gcz_report_device(self->report, i);
        const GczValue *theirs = gcz_values_undisturbed(other->values, value->id);
        if (number_of(theirs) > best_rate && theirs->marks == value->marks &&
            is_sibling(self, other)) {
            best = other;
            best_rate = theirs->number;
        }
    }
    if (best == NULL)
        return;
    g_autofree char *label = gcz_row_label(value->id);
    note(slowness, symptom, GCZ_SEVERITY_WARNING,
         g_strdup_printf(_("%s: %.0f%% of what GPU %d, of the same model, reaches."), label,
                         100 * value->number / best_rate, best->index));
}

/* A server's cards are built alike; other boards of one model differ in clocks, power and cooler.
 */
static void find_straggler(const GczCase *self, GczSlowness *slowness)
{
    gboolean alike = self->expected->is_server && !self->expected->is_power_bound;
    hold_against_siblings(self, slowness, gcz_case_arithmetic(self), GCZ_SLOW_CLOCK,
                          alike ? 0.9 : 0.8);
    hold_against_siblings(self, slowness, gcz_case_memory(self), GCZ_SLOW_MEMORY,
                          alike ? 0.9 : 0.85);
    if (self->scope == GCZ_SCOPE_CHECK)
        hold_against_siblings(
            self, slowness, gcz_values_undisturbed(self->values, GCZ_ID(health, tensor_sustained)),
            GCZ_SLOW_CLOCK, alike ? 0.85 : 0.7);
}

GczSlowness gcz_slowness_find(const GczCase *self)
{
    /* Where loads cannot be read, another context may be at work unseen. */
    gboolean may_be_shared = gcz_case_condition(self, other_programs) > 0 &&
                             isnan(gcz_case_condition(self, foreign_load));
    GczSlowness slowness = {
        .ceiling =
            may_be_shared || is_rough(self->report) ? GCZ_SEVERITY_WARNING : GCZ_SEVERITY_FAULT,
        .kept = kept_share(self),
    };
    /* A counterfeit is slow because it is one. */
    if (self->expected->identity.is_false)
        return slowness;
    find_slow_burst(self, &slowness);
    find_slow_units(self, &slowness);
    find_fading(self, &slowness);
    find_slow_memory(self, &slowness);
    find_straggler(self, &slowness);
    return slowness;
}

void gcz_slowness_clear(GczSlowness *slowness)
{
    for (int i = 0; i < GCZ_N_SYMPTOMS; i++)
        g_free(slowness->symptoms[i].evidence);
}

void gcz_slowness_explain(GczCase *self, GczSlowness *slowness, const GczCause *cause,
                          const char *format, ...)
{
    g_autoptr(GString) text = g_string_new(NULL);
    GczSeverity ceiling = cause->is_no_defect ? GCZ_SEVERITY_WARNING : slowness->ceiling;
    GczSeverity severity = cause->least;
    for (int i = 0; i < GCZ_N_SYMPTOMS; i++) {
        if (!(slowness->unexplained & cause->explains & (1U << i)))
            continue;
        g_string_append_printf(text, "%s ", slowness->symptoms[i].evidence);
        GczSeverity shown = MIN(ceiling, slowness->symptoms[i].severity);
        severity = MAX(severity, shown);
    }
    slowness->unexplained &= ~cause->explains;

    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(text, format, arguments);
    va_end(arguments);
    gcz_case_add(self, cause->id, severity, cause->title, "%s", text->str);
}
