/* The parts of the check in which data travels between host and GPU. */
#include "check/parts.h"

#include "bench/benchmark.h"
#include "bench/pattern.h"
#include "model/error.h"

#include <glib/gi18n.h>

#define LARGEST_TRIP (64 * GCZ_MIB)
#define TRIP_SECONDS 0.01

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
    gcz_check_store(check, GCZ_ROW(health, link_rate), all_bytes / all_seconds);
    return TRUE;
}
