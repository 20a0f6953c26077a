/* The health check's wrong results: where they were, and what that suggests. */
#include "judge/rules.h"

#include "model/check.h"
#include "model/error.h"
#include "model/text.h"

#include <glib/gi18n.h>
#include <math.h>

#define MOST_RANGES 6
#define MOST_UNITS 6
/* Wrong words within this span may share a row or a bank. */
#define NEARBY (16.0 * GCZ_MIB)

static const GczSeries *series_in(const GczCase *self, const char *curve_id, const char *id)
{
    const GczCurve *curve = gcz_device_curve(self->device, curve_id);
    const GczSeries *series = curve != NULL ? gcz_curve_find_series(curve, id) : NULL;
    return series != NULL && series->points->len > 0 ? series : NULL;
}

/* The series' places as "0–3, 7". Caller frees. */
static char *spell_places(const GczSeries *series)
{
    GString *text = g_string_new(series == NULL ? "?" : NULL);
    for (guint i = 0, ranges = 0; series != NULL && i < series->points->len; i++) {
        if (ranges++ == MOST_RANGES) {
            g_string_append(text, ", …");
            break;
        }
        double first = gcz_series_point(series, i).x;
        while (i + 1 < series->points->len &&
               gcz_series_point(series, i + 1).x == gcz_series_point(series, i).x + 1)
            i++;
        g_string_append_printf(text, "%s%.0f", text->len > 0 ? ", " : "", first);
        if (gcz_series_point(series, i).x > first)
            g_string_append_printf(text, "–%.0f", gcz_series_point(series, i).x);
    }
    return g_string_free(text, FALSE);
}

/* Adds the parts that left faults on a map, and says so if only the hot ones did. */
static void append_parts(GString *text, const GczCase *self, const char *map)
{
    g_autoptr(GString) labels = g_string_new(NULL);
    gboolean when_cool = FALSE;
    for (GczPart part = 0; part < GCZ_N_PARTS; part++) {
        if (series_in(self, map, gcz_part_rows[part]->id) == NULL)
            continue;
        gcz_text_append_item(labels, "; ", _(gcz_part_rows[part]->label));
        when_cool |= part < GCZ_PART_COMBINED;
    }
    g_string_append_c(text, ' ');
    g_string_append_printf(text, _("Found by: %s."), labels->str);
    if (!when_cool)
        gcz_text_append_item(text, " ",
                             _("It showed only once the card was hot, so check the cooling too."));
}

static void append_unit(GString *text, const GczCase *self, const GczRow *unit)
{
    g_autofree char *sms = spell_places(series_in(self, GCZ_SM_MAP_ID, unit->id));
    g_autofree char *bits = spell_places(series_in(self, GCZ_WRONG_BITS_ID, unit->id));
    /* Translators: a unit such as FP64, then two lists of numbers such as "0–3, 7". */
    g_autofree char *sentence =
        g_strdup_printf(_("%s was wrong on SM %s, in bit %s."), _(unit->label), sms, bits);
    gcz_text_append_item(text, " ", sentence);
}

static void wrong_units(GczCase *self)
{
    g_autoptr(GString) text = g_string_new(NULL);
    guint units = 0;
    double lowest = NAN;
    double highest = NAN;
    for (const GczRow *row = gcz_rows; row < gcz_rows + GCZ_N_ROWS; row++) {
        const GczSeries *sms =
            row->group == GCZ_GROUP_UNIT_TEST ? series_in(self, GCZ_SM_MAP_ID, row->id) : NULL;
        if (sms == NULL)
            continue;
        lowest = fmin(lowest, gcz_series_point(sms, 0).x);
        highest = fmax(highest, gcz_series_point(sms, sms->points->len - 1).x);
        if (units++ < MOST_UNITS)
            append_unit(text, self, row);
    }
    if (units == 0)
        return;
    if (units > MOST_UNITS)
        gcz_text_append_item(text, " ", _("More units were wrong."));
    append_parts(text, self, GCZ_SM_MAP_ID);
    g_autofree char *title = lowest == highest
                                 ? g_strdup_printf(_("SM %.0f gives wrong results"), lowest)
                                 : g_strdup(_("Several SMs give wrong results"));
    gcz_case_add(
        self, "wrong_unit", GCZ_SEVERITY_FAULT, title, "%s %s %s", text->str,
        lowest == highest
            ? _("A fault that keeps to one SM points to a weak spot in the chip.")
            : _("Faults on several SMs point to what they share: clock, voltage or cache."),
        _("Undo any overclock or undervolt; if it fails again, the card is faulty."));
}

static guint64 offset_at(const GczSeries *series, guint i)
{
    return (guint64)fmin(fmax(gcz_series_point(series, i).y, 0), 0x1p60);
}

/* Damage in neighbouring stretches makes one range. Caller frees. */
static char *spell_ranges(const GczSeries *firsts, const GczSeries *lasts, const GczSeries *cells)
{
    GString *text = g_string_new(NULL);
    double stretch = cells != NULL && cells->points->len > 1 ? gcz_series_point(cells, 1).x : 0;
    for (guint i = 0, ranges = 0; i < firsts->points->len; i++) {
        if (ranges++ == MOST_RANGES) {
            g_string_append(text, ", …");
            break;
        }
        guint64 first = offset_at(firsts, i);
        while (i + 1 < firsts->points->len &&
               gcz_series_point(firsts, i + 1).x <= gcz_series_point(firsts, i).x + stretch)
            i++;
        g_string_append_printf(text, "%s0x%" G_GINT64_MODIFIER "x", text->len > 0 ? ", " : "",
                               first);
        if (offset_at(lasts, i) > first)
            g_string_append_printf(text, "–0x%" G_GINT64_MODIFIER "x", offset_at(lasts, i));
    }
    return g_string_free(text, FALSE);
}

static const char *likely_cause(const GczCase *self, double span, const GczSeries *bits)
{
    if (series_in(self, GCZ_MEMORY_MAP_ID, GCZ_ID(health, retention)) != NULL &&
        series_in(self, GCZ_MEMORY_MAP_ID, GCZ_ID(health, memory)) == NULL &&
        series_in(self, GCZ_MEMORY_MAP_ID, GCZ_ID(health, combined)) == NULL)
        return _("Only data that had lain untouched was wrong, which suggests cells that lose "
                 "their charge.");
    if (span == 0)
        return _("It was always the same word, which suggests one weak cell.");
    if (span < NEARBY)
        return _("The words lie close together, which suggests a bad row or bank in one chip.");
    gboolean one_byte =
        bits != NULL && floor(gcz_series_point(bits, 0).x / 8) ==
                            floor(gcz_series_point(bits, bits->points->len - 1).x / 8);
    return one_byte ? _("The same few bits were wrong far apart, which suggests a data line: one "
                        "chip, or its solder joints.")
                    : _("Many bits were wrong far apart, which suggests that the memory runs too "
                        "fast or too hot, or lacks power.");
}

static void wrong_memory(GczCase *self)
{
    const GczSeries *firsts = series_in(self, GCZ_MEMORY_MAP_ID, GCZ_MAP_FIRST);
    const GczSeries *lasts = series_in(self, GCZ_MEMORY_MAP_ID, GCZ_MAP_LAST);
    if (firsts == NULL || lasts == NULL || firsts->points->len != lasts->points->len)
        return;
    const GczSeries *bits = series_in(self, GCZ_WRONG_BITS_ID, GCZ_ID(health, memory_errors));
    g_autofree char *bit_list = spell_places(bits);
    g_autofree char *ranges =
        spell_ranges(firsts, lasts, series_in(self, GCZ_MEMORY_MAP_ID, GCZ_MAP_PASSED));
    g_autoptr(GString) text = g_string_new(NULL);
    /* Translators: a count, then lists of addresses and of numbers. */
    g_string_printf(text, _("Wrong words read: %.0f, at offset %s, in bit %s."),
                    gcz_case_number(self, GCZ_ID(health, memory_errors)), ranges, bit_list);
    append_parts(text, self, GCZ_MEMORY_MAP_ID);
    double span = (double)offset_at(lasts, lasts->points->len - 1) - (double)offset_at(firsts, 0);
    gcz_case_add(self, "wrong_memory", GCZ_SEVERITY_FAULT, _("The memory gives back wrong data"),
                 "%s %s %s", text->str, likely_cause(self, span, bits),
                 _("Undo any memory overclock; if it fails again, the card is faulty."));
}

static gboolean is_explained(const GczCase *self, const char *id)
{
    return (gcz_case_has(self, "wrong_unit") && series_in(self, GCZ_SM_MAP_ID, id) != NULL) ||
           (gcz_case_has(self, "wrong_memory") && series_in(self, GCZ_MEMORY_MAP_ID, id) != NULL);
}

/* Crashes, the link, and any failure in a report that has no maps. */
static void other_failure(GczCase *self, const GczRow *row)
{
    const GczValue *value = gcz_values_get(self->values, row->id);
    if (value == NULL || value->state != GCZ_STATE_FAILED || (value->tags & GCZ_TAG_TOO_HOT) ||
        is_explained(self, row->id))
        return;
    g_autofree char *title = g_strdup_printf(_("Failed: %s"), _(row->label));
    g_autofree char *why = gcz_translate(value->reason != NULL ? value->reason : "");
    gcz_case_add(self, row->id + strlen(gcz_scope_prefix(self->scope)), GCZ_SEVERITY_FAULT, title,
                 "%s", why);
}

void gcz_rules_check_faults(GczCase *self)
{
    wrong_units(self);
    wrong_memory(self);
    for (const GczRow *row = gcz_rows; row < gcz_rows + GCZ_N_ROWS; row++) {
        if (row->group == GCZ_GROUP_UNIT_TEST)
            other_failure(self, row);
    }
    for (GczPart part = 0; part < GCZ_N_PARTS; part++)
        other_failure(self, gcz_part_rows[part]);
}
