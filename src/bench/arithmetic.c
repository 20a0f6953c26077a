/* Multiply-add throughput of the CUDA cores; kernels/arithmetic.cu. Work is loop turns. */
#include "bench/families.h"

#include "model/error.h"

#include <glib/gi18n.h>

static gboolean prepare(GczTrial *trial, GError **error)
{
    const GczBenchmark *benchmark = trial->benchmark;
    if (trial->session->gpu->arch.rates[benchmark->row->rate] == 0)
        return gcz_fail(error, GCZ_ERROR_UNSUPPORTED,
                        N_("This GPU has no instruction for this number type."));
    /* Older assemblers give Hopper's BF16 work to only one of its two pipelines. */
    trial->below_peak = CUDA_VERSION < 12080 && benchmark->row->rate == GCZ_RATE_BF16 &&
                        trial->session->gpu->capability == 90;
    if (trial->below_peak)
        trial->caveat = N_("Kernels built before CUDA 12.8 reach only half of this GPU's rate.");
    return gcz_trial_fill_gpu(trial, GCZ_MODULE_ARITHMETIC, benchmark->kernel, error);
}

static gboolean sample(GczTrial *trial, GczSample *sample, GError **error)
{
    const GczBenchmark *benchmark = trial->benchmark;
    GczKernelArgs args;
    guint64 checksum = 0;
    if (!gcz_trial_run_turns(trial, &args, sample, &checksum, error))
        return FALSE;
    sample->amount = (double)trial->blocks * GCZ_BLOCK_THREADS * args.turns *
                     benchmark->chain.turn * benchmark->chain.operations;
    return gcz_verify(
        checksum,
        gcz_answer_chains(benchmark->chain.kind, benchmark->chain.turn, &args, trial->blocks),
        benchmark->chain.bits, error);
}

const GczFamily gcz_family_arithmetic = {prepare, sample, 0.005, 0};
