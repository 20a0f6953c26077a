/* What the families of benchmarks share. */
#include "bench/benchmark.h"

#include "model/error.h"

#include <glib/gi18n.h>
#include <math.h>

#define WORK_BYTES (64 * GCZ_KIB)
#define MAX_PASSES 65535 /* CUDA's limit on grid.y */

gboolean gcz_verify(guint64 found, guint64 expected, guint bits, GError **error)
{
    guint64 mask = G_MAXUINT64 >> (64 - bits);
    if (((found ^ expected) & mask) == 0)
        return TRUE;
    g_set_error(error, GCZ_ERROR, GCZ_ERROR_WRONG_RESULT,
                "%s\n(0x%" G_GINT64_MODIFIER "x instead of 0x%" G_GINT64_MODIFIER "x)",
                N_("The GPU returned a wrong result."), found & mask, expected & mask);
    return FALSE;
}

gboolean gcz_trial_fill_gpu(GczTrial *trial, GczModule module, const char *name, GError **error)
{
    int per_multiprocessor = 0;
    trial->kernel = gcz_session_kernel(trial->session, module, name, error);
    if (trial->kernel == NULL ||
        !GCZ_CUDA(error, OccupancyMaxActiveBlocksPerMultiprocessor, &per_multiprocessor,
                  trial->kernel, GCZ_BLOCK_THREADS, 0))
        return FALSE;
    trial->blocks = (guint)per_multiprocessor * trial->session->gpu->multiprocessors;
    return TRUE;
}

double gcz_tally_clock(const GczTally *tally)
{
    return tally->nanoseconds > 0 ? 1e9 * (double)tally->cycles / (double)tally->nanoseconds : NAN;
}

gboolean gcz_trial_run_turns(GczTrial *trial, GczKernelArgs *args, GczSample *sample,
                             guint64 *checksum, GError **error)
{
    GczSession *session = trial->session;
    *args = gcz_session_args(session);
    args->turns = (guint32)trial->work;
    args->magnitude = trial->benchmark->random ? GCZ_FULL_MAGNITUDE : 1;
    GczTally tally;
    GczGrid grid = {trial->blocks, 1, GCZ_BLOCK_THREADS};
    if (!gcz_session_begin(session, TRUE, error) ||
        !gcz_session_launch(session, trial->kernel, grid, args, error) ||
        !gcz_session_end(session, &sample->seconds, &tally, error))
        return FALSE;
    sample->clock_hz = gcz_tally_clock(&tally);
    *checksum = tally.checksum;
    return TRUE;
}

static gsize whole_work(double bytes)
{
    return (gsize)fmax(1, ceil(bytes / WORK_BYTES)) * WORK_BYTES;
}

gboolean gcz_trial_size_exactly(GczTrial *trial, const GczBuffer *buffer, gsize bytes,
                                GError **error)
{
    trial->least_bytes = trial->most_bytes = bytes;
    return bytes <= buffer->bytes ||
           gcz_fail(error, GCZ_ERROR_UNAVAILABLE, N_("There is not enough free memory."));
}

gboolean gcz_trial_size_by_l2(GczTrial *trial, const GczBuffer *buffer, double l2_sizes,
                              GError **error)
{
    gsize bytes = whole_work(l2_sizes * (double)trial->session->gpu->l2_bytes);
    if (l2_sizes < 1)
        return gcz_trial_size_exactly(trial, buffer, bytes, error);
    trial->least_bytes = bytes;
    trial->most_bytes = buffer->bytes;
    return bytes <= buffer->bytes ||
           gcz_fail(error, GCZ_ERROR_UNAVAILABLE,
                    N_("Too little memory is free for a buffer of four times the L2 cache; a "
                       "smaller one would time the cache."));
}

guint gcz_trial_split(GczTrial *trial, gsize *bytes)
{
    guint64 wanted = trial->work * WORK_BYTES;
    *bytes = CLAMP(wanted, trial->least_bytes, trial->most_bytes);
    guint64 passes = CLAMP((wanted + *bytes / 2) / *bytes, 1, MAX_PASSES);
    trial->work = MAX(1, passes * *bytes / WORK_BYTES);
    return (guint)passes;
}
