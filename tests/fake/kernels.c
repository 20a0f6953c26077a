/* What each kernel writes and how long it takes. Checksums come from the product's own answers, so
 * only tests/gpu proves those; the work is counted here again, from the kernels' names. */
#include "kernels.h"

#include <math.h>

#define EFFICIENCY 0.99

static const struct {
    const char *name, *rate;
    GczChainKind kind;
    guint turn, per_instruction;
} chains[] = {
    {"fp32", "fp32", GCZ_CHAIN_REAL, GCZ_LONG_TURN, 1},
    {"fp32_random", "fp32", GCZ_CHAIN_RANDOM, GCZ_SHORT_TURN, 1},
    {"fp64", "fp64", GCZ_CHAIN_REAL, GCZ_SHORT_TURN, 1},
    {"fp16", "fp16", GCZ_CHAIN_PAIR, GCZ_LONG_TURN, 2},
    {"bf16", "bf16", GCZ_CHAIN_PAIR, GCZ_LONG_TURN, 2},
    {"int64", "int64", GCZ_CHAIN_INTEGER, GCZ_SHORT_TURN, 1},
    {"int32", "int32", GCZ_CHAIN_INTEGER, GCZ_SHORT_TURN, 1},
    {"int24", "int32", GCZ_CHAIN_INTEGER, GCZ_SHORT_TURN, 1},
    {"dp4a", "dp4a", GCZ_CHAIN_DP4A, GCZ_SHORT_TURN, 1},
};

double fake_on_all_sms(const Launch *launch, double amount, double per_clock)
{
    return amount / (per_clock * EFFICIENCY * fake_number(launch->gpu, "MULTIPROCESSOR_COUNT") *
                     launch->clock_hz);
}

double fake_clocked(Launch *launch, double seconds)
{
    launch->tally.nanoseconds = (guint64)(seconds * 1e9 * fake_number(launch->gpu, "slowdown"));
    launch->tally.cycles = (guint64)((double)launch->tally.nanoseconds * launch->clock_hz / 1e9);
    return seconds;
}

static const char *shape_in(const char *name)
{
    const char *shape = strrchr(name, '_');
    return shape != NULL && shape[1] == 'm' && g_ascii_isdigit(shape[2]) ? shape : NULL;
}

double fake_tensor_rate(int gpu, const char *name)
{
    g_autofree char *key = g_strdup_printf("tensor_%.*s", (int)(shape_in(name) - name), name);
    return fake_number(gpu, key);
}

gboolean fake_tensor_shape(const char *name, GczTensorShape *shape)
{
    if (shape_in(name) == NULL)
        return FALSE;
    char *rest = NULL;
    guint32 m = (guint32)g_ascii_strtoull(shape_in(name) + 2, &rest, 10);
    guint32 n = (guint32)g_ascii_strtoull(rest + 1, &rest, 10);
    guint32 k = (guint32)g_ascii_strtoull(rest + 1, NULL, 10);
    *shape = (GczTensorShape){
        m, n, k, 8 * GCZ_MMA_CHAINS, GCZ_MMA_CHAINS, strstr(name, "sparse") != NULL};
    if (m == 64) {
        shape->tiles = 2;
        shape->chains = 1;
    } else if (m == 8 && g_str_has_prefix(name, "fp16")) {
        shape->tiles *= 4;
    }
    return TRUE;
}

static double run_tensor(Launch *launch, GczTensorShape shape)
{
    launch->clock_hz *= fake_number(launch->gpu, "tensor_clock");
    launch->tally.checksum = gcz_answer_tensor(&shape, launch->args, launch->blocks);
    double steps =
        (double)launch->blocks * shape.tiles * ((double)launch->args->turns * GCZ_MMA_TURN + 1);
    return fake_clocked(launch, fake_on_all_sms(launch, steps * 2 * shape.m * shape.n * shape.k,
                                                fake_tensor_rate(launch->gpu, launch->name)));
}

/* A working set that fits in L2 runs at its speed, which is what a too small buffer would show. */
static double traffic(const Launch *launch, gsize tile_bytes, double ways)
{
    gboolean cached =
        (double)(launch->one_pass * tile_bytes) * ways <= fake_number(launch->gpu, "L2_CACHE_SIZE");
    const GczKernelArgs *args = launch->args;
    double rate = cached ? 2.5e9 * fake_number(launch->gpu, "memory_gbs")
                         : fake_memory_rate(launch->gpu, MAX(args->source, args->target), 1);
    return (double)(launch->blocks * tile_bytes) * ways / rate;
}

static double run_read(Launch *launch, gboolean *right)
{
    const GczKernelArgs *args = launch->args;
    g_autoptr(GArray) differences = fake_differences(
        args->source, launch->one_pass * GCZ_READ_TILE_BYTES, (GczFill){args->seed, args->spacing});
    guint64 wrong = differences != NULL ? differences->len : G_MAXUINT64;
    guint64 threads = launch->one_pass * GCZ_BLOCK_THREADS;
    launch->tally.checksum = (threads - MIN(wrong, threads)) * (launch->blocks / launch->one_pass);
    *right = wrong == 0;
    return traffic(launch, GCZ_READ_TILE_BYTES, 1);
}

static double run_chase(Launch *launch)
{
    const GczKernelArgs *args = launch->args;
    double bytes = (double)args->nodes * GCZ_NODE_BYTES;
    double cycles = bytes > fake_number(launch->gpu, "L2_CACHE_SIZE") ? 680 : 280;
    if (g_str_equal(launch->name, "chase_shared"))
        cycles = 23;
    else if (g_str_equal(launch->name, "chase_host"))
        cycles = 2200;
    else if (g_str_equal(launch->name, "chase_cached") && bytes <= 64 * 1024)
        cycles = 32;
    launch->tally.checksum = gcz_answer_chase(args);
    return fake_clocked(launch, cycles * args->turns * GCZ_CHASE_TURN / launch->clock_hz);
}

static double run_memory(Launch *launch)
{
    const GczKernelArgs *args = launch->args;
    gsize bytes = launch->one_pass * GCZ_WRITE_TILE_BYTES;
    gboolean right = FALSE;
    if (g_str_equal(launch->name, "stream_read"))
        return run_read(launch, &right);
    if (g_str_equal(launch->name, "stream_write")) {
        fake_fill(args->target, bytes, args->seed, args->spacing);
        if (fake_corrupts("memory") && bytes >= 128 << 20)
            fake_write_word(args->target + 0x123450,
                            fake_read_word(args->target + 0x123450) ^ 0x100);
        return traffic(launch, GCZ_WRITE_TILE_BYTES, 1);
    }
    if (g_str_equal(launch->name, "stream_copy")) {
        if (!fake_corrupts(launch->name))
            fake_copy(args->target, args->source, bytes);
        return traffic(launch, GCZ_WRITE_TILE_BYTES, 2);
    }
    if (g_str_equal(launch->name, "shared_read")) {
        launch->tally.checksum = gcz_answer_shared_read(args, launch->blocks);
        return fake_clocked(launch, fake_on_all_sms(launch,
                                                    (double)launch->blocks * GCZ_WRITE_TILE_BYTES *
                                                        GCZ_SHARED_TURN * args->turns,
                                                    128));
    }
    double reading = run_read(launch, &right);
    launch->tally.checksum = right ? gcz_answer_roofline(args, launch->blocks) : 0;
    double steps = (double)launch->blocks * GCZ_BLOCK_THREADS * args->turns * 2 * GCZ_CHAINS;
    return fmax(reading,
                fake_on_all_sms(launch, steps,
                                fake_number(launch->gpu, launch->name + strlen("roofline_"))));
}

static double run(Launch *launch)
{
    const GczKernelArgs *args = launch->args;
    for (gsize i = 0; i < G_N_ELEMENTS(chains); i++) {
        if (!g_str_equal(chains[i].name, launch->name))
            continue;
        launch->tally.checksum =
            gcz_answer_chains(chains[i].kind, chains[i].turn, args, launch->blocks);
        double results = (double)launch->blocks * GCZ_BLOCK_THREADS * args->turns * chains[i].turn *
                         chains[i].per_instruction;
        return fake_clocked(
            launch, fake_on_all_sms(launch, results, fake_number(launch->gpu, chains[i].rate)));
    }
    GczTensorShape shape;
    if (fake_probed_unit(launch->name) != NULL)
        return fake_run_probe(launch);
    if (fake_tensor_shape(launch->name, &shape))
        return run_tensor(launch, shape);
    if (g_str_has_prefix(launch->name, "chase_"))
        return run_chase(launch);
    if (g_str_equal(launch->name, "build_chain")) {
        fake_fill(args->source, (gsize)args->nodes * GCZ_NODE_BYTES, 0, 0);
    } else if (g_str_equal(launch->name, "count_launch")) {
        launch->tally.checksum = 1;
    } else if (g_str_equal(launch->name, "vector_add")) {
        for (gsize at = 0; at < launch->blocks * GCZ_BLOCK_THREADS * 4; at += 4)
            fake_write_word(args->target + at, fake_read_word(args->target + at) +
                                                   fake_read_word(args->source + at) +
                                                   (at == 40 && fake_corrupts(launch->name)));
    } else if (!g_str_equal(launch->name, "hold")) {
        return run_memory(launch);
    }
    return 0;
}

gboolean fake_has_kernel(int gpu, const char *name)
{
    if (g_strcmp0(fake_text(gpu, "missing_kernel"), name) == 0)
        return FALSE;
    name = fake_probed_unit(name) != NULL ? fake_probed_unit(name) : name;
    for (gsize i = 0; i < G_N_ELEMENTS(chains); i++) {
        if (g_str_equal(chains[i].name, name))
            return fake_number(gpu, chains[i].rate) > 0;
    }
    return shape_in(name) == NULL || fake_tensor_rate(gpu, name) > 0;
}

static void add_to(CUdeviceptr address, guint64 amount)
{
    guint64 sum = amount + fake_read_word(address) + ((guint64)fake_read_word(address + 4) << 32);
    fake_write_word(address, (guint32)sum);
    fake_write_word(address + 4, (guint32)(sum >> 32));
}

double fake_run_kernel(int gpu, const char *name, guint blocks, guint passes,
                       const GczKernelArgs *args)
{
    Launch launch = {gpu, name, (guint64)blocks * passes, blocks, args, fake_clock_hz(gpu)};
    double seconds = run(&launch) * fake_number(gpu, "slowdown");
    if (args->tally != 0) {
        add_to(args->tally + offsetof(GczTally, checksum),
               launch.tally.checksum + (launch.tally.checksum != 0 &&
                                        fake_probed_unit(name) == NULL && fake_corrupts(name)));
        add_to(args->tally + offsetof(GczTally, cycles), launch.tally.cycles);
        add_to(args->tally + offsetof(GczTally, nanoseconds), launch.tally.nanoseconds);
    }
    return 1e-6 * fake_number(gpu, "launch_us") + seconds;
}
