/* The measured rates and latencies. A list for model/rows.h. */
ROW(compute, fp32, ARITHMETIC, FLOP_RATE, N_("FP32"),
    N_("Single-precision multiply-adds, counted as two operations each. This is the TFLOPS figure "
       "of a datasheet."),
    .rate = GCZ_RATE_FP32, .column = "fp32")
ROW(compute, fp64, ARITHMETIC, FLOP_RATE, N_("FP64"),
    N_("Double-precision multiply-adds, which simulations need. Most consumer cards are slow at "
       "them by design."),
    .rate = GCZ_RATE_FP64)
ROW(compute, fp16, ARITHMETIC, FLOP_RATE, N_("FP16"),
    N_("Half-precision multiply-adds on packed pairs, without matrix instructions."),
    .rate = GCZ_RATE_FP16)
ROW(compute, bf16, ARITHMETIC, FLOP_RATE, N_("BF16"),
    N_("Multiply-adds on packed pairs of bfloat16, which has the range of FP32 in half the bits."),
    .rate = GCZ_RATE_BF16)
ROW(compute, int64, ARITHMETIC, OP_RATE, N_("INT64"),
    N_("64-bit integer multiply-adds. Each takes several instructions, so there is no single "
       "peak."))
ROW(compute, int32, ARITHMETIC, OP_RATE, N_("INT32"),
    N_("32-bit integer multiply-adds, as in indexing, hashing and cryptography."),
    .rate = GCZ_RATE_INT32)
ROW(compute, int24, ARITHMETIC, OP_RATE, N_("INT24"),
    N_("24-bit integer multiply-adds. They were the fast kind on the first CUDA GPUs; today's have "
       "no instruction for them."))
ROW(compute, dp4a, ARITHMETIC, OP_RATE, N_("DP4A"),
    N_("Dot products of four bytes, which run quantised models without tensor cores."),
    .rate = GCZ_RATE_DP4A)
ROW(tensor, fp16, TENSOR, FLOP_RATE, N_("Tensor FP16"),
    N_("Half-precision matrix products summed in FP32, as in mixed-precision training."),
    .rate = GCZ_RATE_TENSOR_FP16)
ROW(tensor, fp16_acc16, TENSOR, FLOP_RATE, N_("Tensor FP16, FP16 Sum"),
    N_("Half-precision matrix products summed in FP16. GeForce cards do these twice as fast as "
       "with an FP32 sum."),
    .rate = GCZ_RATE_TENSOR_FP16_ACC16)
ROW(tensor, bf16, TENSOR, FLOP_RATE, N_("Tensor BF16"),
    N_("Matrix products in bfloat16, the usual format for training large models."),
    .rate = GCZ_RATE_TENSOR_BF16)
ROW(tensor, tf32, TENSOR, FLOP_RATE, N_("Tensor TF32"),
    N_("Matrix products of FP32 numbers cut to 10 bits of precision. Frameworks use it to speed up "
       "FP32 code."),
    .rate = GCZ_RATE_TENSOR_TF32)
ROW(tensor, fp8, TENSOR, FLOP_RATE, N_("Tensor FP8"),
    N_("Matrix products of 8-bit floats, for the fastest training and inference."),
    .rate = GCZ_RATE_TENSOR_FP8)
ROW(tensor, int8, TENSOR, OP_RATE, N_("Tensor INT8"),
    N_("Matrix products of bytes, for quantised inference."), .rate = GCZ_RATE_TENSOR_INT8)
ROW(tensor, fp64, TENSOR, FLOP_RATE, N_("Tensor FP64"),
    N_("Double-precision matrix products, which only data-centre cards have."),
    .rate = GCZ_RATE_TENSOR_FP64)
ROW(tensor, fp4, TENSOR, FLOP_RATE, N_("Tensor FP4"),
    N_("Matrix products of block-scaled 4-bit floats, new in Blackwell."),
    .rate = GCZ_RATE_TENSOR_FP4)
ROW(tensor, fp16_sparse, TENSOR, FLOP_RATE, N_("Sparse FP16"),
    N_("FP16 matrix products where two of every four weights are zero. The skipped zeros count as "
       "work, as in datasheets."),
    .rate = GCZ_RATE_TENSOR_FP16_SPARSE)
ROW(tensor, int8_sparse, TENSOR, OP_RATE, N_("Sparse INT8"),
    N_("INT8 matrix products where two of every four weights are zero. This is often the "
       "advertised “AI TOPS”."),
    .rate = GCZ_RATE_TENSOR_INT8_SPARSE)
ROW(bandwidth, read, BANDWIDTH, BYTE_RATE, N_("Memory Read"),
    N_("How fast a kernel reads device memory. It limits most GPU programs, language models among "
       "them."),
    .bound = GCZ_BOUND_MEMORY, .column = "read")
ROW(bandwidth, write, BANDWIDTH, BYTE_RATE, N_("Memory Write"),
    N_("How fast a kernel writes device memory."), .bound = GCZ_BOUND_MEMORY)
ROW(bandwidth, copy, BANDWIDTH, BYTE_RATE, N_("Memory Copy Kernel"),
    N_("A kernel that copies device memory, counting the bytes read plus the bytes written."),
    .bound = GCZ_BOUND_MEMORY)
ROW(bandwidth, l2, BANDWIDTH, BYTE_RATE, N_("L2 Read"),
    N_("How fast a kernel reads data that fits in the L2 cache."))
ROW(bandwidth, shared, BANDWIDTH, BYTE_RATE, N_("Shared Memory Read"),
    N_("How fast all multiprocessors together read their shared memory."), .rate = GCZ_RATE_SHARED)
ROW(copy, h2d_pinned, COPIES, BYTE_RATE, N_("To GPU, Pinned"),
    N_("A copy from page-locked host memory. It shows what the link to the GPU really carries."),
    .bound = GCZ_BOUND_LINK, .column = "to gpu")
ROW(copy, h2d_pageable, COPIES, BYTE_RATE, N_("To GPU, Pageable"),
    N_("A copy from ordinary host memory, which the CPU must first move to a pinned buffer."),
    .bound = GCZ_BOUND_LINK)
ROW(copy, d2h_pinned, COPIES, BYTE_RATE, N_("From GPU, Pinned"),
    N_("A copy to page-locked host memory, the fastest way to get results back."),
    .bound = GCZ_BOUND_LINK)
ROW(copy, d2h_pageable, COPIES, BYTE_RATE, N_("From GPU, Pageable"),
    N_("A copy to ordinary host memory, which the CPU must move on from a pinned buffer."),
    .bound = GCZ_BOUND_LINK)
ROW(copy, bidirectional, COPIES, BYTE_RATE, N_("Both Ways at Once"),
    N_("Pinned copies to and from the GPU at the same time, added together."),
    .bound = GCZ_BOUND_BOTH_WAYS)
ROW(copy, h2d_together, COPIES, BYTE_RATE, N_("To GPU, All at Once"),
    N_("This GPU's share of pinned copies while all the chosen GPUs receive at the same time."),
    .bound = GCZ_BOUND_HOST)
ROW(copy, d2h_together, COPIES, BYTE_RATE, N_("From GPU, All at Once"),
    N_("This GPU's share of pinned copies while all the chosen GPUs send at the same time."),
    .bound = GCZ_BOUND_HOST)
ROW(copy, d2d, COPIES, BYTE_RATE, N_("Within the GPU"),
    N_("The driver's copy inside device memory. Bytes count once, though each is read and written, "
       "so the peak is half the memory's."),
    .bound = GCZ_BOUND_HALF_MEMORY)
ROW(latency, launch, LATENCY, SECONDS, N_("Kernel Launch"),
    N_("The time per kernel when tiny ones are launched back to back. Shorter kernels leave the "
       "GPU waiting."),
    .bound = GCZ_BOUND_HOST)
ROW(latency, shared, LATENCY, SECONDS, N_("Shared Memory"),
    N_("The wait for one load from shared memory."))
ROW(latency, l1, LATENCY, SECONDS, N_("L1 Cache"),
    N_("The wait for one load that hits the multiprocessor's own cache."))
ROW(latency, l2, LATENCY, SECONDS, N_("L2 Cache"),
    N_("The wait for one load that hits the cache that all multiprocessors share."))
ROW(latency, dram, LATENCY, SECONDS, N_("Device Memory"),
    N_("The wait for one load that misses every cache. GPUs hide it by running other threads."))
ROW(latency, host, LATENCY, SECONDS, N_("Host Memory"),
    N_("The wait for one load from pinned host memory, across the link and back."),
    .bound = GCZ_BOUND_HOST)
