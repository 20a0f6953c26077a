/* Findings from the errors that the driver counts: in the card's past, and during a run or a check.
 * Unless said otherwise, the limits are those of NVIDIA's DCGM 4.6. */
#include "judge/rules.h"

#include <glib/gi18n.h>
#include <math.h>

#define MOST_REMAPPED_ROWS 512
#define MOST_RETIRED_PAGES 63
#define MANY_BADLY_RETIRED_PAGES 15
#define NVLINK_ERRORS_A_SECOND 100
/* Replays that the error rate allowed by PCIe causes, a minute, for each lane and GT/s. */
#define REPLAYS_A_MINUTE 0.06
/* Ours: DCGM has no rule. One a second is no chance event, but a cell that fails when read. */
#define CORRECTED_A_MINUTE 60
/* Ours: cards with this many links are wired in groups of three or more. */
#define MANY_NVLINKS 12
#define LOOSE_NVLINKS 2

#define REPLACE _("Do not trust results from this card; have it replaced.")
#define RESET                                                                                      \
    _("Reset the GPU with “nvidia-smi -r”, or restart the computer; then run a health check.")
#define PAST(name) gcz_case_number(self, GCZ_ID(history, name))

static void past_ecc(GczCase *self)
{
    /* New errors have their own finding. */
    if (gcz_case_number(self, GCZ_ID(run, ecc_uncorrected)) > 0 ||
        gcz_case_number(self, GCZ_ID(health, ecc_uncorrected)) > 0)
        return;
    if (PAST(ecc_uncorrected) > 0)
        gcz_case_add(self, "ecc_past", GCZ_SEVERITY_FAULT, _("The memory has lost data"),
                     _("Errors that ECC could not correct since the driver was loaded: %.0f. %s If "
                       "they return, have the card replaced."),
                     PAST(ecc_uncorrected), RESET);
    else if (PAST(lifetime_ecc_uncorrected) > 0)
        gcz_case_add(
            self, "ecc_lifetime", GCZ_SEVERITY_NOTE, _("The memory has lost data in the past"),
            _("Errors that ECC could not correct in the card's life: %.0f. The card takes such "
              "memory out of use. A long health check shows whether more is failing."),
            PAST(lifetime_ecc_uncorrected));
}

static void repairs(GczCase *self)
{
    double rows = PAST(remapped_uncorrected);
    double pages = fmax(PAST(retired_corrected), 0) + fmax(PAST(retired_uncorrected), 0);
    const char *worn = _("The memory is worn out");
    if (PAST(remap_failed) > 0)
        gcz_case_add(self, "repairs", GCZ_SEVERITY_FAULT, worn, "%s %s",
                     _("A bad row could not be remapped to a spare one, and stays in use."),
                     REPLACE);
    else if (rows >= MOST_REMAPPED_ROWS)
        gcz_case_add(
            self, "repairs", GCZ_SEVERITY_FAULT, worn,
            _("Rows remapped after uncorrected errors: %.0f, where NVIDIA's limit is %d. %s"), rows,
            MOST_REMAPPED_ROWS, REPLACE);
    else if (pages >= MOST_RETIRED_PAGES)
        gcz_case_add(self, "repairs", GCZ_SEVERITY_FAULT, worn,
                     _("Retired pages: %.0f, where NVIDIA's limit is %d. %s"), pages,
                     MOST_RETIRED_PAGES, REPLACE);
    else if (PAST(retired_uncorrected) > MANY_BADLY_RETIRED_PAGES)
        gcz_case_add(self, "repairs", GCZ_SEVERITY_WARNING, _("The memory is wearing"),
                     _("Pages retired after uncorrected errors: %.0f. If that number still grows, "
                       "have the card replaced."),
                     PAST(retired_uncorrected));
    else if ((PAST(remap_pending) > 0 || PAST(retire_pending) > 0) &&
             !gcz_case_has(self, "ecc_past"))
        gcz_case_add(
            self, "repairs", GCZ_SEVERITY_WARNING, _("A repair of the memory is pending"), "%s %s",
            _("Bad memory stays in use until the row is remapped or the page retired."), RESET);

    if (PAST(sram_worn) > 0)
        gcz_case_add(self, "sram", GCZ_SEVERITY_WARNING, _("The chip's own memory is wearing"),
                     "%s",
                     _("Its caches and registers (SRAM) have had more uncorrected ECC errors than "
                       "NVIDIA allows. Ask the seller for a replacement."));
}

static void board(GczCase *self)
{
    GczTags wanted = gcz_values_tags(self->values, GCZ_ID(history, recovery_action));
    if ((wanted & GCZ_TAG_NEEDS_RESET) && !gcz_case_has(self, "ecc_past"))
        gcz_case_add(self, "recovery", GCZ_SEVERITY_FAULT,
                     _("The GPU has not recovered from an error"), "%s %s",
                     _("The driver asks for a reset before the GPU is used again."), RESET);
    else if (wanted & GCZ_TAG_NEEDS_DRAIN)
        gcz_case_add(self, "recovery", GCZ_SEVERITY_WARNING,
                     _("The GPU has not recovered from an error"), "%s",
                     _("The driver asks for a recovery action, which “nvidia-smi -q” names. End "
                       "the programs that use this GPU, and look again."));
    if (PAST(inforom) == 0)
        gcz_case_add(self, "inforom", GCZ_SEVERITY_WARNING,
                     _("The card's record of errors is damaged"), "%s",
                     _("Its InfoROM fails its checksums, so its history cannot be trusted and bad "
                       "memory may be in use. Ask the card's maker to restore it."));
    if (gcz_case_number(self, GCZ_ID(core, underpowered)) > 0)
        gcz_case_add(self, "underpowered", GCZ_SEVERITY_WARNING, _("The GPU is short of power"),
                     "%s",
                     _("The driver finds its power source too weak. Check that every power cable "
                       "is seated; on a laptop, use its own charger."));
}

/* The most links that a GPU of this model in the machine has up. Counts those with some and with
 * none. */
static double siblings_nvlinks(const GczCase *self, guint *linked, guint *unlinked)
{
    const char *name = gcz_values_text(self->values, GCZ_ID(core, name));
    double most = NAN;
    for (guint i = 0; i < self->report->devices->len; i++) {
        const GczValues *other = gcz_report_device(self->report, i)->values;
        if (g_strcmp0(gcz_values_text(other, GCZ_ID(core, name)), name) != 0)
            continue;
        double up = gcz_values_number(other, GCZ_ID(link, nvlinks_up));
        most = fmax(most, up);
        *linked += up > 0;
        *unlinked += up == 0;
    }
    return most;
}

/* Many healthy machines wire only some links, or none, and bridges join cards in pairs. */
static void nvlink_state(GczCase *self)
{
    double links = gcz_case_number(self, GCZ_ID(link, nvlinks));
    double up = gcz_case_number(self, GCZ_ID(link, nvlinks_up));
    guint linked = 0, unlinked = 0;
    double others = siblings_nvlinks(self, &linked, &unlinked);
    gboolean is_odd = links >= MANY_NVLINKS && up < links && up >= links - LOOSE_NVLINKS;
    if (gcz_case_number(self, GCZ_ID(core, mig)) > 0 || !(is_odd || up < others))
        return;
    gboolean may_lack_bridge = up == 0 && (linked % 2 == 0 || unlinked > 1);
    gcz_case_add(self, "nvlink_down", may_lack_bridge ? GCZ_SEVERITY_NOTE : GCZ_SEVERITY_WARNING,
                 _("NVLinks are down"),
                 _("Links that are up: %.0f, where %.0f would be expected. Copies between GPUs are "
                   "slower for it. Restart the computer; if they stay down, have the bridge or the "
                   "board reseated."),
                 up, up < others ? others : links);
}

static gboolean has_record(const GczCase *self)
{
    return !isnan(PAST(ecc_uncorrected)) || !isnan(PAST(remap_failed)) ||
           !isnan(PAST(retired_uncorrected));
}

void gcz_rules_history(GczCase *self)
{
    past_ecc(self);
    repairs(self);
    board(self);
    nvlink_state(self);
    if (!has_record(self))
        gcz_case_cover(self, "%s", _("Its past memory errors are not known."));
}

/* The limits are rates a minute, which a shorter run may use up. */
static double minutes(const GczCase *self)
{
    return fmax(1, gcz_case_condition(self, duration) / 60);
}

static void new_ecc(GczCase *self)
{
    double uncorrected = gcz_case_condition(self, ecc_uncorrected);
    double corrected = gcz_case_condition(self, ecc_corrected);
    if (uncorrected > 0)
        gcz_case_add(self, "ecc_uncorrected", GCZ_SEVERITY_FAULT, _("The memory lost data"),
                     _("Errors that ECC could not correct: %.0f more than before the run. %s"),
                     uncorrected, REPLACE);
    else if (corrected > CORRECTED_A_MINUTE * minutes(self))
        gcz_case_add(self, "ecc_corrected", GCZ_SEVERITY_WARNING, _("The memory is flipping bits"),
                     _("Errors that ECC corrected: %.0f more than before the run. No result was "
                       "harmed, but so many point to a bad cell. Run a long health check, and see "
                       "whether a row gets remapped."),
                     corrected);
    else if (corrected > 0)
        gcz_case_add(self, "ecc_corrected", GCZ_SEVERITY_NOTE, _("ECC repaired flipped bits"),
                     _("Errors that ECC corrected: %.0f more than before the run. No result was "
                       "harmed, and healthy cards have a few."),
                     corrected);
}

static void replays(GczCase *self)
{
    const double newest = 5, widest = 16;
    double count = gcz_case_condition(self, link_replays);
    double generation = gcz_case_condition(self, link_generation);
    double lanes = gcz_case_condition(self, link_width);
    generation = isnan(generation) ? newest : generation;
    double transfers = generation < 3 ? 2.5 * generation : exp2(generation);
    double allowed =
        ceil(REPLAYS_A_MINUTE * transfers * (isnan(lanes) ? widest : lanes)) * minutes(self);
    if (count > allowed)
        gcz_case_add(
            self, "link_replays", GCZ_SEVERITY_WARNING, _("The PCIe link had to resend data"),
            _("Replays: %.0f more than before the run, where a sound link like this has up to "
              "%.0f. That means a poor signal. Reseat the card and remove any riser."),
            count, allowed);
    else if (count > 0)
        gcz_case_add(
            self, "link_replays", GCZ_SEVERITY_NOTE, _("The PCIe link had to resend data"),
            _("Replays: %.0f more than before the run. A sound link like this has up to %.0f."),
            count, allowed);
}

static void nvlink_errors(GczCase *self)
{
    double count = gcz_case_condition(self, nvlink_errors);
    double seconds = fmax(1, gcz_case_condition(self, duration));
    if (count > 0)
        gcz_case_add(self, "nvlink_errors",
                     count >= NVLINK_ERRORS_A_SECOND * seconds ? GCZ_SEVERITY_FAULT
                                                               : GCZ_SEVERITY_WARNING,
                     _("An NVLink is damaging data"),
                     _("Errors on the links: %.0f more than before the run. The data was sent "
                       "again, which costs speed. “nvidia-smi nvlink -e” names the link; have the "
                       "bridge or the board reseated."),
                     count);
}

typedef struct {
    GczSeverity severity;
    const char *meaning;
    guint xids[8];
    gboolean follows_ecc; /* an uncorrected error causes it */
} XidKind;

static const XidKind xid_kinds[] = {
    {GCZ_SEVERITY_FAULT, N_("a memory fault"), {48, 64, 95, 140}, TRUE},
    {GCZ_SEVERITY_FAULT, N_("an NVLink fault"), {74}},
    {GCZ_SEVERITY_FAULT, N_("the GPU fell off the bus"), {79}},
    {GCZ_SEVERITY_FAULT, N_("a fault in the GPU's firmware"), {119, 120}},
    {GCZ_SEVERITY_WARNING, N_("a memory repair is pending"), {63}, TRUE},
    {GCZ_SEVERITY_WARNING, N_("a contained memory error"), {94}, TRUE},
    {GCZ_SEVERITY_NOTE, N_("a program's own error"), {13, 31, 43, 45, 68, 109}},
};

static const XidKind *kind_of(guint64 xid)
{
    static const XidKind unknown = {GCZ_SEVERITY_WARNING,
                                    N_("of a kind that gcudaz does not know")};
    for (gsize i = 0; i < G_N_ELEMENTS(xid_kinds); i++) {
        for (const guint *known = xid_kinds[i].xids; *known != 0; known++) {
            if (*known == xid)
                return &xid_kinds[i];
        }
    }
    return &unknown;
}

static void xids(GczCase *self)
{
    const char *text = gcz_values_text(self->values, GCZ_CONDITION(self, xids));
    g_auto(GStrv) words = g_strsplit_set(text != NULL ? text : "", ", ", -1);
    g_autoptr(GString) list = g_string_new(NULL);
    GczSeverity worst = GCZ_SEVERITY_NOTE;
    for (char **word = words; *word != NULL; word++) {
        guint64 xid = 0;
        if (!g_ascii_string_to_unsigned(*word, 10, 0, G_MAXUINT, &xid, NULL))
            continue;
        const XidKind *kind = kind_of(xid);
        if (kind->follows_ecc && gcz_case_has(self, "ecc_uncorrected"))
            continue;
        g_string_append_printf(list, "%sXid %u (%s)", list->len > 0 ? ", " : "", (guint)xid,
                               _(kind->meaning));
        worst = MAX(worst, kind->severity);
    }
    if (list->len > 0 && worst == GCZ_SEVERITY_NOTE)
        gcz_case_add(self, "xid", worst, _("A program on this GPU made an error"),
                     _("The driver logged %s. That says nothing against the card."), list->str);
    else if (list->len > 0)
        gcz_case_add(
            self, "xid", worst, _("The driver logged an error of the GPU"),
            _("The driver logged %s; the system's log has the details. %s If it returns, have "
              "the card replaced."),
            list->str, RESET);
}

void gcz_rules_errors(GczCase *self)
{
    new_ecc(self);
    replays(self);
    nvlink_errors(self);
    xids(self);
}
