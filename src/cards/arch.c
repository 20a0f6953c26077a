/* Rates come from NVIDIA's programming guides, architecture whitepapers and datasheets.
 * Where sources disagree or are silent, the rate is unknown. */
#include "cards/arch.h"

#include "cards/catalogue.h"

#include <math.h>

#define UNK NAN

typedef struct {
    int capability;
    const char *name;
    /* Results per clock per SM: FP32, FP64, FP16, BF16, INT32 multiply-add, DP4A. */
    float scalar[6];
    /* Dense operations per clock per SM: FP16 with a 16-bit and with a 32-bit accumulator, BF16,
     * TF32, FP8, INT8, FP64, FP4. */
    float tensor[8];
} Generation;

static const Generation generations[] = {
    {20, "Fermi", {32, UNK, 0, 0, UNK, 0}, {0}},
    {21, "Fermi", {48, 4, 0, 0, UNK, 0}, {0}},
    {30, "Kepler", {192, 8, 0, 0, 32, 0}, {0}},
    {35, "Kepler", {192, 64, 0, 0, 32, 0}, {0}},
    {37, "Kepler", {192, 64, 0, 0, 32, 0}, {0}},
    {50, "Maxwell", {128, 4, 0, 0, UNK, 0}, {0}},
    {52, "Maxwell", {128, 4, 0, 0, UNK, 0}, {0}},
    {53, "Maxwell", {128, 4, 256, 0, UNK, 0}, {0}},
    {60, "Pascal", {64, 32, 128, 0, UNK, 0}, {0}},
    {61, "Pascal", {128, 4, 2, 0, UNK, UNK}, {0}},
    {62, "Pascal", {128, 4, 256, 0, UNK, UNK}, {0}},
    {70, "Volta", {64, 32, 128, 0, 64, UNK}, {1024, 1024}},
    {72, "Volta", {64, UNK, 128, 0, 64, UNK}, {1024, UNK, 0, 0, 0, 2048}},
    {75, "Turing", {64, 2, 128, 0, 64, UNK}, {1024, 1024, 0, 0, 0, 2048}},
    {80, "Ampere", {64, 32, 256, 128, 64, UNK}, {2048, 2048, 2048, 1024, 0, 4096, 128}},
    {86, "Ampere", {128, 2, 128, 128, 64, UNK}, {1024, 1024, 1024, 512, 0, 2048}},
    {87, "Ampere", {128, 2, 256, UNK, 64, UNK}, {UNK, UNK, UNK, UNK, 0, 4096}},
    {88, "Ampere", {UNK, UNK, UNK, UNK, UNK, UNK}, {UNK, UNK, UNK, UNK, 0, UNK, UNK}},
    {89, "Ada", {128, 2, 128, 128, 64, UNK}, {1024, 1024, 1024, 512, 2048, 2048}},
    {90, "Hopper", {128, 64, 256, 256, 64, 64}, {4096, 4096, 4096, 2048, 8192, 8192, 256}},
    {100,
     "Blackwell",
     {128, 64, 128, UNK, 64, UNK},
     {8192, 8192, 8192, 4096, 16384, 16384, 128, 32768}},
    {103,
     "Blackwell Ultra",
     {128, 2, 128, UNK, 64, UNK},
     {8192, 8192, 8192, 4096, 16384, UNK, 0, UNK}},
    {110, "Blackwell", {128, 2, UNK, UNK, UNK, UNK}, {8192, UNK, UNK, UNK, UNK, 16384, 0, 32768}},
    {120, "Blackwell", {128, 2, 128, 128, 64, UNK}, {1024, 1024, 1024, 512, 2048, 2048, 0, 4096}},
    {121, "Blackwell", {128, 2, 128, UNK, 64, UNK}, {UNK, 1024, 1024, UNK, UNK, UNK, 0, UNK}},
};

#define BIT(rate) (1U << GCZ_RATE_##rate)
#define WIDE_SUMS (BIT(TENSOR_FP16) | BIT(TENSOR_BF16) | BIT(TENSOR_TF32) | BIT(TENSOR_FP8))
#define OTHER_TENSOR (BIT(TENSOR_FP16_ACC16) | BIT(TENSOR_INT8) | BIT(TENSOR_FP4))

/* What each of a model's caps does to the rates that its generation has. */
static const struct {
    GczCap cap;
    guint rates;
    double factor;
} effects[] = {
    {GCZ_CAP_NO_TENSOR, WIDE_SUMS | OTHER_TENSOR, 0},
    {GCZ_CAP_HALF_SUMS, WIDE_SUMS, 1.0 / 2},
    {GCZ_CAP_QUARTER_TENSOR, WIDE_SUMS | OTHER_TENSOR, 1.0 / 4},
    {GCZ_CAP_SUMS_UNKNOWN, WIDE_SUMS, UNK},
    {GCZ_CAP_NARROW_UNKNOWN, OTHER_TENSOR | BIT(TENSOR_FP8), UNK},
    {GCZ_CAP_FP64_EIGHTH, BIT(FP64), 1.0 / 8},
    {GCZ_CAP_FP64_UNKNOWN, BIT(FP64) | BIT(TENSOR_FP64), UNK},
    {GCZ_CAP_SLOW_FMA, BIT(FP32), 1.0 / 32},
    {GCZ_CAP_SLOW_FMA, ~(BIT(FP32) | BIT(SHARED)), UNK},
    {GCZ_CAP_ALL_UNKNOWN, ~BIT(SHARED), UNK},
};

static const Generation *find_generation(int capability)
{
    /* Thor was numbered 10.1 before CUDA 13. */
    int wanted = capability == 101 ? 110 : capability;
    for (gsize i = 0; i < G_N_ELEMENTS(generations); i++) {
        if (generations[i].capability == wanted)
            return &generations[i];
    }
    return NULL;
}

static void apply_caps(GczArch *arch, GczCap caps)
{
    for (gsize i = 0; i < G_N_ELEMENTS(effects); i++) {
        for (int rate = 0; rate < GCZ_N_RATES && (caps & effects[i].cap); rate++) {
            if ((effects[i].rates >> rate & 1) && arch->rates[rate] != 0)
                arch->rates[rate] *= effects[i].factor;
        }
    }
}

GczArch gcz_arch_lookup(int capability, const char *product)
{
    GczArch arch = {NULL, UNK, UNK, {0}};
    for (int rate = 0; rate < GCZ_N_RATES; rate++)
        arch.rates[rate] = UNK;
    const Generation *generation = find_generation(capability);
    if (generation == NULL)
        return arch;

    arch.name = generation->name;
    arch.cuda_cores = generation->scalar[0];
    for (gsize i = 0; i < G_N_ELEMENTS(generation->scalar); i++)
        arch.rates[GCZ_RATE_FP32 + i] = 2.0 * generation->scalar[i];
    arch.rates[GCZ_RATE_DP4A] *= 4;
    for (gsize i = 0; i < G_N_ELEMENTS(generation->tensor); i++)
        arch.rates[GCZ_RATE_TENSOR_FP16_ACC16 + i] = generation->tensor[i];
    /* 32 banks of 4 bytes. Turing's load unit is narrower than its banks. */
    arch.rates[GCZ_RATE_SHARED] = capability >= 50 && capability != 75 ? 128 : UNK;
    apply_caps(&arch, gcz_model_caps(product, capability));

    double sparsity = capability >= 80 ? 2 : 0;
    arch.rates[GCZ_RATE_TENSOR_FP16_SPARSE] =
        sparsity > 0 ? sparsity * arch.rates[GCZ_RATE_TENSOR_FP16] : 0;
    arch.rates[GCZ_RATE_TENSOR_INT8_SPARSE] =
        sparsity > 0 ? sparsity * arch.rates[GCZ_RATE_TENSOR_INT8] : 0;
    arch.tensor_cores = capability >= 80 ? 4 : 8;
    if (arch.rates[GCZ_RATE_TENSOR_FP16_ACC16] == 0)
        arch.tensor_cores = 0;
    return arch;
}

double gcz_memory_peak(double clock_hz, double bus_bits)
{
    /* The driver's clock is half the data rate for every kind of GDDR and HBM. */
    return clock_hz > 0 && bus_bits > 0 ? 2 * clock_hz * bus_bits / 8 : NAN;
}

double gcz_link_peak(double generation, double lanes)
{
    static const double bits_per_lane[] = {
        2.5e9 * 8 / 10,   5e9 * 8 / 10,     8e9 * 128 / 130,
        16e9 * 128 / 130, 32e9 * 128 / 130, 64e9 * 242 / 256,
    };
    const int known = G_N_ELEMENTS(bits_per_lane);
    if (!(generation >= 1 && generation <= known && lanes >= 1))
        return NAN;
    return bits_per_lane[(int)generation - 1] / 8 * lanes;
}
