/* Bandwidth of device memory, L2 and shared memory, and the roofline.
 *
 * A streaming block moves one tile. grid.x covers the buffer and grid.y repeats it, so that one
 * launch lasts long enough whatever the buffer's size. */
#include "chains.cuh"

static __device__ uint4 pattern(const GczKernelArgs &args, uint32_t vector)
{
    uint32_t first = gcz_pattern_word(&args, 4 * vector);
    return {first, first + args.spacing, first + 2 * args.spacing, first + 3 * args.spacing};
}

/* Index of this thread's `i`th vector in a tile of VECTORS a thread. */
template <int VECTORS> static __device__ uint32_t vector_index(int i)
{
    return (blockIdx.x * VECTORS + i) * GCZ_BLOCK_THREADS + threadIdx.x;
}

/* Reads this thread's share of a tile, past L1. Zero if it held the pattern. */
static __device__ uint32_t read_differences(const GczKernelArgs &args)
{
    const uint4 *source = reinterpret_cast<const uint4 *>(args.source);
    uint4 found[GCZ_READ_VECTORS];
#pragma unroll
    for (int i = 0; i < GCZ_READ_VECTORS; i++)
        found[i] = __ldcg(source + vector_index<GCZ_READ_VECTORS>(i));
    uint32_t differences = 0;
#pragma unroll
    for (int i = 0; i < GCZ_READ_VECTORS; i++) {
        uint4 wanted = pattern(args, vector_index<GCZ_READ_VECTORS>(i));
        differences |= (found[i].x ^ wanted.x) | (found[i].y ^ wanted.y) | (found[i].z ^ wanted.z) |
                       (found[i].w ^ wanted.w);
    }
    return differences;
}

/* The checksum counts the threads that found the pattern. */
GCZ_KERNEL(stream_read, GCZ_BLOCK_THREADS)
{
    int matches = __syncthreads_count(read_differences(args) == 0);
    if (threadIdx.x == 0)
        add_to(&tally_of(args)->checksum, matches);
}

GCZ_KERNEL(stream_write, GCZ_BLOCK_THREADS)
{
    uint32_t index = vector_index<1>(0);
    reinterpret_cast<uint4 *>(args.target)[index] = pattern(args, index);
}

GCZ_KERNEL(stream_copy, GCZ_BLOCK_THREADS)
{
    uint32_t index = vector_index<1>(0);
    reinterpret_cast<uint4 *>(args.target)[index] =
        reinterpret_cast<const uint4 *>(args.source)[index];
}

/* Adds the source to the target, a word to each thread. */
GCZ_KERNEL(vector_add, GCZ_BLOCK_THREADS)
{
    uint32_t index = vector_index<1>(0);
    reinterpret_cast<uint32_t *>(args.target)[index] +=
        reinterpret_cast<const uint32_t *>(args.source)[index];
}

/* Each thread sums its own vectors of the pattern over and over, free of bank conflicts. */
GCZ_KERNEL(shared_read, GCZ_BLOCK_THREADS)
{
    Stopwatch start = Stopwatch::now();
    __shared__ uint4 tile[GCZ_SHARED_VECTORS][GCZ_BLOCK_THREADS];
    for (int i = 0; i < GCZ_SHARED_VECTORS; i++)
        tile[i][threadIdx.x] = pattern(args, i * GCZ_BLOCK_THREADS + threadIdx.x);
    __syncthreads();

    uint32_t own = __cvta_generic_to_shared(&tile[0][threadIdx.x]);
    uint32_t sum = 0;
#pragma unroll 1
    for (uint32_t turn = args.turns; turn > 0; turn--) {
#pragma unroll
        for (int i = 0; i < GCZ_SHARED_TURN; i++) {
            uint4 found;
            asm volatile("ld.volatile.shared.v4.u32 {%0,%1,%2,%3}, [%4];"
                         : "=r"(found.x), "=r"(found.y), "=r"(found.z), "=r"(found.w)
                         : "r"(own + i % GCZ_SHARED_VECTORS * uint32_t(sizeof tile[0])));
            sum += found.x + found.y + found.z + found.w;
        }
    }
    report(args, sum, start);
}

/* Reads a tile, then steps chains that start from what was read: `turns` steps for each thread. */
template <typename T> static __device__ void roofline(const GczKernelArgs &args)
{
    int32_t matched = read_differences(args) == 0;
    Chains<Real<T>> chains(args, [&](int slot) { return matched + slot; });
#pragma unroll 16
    for (uint32_t turn = args.turns; turn > 0; turn--)
        chains.step();
    report_sum(args, chains.checksum());
}

GCZ_KERNEL(roofline_fp32, GCZ_BLOCK_THREADS)
{
    roofline<float>(args);
}

GCZ_KERNEL(roofline_fp64, GCZ_BLOCK_THREADS)
{
    roofline<double>(args);
}
