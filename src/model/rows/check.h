/* What the health check leaves in a report. A list for model/rows.h. */
ROW(health, verdict, CHECK, NONE, N_("Verdict"),
    N_("Pass, Warning or Fail; Incomplete if any part did not run in full."))
ROW(health, duration, CHECK, SECONDS, N_("Duration"),
    N_("How long the check ran. Faults that need heat can take ten minutes to show."))

ROW(health, vector_add, CHECK, NONE, N_("Vector Addition"),
    N_("The first sign of life: two lists of numbers go to the GPU and their sums come back."))
ROW(health, link, CHECK, NONE, N_("Link Under Load"),
    N_("Sends data to the host and back without pause, and checks every word."))
ROW(health, units, CHECK, NONE, N_("Every Unit"),
    N_("Gives each unit of every SM the same random operands, and compares every bit."))
ROW(health, memory, CHECK, NONE, N_("Memory Patterns"),
    N_("Fills free memory with bit patterns and with each word's own address, and reads every word "
       "back."))
ROW(health, arithmetic, CHECK, NONE, N_("Arithmetic Load"),
    N_("Keeps every CUDA core busy with random FP32 operands, and checks every launch."))
ROW(health, steps, CHECK, NONE, N_("Load Steps"),
    N_("Steps between a partial load, where clock and voltage are highest, and a full one. Each "
       "lasts a second or more."))
ROW(health, tensor, CHECK, NONE, N_("Tensor Load"),
    N_("Keeps every tensor core busy with random FP16 operands. Nothing else draws more power."))
ROW(health, retention, CHECK, NONE, N_("Memory Retention"),
    N_("Reads back the data that has lain in memory untouched during the loads."))
ROW(health, combined, CHECK, NONE, N_("Memory Under Load"),
    N_("Tests memory with moving inversions and random data while arithmetic runs beside it, so "
       "that both are hot."))
ROW(health, units_hot, CHECK, NONE, N_("Every Unit, Hot"),
    N_("Tries each unit of every SM again, straight after the heaviest load."))

#define UNIT(name, label)                                                                          \
    ROW(health, unit_##name, UNIT_TEST, NONE, label,                                               \
        N_("The number of SMs on which this unit gave the right results."))
UNIT(fp32, N_("FP32"))
UNIT(fp64, N_("FP64"))
UNIT(fp16, N_("FP16"))
UNIT(bf16, N_("BF16"))
UNIT(int64, N_("INT64"))
UNIT(int32, N_("INT32"))
UNIT(int24, N_("INT24"))
UNIT(dp4a, N_("DP4A"))
UNIT(sfu, N_("Special Functions"))
UNIT(atomic, N_("Atomics"))
UNIT(shared, N_("Shared Memory"))
UNIT(l1, N_("L1 Cache"))
UNIT(l2, N_("L2 Cache"))
UNIT(tensor_fp16, N_("Tensor FP16"))
UNIT(tensor_fp16_acc16, N_("Tensor FP16, FP16 Sum"))
UNIT(tensor_bf16, N_("Tensor BF16"))
UNIT(tensor_tf32, N_("Tensor TF32"))
UNIT(tensor_fp8, N_("Tensor FP8"))
UNIT(tensor_int8, N_("Tensor INT8"))
UNIT(tensor_fp64, N_("Tensor FP64"))
UNIT(tensor_fp4, N_("Tensor FP4"))
UNIT(tensor_fp16_sparse, N_("Sparse FP16"))
UNIT(tensor_int8_sparse, N_("Sparse INT8"))
#undef UNIT

ROW(health, memory_tested, MEMORY_TEST, BYTES, N_("Memory Tested"),
    N_("How much device memory the test covered."))
ROW(health, memory_paged_out, MEMORY_TEST, BYTES, N_("Moved to System RAM"),
    N_("What Windows kept in the computer's memory instead of the card's. It does not count as "
       "tested."))
ROW(health, memory_coverage, MEMORY_TEST, FRACTION, N_("Share of Free Memory"),
    N_("Some memory is left for a display, and half on an integrated GPU."))
ROW(health, memory_patterns, MEMORY_TEST, NONE, N_("Patterns Checked"),
    N_("How many times all of that memory was written and read back."))
ROW(health, memory_errors, MEMORY_TEST, NONE, N_("Wrong Words"),
    N_("How many times a word of 32 bits came back different from what was written."))
ROW(health, retention_time, MEMORY_TEST, SECONDS, N_("Retention Time"),
    N_("How long data lay untouched before it was read back."))
ROW(health, memory_rate, MEMORY_TEST, BYTE_RATE, N_("Test Rate"),
    N_("Bytes written and read each second. A fast test strains the memory as real work does."),
    .bound = GCZ_BOUND_MEMORY)
ROW(health, combined_traffic, MEMORY_TEST, BYTE_RATE, N_("Test Rate Under Load"),
    N_("Bytes written and read each second with arithmetic beside them. Every one is checked."))

ROW(health, link_rate, LOAD_TEST, BYTE_RATE, N_("Link Rate"),
    N_("The rate of the copies to the host and back."), .bound = GCZ_BOUND_LINK)
ROW(health, arithmetic_burst, LOAD_TEST, FLOP_RATE, N_("FP32 Burst"),
    N_("The rate in short bursts, before the card has warmed up."), .rate = GCZ_RATE_FP32)
ROW(health, arithmetic_sustained, LOAD_TEST, FLOP_RATE, N_("FP32 Sustained"),
    N_("The rate at the end of the load, which is what a long job gets."), .rate = GCZ_RATE_FP32)
ROW(health, tensor_burst, LOAD_TEST, FLOP_RATE, N_("Tensor Burst"),
    N_("The rate in short bursts, before the card has warmed up."), .rate = GCZ_RATE_TENSOR_FP16)
ROW(health, tensor_sustained, LOAD_TEST, FLOP_RATE, N_("Tensor Sustained"),
    N_("The rate at the end of the load, which is what a long job gets."),
    .rate = GCZ_RATE_TENSOR_FP16)
ROW(health, efficiency, LOAD_TEST, FLOP_PER_JOULE, N_("Work per Watt"),
    N_("The sustained rate of the heaviest load, over the power that it drew."))
ROW(health, combined_arithmetic, LOAD_TEST, FLOP_RATE, N_("Beside the Memory Test"),
    N_("The arithmetic that ran while the memory was kept busy."))
