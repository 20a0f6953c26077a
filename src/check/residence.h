/* Which chunks of the memory under test are on the card; see bench/paging.h. The GPU's thread. */
#pragma once

#include "check/state.h"

typedef struct {
    CUdeviceptr device;
    gsize bytes;
    guint64 offset;     /* within all the memory under test */
    GczWorkDone last;   /* in the latest pass */
    guint doubts;       /* 0 if that pass showed it to be on the card */
    gboolean is_proven; /* some pass has */
} GczChunk;

/* Passes after which a chunk that is in system RAM has been given up. */
#define GCZ_PASSES_TO_GIVE_UP 3

gboolean gcz_chunk_is_given_up(const GczChunk *chunk);

/* After a pass over `chunks`, which moved each byte `ways` times: sets their doubts, and stores how
 * much is tested. Fails once every chunk has been given up. */
gboolean gcz_residence_review(GczCheck *check, GArray *chunks, guint ways, guint64 free_bytes,
                              GError **error);
