/* What the health check covered and what it left out. Its wrong results are in
 * rules-check-faults.c. */
#include "judge/rules.h"

#include "model/check.h"
#include "model/error.h"
#include "model/text.h"

#include <glib/gi18n.h>
#include <math.h>

/* A desktop, the room left for it and our context can take this much of a small card. */
#define USUAL_UNTESTED (1.5 * GCZ_GIB)

/* The labels of the units whose value has that state and those tags. Caller frees. */
static char *units_with(const GczCase *self, GczState state, GczTags tags, guint *count)
{
    GString *labels = g_string_new(NULL);
    *count = 0;
    for (const GczRow *row = gcz_rows; row < gcz_rows + GCZ_N_ROWS; row++) {
        const GczValue *value =
            row->group == GCZ_GROUP_UNIT_TEST ? gcz_values_get(self->values, row->id) : NULL;
        if (value == NULL || value->state != state || value->tags != tags)
            continue;
        gcz_text_append_item(labels, "; ", _(row->label));
        ++*count;
    }
    return g_string_free(labels, FALSE);
}

static void unverified(GczCase *self)
{
    guint count = 0;
    g_autofree char *units = units_with(self, GCZ_STATE_UNAVAILABLE, GCZ_TAG_UNVERIFIED, &count);
    if (count == 0)
        return;
    self->is_partial = TRUE;
    gcz_case_gap(self, "unverified", _("gcudaz could not verify some results"),
                 _("Not verified: %s. Every SM gave the same answer, but not the expected one. "
                   "These tests have never run on this kind of GPU, so the mistake is more likely "
                   "gcudaz's than the card's."),
                 units);
}

/* A check that has a duration came to its end, and one made by an earlier version lacks some parts
 * for that reason alone. */
static void untested_parts(GczCase *self)
{
    gboolean ended = gcz_values_get(self->values, GCZ_ID(health, duration)) != NULL;
    g_autoptr(GString) labels = g_string_new(NULL);
    const char *reason = NULL;
    guint count = 0;
    for (GczPart part = 0; part < GCZ_N_PARTS; part++) {
        const GczValue *value = gcz_values_get(self->values, gcz_part_rows[part]->id);
        GczPartState state = gcz_part_state(self->device, part, NULL);
        GczTags tags = value != NULL ? value->tags : 0;
        if (state == GCZ_PART_WAITING
                ? ended && gcz_values_get(self->values, GCZ_ID(health, units)) == NULL && part > 0
                : state != GCZ_PART_UNTESTED && !(tags & GCZ_TAG_TOO_HOT))
            continue;
        if ((tags & GCZ_TAG_UNVERIFIED) && gcz_case_has(self, "unverified"))
            continue;
        gcz_text_append_item(labels, "; ", _(gcz_part_rows[part]->label));
        count += state != GCZ_PART_WAITING;
        reason = reason == NULL && value != NULL ? value->reason : reason;
    }
    if (labels->len == 0 && ended)
        return;
    self->is_partial = TRUE;
    g_autofree char *why = gcz_translate(reason != NULL ? reason : "");
    if (count == GCZ_N_PARTS)
        gcz_case_gap(self, "incomplete", _("The check is incomplete"), "%s %s",
                     _("Nothing was tested."), why);
    else if (labels->len > 0)
        gcz_case_gap(self, "incomplete", _("The check is incomplete"),
                     _("Not tested in full: %s. %s"), labels->str, why);
    else
        gcz_case_gap(self, "incomplete", _("The check is incomplete"), "%s",
                     _("It did not come to its end."));
}

/* The fewest SMs on which any unit was verified, or NAN. */
static double sms_reached(const GczCase *self)
{
    double fewest = NAN;
    for (const GczRow *row = gcz_rows; row < gcz_rows + GCZ_N_ROWS; row++) {
        if (row->group == GCZ_GROUP_UNIT_TEST)
            fewest = fmin(fewest, gcz_case_number(self, row->id));
    }
    return fewest;
}

static void unreached_sms(GczCase *self)
{
    double all = gcz_case_number(self, GCZ_ID(core, multiprocessors));
    if (!(sms_reached(self) < all))
        return;
    self->is_partial = TRUE;
    gcz_case_gap(self, "sms_unreached", _("Some SMs were not tested"),
                 _("Work reached only %.0f of the GPU's %.0f SMs. The rest may be reserved for "
                   "other programs."),
                 sms_reached(self), all);
}

/* An integrated GPU shares its memory with everything else, and half of what is free is tested. */
static void untested_memory(GczCase *self)
{
    double tested = gcz_case_number(self, GCZ_ID(health, memory_tested));
    double total = gcz_case_number(self, GCZ_ID(memory, total));
    gboolean integrated = gcz_case_number(self, GCZ_ID(core, integrated)) > 0;
    double enough = integrated ? fmin(total / 10, 4.0 * GCZ_GIB) : total / 2;
    if (!(tested < enough && total - tested > USUAL_UNTESTED))
        return;
    g_autofree char *part = gcz_format_number(tested, GCZ_UNIT_BYTES, 3);
    g_autofree char *whole = gcz_format_number(total, GCZ_UNIT_BYTES, 3);
    self->is_partial = TRUE;
    gcz_case_gap(self, "memory_untested", _("Most of the memory was not tested"),
                 _("Only %s of its %s could be tested. Close the programs that hold the rest, and "
                   "check again."),
                 part, whole);
}

static void unguarded(GczCase *self)
{
    const GczValue *temperature = gcz_values_get(self->values, GCZ_ID(health, temperature));
    if (temperature != NULL && temperature->state == GCZ_STATE_UNAVAILABLE)
        gcz_case_add(self, "no_temperature", GCZ_SEVERITY_NOTE, _("Cooling was not checked"), "%s",
                     _("The GPU's temperature could not be read, so the verdict rests on its "
                       "results and rates alone."));
}

static void say_what_was_covered(GczCase *self, gboolean found_nothing)
{
    double seconds = gcz_case_number(self, GCZ_ID(health, duration));
    double tested = gcz_case_number(self, GCZ_ID(health, memory_tested));
    if (!(seconds > 0 && tested > 0))
        return;
    guint verified = 0;
    guint missed = 0;
    g_free(units_with(self, GCZ_STATE_OK, 0, &verified));
    g_autofree char *left_out = units_with(self, GCZ_STATE_UNAVAILABLE, 0, &missed);
    g_autofree char *time = gcz_format_number(seconds, GCZ_UNIT_SECONDS, 2);
    g_autofree char *memory = gcz_format_number(tested, GCZ_UNIT_BYTES, 3);
    gcz_case_cover(self, _("The check ran for %s and tested %s of memory."), time, memory);
    if (verified > 0)
        gcz_case_cover(self, _("Kinds of unit verified: %u. SMs reached: %.0f."), verified,
                       sms_reached(self));
    if (missed > 0)
        gcz_case_cover(self, _("Not tested: %s."), left_out);
    if (found_nothing)
        gcz_case_cover(self, "%s",
                       _("It found no wrong result in that time; a rarer fault can take longer to "
                         "show."));
}

void gcz_rules_check(GczCase *self)
{
    gcz_rules_check_faults(self);
    unverified(self);
    untested_parts(self);
    unreached_sms(self);
    untested_memory(self);
    say_what_was_covered(self, self->findings->len == 0);
    unguarded(self);
}
