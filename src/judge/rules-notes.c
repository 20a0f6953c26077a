/* What is normal, but surprises people. */
#include "judge/rules.h"

#include <glib/gi18n.h>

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
    const GczValue *fp32 = gcz_values_undisturbed(self->values, GCZ_ID(compute, fp32));
    const GczValue *tensor = gcz_values_undisturbed(self->values, GCZ_ID(tensor, fp16));
    if (fp32 != NULL && tensor != NULL && tensor->clock_hz < 0.96 * fp32->clock_hz)
        gcz_case_add(self, "tensor_clock", GCZ_SEVERITY_NOTE,
                     _("The clock drops under tensor load"),
                     _("Tensor kernels ran at %.0f MHz and FP32 at %.0f MHz. The chip does this "
                       "by itself to limit its current, and nvidia-smi does not show it."),
                     tensor->clock_hz / 1e6, fp32->clock_hz / 1e6);
}

static void partitions(GczCase *self)
{
    GczPartition partition = self->expected->identity.partition;
    if (partition == GCZ_PARTITION_MIG)
        gcz_case_add(self, "mig", GCZ_SEVERITY_NOTE, _("This is a MIG slice"), "%s",
                     _("It has only its share of the card's multiprocessors and memory, and peaks "
                       "are for that share. Clocks, temperature and power are the whole card's. "
                       "CUDA hides other GPUs while a slice is in use."));
    else if (partition != GCZ_PARTITION_NONE && !gcz_case_has(self, "shared"))
        gcz_case_add(self, "shared", GCZ_SEVERITY_NOTE, _("This GPU is shared"), "%s",
                     _("Under vGPU or MPS a program may get only a part of the card, so its speed "
                       "can change with its neighbours."));
}

void gcz_rules_notes(GczCase *self)
{
    partitions(self);
    slow_doubles(self);
    pageable_copies(self);
    tensor_clock(self);
}
