/* Fills device memory with a pattern, and counts how much of it is there. Both only queue a
 * kernel. Sizes are whole numbers of GCZ_READ_TILE_BYTES. Worker thread. */
#pragma once

#include "bench/session.h"

/* The pattern is the `seed` and the `spacing` of `args`. */
gboolean gcz_pattern_write(GczSession *session, GczKernelArgs args, CUdeviceptr address,
                           gsize bytes, guint passes, GError **error);

/* Adds gcz_pattern_matches() to the tally's checksum if every word is right, and less if not. */
gboolean gcz_pattern_read(GczSession *session, GczKernelArgs args, CUdeviceptr address, gsize bytes,
                          guint passes, GError **error);

guint64 gcz_pattern_matches(guint64 bytes);

/* Reads once, waits, and fails with GCZ_ERROR_WRONG_RESULT if any word is wrong. */
gboolean gcz_pattern_verify(GczSession *session, GczKernelArgs args, CUdeviceptr address,
                            gsize bytes, GError **error);
