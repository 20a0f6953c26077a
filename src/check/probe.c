#include "check/probe.h"

#include "bench/runner.h"
#include "check/vote.h"
#include "model/error.h"

#include <glib/gi18n.h>
#include <math.h>

/* The only architecture on which these kernels have met real hardware. */
#define PROVEN_CAPABILITY 90
#define BURST_SECONDS 0.004
#define MOST_GROWTH 256
#define MOST_TURNS (1 << 24)
/* Of a block's shared memory, what the driver and the kernel's own variables take. */
#define SHARED_OVERHEAD (2 * GCZ_KIB)
#define MOST_SHARED (48 * GCZ_KIB)

#define WRONG N_("The GPU returned a wrong result.")
#define UNVERIFIED                                                                                 \
    N_("Every SM gave the same answer, but not the one that gcudaz expected. This test has never " \
       "run on this kind of GPU, so the mistake is more likely gcudaz's than the card's.")

static gboolean take_sample(GczTrial *trial, GczSample *sample, GError **error)
{
    GczUnitProbe *probe = (GczUnitProbe *)trial;
    return gcz_probe_launch(probe, sample, NULL, error) && gcz_probe_was_right(probe, error);
}

static const GczFamily family = {NULL, take_sample, BURST_SECONDS, 0};

/* Lets the unit's benchmark say whether the GPU has it, and with which instruction. */
static gboolean consult_benchmark(GczUnitProbe *probe, GError **error)
{
    GczTrial *trial = &probe->trial;
    if (probe->unit->benchmark == NULL)
        return TRUE;
    trial->benchmark = gcz_benchmark_find(probe->unit->benchmark->id);
    return gcz_runner_prepare(trial, error);
}

static gboolean find_kernel(GczUnitProbe *probe, GError **error)
{
    static const char *const prefixes[] = {"probe_", "load_", "sweep_"};
    const GczTensorVariant *variant = probe->trial.variant;
    g_autofree char *name = g_strconcat(
        prefixes[probe->use], variant != NULL ? variant->kernel : probe->unit->name, NULL);
    GczModule module =
        variant != NULL && probe->use != GCZ_USE_SWEEP ? variant->module : GCZ_MODULE_PROBES;
    return gcz_trial_fill_gpu(&probe->trial, module, g_intern_string(name), error);
}

static gsize shared_per_sm(const GczGpu *gpu)
{
    double bytes =
        gcz_gpu_attribute(gpu, CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR, NULL);
    return (gsize)fmax(bytes, MOST_SHARED);
}

/* The blocks on an SM are resident together, and so between them cover its store. */
static gboolean share_out_store(GczUnitProbe *probe, GError **error)
{
    const GczGpu *gpu = probe->check->lab->gpu;
    GczStore store = probe->unit->store;
    if (store == GCZ_STORE_SHARED) {
        gsize blocks = (shared_per_sm(gpu) + MOST_SHARED - 1) / MOST_SHARED;
        probe->trial.blocks = (guint)blocks * gpu->multiprocessors;
        probe->shared_bytes = (guint)(shared_per_sm(gpu) / blocks - SHARED_OVERHEAD);
        probe->args.words = probe->shared_bytes / 4;
    } else if (store != GCZ_STORE_NONE) {
        const GczBuffer *scratch = gcz_check_scratch(probe->check, error);
        if (scratch == NULL)
            return FALSE;
        gsize bytes = store == GCZ_STORE_L1 ? shared_per_sm(gpu) * gpu->multiprocessors
                                            : MAX(gpu->l2_bytes, GCZ_MIB);
        gsize lines = MIN(bytes, scratch->bytes) / probe->trial.blocks / GCZ_NODE_BYTES;
        probe->args.words = (guint32)(MAX(lines, 2) * GCZ_NODE_BYTES / 4);
        probe->args.common.target = scratch->device;
    }
    return TRUE;
}

static void work_out_anchor(GczUnitProbe *probe)
{
    const GczTensorVariant *variant = probe->trial.variant;
    GczProbeArgs *args = &probe->args;
    gboolean is_sweep = probe->use == GCZ_USE_SWEEP;
    if (variant == NULL) {
        probe->anchor = gcz_anchor(probe->unit->anchor, args);
        probe->operations = 2.0 * GCZ_BLOCK_THREADS * (is_sweep ? 2 * GCZ_CHAINS : GCZ_LONG_TURN);
        return;
    }
    const GczTensorShape *shape = &variant->shape;
    args->common.magnitude = probe->unit->magnitude;
    args->offset = gcz_anchor_offset(shape, probe->unit->magnitude);
    probe->anchor = gcz_anchor_product(probe->unit->anchor, shape, args);
    double products = is_sweep ? shape->tiles / shape->chains * 2 * GCZ_SWEEP_CHAINS
                               : shape->tiles * GCZ_MMA_TURN;
    probe->operations = 2 * products * shape->m * shape->n * shape->k;
}

GczUnitProbe *gcz_probe_get(GczCheck *check, const GczUnitKind *unit, GczProbeUse use,
                            const GczTensorVariant *variant, GError **error)
{
    for (guint i = 0; i < check->probes->len; i++) {
        GczUnitProbe *known = check->probes->pdata[i];
        if (known->unit == unit && known->use == use &&
            (variant == NULL || known->trial.variant == variant))
            return known;
    }
    GczSession *session = check->lab->session;
    g_autofree GczUnitProbe *probe = g_new(GczUnitProbe, 1);
    *probe = (GczUnitProbe){
        {.session = session, .variant = variant, .work = 1},
        {unit->benchmark != NULL ? unit->benchmark : unit->row, &family, .random = TRUE},
        check,
        unit,
        use,
        {gcz_session_args(session)}};
    if (!consult_benchmark(probe, error) || !find_kernel(probe, error) ||
        !share_out_store(probe, error) || !gcz_check_records(check, error))
        return NULL;
    probe->trial.benchmark = &probe->benchmark;
    probe->trial.blocks = MIN(probe->trial.blocks, check->records.bytes / sizeof(GczRecord));
    probe->args.records = check->records.device;
    work_out_anchor(probe);
    g_ptr_array_add(check->probes, probe);
    return g_steal_pointer(&probe);
}

static void note_wrong(GczUnitProbe *probe, guint sm, guint64 bits)
{
    GczCheck *check = probe->check;
    gcz_evidence_add_wrong_result(check->evidence, check->part, probe->unit->row, sm, bits);
    g_autoptr(GError) why = g_error_new(GCZ_ERROR, GCZ_ERROR_WRONG_RESULT,
                                        "%s\n(SM %u: 0x%" G_GINT64_MODIFIER "x)", WRONG, sm, bits);
    probe->was_wrong = TRUE;
    gcz_check_conclude(check, gcz_value_new_error(probe->unit->row, why));
    gcz_check_fail_part(check, why);
}

static void note_unverified(GczUnitProbe *probe)
{
    const GczRow *rows[] = {probe->unit->row, gcz_part_rows[probe->check->part]};
    probe->was_unverified = TRUE;
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++) {
        GczValue *value =
            gcz_value_new(rows[i]->id, rows[i]->unit, GCZ_STATE_UNAVAILABLE, UNVERIFIED);
        value->tags = GCZ_TAG_UNVERIFIED;
        gcz_check_conclude(probe->check, value);
    }
}

static gboolean compare(GczUnitProbe *probe, GError **error)
{
    GczCheck *check = probe->check;
    const GczRecord *records = (const GczRecord *)check->records.host;
    guint count = probe->trial.blocks;
    GczVote vote = gcz_vote(records, count, probe->anchor);
    if (vote.unanimous && !vote.anchored && check->lab->gpu->capability != PROVEN_CAPABILITY) {
        note_unverified(probe);
        return TRUE;
    }
    gboolean all_right = vote.unanimous && vote.anchored;
    for (guint i = 0; i < count; i++) {
        guint64 sm = records[i].sm - 1;
        if (sm >= GCZ_MOST_SMS)
            return gcz_fail(error, GCZ_ERROR_WRONG_RESULT,
                            N_("A block of threads did not leave its result."));
        probe->sms += !probe->answered[sm];
        probe->answered[sm] = check->evidence->sm_seen[sm] = TRUE;
        guint64 bits = all_right ? 0 : gcz_wrong_bits(&records[i], probe->anchor, vote.stream);
        if (bits != 0)
            note_wrong(probe, (guint)sm, bits);
        else
            check->evidence->sm_passed[sm] |= 1U << check->running;
    }
    return TRUE;
}

static void count_work(GczUnitProbe *probe, GczSample *sample, const GczTally *tally)
{
    const GczProbeArgs *args = &probe->args;
    guint blocks = probe->trial.blocks;
    guint waves = probe->use == GCZ_USE_SWEEP ? (args->tiles + blocks - 1) / blocks : 1;
    guint ways = (args->flags & GCZ_SWEEP_READ ? 1 : 0) + (args->flags & GCZ_SWEEP_WRITE ? 1 : 0);
    sample->amount =
        probe->use == GCZ_USE_PROBE ? 0 : probe->operations * blocks * waves * args->common.turns;
    sample->clock_hz = gcz_tally_clock(tally);
    GczWorkDone *work = &probe->check->timeline.work;
    work->seconds += sample->seconds;
    work->operations += sample->amount;
    work->bytes += (double)args->tiles * GCZ_SWEEP_TILE_BYTES * ways;
    work->cycles += (double)tally->cycles;
    work->nanoseconds += (double)tally->nanoseconds;
}

gboolean gcz_probe_launch(GczUnitProbe *probe, GczSample *sample, guint64 *checksum, GError **error)
{
    GczSession *session = probe->trial.session;
    GczGrid grid = {probe->trial.blocks, 1, GCZ_BLOCK_THREADS, probe->shared_bytes};
    probe->args.common.turns = (guint32)probe->trial.work;
    probe->args.stream_seed = gcz_session_args(session).seed;
    memset(probe->check->records.host, 0, grid.blocks * sizeof(GczRecord));
    if (!gcz_session_begin(session, FALSE, error) ||
        !gcz_session_launch(session, probe->trial.kernel, grid, &probe->args, error) ||
        !gcz_session_mark_end(session, error))
        return FALSE;
    /* The sensors take milliseconds to read, in which the load must not rest. */
    g_autoptr(GError) stop = NULL;
    gcz_check_look(probe->check, &stop);
    GczTally tally;
    if (!gcz_session_wait(session, &sample->seconds, &tally, error) || !compare(probe, error))
        return FALSE;
    count_work(probe, sample, &tally);
    probe->trial.last_seconds = sample->seconds;
    if (checksum != NULL)
        *checksum = tally.checksum;
    if (stop == NULL)
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&stop));
    return FALSE;
}

gboolean gcz_probe_launch_for(GczUnitProbe *probe, double seconds, GError **error)
{
    GczTrial *trial = &probe->trial;
    if (trial->last_seconds > 0) {
        double growth = fmin(seconds / trial->last_seconds, MOST_GROWTH);
        trial->work = (guint64)CLAMP((double)trial->work * growth, 1, MOST_TURNS);
    }
    GczSample sample;
    return gcz_probe_launch(probe, &sample, NULL, error);
}

gboolean gcz_probe_was_right(const GczUnitProbe *probe, GError **error)
{
    if (probe->was_wrong)
        return gcz_fail(error, GCZ_ERROR_WRONG_RESULT, WRONG);
    return !probe->was_unverified || gcz_fail(error, GCZ_ERROR_UNAVAILABLE, UNVERIFIED);
}
