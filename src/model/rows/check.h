/* What the health check leaves in a report. A list for model/rows.h. */
ROW(health, verdict, CHECK, NONE, N_("Verdict"),
    N_("Pass, Warning or Fail; Incomplete if any part did not run in full."))
ROW(health, duration, CHECK, SECONDS, N_("Duration"),
    N_("How long the check ran. Faults that need heat can take ten minutes to show."))
ROW(health, vector_add, CHECK, NONE, N_("Vector Addition"),
    N_("The first sign of life: two lists of numbers go to the GPU and their sums come back."))
ROW(health, memory, CHECK, NONE, N_("Memory Patterns"),
    N_("Fills free memory with bit patterns and with each word's own address, and reads every word "
       "back."))
ROW(health, link, CHECK, NONE, N_("Link Under Load"),
    N_("Sends data to the host and back without pause, and checks every word."))
ROW(health, arithmetic, CHECK, NONE, N_("Arithmetic Load"),
    N_("Keeps every CUDA core busy with random FP32 operands, and checks every launch."))
ROW(health, tensor, CHECK, NONE, N_("Tensor Load"),
    N_("Keeps every tensor core busy with random FP16 operands. Nothing else draws more power."))
ROW(health, memory_tested, MEMORY_TEST, BYTES, N_("Memory Tested"),
    N_("How much device memory the test covered."))
ROW(health, memory_coverage, MEMORY_TEST, FRACTION, N_("Share of Free Memory"),
    N_("Some memory is left for a display, and half on an integrated GPU."))
ROW(health, memory_patterns, MEMORY_TEST, NONE, N_("Patterns Checked"),
    N_("How many times all of that memory was written and read back."))
ROW(health, memory_rate, MEMORY_TEST, BYTE_RATE, N_("Test Rate"),
    N_("Bytes written and read each second. A fast test strains the memory as real work does."),
    .bound = GCZ_BOUND_MEMORY)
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
