#include "bench/pattern.h"

#include "bench/benchmark.h"

static gboolean launch(GczSession *session, const char *name, const GczKernelArgs *args,
                       gsize tiles, guint passes, GError **error)
{
    CUfunction kernel = gcz_session_kernel(session, GCZ_MODULE_MEMORY, name, error);
    GczGrid grid = {(guint)tiles, passes, GCZ_BLOCK_THREADS};
    return kernel != NULL && gcz_session_launch(session, kernel, grid, args, error);
}

gboolean gcz_pattern_write(GczSession *session, GczKernelArgs args, CUdeviceptr address,
                           gsize bytes, guint passes, GError **error)
{
    args.target = address;
    return launch(session, "stream_write", &args, bytes / GCZ_WRITE_TILE_BYTES, passes, error);
}

gboolean gcz_pattern_read(GczSession *session, GczKernelArgs args, CUdeviceptr address, gsize bytes,
                          guint passes, GError **error)
{
    args.source = address;
    return launch(session, "stream_read", &args, bytes / GCZ_READ_TILE_BYTES, passes, error);
}

guint64 gcz_pattern_matches(guint64 bytes)
{
    return gcz_answer_stream_read(bytes / GCZ_READ_TILE_BYTES);
}

gboolean gcz_pattern_verify(GczSession *session, GczKernelArgs args, CUdeviceptr address,
                            gsize bytes, GError **error)
{
    double seconds = 0;
    GczTally tally;
    return gcz_session_begin(session, FALSE, error) &&
           gcz_pattern_read(session, args, address, bytes, 1, error) &&
           gcz_session_end(session, &seconds, &tally, error) &&
           gcz_verify(tally.checksum, gcz_pattern_matches(bytes), 64, error);
}
