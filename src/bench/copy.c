/* Copies by the driver. Work is 64 KiB of traffic.
 *
 * These need no kernel, so they also run on a GPU that ours were not built for. Before each sample
 * a new stamp is put at the end of every 128th of the source, and afterwards looked for in the
 * target. Comparing every byte would cost the CPU more than the copy takes. */
#include "bench/families.h"

#include "model/error.h"

#include <glib/gi18n.h>

#define HOST_BUFFER (64 * GCZ_MIB)
#define MAX_STAMPS 128
#define MIN_STAMP_PITCH 512

typedef struct {
    GczSession *session;
    CUdeviceptr device;
    char *host; /* if set, `device` is not used */
} Place;

typedef struct {
    Place from, to;
    CUstream stream;
} Leg;

static gboolean is_on_host(GczBufferKind kind)
{
    return kind == GCZ_BUFFER_PINNED || kind == GCZ_BUFFER_PAGEABLE;
}

static Place place_in(GczSession *session, GczBufferKind kind, gsize offset)
{
    const GczBuffer *buffer = &session->buffers[kind];
    return (Place){session, buffer->device + offset,
                   is_on_host(kind) ? buffer->host + offset : NULL};
}

/* Clears `*direct` where the hardware has no such path, or no room for one more. */
static gboolean open_path(GczSession *from, const GczSession *to, gboolean *direct, GError **error)
{
    int advertised = 0;
    if (!gcz_session_activate(from, error))
        return FALSE;
    gcz_cuda.DeviceCanAccessPeer(&advertised, from->gpu->handle, to->gpu->handle);
    CUresult result = advertised ? gcz_cuda.CtxEnablePeerAccess(to->context, 0) : CUDA_SUCCESS;
    *direct &= advertised && result != CUDA_ERROR_TOO_MANY_PEERS;
    return result == CUDA_ERROR_PEER_ACCESS_ALREADY_ENABLED ||
           result == CUDA_ERROR_TOO_MANY_PEERS ||
           gcz_cuda_check(result, "cuCtxEnablePeerAccess", error);
}

/* Both ways, so that a path which is broken at either end shows on both GPUs. */
static gboolean prepare_peer(GczTrial *trial, GError **error)
{
    gboolean direct = TRUE;
    if (!open_path(trial->peer, trial->session, &direct, error) ||
        !open_path(trial->session, trial->peer, &direct, error))
        return FALSE;
    if (!direct)
        trial->caveat = N_("These GPUs cannot reach each other directly, so the copy goes through "
                           "host memory.");
    trial->most_bytes = MIN(trial->most_bytes, trial->peer->buffers[GCZ_BUFFER_TARGET].bytes);
    return trial->most_bytes > 0 ||
           gcz_fail(error, GCZ_ERROR_UNAVAILABLE, N_("There is not enough free memory."));
}

static gboolean prepare(GczTrial *trial, GError **error)
{
    const GczBenchmark *benchmark = trial->benchmark;
    GczSession *session = trial->session;
    gsize wanted = MAX(HOST_BUFFER, (gsize)trial->x);
    const GczBuffer *from = gcz_session_buffer(session, benchmark->copy.from, wanted, error);
    const GczBuffer *to =
        from != NULL ? gcz_session_buffer(session, benchmark->copy.to, wanted, error) : NULL;
    if (to == NULL)
        return FALSE;
    if (benchmark->copy.both_ways &&
        gcz_gpu_attribute(session->gpu, CU_DEVICE_ATTRIBUTE_ASYNC_ENGINE_COUNT, NULL) < 2)
        return gcz_fail(error, GCZ_ERROR_UNSUPPORTED,
                        N_("With a single copy engine, this GPU copies one way at a time."));

    const GczBuffer *smaller = from->bytes < to->bytes ? from : to;
    if (trial->x > 0)
        return gcz_trial_size_exactly(trial, smaller, (gsize)trial->x, error);
    trial->least_bytes = 64 * GCZ_KIB;
    trial->most_bytes = smaller->bytes;
    if (trial->peer != NULL)
        return prepare_peer(trial, error);
    if (from->host == NULL && to->host == NULL)
        return gcz_trial_size_by_l2(trial, smaller, GCZ_PAST_L2, error);
    trial->most_bytes = MIN(smaller->bytes, HOST_BUFFER) / (benchmark->copy.both_ways ? 2 : 1);
    return TRUE;
}

static gsize stamp_pitch(gsize bytes)
{
    return MAX(bytes / MAX_STAMPS, MIN_STAMP_PITCH);
}

static gboolean put_stamps(const Leg *leg, gsize bytes, guint32 stamp, GError **error)
{
    gsize pitch = stamp_pitch(bytes);
    gsize first = pitch - sizeof stamp;
    if (leg->from.host == NULL)
        return GCZ_CUDA(error, MemsetD2D32Async, leg->from.device + first, pitch, stamp, 1,
                        bytes / pitch, leg->from.session->stream);
    for (gsize offset = first; offset < bytes; offset += pitch)
        memcpy(leg->from.host + offset, &stamp, sizeof stamp);
    return TRUE;
}

static gboolean find_stamps(const Leg *leg, gsize bytes, guint32 stamp, GError **error)
{
    guint32 found[MAX_STAMPS] = {0};
    gsize pitch = stamp_pitch(bytes);
    gsize first = pitch - sizeof stamp;
    CUDA_MEMCPY2D gather = {
        .srcMemoryType = CU_MEMORYTYPE_DEVICE,
        .srcDevice = leg->to.device + first,
        .srcPitch = pitch,
        .dstMemoryType = CU_MEMORYTYPE_HOST,
        .dstHost = found,
        .dstPitch = sizeof stamp,
        .WidthInBytes = sizeof stamp,
        .Height = bytes / pitch,
    };
    if (leg->to.host == NULL && (!gcz_session_activate(leg->to.session, error) ||
                                 !GCZ_CUDA(error, Memcpy2DUnaligned, &gather) ||
                                 !gcz_session_activate(leg->from.session, error)))
        return FALSE;
    for (gsize i = 0; i < gather.Height; i++) {
        if (leg->to.host != NULL)
            memcpy(&found[i], leg->to.host + first + i * pitch, sizeof stamp);
        if (!gcz_verify(found[i], stamp, 32, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean queue_copy(const Leg *leg, gsize bytes, GError **error)
{
    const Place *from = &leg->from;
    const Place *to = &leg->to;
    if (from->host != NULL)
        return GCZ_CUDA(error, MemcpyHtoDAsync, to->device, from->host, bytes, leg->stream);
    if (to->host != NULL)
        return GCZ_CUDA(error, MemcpyDtoHAsync, to->host, from->device, bytes, leg->stream);
    if (to->session == from->session)
        return GCZ_CUDA(error, MemcpyDtoDAsync, to->device, from->device, bytes, leg->stream);
    return GCZ_CUDA(error, MemcpyPeerAsync, to->device, to->session->context, from->device,
                    from->session->context, bytes, leg->stream);
}

/* A second leg runs on its own stream, which starts with the first and is joined to it. */
static gboolean time_legs(GczSession *session, const Leg *legs, guint n_legs, gsize bytes,
                          guint passes, double *seconds, GError **error)
{
    CUstream second = session->second_stream;
    if (!gcz_session_begin(session, FALSE, error) ||
        (n_legs > 1 && !GCZ_CUDA(error, StreamWaitEvent, second, session->start, 0)))
        return FALSE;
    for (guint i = 0; i < passes * n_legs; i++) {
        if (!queue_copy(&legs[i % n_legs], bytes, error))
            return FALSE;
    }
    return (n_legs == 1 ||
            (GCZ_CUDA(error, EventRecord, session->joined, second) &&
             GCZ_CUDA(error, StreamWaitEvent, session->stream, session->joined, 0))) &&
           gcz_session_end(session, seconds, NULL, error);
}

static gboolean sample(GczTrial *trial, GczSample *sample, GError **error)
{
    GczSession *session = trial->session;
    GczSession *receiver = trial->peer != NULL ? trial->peer : session;
    GczBufferKind from = trial->benchmark->copy.from;
    GczBufferKind to = trial->benchmark->copy.to;
    gsize bytes = 0;
    guint passes = gcz_trial_split(trial, &bytes);
    guint n_legs = trial->benchmark->copy.both_ways ? 2 : 1;
    const Leg legs[] = {
        {place_in(session, from, 0), place_in(receiver, to, 0), session->stream},
        {place_in(session, to, bytes), place_in(session, from, bytes), session->second_stream},
    };
    if (from == GCZ_BUFFER_SOURCE)
        session->pattern_bytes = 0;

    guint32 stamp = gcz_session_args(session).seed;
    for (guint i = 0; i < n_legs; i++) {
        if (!put_stamps(&legs[i], bytes, stamp, error))
            return FALSE;
    }
    if (!time_legs(session, legs, n_legs, bytes, passes, &sample->seconds, error))
        return FALSE;
    for (guint i = 0; i < n_legs; i++) {
        if (!find_stamps(&legs[i], bytes, stamp, error))
            return FALSE;
    }
    sample->bytes = (double)bytes;
    sample->amount = (double)bytes * passes * n_legs;
    return TRUE;
}

const GczFamily gcz_family_copy = {prepare, sample, 0.005, 0};
