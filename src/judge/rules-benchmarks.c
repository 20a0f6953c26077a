/* Findings from the benchmarks' own figures. */
#include "judge/rules.h"

#include "cards/arch.h"
#include "model/error.h"
#include "model/text.h"

#include <glib/gi18n.h>
#include <math.h>

#define LOW_SHARE 0.6
#define LOW_LINK_SHARE 0.5
/* Slower than any full-width link ever was: sixteen first-generation lanes carry about 3 GB/s. */
#define SLOW_COPY 2e9

static gboolean is_shared(const GczCase *self)
{
    return gcz_case_number(self, GCZ_ID(core, vgpu)) > 0 ||
           gcz_case_number(self, GCZ_ID(core, mps)) > 0 ||
           gcz_case_condition(self, other_programs) > 0;
}

/* The value, if it says how fast the GPU itself is. */
static const GczValue *undisturbed(const GczCase *self, const char *id)
{
    const GczValue *value = gcz_values_get(self->values, id);
    gboolean clean = gcz_value_is_trusted(value) && !(value->marks & GCZ_MARK_DISTURBED);
    return clean && !is_shared(self) ? value : NULL;
}

static void failures(GczCase *self)
{
    g_autoptr(GString) labels = g_string_new(NULL);
    const char *reason = NULL;
    guint count = 0;
    for (int i = 0; i < GCZ_N_ROWS; i++) {
        if (!gcz_group_is_measured(gcz_rows[i].group))
            continue;
        const GczValue *value = gcz_values_get(self->values, gcz_rows[i].id);
        if (value == NULL || value->state != GCZ_STATE_FAILED)
            continue;
        if (++count <= 4)
            gcz_text_append_item(labels, "; ", count < 4 ? _(gcz_rows[i].label) : "…");
        reason = reason != NULL ? reason : value->reason;
    }
    if (count == 0)
        return;
    g_autofree char *why = gcz_translate(reason != NULL ? reason : "");
    gcz_case_add(self, "failed", GCZ_SEVERITY_FAULT, _("A benchmark failed"),
                 _("No figure could be given for: %s. %s"), labels->str, why);
}

static void slow_copies(GczCase *self)
{
    const GczValue *to = undisturbed(self, GCZ_ID(copy, h2d_pinned));
    const GczValue *from = undisturbed(self, GCZ_ID(copy, d2h_pinned));
    double rate = fmin(to != NULL ? to->number : NAN, from != NULL ? from->number : NAN);
    double wire = gcz_link_peak(gcz_case_condition(self, link_generation),
                                gcz_case_condition(self, link_width));
    g_autofree char *rate_text = gcz_format_number(rate, GCZ_UNIT_BYTE_RATE, 3);
    if (rate < LOW_LINK_SHARE * wire) {
        g_autofree char *wire_text = gcz_format_number(wire, GCZ_UNIT_BYTE_RATE, 3);
        gcz_case_add(self, "copies_slow", GCZ_SEVERITY_WARNING, _("Copies are far below the link"),
                     _("Pinned copies reached %s on a link that carries %s. Something between "
                       "the card and the memory is narrower or busy: the chipset, a PCIe switch, "
                       "Thunderbolt, or a virtual machine's host. Try a slot that is wired to the "
                       "CPU."),
                     rate_text, wire_text);
    } else if (isnan(wire) && rate < SLOW_COPY &&
               !(gcz_case_number(self, GCZ_ID(core, integrated)) > 0)) {
        double lanes = pow(2, round(log2(fmax(1, rate / (0.8 * gcz_link_peak(1, 1))))));
        gcz_case_add(self, "copies_slow", GCZ_SEVERITY_WARNING, _("Copies are very slow"),
                     _("Pinned copies reached %s, about what a first-generation x%.0f PCIe link "
                       "carries. Background programs do not cause that. The card is probably in a "
                       "narrow slot or riser, or not seated well."),
                     rate_text, lanes);
    }
}

static void low_clock(GczCase *self)
{
    const GczValue *fp32 = undisturbed(self, GCZ_ID(compute, fp32));
    double clock = fp32 != NULL ? fp32->clock_hz : NAN;
    double rated = gcz_case_number(self, GCZ_ID(core, clock));
    /* Low-power server cards sit well below their rated clock whenever they meet their limit. */
    gboolean capped = (gcz_case_limits(self) & GCZ_TAG_POWER_CAP) ||
                      (fp32 != NULL && (fp32->marks & GCZ_MARK_SUSTAINED));
    if (!(clock < (capped ? 0.45 : 0.8) * rated))
        return;
    gcz_case_add(self, "clock_low", GCZ_SEVERITY_WARNING, _("The clock is held low"),
                 _("Kernels ran at %.0f MHz, %.0f%% of the rated %.0f MHz. %s"), clock / 1e6,
                 100 * clock / rated, rated / 1e6,
                 gcz_case_number(self, GCZ_ID(core, integrated)) > 0
                     ? _("Choose a faster power mode with nvpmodel, or run jetson_clocks.")
                     : _("Look for heat, a power-saving profile, or a lock that “nvidia-smi -rgc” "
                         "would lift."));
}

static void low_rates(GczCase *self)
{
    g_autoptr(GString) rows = g_string_new(NULL);
    for (int i = 0; i < GCZ_N_ROWS; i++) {
        if (!gcz_group_is_measured(gcz_rows[i].group))
            continue;
        const GczRow *row = &gcz_rows[i];
        double share = gcz_value_share(undisturbed(self, row->id));
        if (row->group != GCZ_GROUP_COPIES && share < LOW_SHARE)
            g_string_append_printf(rows, "%s%s %.0f%%", rows->len > 0 ? "; " : "", _(row->label),
                                   100 * share);
    }
    if (rows->len > 0)
        gcz_case_add(self, "rate_low", GCZ_SEVERITY_WARNING, _("A rate is far below its peak"),
                     _("Share of the peak: %s. The GPU may be shared with a busy desktop or "
                       "another machine, or be a cut-down model. Close other programs and "
                       "measure again; if it stays, run the health check."),
                     rows->str);
}

static void slow_doubles(GczCase *self)
{
    double ratio =
        gcz_case_number(self, GCZ_ID(compute, fp32)) / gcz_case_number(self, GCZ_ID(compute, fp64));
    if (ratio > 7 && !(gcz_case_number(self, GCZ_ID(core, fp64_ratio)) < ratio / 2))
        gcz_case_add(self, "fp64_slow", GCZ_SEVERITY_NOTE, _("FP64 is slow by design"),
                     _("FP32 is %.0f times as fast. GeForce and most workstation cards have very "
                       "few double-precision units; use FP32 where it is precise enough."),
                     ratio);
}

static void pageable_copies(GczCase *self)
{
    double ratio = gcz_case_number(self, GCZ_ID(copy, h2d_pinned)) /
                   gcz_case_number(self, GCZ_ID(copy, h2d_pageable));
    if (ratio > 1.4)
        gcz_case_add(self, "pageable", GCZ_SEVERITY_NOTE, _("Pageable copies are slower"),
                     _("Pinned copies are %.1f times as fast, because pageable ones wait for the "
                       "CPU to copy the data first. Allocate with cudaMallocHost, or use "
                       "pin_memory in PyTorch."),
                     ratio);
}

static void tensor_clock(GczCase *self)
{
    const GczValue *fp32 = undisturbed(self, GCZ_ID(compute, fp32));
    const GczValue *tensor = undisturbed(self, GCZ_ID(tensor, fp16));
    if (fp32 != NULL && tensor != NULL && tensor->clock_hz < 0.96 * fp32->clock_hz)
        gcz_case_add(self, "tensor_clock", GCZ_SEVERITY_NOTE,
                     _("The clock drops under tensor load"),
                     _("Tensor kernels ran at %.0f MHz and FP32 at %.0f MHz. The chip does this "
                       "by itself to limit its current, and nvidia-smi does not show it."),
                     tensor->clock_hz / 1e6, fp32->clock_hz / 1e6);
}

static void partitions(GczCase *self)
{
    if (gcz_case_number(self, GCZ_ID(core, mig)) > 0)
        gcz_case_add(self, "mig", GCZ_SEVERITY_NOTE, _("This is a MIG slice"), "%s",
                     _("It has only its share of the card's multiprocessors and memory, and peaks "
                       "are for that share. Clocks, temperature and power are the whole card's. "
                       "CUDA hides other GPUs while a slice is in use."));
    if (gcz_case_number(self, GCZ_ID(core, vgpu)) > 0 ||
        gcz_case_number(self, GCZ_ID(core, mps)) > 0)
        gcz_case_add(self, "shared", GCZ_SEVERITY_NOTE, _("This GPU is shared"), "%s",
                     _("Under vGPU or MPS a program may get only a part of the card, so low "
                       "figures are not held against it."));
}

void gcz_rules_benchmarks(GczCase *self)
{
    failures(self);
    slow_copies(self);
    low_clock(self);
    low_rates(self);
    partitions(self);
    slow_doubles(self);
    pageable_copies(self);
    tensor_clock(self);
}
