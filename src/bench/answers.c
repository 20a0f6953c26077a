#include "bench/answers.h"

/* All arithmetic here wraps modulo 2^64, as the kernels' checksums do. */
typedef struct {
    uint64_t xx, xy, yx, yy;
} Map;

static Map compose(Map p, Map q)
{
    return (Map){p.xx * q.xx + p.xy * q.yx, p.xx * q.xy + p.xy * q.yy, p.yx * q.xx + p.yy * q.yx,
                 p.yx * q.xy + p.yy * q.yy};
}

/* The checksum of chains that start at a total of (x, y), after `steps` of x += a y, y += b x. */
static uint64_t chain_checksum(uint64_t a, uint64_t b, uint64_t steps, uint64_t x, uint64_t y)
{
    Map step = {1, a, b, 1 + a * b};
    Map all = {1, 0, 0, 1};
    for (; steps > 0; steps /= 2) {
        if (steps % 2)
            all = compose(all, step);
        step = compose(step, step);
    }
    return all.xx * x + all.xy * y + 3 * (all.yx * x + all.yy * y);
}

static uint64_t sum_of_squared_bytes(uint64_t word)
{
    uint64_t sum = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        int64_t byte = (int64_t)((word >> shift & 0xff) ^ 0x80) - 0x80;
        sum += (uint64_t)(byte * byte);
    }
    return sum;
}

uint64_t gcz_answer_chains(GczChainKind kind, uint32_t turn, const GczKernelArgs *args,
                           uint64_t blocks)
{
    uint64_t x = 0;
    uint64_t y = 0;
    for (uint32_t lane = 0; lane < GCZ_WARP_THREADS; lane++) {
        for (uint32_t chain = 0; chain < GCZ_CHAINS; chain++) {
            x += gcz_chain_start(args, lane, 2 * chain);
            y += gcz_chain_start(args, lane, 2 * chain + 1);
        }
    }
    uint64_t warps = blocks * (GCZ_BLOCK_THREADS / GCZ_WARP_THREADS);
    uint64_t steps = (uint64_t)args->turns * (turn / (2 * GCZ_CHAINS));
    uint64_t a = gcz_multiplier(args->seed, 0);
    uint64_t b = gcz_multiplier(args->seed, 1);

    if (kind == GCZ_CHAIN_INTEGER)
        return warps * chain_checksum(a, b, steps, x, y);
    if (kind == GCZ_CHAIN_DP4A) {
        uint64_t each_step = sum_of_squared_bytes(a) + 3 * sum_of_squared_bytes(b);
        return warps * (x + 3 * y + steps * GCZ_WARP_THREADS * GCZ_CHAINS * each_step);
    }
    if (kind == GCZ_CHAIN_REAL)
        return warps * chain_checksum(1, UINT64_MAX, steps, x, y);
    if (kind == GCZ_CHAIN_RANDOM)
        return warps * chain_checksum(1, UINT64_MAX, args->turns, x, y);
    uint64_t ones = (uint64_t)GCZ_WARP_THREADS * GCZ_CHAINS;
    return 2 * warps * (steps % 2 ? ones - x + 3 * (ones - y) : x + 3 * y);
}

static int64_t sum_across_lines(const GczKernelArgs *args, GczMatrix matrix, uint32_t lines,
                                uint32_t k)
{
    int64_t sum = 0;
    for (uint32_t line = 0; line < lines; line++)
        sum += gcz_operand(args, matrix, line, k);
    return sum;
}

uint64_t gcz_answer_tensor(const GczTensorShape *shape, const GczKernelArgs *args, uint64_t blocks)
{
    /* The sum of a product's elements is the dot product of A's column sums and B's row sums. */
    int64_t product = 0;
    for (uint32_t k = 0; k < (shape->sparse ? shape->k / 2 : shape->k); k++) {
        uint32_t row = shape->sparse ? gcz_sparse_row(k) : k;
        product += sum_across_lines(args, GCZ_MATRIX_A, shape->m, k) *
                   sum_across_lines(args, GCZ_MATRIX_B, shape->n, row);
    }
    /* Chains start at 1, 3, 5 and so on, whose mean is their number. */
    uint64_t start = (uint64_t)shape->m * shape->n * shape->chains;
    return blocks * shape->tiles * (start + (uint64_t)product);
}

uint64_t gcz_answer_stream_read(uint64_t blocks)
{
    return blocks * GCZ_BLOCK_THREADS;
}

uint64_t gcz_answer_shared_read(const GczKernelArgs *args, uint64_t blocks)
{
    uint64_t words = (uint64_t)GCZ_SHARED_VECTORS * GCZ_BLOCK_THREADS * 4;
    uint64_t tile = words * args->seed + words * (words - 1) / 2 * args->spacing;
    return blocks * args->turns * (GCZ_SHARED_TURN / GCZ_SHARED_VECTORS) * tile;
}

uint64_t gcz_answer_roofline(const GczKernelArgs *args, uint64_t blocks)
{
    /* A thread's x start at 1, 3, 5... and its y at 2, 4, 6... */
    uint64_t x = (uint64_t)GCZ_CHAINS * GCZ_CHAINS;
    uint64_t y = x + GCZ_CHAINS;
    return blocks * GCZ_BLOCK_THREADS * chain_checksum(1, UINT64_MAX, args->turns, x, y);
}

uint64_t gcz_answer_chase(const GczKernelArgs *args)
{
    return (uint64_t)args->turns * GCZ_CHASE_TURN * args->stride % args->nodes + 1;
}
