/* The link to the host, and the copies to other GPUs. */
#include "judge/rules.h"

#include "model/error.h"

#include <glib/gi18n.h>
#include <math.h>

#define LOW_LINK_SHARE 0.5
/* A desktop's own memory can hold copies to about this, whatever its link. */
#define DESKTOP_MEMORY_RATE 20e9
/* Slower than any full-width link ever was: sixteen first-generation lanes carry about 3 GB/s. */
#define SLOW_COPY 2e9
/* What four third-generation lanes carry, and Thunderbolt does not reach. */
#define FOUR_LANES 4e9
/* Smaller data-centre cards are made for x8 slots too. */
#define LARGE_CARD_WATTS 200
/* A Grace superchip's link to its CPU carries 450 GB/s; this is what PCIe 5 would. */
#define SLOW_SUPERCHIP_COPY 60e9
#define NVLINK_RATE 25e9
/* On a board of four, a pair has a third of the links. */
#define LOW_NVLINK_SHARE 0.2
#define LOW_PEER_SHARE 0.15

static double undisturbed(const GczValues *values, const char *id)
{
    const GczValue *value = gcz_values_undisturbed(values, id);
    return value != NULL ? value->number : NAN;
}

/* The slower direction of pinned copies. */
static double host_rate(const GczValues *values, GczScope scope)
{
    return scope == GCZ_SCOPE_CHECK ? undisturbed(values, GCZ_ID(health, link_rate))
                                    : fmin(undisturbed(values, GCZ_ID(copy, h2d_pinned)),
                                           undisturbed(values, GCZ_ID(copy, d2h_pinned)));
}

static gboolean is_laptop(const GczCase *self)
{
    return self->expected->is_laptop || gcz_case_number(self, GCZ_ID(system, laptop)) > 0;
}

static gboolean is_virtual(const GczCase *self)
{
    return gcz_case_number(self, GCZ_ID(system, virtual_machine)) > 0 ||
           gcz_case_number(self, GCZ_ID(core, passthrough)) > 0 ||
           gcz_case_number(self, GCZ_ID(core, vgpu)) > 0;
}

static void width(GczCase *self)
{
    const GczExpected *expected = self->expected;
    double lanes = gcz_case_condition(self, link_width);
    double card = fmin(gcz_case_number(self, GCZ_ID(link, max_width)), expected->identity.lanes);
    double slot = gcz_case_number(self, GCZ_ID(link, slot_width));
    /* A laptop's chip advertises lanes that were never wired. */
    if (!(lanes >= 1 && lanes < card) || (is_laptop(self) && lanes >= 4))
        return;
    if (lanes < slot && slot <= 16 && !is_virtual(self)) {
        gcz_case_add(self, "link_narrow", GCZ_SEVERITY_WARNING, _("The PCIe link has lost lanes"),
                     _("Under load it ran at x%.0f, though card and slot allow x%.0f. That is "
                       "usually a poor contact, a riser, or lanes shared with an SSD. Reseat the "
                       "card and check the slot's settings in the firmware."),
                     lanes, fmin(card, slot));
        return;
    }
    /* Half the lanes is how many desktop boards are built. */
    gboolean needs_all =
        expected->is_server && expected->identity.watts >= LARGE_CARD_WATTS && !is_virtual(self);
    gcz_case_add(self, "link_slot",
                 4 * lanes <= card || needs_all ? GCZ_SEVERITY_WARNING : GCZ_SEVERITY_NOTE,
                 _("The card has more PCIe lanes than it gets"),
                 _("Under load the link ran at x%.0f of the card's x%.0f. That slows copies to and "
                   "from the host, not work within the GPU. %s"),
                 lanes, card,
                 is_virtual(self) ? _("The real slot belongs to the virtual machine's host.")
                                  : _("A wider slot would help, if there is one."));
}

static void generation(GczCase *self)
{
    double now = gcz_case_condition(self, link_generation);
    double both = gcz_case_number(self, GCZ_ID(link, max_generation));
    double card = gcz_case_number(self, GCZ_ID(link, card_generation));
    card = isnan(card) ? self->expected->identity.link_generation : card;
    if (now < both) {
        gcz_case_add(self, "link_slow", GCZ_SEVERITY_WARNING, _("The PCIe link stayed slow"),
                     _("Under load it ran at generation %.0f, though card and slot allow %.0f. "
                       "Look for a riser that cannot carry the signal, or for a fixed PCIe speed "
                       "or power saving in the firmware."),
                     now, both);
    } else if (now <= 2 && now + 2 <= card) {
        gcz_case_add(self, "link_slow", GCZ_SEVERITY_WARNING,
                     _("The slot holds the PCIe link far back"),
                     _("The link ran at generation %.0f, where the card could use %.0f. Unless the "
                       "computer is that old, "
                       "its firmware has fixed the slot's speed: set that to automatic."),
                     now, card);
    } else if (now < card) {
        gcz_case_add(self, "link_older_slot", GCZ_SEVERITY_NOTE,
                     _("The slot is older than the card"),
                     _("The link runs at generation %.0f, the slot's best, where the card could "
                       "use %.0f. Only copies to and from the host are slower for it."),
                     now, card);
    }
}

static void slow_copies(GczCase *self, double rate, double wire)
{
    g_autofree char *rate_text = gcz_format_number(rate, GCZ_UNIT_BYTE_RATE, 3);
    g_autofree char *wire_text = gcz_format_number(wire, GCZ_UNIT_BYTE_RATE, 3);
    gboolean is_low =
        rate < LOW_LINK_SHARE * wire && (self->expected->is_server || rate < DESKTOP_MEMORY_RATE);
    if (is_low && gcz_case_condition(self, numa_remote) > 0) {
        gcz_case_add(self, "copies_slow", GCZ_SEVERITY_WARNING,
                     _("Copies come from the wrong NUMA node"),
                     _("Pinned copies reached %s on a link that carries %s, from a processor that "
                       "the GPU is not attached to. "
                       "Run on node %.0f, as with “numactl -N” and “-m”, or ask the scheduler for "
                       "its cores."),
                     rate_text, wire_text, fmax(0, gcz_case_number(self, GCZ_ID(core, numa_node))));
    } else if (is_low) {
        gcz_case_add(self, "copies_slow", GCZ_SEVERITY_WARNING, _("Copies are far below the link"),
                     _("Pinned copies reached %s on a link that carries %s. Something between "
                       "the card and the memory is narrower or busy: the chipset, a PCIe switch, "
                       "Thunderbolt, or a virtual machine's host. Try a slot that is wired to the "
                       "CPU."),
                     rate_text, wire_text);
    } else if (isnan(wire) && rate < SLOW_COPY) {
        double lanes = pow(2, round(log2(fmax(1, rate / (0.8 * gcz_link_peak(1, 1))))));
        gcz_case_add(self, "copies_slow", GCZ_SEVERITY_WARNING, _("Copies are very slow"),
                     _("Pinned copies reached %s, about what a first-generation x%.0f PCIe link "
                       "carries. Background programs do not cause that. The card is probably in a "
                       "narrow slot or riser, or not seated well."),
                     rate_text, lanes);
    }
}

static gboolean is_superchip(const GczCase *self)
{
    const GczCard *card = self->expected->identity.card;
    return card != NULL && self->expected->is_server && card->capability >= 90 &&
           isnan(card->lanes);
}

static void superchip_copies(GczCase *self, double rate)
{
    g_autofree char *rate_text = gcz_format_number(rate, GCZ_UNIT_BYTE_RATE, 3);
    if (rate < SLOW_SUPERCHIP_COPY)
        gcz_case_add(self, "copies_slow", GCZ_SEVERITY_WARNING, _("Copies are far below the link"),
                     _("Pinned copies reached %s, where a GPU that is joined to its CPU by NVLink "
                       "moves hundreds of GB/s. Run on that CPU's NUMA node."),
                     rate_text);
}

/* bandwidthTest does not say what the link was, so only the model's own can be held against it. Its
 * first copies may find the link asleep, and a narrow one slows both directions. */
static void copies_without_link(GczCase *self)
{
    const GczIdentity *identity = &self->expected->identity;
    double rate = fmax(undisturbed(self->values, GCZ_ID(copy, h2d_pinned)),
                       undisturbed(self->values, GCZ_ID(copy, d2h_pinned)));
    double wire = gcz_link_peak(identity->link_generation, identity->lanes);
    if (self->expected->is_jetson || identity->partition != GCZ_PARTITION_NONE ||
        rate >= LOW_LINK_SHARE * wire)
        return;
    if (isnan(wire)) {
        slow_copies(self, rate, wire);
        return;
    }
    g_autofree char *rate_text = gcz_format_number(rate, GCZ_UNIT_BYTE_RATE, 3);
    g_autofree char *wire_text = gcz_format_number(wire, GCZ_UNIT_BYTE_RATE, 3);
    /* A laptop may wire four lanes by design. */
    gboolean is_far = rate < SLOW_COPY || (rate < fmin(FOUR_LANES, wire / 5) &&
                                           identity->card->kind != GCZ_CARD_LAPTOP);
    gcz_case_add(self, "copies_slow", is_far ? GCZ_SEVERITY_WARNING : GCZ_SEVERITY_NOTE,
                 _("Copies are slower than the card allows"),
                 _("Pinned copies reached %s, where this model's link can carry %s. The usual "
                   "cause is an older or narrower slot, a riser, Thunderbolt, or memory on another "
                   "NUMA node. Work within the GPU is no slower for it."),
                 rate_text, wire_text);
}

void gcz_rules_link(GczCase *self)
{
    /* An idle link is slow by design, so it is judged only if data crossed it. */
    double rate = host_rate(self->values, self->scope);
    if (isnan(rate) || gcz_case_number(self, GCZ_ID(core, integrated)) > 0)
        return;
    if (is_superchip(self)) {
        superchip_copies(self, rate);
        return;
    }
    if (gcz_report_is_from_bandwidth_test(self->report)) {
        copies_without_link(self);
        return;
    }
    double wire = gcz_link_peak(gcz_case_condition(self, link_generation),
                                gcz_case_condition(self, link_width));
    /* Then the data took another way, or the link was read at rest. */
    if (rate > wire)
        return;
    width(self);
    generation(self);
    GczPartition partition = self->expected->identity.partition;
    if (partition != GCZ_PARTITION_VGPU && partition != GCZ_PARTITION_MPS)
        slow_copies(self, rate, wire);
    if (wire > 0)
        gcz_case_cover(self, "%s", _("Its copies were held against its PCIe link."));
}

static double least_host_rate(const GczDevice *device)
{
    return fmin(host_rate(device->values, GCZ_SCOPE_RUN),
                host_rate(device->values, GCZ_SCOPE_CHECK));
}

/* The least that a healthy pair reaches. */
static double peer_floor(const GczCase *self, int index)
{
    const GczCard *card = self->expected->identity.card;
    double slower_link = least_host_rate(self->device);
    gboolean same_model = TRUE;
    for (guint i = 0; i < self->report->devices->len; i++) {
        const GczDevice *other = gcz_report_device(self->report, i);
        if (other->index != index)
            continue;
        slower_link = fmin(slower_link, least_host_rate(other));
        same_model = g_strcmp0(gcz_values_text(other->values, GCZ_ID(core, name)),
                               gcz_values_text(self->values, GCZ_ID(core, name))) == 0;
    }
    /* Before Ampere, some pairs of a healthy server have no link between them. */
    if (same_model && card != NULL && card->capability >= 80 && card->nvlinks > 0)
        return LOW_NVLINK_SHARE * card->nvlinks * NVLINK_RATE;
    return LOW_PEER_SHARE * slower_link;
}

void gcz_rules_peers(GczCase *self)
{
    const GczValue *failed = NULL;
    const GczValue *slowest = NULL;
    double floor = NAN;
    for (guint i = 0; i < self->values->list->len; i++) {
        const GczValue *value = self->values->list->pdata[i];
        if (!g_str_has_prefix(value->id, gcz_peer_row.id))
            continue;
        if (value->state == GCZ_STATE_FAILED && value->tags == 0 && failed == NULL)
            failed = value;
        if (isnan(undisturbed(self->values, value->id)) ||
            (slowest != NULL && slowest->number <= value->number))
            continue;
        double least =
            peer_floor(self, (int)g_ascii_strtoll(value->id + strlen(gcz_peer_row.id), NULL, 10));
        if (value->number < least) {
            slowest = value;
            floor = least;
        }
    }
    if (failed != NULL) {
        g_autofree char *label = gcz_row_label(failed->id);
        g_autofree char *why = gcz_translate(failed->reason != NULL ? failed->reason : "");
        gcz_case_add(self, "peer_failed", GCZ_SEVERITY_WARNING,
                     _("Peer access is advertised, but fails"),
                     _("%s: %s Programs for several GPUs may hang or crash. Check the IOMMU, ACS "
                       "and Resizable BAR in the "
                       "firmware; NCCL_P2P_DISABLE=1 works around it."),
                     label, why);
    } else if (slowest != NULL) {
        g_autofree char *label = gcz_row_label(slowest->id);
        g_autofree char *rate = gcz_format_number(slowest->number, GCZ_UNIT_BYTE_RATE, 3);
        g_autofree char *least = gcz_format_number(floor, GCZ_UNIT_BYTE_RATE, 2);
        gcz_case_add(self, "peer_slow", GCZ_SEVERITY_WARNING, _("Copies between GPUs are too slow"),
                     _("%s: %s, where a healthy pair exceeds %s. Check any NVLinks with "
                       "“nvidia-smi nvlink -s” and "
                       "the fabric manager, and ACS and the IOMMU in the firmware."),
                     label, rate, least);
    }
}
