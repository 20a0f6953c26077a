/* Latency: one thread follows a chain of pointers, so each load waits for the one before.
 * Node i points to node (i + stride) mod nodes; the checksum is the node that it ends on, plus 1.
 */
#include "tally.cuh"

static __device__ uint64_t node_address(const GczKernelArgs &args, uint64_t node)
{
    return args.source + node % args.nodes * GCZ_NODE_BYTES;
}

GCZ_KERNEL(build_chain, GCZ_BLOCK_THREADS)
{
    uint32_t node = blockIdx.x * GCZ_BLOCK_THREADS + threadIdx.x;
    if (node < args.nodes)
        *reinterpret_cast<uint64_t *>(node_address(args, node)) =
            node_address(args, uint64_t(node) + args.stride);
}

/* Thread 0 alone calls this. Returns the address that it ends on. */
template <typename Address, typename Load>
static __device__ Address chase(const GczKernelArgs &args, Address address, Load load)
{
    Stopwatch start = Stopwatch::now();
#pragma unroll 1
    for (uint32_t turn = args.turns; turn > 0; turn--) {
#pragma unroll
        for (int hop = 0; hop < GCZ_CHASE_TURN; hop++)
            address = load(address);
    }
    /* The test makes the clock wait for the last load. */
    if (address != Address(-1))
        report_time(args, start);
    return address;
}

/* Leaves the caches as one walk of the whole chain would, a thousand times sooner: the block
 * touches the nodes in the chain's order, side by side. */
template <typename Load> static __device__ void walk_ahead(const GczKernelArgs &args, Load load)
{
    uint32_t node = uint64_t(threadIdx.x) * args.stride % args.nodes;
    uint32_t leap = uint64_t(GCZ_CHASE_THREADS) * args.stride % args.nodes;
    uint64_t seen = 0;
#pragma unroll 4
    for (uint32_t hop = threadIdx.x; hop < args.nodes; hop += GCZ_CHASE_THREADS) {
        seen |= load(args.source + uint64_t(node) * GCZ_NODE_BYTES);
        node += leap;
        node -= node >= args.nodes ? args.nodes : 0;
    }
    /* Nodes are aligned, so an odd link is a broken chain. */
    if (__syncthreads_or(seen & 1))
        add_to(&tally_of(args)->checksum, args.nodes);
}

template <typename Load> static __device__ void chase_global(const GczKernelArgs &args, Load load)
{
    if (threadIdx.x == 0)
        add_to(&tally_of(args)->checksum,
               (chase(args, args.source, load) - args.source) / GCZ_NODE_BYTES + 1);
}

#define LOAD(instruction)                                                                          \
    [](uint64_t address) {                                                                         \
        asm volatile(instruction ".u64 %0, [%0];" : "+l"(address));                                \
        return address;                                                                            \
    }

/* The read-only path is the one that every generation caches in L1. */
GCZ_KERNEL(chase_cached, GCZ_CHASE_THREADS)
{
    walk_ahead(args, LOAD("ld.global.nc"));
    chase_global(args, LOAD("ld.global.nc"));
}

GCZ_KERNEL(chase_past_l1, GCZ_CHASE_THREADS)
{
    walk_ahead(args, LOAD("ld.global.cg"));
    chase_global(args, LOAD("ld.global.cg"));
}

GCZ_KERNEL(chase_host, GCZ_CHASE_THREADS)
{
    chase_global(args, LOAD("ld.volatile.global"));
}

GCZ_KERNEL(chase_shared, GCZ_CHASE_THREADS)
{
    __shared__ uint32_t chain[GCZ_SHARED_NODES];
    uint32_t first = __cvta_generic_to_shared(chain);
    if (threadIdx.x < args.nodes)
        chain[threadIdx.x] = first + (threadIdx.x + args.stride) % args.nodes * sizeof chain[0];
    __syncthreads();
    if (threadIdx.x != 0)
        return;
    uint32_t last = chase(args, first, [](uint32_t address) {
        asm volatile("ld.volatile.shared.u32 %0, [%0];" : "+r"(address));
        return address;
    });
    add_to(&tally_of(args)->checksum, (last - first) / sizeof chain[0] + 1);
}

/* As little as a kernel can do and still prove that it ran. */
GCZ_KERNEL(count_launch, GCZ_WARP_THREADS)
{
    add_to(&tally_of(args)->checksum, 1);
}

/* Occupies the stream while the host queues a timed launch, so that the GPU's wait for the host
 * is not timed with it. */
GCZ_KERNEL(hold, GCZ_WARP_THREADS)
{
    constexpr long long CYCLES = 60000;
    for (long long start = clock64(); clock64() - start < CYCLES;) {
    }
}
