/* Whether a GPU is what its name says. Its properties are evidence enough. */
#include "judge/rules.h"

#include "cards/identity.h"

#include <glib/gi18n.h>

/* Such as "an RTX 4090". */
static char *with_article(const GczCard *card)
{
    const char *name = card->name;
    name += g_str_has_prefix(name, "GeForce ") ? strlen("GeForce ") : 0;
    gboolean is_spelt_out = !g_ascii_islower(name[1]);
    gboolean is_vowel = strchr(is_spelt_out ? "AEFHILMNORSX8" : "AEIOU", name[0]) != NULL;
    /* Translators: %s is a card's name. English alone needs two forms. */
    return g_strdup_printf(is_vowel ? C_("card", "an %s") : C_("card", "a %s"), name);
}

typedef struct {
    int capability;
    double multiprocessors, memory, bus_width, bandwidth;
} Figures;

static char *amount(const char *format, double number, GczUnit unit)
{
    g_autofree char *shown = gcz_format_number(number, unit, GCZ_EXACT_DIGITS);
    return g_strdup_printf(format, shown);
}

/* The two most telling of `differences`: "6 SMs and capability 6.1". */
static char *describe(const Figures *figures, GczMismatch differences)
{
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *capability = gcz_capability_text(figures->capability);
    if (differences & (GCZ_DIFFERS_FEWER_SMS | GCZ_DIFFERS_MORE_SMS))
        g_ptr_array_add(parts, amount(figures->multiprocessors == 1 ? _("%s SM") : _("%s SMs"),
                                      figures->multiprocessors, GCZ_UNIT_NONE));
    if (differences & GCZ_DIFFERS_CAPABILITY)
        g_ptr_array_add(parts, g_strdup_printf(_("capability %s"), capability));
    if (differences & (GCZ_DIFFERS_LESS_MEMORY | GCZ_DIFFERS_MORE_MEMORY))
        g_ptr_array_add(parts, amount(_("%s of memory"), figures->memory, GCZ_UNIT_BYTES));
    if (differences & GCZ_DIFFERS_NARROWER_BUS)
        g_ptr_array_add(parts, amount(_("a %s-bit memory bus"), figures->bus_width, GCZ_UNIT_NONE));
    if (differences & GCZ_DIFFERS_SLOWER_MEMORY)
        g_ptr_array_add(
            parts, amount(_("%s of memory bandwidth"), figures->bandwidth, GCZ_UNIT_BYTE_RATE));
    return parts->len == 1
               ? g_strdup(parts->pdata[0])
               : g_strdup_printf(_("%s and %s"), (char *)parts->pdata[0], (char *)parts->pdata[1]);
}

static char *what_it_has(const GczCase *self, GczMismatch differences)
{
    Figures figures = {
        gcz_values_capability(self->values),
        gcz_case_number(self, GCZ_ID(core, multiprocessors)),
        gcz_case_number(self, GCZ_ID(memory, total)),
        gcz_case_number(self, GCZ_ID(memory, bus_width)),
        gcz_values_bandwidth(self->values),
    };
    return describe(&figures, differences);
}

/* The figures of the variants that come nearest to it. */
static char *what_it_should_have(const GczIdentity *identity, GczMismatch differences)
{
    Figures figures = {
        identity->card->capability,
        differences & GCZ_DIFFERS_MORE_SMS ? identity->multiprocessors.most
                                           : identity->multiprocessors.least,
        differences & GCZ_DIFFERS_MORE_MEMORY ? identity->memory.most : identity->memory.least,
        identity->bus_width.least,
        identity->card->bandwidth.least,
    };
    return describe(&figures, differences);
}

static const char *cause_of_shortfall(const GczIdentity *identity)
{
    if (identity->is_false && identity->lookalike != NULL)
        return _("Its firmware was probably changed to give a false name. If it was sold or "
                 "rented to you under that name, send this report and ask for your money back.");
    if (identity->is_false)
        return _("Part of it is switched off, or its firmware was changed to give a false name. "
                 "Switch the computer off and on; if nothing changes, return the card.");
    if (identity->differences & GCZ_DIFFERS_FEWER_SMS)
        return _("MPS can hide part of a GPU, and this driver does not say whether it is on. If "
                 "nvidia-cuda-mps-control is not running, the card is not what its name says.");
    return _("It may be a variant that the catalogue lacks, or have a memory channel switched "
             "off. Compare it with the seller's description.");
}

static void falls_short(GczCase *self, const GczIdentity *identity)
{
    g_autofree char *claim = with_article(identity->card);
    g_autofree char *has = what_it_has(self, identity->differences);
    g_autofree char *should = what_it_should_have(identity, identity->differences);
    g_autofree char *truth = identity->lookalike != NULL ? with_article(identity->lookalike) : NULL;
    g_autofree char *evidence =
        truth != NULL
            ? g_strdup_printf(_("It calls itself %s, but has %s, as %s does."), claim, has, truth)
            : g_strdup_printf(_("It calls itself %s, but has %s."), claim, has);
    gcz_case_add(self, "identity", identity->is_false ? GCZ_SEVERITY_FAULT : GCZ_SEVERITY_WARNING,
                 identity->is_false ? _("This GPU is not what its name says")
                                    : _("This GPU has less than its name says"),
                 _("%s A real one has %s. %s"), evidence, should, cause_of_shortfall(identity));
}

static void exceeds(GczCase *self, const GczIdentity *identity, GczMismatch difference)
{
    if (!(identity->differences & difference))
        return;
    gboolean is_memory = difference == GCZ_DIFFERS_MORE_MEMORY;
    g_autofree char *claim = with_article(identity->card);
    g_autofree char *has = what_it_has(self, difference);
    g_autofree char *should = what_it_should_have(identity, difference);
    gcz_case_add(self, is_memory ? "more_memory" : "more_multiprocessors", GCZ_SEVERITY_NOTE,
                 is_memory ? _("This GPU has more memory than its model")
                           : _("This GPU has more SMs than its model"),
                 _("It has %s, where %s has %s. %s"), has, claim, should,
                 is_memory ? _("Workshops fit larger memory chips to some cards. The health check "
                               "tests whether all of it works.")
                           : _("It is probably a variant that the catalogue lacks."));
}

void gcz_rules_identity(GczCase *self)
{
    const GczIdentity *identity = &self->expected->identity;
    if (identity->card == NULL || identity->partition != GCZ_PARTITION_NONE)
        return;
    if (identity->differences & GCZ_DIFFERS_FALLS_SHORT) {
        falls_short(self, identity);
        return;
    }
    exceeds(self, identity, GCZ_DIFFERS_MORE_MEMORY);
    exceeds(self, identity, GCZ_DIFFERS_MORE_SMS);
    if (gcz_case_number(self, GCZ_ID(core, multiprocessors)) >= identity->multiprocessors.least)
        gcz_case_cover(self, "%s", _("Its properties bear out its name."));
}
