/* The parts of the check in which data travels between host and GPU. */
#include "health/check-parts.h"

#include "bench/benchmark.h"
#include "bench/pattern.h"
#include "model/error.h"

#include <glib/gi18n.h>

#define VECTOR_WORDS (16 * GCZ_BLOCK_THREADS)
#define LARGEST_TRIP (64 * GCZ_MIB)
#define TRIP_SECONDS 0.01

static gboolean add_vectors(GczSession *session, CUfunction kernel, CUdeviceptr memory,
                            GError **error)
{
    guint32 terms[2][VECTOR_WORDS];
    guint32 sums[VECTOR_WORDS];
    GczKernelArgs args = gcz_session_args(session);
    args.source = memory;
    args.target = memory + sizeof terms[0];
    for (guint32 i = 0; i < 2 * VECTOR_WORDS; i++)
        terms[i / VECTOR_WORDS][i % VECTOR_WORDS] = gcz_hash(args.seed, i);

    double seconds = 0;
    GczGrid grid = {VECTOR_WORDS / GCZ_BLOCK_THREADS, 1, GCZ_BLOCK_THREADS};
    if (!gcz_session_begin(session, FALSE, error) ||
        !GCZ_CUDA(error, MemcpyHtoDAsync, memory, terms, sizeof terms, session->stream) ||
        !gcz_session_launch(session, kernel, grid, &args, error) ||
        !gcz_session_end(session, &seconds, NULL, error) ||
        !GCZ_CUDA(error, MemcpyDtoH, sums, args.target, sizeof sums))
        return FALSE;
    for (guint i = 0; i < VECTOR_WORDS; i++) {
        if (!gcz_verify(sums[i], terms[0][i] + terms[1][i], 32, error))
            return FALSE;
    }
    return TRUE;
}

gboolean gcz_check_vector_add(GczSession *session, GError **error)
{
    CUdeviceptr memory = 0;
    CUfunction kernel = gcz_session_kernel(session, GCZ_MODULE_MEMORY, "vector_add", error);
    if (kernel == NULL || !GCZ_CUDA(error, MemAlloc, &memory, sizeof(guint32) * 2 * VECTOR_WORDS))
        return FALSE;
    gboolean right = add_vectors(session, kernel, memory, error);
    gcz_cuda.MemFree(memory);
    return right;
}

/* A new pattern goes from the source to the host and on to the target. */
static gboolean round_trip(GczSession *session, gsize bytes, double *seconds, GError **error)
{
    CUdeviceptr source = session->buffers[GCZ_BUFFER_SOURCE].device;
    CUdeviceptr target = session->buffers[GCZ_BUFFER_TARGET].device;
    char *host = session->buffers[GCZ_BUFFER_PINNED].host;
    GczKernelArgs pattern = gcz_session_args(session);
    session->pattern_bytes = 0;
    if (!gcz_pattern_write(session, pattern, source, bytes, 1, error) ||
        !gcz_session_begin(session, FALSE, error) ||
        !GCZ_CUDA(error, MemcpyDtoHAsync, host, source, bytes, session->stream) ||
        !GCZ_CUDA(error, MemcpyHtoDAsync, target, host, bytes, session->stream) ||
        !gcz_session_end(session, seconds, NULL, error))
        return FALSE;
    if (gcz_pattern_verify(session, pattern, target, bytes, error))
        return TRUE;
    if (g_error_matches(*error, GCZ_ERROR, GCZ_ERROR_WRONG_RESULT)) {
        g_clear_error(error);
        gcz_fail(error, GCZ_ERROR_WRONG_RESULT,
                 N_("Data changed on its way to the host and back. Reseat the card, remove any "
                    "riser, and test the computer's own memory."));
    }
    return FALSE;
}

gboolean gcz_check_link(GczCheck *check, GError **error)
{
    GczSession *session = check->lab->session;
    const GczBuffer *host = gcz_session_buffer(session, GCZ_BUFFER_PINNED, LARGEST_TRIP, error);
    if (host == NULL || !gcz_session_buffer(session, GCZ_BUFFER_SOURCE, 0, error) ||
        !gcz_session_buffer(session, GCZ_BUFFER_TARGET, 0, error))
        return FALSE;

    double all_bytes = 0;
    double all_seconds = 0;
    gsize bytes = GCZ_MIB;
    do {
        double seconds = 0;
        if (!round_trip(session, bytes, &seconds, error) || !gcz_check_look(check, error))
            return FALSE;
        all_bytes += 2 * (double)bytes;
        all_seconds += seconds;
        if (seconds < TRIP_SECONDS / 2 && 2 * bytes <= MIN(host->bytes, LARGEST_TRIP))
            bytes *= 2;
    } while (gcz_check_has_time(check));
    gcz_check_store(check, GCZ_CHECK_LINK_RATE, all_bytes / all_seconds);
    return TRUE;
}
