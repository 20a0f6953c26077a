/* Tensor core throughput; kernels/mma.cu, wgmma.cu and fp4.cu. Work is loop turns. */
#include "bench/families.h"

#include "model/error.h"

#include <glib/gi18n.h>

#define LATER 999
#define WARPS (GCZ_BLOCK_THREADS / GCZ_WARP_THREADS)

#define VARIANT(format, first, last, module, instruction, m, n, k, tiles, chains, sparse)          \
    {                                                                                              \
        format, first, last, GCZ_MODULE_##module, format "_m" #m "n" #n "k" #k,                    \
            instruction " m" #m "n" #n "k" #k,                                                     \
        {                                                                                          \
            m, n, k, tiles, chains, sparse                                                         \
        }                                                                                          \
    }
#define WGMMA(format, k, sparse) VARIANT(format, 90, 90, WGMMA, "wgmma", 64, 256, k, 2, 1, sparse)
#define MMA_IN(module, format, first, last, m, k, tiles_a_warp, sparse)                            \
    VARIANT(format, first, last, module, "mma.sync", m, 8, k,                                      \
            (tiles_a_warp)*WARPS *GCZ_MMA_CHAINS, GCZ_MMA_CHAINS, sparse)
#define MMA(format, first, last, m, k) MMA_IN(MMA, format, first, last, m, k, 1, false)

/* The first that fits is used. */
const GczTensorVariant gcz_tensor_variants[] = {
    WGMMA("fp16", 16, false),
    WGMMA("fp16_acc16", 16, false),
    WGMMA("bf16", 16, false),
    WGMMA("tf32", 8, false),
    WGMMA("fp8", 32, false),
    WGMMA("int8", 32, false),
    WGMMA("fp16_sparse", 32, true),
    WGMMA("int8_sparse", 64, true),
    MMA("fp16", 80, LATER, 16, 16),
    MMA("fp16_acc16", 80, LATER, 16, 16),
    MMA("bf16", 80, LATER, 16, 16),
    MMA("tf32", 80, LATER, 16, 8),
    MMA("int8", 80, LATER, 16, 32),
    MMA_IN(MMA, "fp16_sparse", 80, LATER, 16, 32, 1, true),
    MMA_IN(MMA, "int8_sparse", 80, LATER, 16, 64, 1, true),
    /* Elsewhere the assembler rewrites FP8 as FP16 and moves it out of the loop. */
    MMA("fp8", 89, 89, 16, 32),
    MMA("fp8", 120, 121, 16, 32),
    MMA_IN(FP4, "fp4", 120, 121, 16, 64, 1, false),
    MMA("fp64", 90, 100, 16, 8),
    MMA("fp64", 80, 80, 8, 4),
    MMA("fp16", 75, 75, 16, 8),
    MMA("fp16_acc16", 75, 75, 16, 8),
    MMA("int8", 75, 75, 8, 16),
    MMA_IN(MMA, "fp16", 70, 72, 8, 4, 4, false),
    MMA_IN(MMA, "fp16_acc16", 70, 72, 8, 4, 4, false),
};

const gsize gcz_n_tensor_variants = G_N_ELEMENTS(gcz_tensor_variants);

const GczTensorVariant *gcz_tensor_variant_for(const char *format, int capability)
{
    for (gsize i = 0; i < gcz_n_tensor_variants; i++) {
        const GczTensorVariant *variant = &gcz_tensor_variants[i];
        if (g_str_equal(variant->format, format) && capability >= variant->first &&
            capability <= variant->last)
            return variant;
    }
    return NULL;
}

static gboolean prepare(GczTrial *trial, GError **error)
{
    const GczBenchmark *benchmark = trial->benchmark;
    const GczGpu *gpu = trial->session->gpu;
    if (gpu->arch.rates[benchmark->row->rate] == 0)
        return gcz_fail(error, GCZ_ERROR_UNSUPPORTED,
                        gpu->arch.tensor_cores == 0
                            ? N_("This GPU has no tensor cores.")
                            : N_("This GPU's tensor cores do not have this format."));
    if (trial->variant == NULL)
        trial->variant = gcz_tensor_variant_for(benchmark->kernel, gpu->capability);
    const GczTensorVariant *variant = trial->variant;
    if (variant == NULL)
        return gcz_fail(error, GCZ_ERROR_UNAVAILABLE,
                        N_("gcudaz has no kernel for this format on this architecture."));

    trial->instruction = variant->instruction;
    trial->below_peak = gpu->capability >= 100 && gpu->capability < 120 &&
                        benchmark->row->rate != GCZ_RATE_TENSOR_FP64;
    if (trial->below_peak)
        trial->caveat = N_("This architecture reaches its peak only with tcgen05 instructions, "
                           "which gcudaz does not use. The card is faster than this.");
    if (!gcz_trial_fill_gpu(trial, variant->module, variant->kernel, error))
        return FALSE;
    /* Two warpgroups keep an SM's tensor cores busy; more only add set-up time. */
    if (variant->module == GCZ_MODULE_WGMMA)
        trial->blocks = gpu->multiprocessors;
    return TRUE;
}

static gboolean sample(GczTrial *trial, GczSample *sample, GError **error)
{
    const GczTensorShape *shape = &((const GczTensorVariant *)trial->variant)->shape;
    GczKernelArgs args;
    guint64 checksum = 0;
    if (!gcz_trial_run_turns(trial, &args, sample, &checksum, error))
        return FALSE;
    double instructions =
        (double)trial->blocks * shape->tiles * (GCZ_MMA_TURN * (double)args.turns + 1);
    sample->amount = 2 * instructions * shape->m * shape->n * shape->k;
    return gcz_verify(checksum, gcz_answer_tensor(shape, &args, trial->blocks), 64, error);
}

/* Short bursts with rests between them: some milliseconds of unbroken tensor work make an H100
 * lower its clock by 5% for the next second, which would leak into the rows that follow. */
const GczFamily gcz_family_tensor = {prepare, sample, 0.0015, 0.002};

/* FP64 draws too little power for that. */
const GczFamily gcz_family_tensor_fp64 = {prepare, sample, 0.005, 0};
