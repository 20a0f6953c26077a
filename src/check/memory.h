/* The memory under test, and passes over it. A pass covers all of it before the next begins, so
 * that data has left the cache when it is read, and two addresses which reach the same cell
 * overwrite each other. The GPU's thread. */
#pragma once

#include "check/probe.h"

struct GczMemoryTest {
    GArray *chunks; /* of GczChunk */
    guint64 bytes;
    guint64 free_bytes; /* that the card had before */
    CUdeviceptr damage;
    GczFill fill; /* what it holds */
    gboolean is_filled;
    double filled_at; /* on the host's clock */
    guint patterns;   /* written and read back so far */
    double rate;      /* bytes a second in the last launch, or 0 */
};

typedef struct {
    gboolean read;        /* compare with what it holds */
    const GczFill *write; /* then store this in each word, unless NULL */
    gboolean down;
    guint turns; /* of arithmetic beside each tile */
} GczPass;

/* Takes nearly all free memory when first called. */
GczMemoryTest *gcz_memory_get(GczCheck *check, GError **error);
void gcz_memory_free(GczMemoryTest *memory);

/* Adds what it did to `done`. Wrong words do not make it fail: they go into the evidence, and fail
 * the running part. */
gboolean gcz_memory_pass(GczCheck *check, GczPass pass, GczWorkDone *done, GError **error);

/* The `n`th of an endless list of plain patterns: addresses, constants and walking bits. */
GczFill gcz_fill_plain(guint n);
/* Noise that no earlier fill had. */
GczFill gcz_fill_random(GczCheck *check);
GczFill gcz_fill_inverted(GczFill fill);
