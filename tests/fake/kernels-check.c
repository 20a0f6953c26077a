/* The health check's kernels. Anchors come from the product, and tests/unit/test-answers.c holds
 * those against an oracle. A stream's digest is any number on which the blocks agree. */
#include "kernels.h"

#include "check/anchors.h"

#include <math.h>

/* A probe spends this many instructions on each operation, most of them to draw its operands. */
#define PROBE_INSTRUCTIONS 40

const char *fake_probed_unit(const char *name)
{
    gboolean of_check = g_str_has_prefix(name, "probe_") || g_str_has_prefix(name, "load_") ||
                        g_str_has_prefix(name, "sweep_");
    return of_check ? strchr(name, '_') + 1 : NULL;
}

static GczDigest work_out_anchor(const char *unit, const GczProbeArgs *args)
{
    /* By the start of the name; for a tensor kernel, the format of its sums. */
    static const struct {
        const char *name;
        GczAnchor alone, as_tensor;
    } anchors[] = {
        {"fp16_acc16", 0, GCZ_ANCHOR_FP16},
        {"fp16", GCZ_ANCHOR_FP16, GCZ_ANCHOR_FP32},
        {"bf16", GCZ_ANCHOR_BF16, GCZ_ANCHOR_FP32},
        {"fp64", GCZ_ANCHOR_FP64, GCZ_ANCHOR_FP64},
        {"fp", GCZ_ANCHOR_FP32, GCZ_ANCHOR_FP32},
        {"tf32", 0, GCZ_ANCHOR_FP32},
        {"int64", GCZ_ANCHOR_INT64},
        {"int24", GCZ_ANCHOR_INT24},
        {"int", GCZ_ANCHOR_INT32, GCZ_ANCHOR_INT32},
        {"dp4a", GCZ_ANCHOR_DP4A},
        {"sfu", GCZ_ANCHOR_ROUND_TRIP},
        {"atomic", GCZ_ANCHOR_ATOMIC},
        {"", GCZ_ANCHOR_STORE},
    };
    gsize i = 0;
    while (!g_str_has_prefix(unit, anchors[i].name))
        i++;
    GczTensorShape shape;
    return fake_tensor_shape(unit, &shape) ? gcz_anchor_product(anchors[i].as_tensor, &shape, args)
                                           : gcz_anchor(anchors[i].alone, args);
}

/* A probe keeps its anchor's seed from launch to launch. */
static GczDigest anchor_of(const char *unit, const GczProbeArgs *args)
{
    static struct {
        GQuark unit;
        guint32 seed;
        GczDigest anchor;
    } known[4096];
    gsize slot = gcz_hash(args->common.seed, 0) % G_N_ELEMENTS(known);
    GQuark name = g_quark_from_string(unit);
    if (known[slot].unit != name || known[slot].seed != args->common.seed) {
        known[slot].unit = name;
        known[slot].seed = args->common.seed;
        known[slot].anchor = work_out_anchor(unit, args);
    }
    return known[slot].anchor;
}

static double setting(const Launch *launch, const char *key, double usual)
{
    double number = fake_number(launch->gpu, key);
    return isnan(number) ? usual : number;
}

/* The benchmarks' kernels lend their names to the probes of the same unit. */
static gboolean is_corrupt(const char *name, const char *unit)
{
    return fake_corrupts(name) || fake_corrupts(unit) ||
           (g_str_equal(name, "load_fp32") && fake_corrupts("fp32_random")) ||
           (g_str_equal(unit, "shared") && fake_corrupts("shared_read"));
}

static void leave_records(const Launch *launch, const char *unit, const GczProbeArgs *args)
{
    g_assert_true(fake_is_pinned(GSIZE_TO_POINTER(args->records)));
    GczRecord *records = GSIZE_TO_POINTER(args->records);
    guint sms = (guint)setting(launch, "sms_reached", setting(launch, "MULTIPROCESSOR_COUNT", 1));
    GczRecord record = {anchor_of(unit, args), {args->stream_seed, args->common.turns}};
    record.anchor.sum += g_strcmp0(fake_text(launch->gpu, "miscompiled"), unit) == 0;
    for (guint64 block = 0; block < launch->blocks; block++) {
        record.sm = block % sms + 1;
        records[block] = record;
    }
    if (!is_corrupt(launch->name, unit))
        return;
    GczRecord *wrong = &records[(guint)setting(launch, "bad_sm", 17) % sms];
    GczDigest *digest = args->stream_seed >> 31 ? &wrong->anchor : &wrong->stream;
    digest->bits ^= (guint64)setting(launch, "bad_bits", 1);
    digest->sum += (guint64)setting(launch, "bad_bits", 1);
}

static void spoil_memory(const Launch *launch, const GczProbeArgs *args, gsize bytes)
{
    guint64 first = (guint64)setting(launch, "bad_at", 0x123450);
    guint64 stride = (guint64)setting(launch, "bad_stride", 4);
    guint32 bits = (guint32)setting(launch, "bad_bits", 0x100);
    for (guint64 left = (guint64)setting(launch, "bad_words", 1); left-- > 0;) {
        guint64 offset = first + left * stride - 4 * args->first_word;
        if (offset < bytes)
            fake_write_word(args->common.target + offset,
                            gcz_fill_word(&args->before, (guint32)(offset / 4)) ^ bits);
    }
}

static void note_damage(const GczProbeArgs *args, guint64 place, guint32 bits)
{
    CUdeviceptr at = args->damage + place / args->stretch_words * sizeof(GczDamage);
    guint32 word = (guint32)(place % args->stretch_words);
    guint32 now[] = {fake_read_word(at) + 1, fake_read_word(at + 4) | bits,
                     MAX(fake_read_word(at + 8), ~word), MAX(fake_read_word(at + 12), word)};
    for (gsize i = 0; i < G_N_ELEMENTS(now); i++)
        fake_write_word(at + 4 * i, now[i]);
}

/* Memory goes bad just before it is read. Returns the seconds of the traffic. */
static double sweep(Launch *launch, const GczProbeArgs *args)
{
    gsize bytes = (gsize)args->tiles * GCZ_SWEEP_TILE_BYTES;
    launch->tally.checksum = args->tiles;
    if (args->flags & GCZ_SWEEP_READ) {
        if (fake_corrupts("memory"))
            spoil_memory(launch, args, bytes);
        g_autoptr(GArray) wrong = fake_differences(args->common.target, bytes, args->before);
        if (wrong == NULL)
            g_error("a sweep expects a pattern that was never written");
        for (guint i = 0; i < wrong->len; i++) {
            const FakeWord *word = &g_array_index(wrong, FakeWord, i);
            note_damage(args, args->first_word + word->offset / 4, word->word);
            launch->tally.checksum += 1ULL << 32;
        }
    }
    if (args->flags & GCZ_SWEEP_WRITE)
        fake_fill_with(args->common.target, bytes, args->after);
    gboolean both = (args->flags & GCZ_SWEEP_READ) && (args->flags & GCZ_SWEEP_WRITE);
    return (double)bytes * (both ? 2 : 1) /
           fake_memory_rate(launch->gpu, args->common.target, bytes);
}

/* The seconds of one turn on all blocks, or for a sweep on all tiles. */
static double turn_seconds(Launch *launch, const char *unit, const GczProbeArgs *args)
{
    gboolean is_sweep = args->tiles > 0;
    double blocks = is_sweep ? args->tiles : (double)launch->blocks;
    GczTensorShape shape;
    if (g_str_has_prefix(launch->name, "probe_"))
        return fake_on_all_sms(
            launch, blocks * GCZ_BLOCK_THREADS * GCZ_PROBE_STEPS * PROBE_INSTRUCTIONS, 64);
    if (!fake_tensor_shape(unit, &shape))
        return fake_on_all_sms(
            launch, blocks * GCZ_BLOCK_THREADS * (is_sweep ? 2 * GCZ_CHAINS : GCZ_LONG_TURN),
            fake_number(launch->gpu, "fp32"));
    launch->clock_hz *= fake_number(launch->gpu, "tensor_clock");
    double products = is_sweep ? 8 * 2 * GCZ_SWEEP_CHAINS : shape.tiles * GCZ_MMA_TURN;
    return fake_on_all_sms(launch, blocks * products * 2 * shape.m * shape.n * shape.k,
                           fake_tensor_rate(launch->gpu, unit));
}

double fake_run_probe(Launch *launch)
{
    const GczProbeArgs *args = (const GczProbeArgs *)launch->args;
    const char *unit = fake_probed_unit(launch->name);
    leave_records(launch, unit, args);
    double arithmetic = args->common.turns * turn_seconds(launch, unit, args);
    return fake_clocked(launch, fmax(arithmetic, args->tiles > 0 ? sweep(launch, args) : 0));
}
