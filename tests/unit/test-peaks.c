#include "cards/arch.h"

#include <math.h>

static const GczRate columns[] = {
    GCZ_RATE_FP32,        GCZ_RATE_FP64,        GCZ_RATE_FP16,        GCZ_RATE_TENSOR_FP16_ACC16,
    GCZ_RATE_TENSOR_FP16, GCZ_RATE_TENSOR_BF16, GCZ_RATE_TENSOR_TF32, GCZ_RATE_TENSOR_FP8,
    GCZ_RATE_TENSOR_INT8, GCZ_RATE_TENSOR_FP64, GCZ_RATE_TENSOR_FP4,
};

/* Figures from NVIDIA's datasheets and whitepapers; 0 where none is published. */
static const struct {
    const char *name;
    int capability, multiprocessors;
    double mhz, tensor_mhz, memory_mhz, bus_bits, memory_gbs;
    double tera[G_N_ELEMENTS(columns)];
} cards[] = {
    {"Tesla K40m", 35, 15, 876, 876, 3004, 384, 288.4, {5.046, 1.682, 0, 0, 0, 0, 0, 0, 0, 0, 0}},
    {"Tesla P100 SXM2",
     60,
     56,
     1480,
     1480,
     703,
     4096,
     720,
     {10.6, 5.3, 21.2, 0, 0, 0, 0, 0, 0, 0, 0}},
    {"GeForce GTX 1080 Ti",
     61,
     28,
     1582,
     1582,
     5505,
     352,
     484,
     {11.3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}},
    {"Tesla V100 SXM2",
     70,
     80,
     1530,
     1530,
     877,
     4096,
     900,
     {15.7, 7.8, 31.4, 125, 125, 0, 0, 0, 0, 0, 0}},
    {"Tesla T4", 75, 40, 1590, 1590, 5001, 256, 320, {8.1, 0, 0, 0, 65, 0, 0, 0, 130, 0, 0}},
    {"GeForce RTX 2080 Ti FE",
     75,
     68,
     1635,
     1635,
     7000,
     352,
     616,
     {14.2, 0, 28.5, 113.8, 56.9, 0, 0, 0, 227.7, 0, 0}},
    {"Quadro RTX 6000",
     75,
     72,
     1770,
     1770,
     7000,
     384,
     672,
     {16.3, 0, 32.6, 130.5, 130.5, 0, 0, 0, 261.0, 0, 0}},
    {"A100 SXM4 40GB",
     80,
     108,
     1410,
     1410,
     1215,
     5120,
     1555,
     {19.5, 9.7, 78, 312, 312, 312, 156, 0, 624, 19.5, 0}},
    {"GeForce RTX 3090",
     86,
     82,
     1695,
     1695,
     9751,
     384,
     936,
     {35.6, 0, 0, 142, 0, 0, 0, 0, 284, 0, 0}},
    {"GeForce RTX 3080",
     86,
     68,
     1710,
     1710,
     0,
     0,
     0,
     {29.8, 0, 0, 0, 59.5, 59.5, 29.8, 0, 0, 0, 0}},
    {"GeForce RTX 4090",
     89,
     128,
     2520,
     2520,
     10501,
     384,
     1008,
     {82.6, 0, 0, 330.3, 165.2, 165.2, 82.6, 330.3, 660.6, 0, 0}},
    {"L40S",
     89,
     142,
     2520,
     2520,
     9000,
     384,
     864,
     {91.6, 0, 0, 0, 362.05, 362.05, 183, 733, 0, 0, 0}},
    {"H100 SXM5 80GB",
     90,
     132,
     1980,
     1830,
     2619,
     5120,
     3352,
     {66.9, 33.5, 133.8, 989.4, 989.4, 989.4, 494.7, 1978.9, 1978.9, 66.9, 0}},
    {"H100 PCIe",
     90,
     114,
     1755,
     1620,
     1593,
     5120,
     2039,
     {51.2, 25.6, 102.4, 756, 756, 756, 378, 1513, 1513, 51.2, 0}},
    {"H200 SXM", 90, 132, 1980, 1830, 3201, 6016, 4800, {0, 0, 0, 0, 0, 989.5, 0, 1979, 0, 0, 0}},
    {"B200 (HGX)", 100, 148, 1965, 0, 3996, 7680, 7700, {75, 37, 0, 0, 0, 0, 0, 0, 0, 37, 0}},
    {"GeForce RTX 5090",
     120,
     170,
     2407,
     2407,
     14001,
     512,
     1792,
     {104.8, 0, 0, 419, 209.5, 209.5, 104.8, 419, 838, 0, 1676}},
    {"RTX PRO 6000 Blackwell Workstation",
     120,
     188,
     2617,
     2617,
     0,
     512,
     1792,
     {0, 0, 0, 503.8, 503.8, 503.8, 251.9, 1007.6, 1007.6, 0, 2015.2}},
};

static void test_peaks_match_the_datasheets(void)
{
    for (gsize i = 0; i < G_N_ELEMENTS(cards); i++) {
        g_test_message("%s", cards[i].name);
        GczArch arch = gcz_arch_lookup(cards[i].capability, cards[i].name);
        for (gsize c = 0; c < G_N_ELEMENTS(columns); c++) {
            gboolean slowed =
                columns[c] >= GCZ_RATE_TENSOR_FP16_ACC16 && columns[c] != GCZ_RATE_TENSOR_FP64;
            double peak = arch.rates[columns[c]] * cards[i].multiprocessors *
                          (slowed ? cards[i].tensor_mhz : cards[i].mhz) / 1e6;
            if (cards[i].tera[c] > 0)
                g_assert_cmpfloat_with_epsilon(peak / cards[i].tera[c], 1, 0.015);
        }
        if (cards[i].memory_mhz > 0)
            g_assert_cmpfloat_with_epsilon(
                gcz_memory_peak(1e6 * cards[i].memory_mhz, cards[i].bus_bits) / 1e9 /
                    cards[i].memory_gbs,
                1, 0.015);
    }
}

static double rate(int capability, const char *name, GczRate which)
{
    return gcz_arch_lookup(capability, name).rates[which];
}

static void test_exceptions(void)
{
    g_assert_cmpfloat(rate(75, "NVIDIA GeForce GTX 1660 SUPER", GCZ_RATE_TENSOR_FP16), ==, 0);
    g_assert_cmpfloat(rate(75, "Quadro T1000", GCZ_RATE_TENSOR_INT8), ==, 0);
    g_assert_cmpfloat(rate(75, "Tesla T4", GCZ_RATE_TENSOR_INT8), ==, 2048);
    g_assert_cmpfloat(rate(75, "Tesla T4", GCZ_RATE_TENSOR_INT8_SPARSE), ==, 0);
    g_assert_cmpfloat(rate(89, "NVIDIA GeForce RTX 4090", GCZ_RATE_TENSOR_FP16_SPARSE), ==, 1024);
    g_assert_cmpfloat(rate(90, "NVIDIA H200", GCZ_RATE_FP64), ==, 128);
    g_assert_cmpfloat(rate(90, "NVIDIA H20", GCZ_RATE_TENSOR_FP16), ==, 1024);
    g_assert_cmpfloat(rate(89, "NVIDIA L20", GCZ_RATE_TENSOR_FP16), ==, 512);
    g_assert_cmpfloat(rate(86, "NVIDIA A10G", GCZ_RATE_TENSOR_FP16), ==, 512);
    g_assert_cmpfloat(rate(120, "NVIDIA GeForce RTX 5999", GCZ_RATE_TENSOR_FP16), ==, 512);
    g_assert_cmpfloat(rate(120, "NVIDIA RTX PRO 5999", GCZ_RATE_TENSOR_FP16), ==, 1024);
    g_assert_true(isnan(rate(90, "NVIDIA H800", GCZ_RATE_FP64)));
    g_assert_true(isnan(rate(89, "NVIDIA L40", GCZ_RATE_TENSOR_BF16)));
    g_assert_cmpfloat(rate(80, "NVIDIA CMP 170HX", GCZ_RATE_FP32), ==, 4);
    g_assert_true(isnan(rate(80, "NVIDIA CMP 170HX", GCZ_RATE_FP16)));
    g_assert_true(isnan(rate(75, "NVIDIA TITAN RTX", GCZ_RATE_TENSOR_FP16)));
    g_assert_true(isnan(rate(120, "NVIDIA GeForce RTX 5090 D v2", GCZ_RATE_TENSOR_FP4)));
    g_assert_true(isnan(rate(152, "Anything", GCZ_RATE_FP32)));
    g_assert_true(isnan(gcz_memory_peak(0, 256)));
}

static void test_link(void)
{
    g_assert_cmpfloat(gcz_link_peak(1, 1), ==, 250e6);
    g_assert_cmpfloat_with_epsilon(gcz_link_peak(3, 16), 15.75e9, 0.01e9);
    g_assert_cmpfloat_with_epsilon(gcz_link_peak(6, 16), 121e9, 0.01e9);
    g_assert_true(isnan(gcz_link_peak(7, 16)) && isnan(gcz_link_peak(NAN, 16)));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/peaks/datasheets", test_peaks_match_the_datasheets);
    g_test_add_func("/peaks/exceptions", test_exceptions);
    g_test_add_func("/peaks/link", test_link);
    return g_test_run();
}
