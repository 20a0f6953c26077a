/* Data travels to the host and back: first with the link to itself, which gives the rate, and then
 * beside the other GPUs. */
#include "check/parts.h"

#include "bench/pattern.h"
#include "bench/phases.h"
#include "model/error.h"

#include <glib/gi18n.h>

#define LARGEST_TRIP (32 * GCZ_MIB)
#define TRIP_SECONDS 0.01
#define SECONDS_ALONE 0.03

typedef struct {
    GczCheck *check;
    const GczBuffer *host;
    gsize bytes;
} Trips;

/* A new pattern goes from one half of the scratch memory to the host and on to the other half. */
static gboolean round_trip(const Trips *trips, double *seconds, GError **error)
{
    GczSession *session = trips->check->lab->session;
    CUdeviceptr source = trips->check->scratch.device;
    CUdeviceptr target = source + LARGEST_TRIP;
    char *host = trips->host->host;
    GczKernelArgs pattern = gcz_session_args(session);
    if (!gcz_pattern_write(session, pattern, source, trips->bytes, 1, error) ||
        !gcz_session_begin(session, FALSE, error) ||
        !GCZ_CUDA(error, MemcpyDtoHAsync, host, source, trips->bytes, session->stream) ||
        !GCZ_CUDA(error, MemcpyHtoDAsync, target, host, trips->bytes, session->stream) ||
        !gcz_session_end(session, seconds, NULL, error))
        return FALSE;
    if (gcz_pattern_verify(session, pattern, target, trips->bytes, error))
        return TRUE;
    if (g_error_matches(*error, GCZ_ERROR, GCZ_ERROR_WRONG_RESULT)) {
        g_clear_error(error);
        gcz_fail(error, GCZ_ERROR_WRONG_RESULT,
                 N_("Data changed on its way to the host and back. Reseat the card, remove any "
                    "riser, and test the computer's own memory."));
    }
    return FALSE;
}

/* Trips grow while they are short. `rate` is that of the trips of the last size, at least two. */
static gboolean travel(Trips *trips, double end, double *rate, GError **error)
{
    guint count = 0;
    double total = 0;
    while (count < 2 || gcz_check_now(trips->check) < end) {
        double seconds = 0;
        if (!round_trip(trips, &seconds, error) || !gcz_check_look(trips->check, error))
            return FALSE;
        count++;
        total += seconds;
        *rate = 2.0 * (double)trips->bytes * count / total;
        if (seconds < TRIP_SECONDS / 2 &&
            2 * trips->bytes <= MIN(trips->host->bytes, LARGEST_TRIP)) {
            trips->bytes *= 2;
            count = 0;
            total = 0;
        }
    }
    return TRUE;
}

static gboolean time_alone(GczLab *lab, gpointer data, GError **error)
{
    Trips *trips = data;
    GczCheck *check = trips->check;
    double rate = 0;
    trips->host = gcz_session_buffer(lab->session, GCZ_BUFFER_PINNED, LARGEST_TRIP, error);
    if (trips->host == NULL || gcz_check_scratch(check, error) == NULL ||
        !travel(trips, gcz_check_now(check) + SECONDS_ALONE, &rate, error))
        return FALSE;
    gcz_check_store_rate(check, GCZ_ROW(health, link_rate), rate, GCZ_ID(link, peak_bandwidth));
    return TRUE;
}

gboolean gcz_part_link(GczCheck *check, GError **error)
{
    Trips trips = {check, .bytes = GCZ_MIB};
    gboolean timed = gcz_phase_alone(check->lab, time_alone, &trips, error);
    /* Until every GPU has had its turn, our trips would lower its rate. */
    gboolean gathered = gcz_phase_gather(check->lab, timed ? error : NULL);
    double shared_rate = 0;
    return timed && gathered && travel(&trips, check->part_end, &shared_rate, error);
}
