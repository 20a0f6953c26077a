/* Bandwidth seen by kernels, and the roofline; kernels/memory.cu. Work is 64 KiB of traffic, or
 * loop turns for shared memory. Every word that is read or written is checked. */
#include "bench/families.h"
#include "bench/pattern.h"

#include <math.h>

#define SOURCE_SEED 0x2545f491

static CUdeviceptr address_of(const GczTrial *trial, GczBufferKind kind)
{
    return trial->session->buffers[kind].device;
}

static gboolean prepare_stream(GczTrial *trial, GError **error)
{
    GczSession *session = trial->session;
    trial->kernel = gcz_session_kernel(session, GCZ_MODULE_MEMORY, trial->benchmark->kernel, error);
    return trial->kernel != NULL && gcz_session_buffer(session, GCZ_BUFFER_SOURCE, 0, error) &&
           gcz_session_buffer(session, GCZ_BUFFER_TARGET, 0, error) &&
           gcz_trial_size_by_l2(trial, &session->buffers[GCZ_BUFFER_SOURCE],
                                trial->benchmark->set.l2_sizes, error);
}

/* Arguments that name the source and its pattern. That is written only where it is missing, since
 * a read just after a write would also pay for emptying the cache. */
static gboolean fill_source(GczTrial *trial, gsize bytes, GczKernelArgs *args, GError **error)
{
    GczSession *session = trial->session;
    *args = gcz_session_args(session);
    args->seed = SOURCE_SEED;
    args->source = address_of(trial, GCZ_BUFFER_SOURCE);
    if (session->pattern_bytes >= bytes)
        return TRUE;
    if (!gcz_pattern_write(session, *args, args->source, bytes, 1, error))
        return FALSE;
    session->pattern_bytes = bytes;
    return TRUE;
}

/* Times the trial's kernel over `bytes`, in tiles of `tile_bytes`. */
static gboolean time_stream(GczTrial *trial, const GczKernelArgs *args, gsize bytes,
                            gsize tile_bytes, guint passes, GczSample *sample, GczTally *tally,
                            GError **error)
{
    GczGrid grid = {(guint)(bytes / tile_bytes), passes, GCZ_BLOCK_THREADS};
    sample->bytes = (double)bytes;
    sample->amount = (double)bytes * passes;
    return gcz_session_begin(trial->session, TRUE, error) &&
           gcz_session_launch(trial->session, trial->kernel, grid, args, error) &&
           gcz_session_end(trial->session, &sample->seconds, tally, error);
}

static gboolean sample_read(GczTrial *trial, GczSample *sample, GError **error)
{
    gsize bytes = 0;
    guint passes = gcz_trial_split(trial, &bytes);
    GczKernelArgs args;
    GczTally tally;
    return fill_source(trial, bytes, &args, error) &&
           time_stream(trial, &args, bytes, GCZ_READ_TILE_BYTES, passes, sample, &tally, error) &&
           gcz_verify(tally.checksum, passes * gcz_pattern_matches(bytes), 64, error);
}

static gboolean sample_write(GczTrial *trial, GczSample *sample, GError **error)
{
    gsize bytes = 0;
    guint passes = gcz_trial_split(trial, &bytes);
    GczKernelArgs args = gcz_session_args(trial->session);
    args.target = address_of(trial, GCZ_BUFFER_TARGET);
    return time_stream(trial, &args, bytes, GCZ_WRITE_TILE_BYTES, passes, sample, NULL, error) &&
           gcz_pattern_verify(trial->session, args, args.target, bytes, error);
}

static gboolean sample_copy(GczTrial *trial, GczSample *sample, GError **error)
{
    GczSession *session = trial->session;
    gsize bytes = 0;
    guint passes = gcz_trial_split(trial, &bytes);
    GczKernelArgs args;
    if (!fill_source(trial, bytes, &args, error))
        return FALSE;
    args.target = address_of(trial, GCZ_BUFFER_TARGET);
    /* The target gets another pattern first, or the last sample's copy would pass for this one. */
    if (!gcz_pattern_write(session, gcz_session_args(session), args.target, bytes, 1, error) ||
        !time_stream(trial, &args, bytes, GCZ_WRITE_TILE_BYTES, passes, sample, NULL, error))
        return FALSE;
    sample->amount *= 2;
    return gcz_pattern_verify(session, args, args.target, bytes, error);
}

static gboolean prepare_shared(GczTrial *trial, GError **error)
{
    return gcz_trial_fill_gpu(trial, GCZ_MODULE_MEMORY, trial->benchmark->kernel, error);
}

static gboolean sample_shared(GczTrial *trial, GczSample *sample, GError **error)
{
    GczKernelArgs args;
    guint64 checksum = 0;
    if (!gcz_trial_run_turns(trial, &args, sample, &checksum, error))
        return FALSE;
    sample->amount =
        (double)trial->blocks * GCZ_BLOCK_THREADS * args.turns * GCZ_SHARED_TURN * GCZ_VECTOR_BYTES;
    return gcz_verify(checksum, gcz_answer_shared_read(&args, trial->blocks), 32, error);
}

static gboolean sample_roofline(GczTrial *trial, GczSample *sample, GError **error)
{
    const double operations_a_step = 2 * 2 * GCZ_CHAINS;
    const double bytes_a_thread = GCZ_READ_VECTORS * GCZ_VECTOR_BYTES;
    gsize bytes = 0;
    guint passes = gcz_trial_split(trial, &bytes);
    GczKernelArgs args;
    GczTally tally;
    if (!fill_source(trial, bytes, &args, error))
        return FALSE;
    args.turns = (guint32)lround(trial->x * bytes_a_thread / operations_a_step);
    if (!time_stream(trial, &args, bytes, GCZ_READ_TILE_BYTES, passes, sample, &tally, error))
        return FALSE;
    sample->amount *= args.turns * operations_a_step / bytes_a_thread;
    guint64 blocks = (guint64)passes * (bytes / GCZ_READ_TILE_BYTES);
    return gcz_verify(tally.checksum, gcz_answer_roofline(&args, blocks), 64, error);
}

const GczFamily gcz_family_read = {prepare_stream, sample_read, 0.004, 0};
const GczFamily gcz_family_write = {prepare_stream, sample_write, 0.004, 0};
const GczFamily gcz_family_kernel_copy = {prepare_stream, sample_copy, 0.004, 0};
const GczFamily gcz_family_shared = {prepare_shared, sample_shared, 0.005, 0};
const GczFamily gcz_family_roofline = {prepare_stream, sample_roofline, 0.002, 0};
