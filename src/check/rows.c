#include "check/rows.h"

#include <glib/gi18n.h>

const GczRow gcz_check_rows[] = {
    [GCZ_CHECK_VERDICT] =
        GCZ_ROW("health.verdict", CHECK, NONE, N_("Verdict"),
                N_("Pass, Warning or Fail; Incomplete if any part did not run in full.")),
    [GCZ_CHECK_DURATION] =
        GCZ_ROW("health.duration", CHECK, SECONDS, N_("Duration"),
                N_("How long the check ran. Faults that need heat can take ten minutes to show.")),
    [GCZ_CHECK_VECTOR_ADD] = GCZ_ROW(
        "health.vector_add", CHECK, NONE, N_("Vector Addition"),
        N_("The first sign of life: two lists of numbers go to the GPU and their sums come back.")),
    [GCZ_CHECK_MEMORY] = GCZ_ROW("health.memory", CHECK, NONE, N_("Memory Patterns"),
                                 N_("Fills free memory with bit patterns and with each word's own "
                                    "address, and reads every word back.")),
    [GCZ_CHECK_LINK] =
        GCZ_ROW("health.link", CHECK, NONE, N_("Link Under Load"),
                N_("Sends data to the host and back without pause, and checks every word.")),
    [GCZ_CHECK_ARITHMETIC] = GCZ_ROW(
        "health.arithmetic", CHECK, NONE, N_("Arithmetic Load"),
        N_("Keeps every CUDA core busy with random FP32 operands, and checks every launch.")),
    [GCZ_CHECK_TENSOR] = GCZ_ROW("health.tensor", CHECK, NONE, N_("Tensor Load"),
                                 N_("Keeps every tensor core busy with random FP16 operands. "
                                    "Nothing else draws more power.")),
    [GCZ_CHECK_MEMORY_TESTED] =
        GCZ_ROW("health.memory_tested", MEMORY_TEST, BYTES, N_("Memory Tested"),
                N_("How much device memory the test covered.")),
    [GCZ_CHECK_MEMORY_COVERAGE] =
        GCZ_ROW("health.memory_coverage", MEMORY_TEST, FRACTION, N_("Share of Free Memory"),
                N_("Some memory is left for a display, and half on an integrated GPU.")),
    [GCZ_CHECK_MEMORY_PATTERNS] =
        GCZ_ROW("health.memory_patterns", MEMORY_TEST, NONE, N_("Patterns Checked"),
                N_("How many times all of that memory was written and read back.")),
    [GCZ_CHECK_MEMORY_RATE] = GCZ_ROW("health.memory_rate", MEMORY_TEST, BYTE_RATE, N_("Test Rate"),
                                      N_("Bytes written and read each second. A fast test strains "
                                         "the memory as real work does.")),
    [GCZ_CHECK_LINK_RATE] = GCZ_ROW("health.link_rate", LOAD_TEST, BYTE_RATE, N_("Link Rate"),
                                    N_("The rate of the copies to the host and back.")),
    [GCZ_CHECK_ARITHMETIC_BURST] =
        GCZ_ROW("health.arithmetic_burst", LOAD_TEST, FLOP_RATE, N_("FP32 Burst"),
                N_("The rate in short bursts, before the card has warmed up.")),
    [GCZ_CHECK_ARITHMETIC_SUSTAINED] =
        GCZ_ROW("health.arithmetic_sustained", LOAD_TEST, FLOP_RATE, N_("FP32 Sustained"),
                N_("The rate at the end of the load, which is what a long job gets.")),
    [GCZ_CHECK_TENSOR_BURST] =
        GCZ_ROW("health.tensor_burst", LOAD_TEST, FLOP_RATE, N_("Tensor Burst"),
                N_("The rate in short bursts, before the card has warmed up.")),
    [GCZ_CHECK_TENSOR_SUSTAINED] =
        GCZ_ROW("health.tensor_sustained", LOAD_TEST, FLOP_RATE, N_("Tensor Sustained"),
                N_("The rate at the end of the load, which is what a long job gets.")),
};
