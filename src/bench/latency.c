/* Latency of loads and of launches; kernels/latency.cu. Work is loop turns, or launches. */
#include "bench/families.h"

#include <glib/gi18n.h>

static gboolean is_in_shared_memory(const GczTrial *trial)
{
    return trial->benchmark->set.buffer == GCZ_N_BUFFERS;
}

static gboolean prepare_kernel(GczTrial *trial, GError **error)
{
    trial->kernel =
        gcz_session_kernel(trial->session, GCZ_MODULE_LATENCY, trial->benchmark->kernel, error);
    return trial->kernel != NULL;
}

static gboolean prepare_chase(GczTrial *trial, GError **error)
{
    if (!prepare_kernel(trial, error))
        return FALSE;
    if (is_in_shared_memory(trial))
        return TRUE;
    const GczBenchmark *benchmark = trial->benchmark;
    gsize bytes = trial->x > 0 ? (gsize)trial->x : benchmark->set.bytes;
    const GczBuffer *buffer =
        gcz_session_buffer(trial->session, benchmark->set.buffer, bytes, error);
    if (buffer == NULL)
        return FALSE;
    return bytes > 0 ? gcz_trial_size_exactly(trial, buffer, bytes, error)
                     : gcz_trial_size_by_l2(trial, buffer, benchmark->set.l2_sizes, error);
}

/* Near the golden section of the chain, so that no two hops in a row are near each other. */
static guint32 stride_for(guint32 nodes)
{
    for (guint32 stride = (guint32)(nodes * 0.618) + 1;; stride++) {
        guint32 divisor = nodes;
        for (guint32 other = stride; other != 0;) {
            guint32 rest = divisor % other;
            divisor = other;
            other = rest;
        }
        if (divisor == 1)
            return stride;
    }
}

static gboolean build_chain(GczTrial *trial, GczKernelArgs *args, GError **error)
{
    GczSession *session = trial->session;
    args->source = session->buffers[trial->benchmark->set.buffer].device;
    CUfunction build = gcz_session_kernel(session, GCZ_MODULE_LATENCY, "build_chain", error);
    GczGrid grid = {(args->nodes + GCZ_BLOCK_THREADS - 1) / GCZ_BLOCK_THREADS, 1,
                    GCZ_BLOCK_THREADS};
    return build != NULL && gcz_session_launch(session, build, grid, args, error);
}

static gboolean sample_chase(GczTrial *trial, GczSample *sample, GError **error)
{
    GczSession *session = trial->session;
    GczKernelArgs args = gcz_session_args(session);
    gboolean shared = is_in_shared_memory(trial);
    args.nodes = shared ? GCZ_SHARED_NODES : (guint32)(trial->least_bytes / GCZ_NODE_BYTES);
    args.stride = stride_for(args.nodes);
    /* An odd number of turns does not end where it began, even on the shortest chain. */
    trial->work |= 1;
    args.turns = (guint32)trial->work;

    double whole_launch = 0;
    GczTally tally;
    if ((!shared && !build_chain(trial, &args, error)) ||
        !gcz_session_begin(session, FALSE, error) ||
        !gcz_session_launch(session, trial->kernel, (GczGrid){1, 1, GCZ_CHASE_THREADS}, &args,
                            error) ||
        !gcz_session_end(session, &whole_launch, &tally, error) ||
        !gcz_verify(tally.checksum, gcz_answer_chase(&args), 64, error))
        return FALSE;

    /* The kernel times the hops alone, on a timer that may tick only once a microsecond. */
    sample->seconds = tally.nanoseconds > 0 ? 1e-9 * (double)tally.nanoseconds : whole_launch;
    sample->amount = (double)args.turns * GCZ_CHASE_TURN;
    sample->clock_hz = gcz_tally_clock(&tally);
    if (!shared)
        sample->bytes = (double)trial->least_bytes;
    return TRUE;
}

static gboolean prepare_launch(GczTrial *trial, GError **error)
{
    if (trial->session->gpu->is_paged)
        trial->caveat = N_("Windows sends launches to the GPU in batches, so this does not compare "
                           "with Linux's figure.");
    return prepare_kernel(trial, error);
}

static gboolean sample_launch(GczTrial *trial, GczSample *sample, GError **error)
{
    GczSession *session = trial->session;
    GczKernelArgs args = gcz_session_args(session);
    if (!gcz_session_begin(session, FALSE, error))
        return FALSE;
    for (guint64 i = 0; i < trial->work; i++) {
        if (!gcz_session_launch(session, trial->kernel, (GczGrid){1, 1, 1}, &args, error))
            return FALSE;
    }
    GczTally tally;
    sample->amount = (double)trial->work;
    return gcz_session_end(session, &sample->seconds, &tally, error) &&
           gcz_verify(tally.checksum, trial->work, 64, error);
}

const GczFamily gcz_family_chase = {prepare_chase, sample_chase, 0.001, 0};
const GczFamily gcz_family_launch = {prepare_launch, sample_launch, 0.001, 0};
