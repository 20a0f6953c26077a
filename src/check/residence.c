#include "check/residence.h"

#include "bench/paging.h"
#include "model/error.h"

#include <math.h>

/* Addresses are spread over all of a card's chips, so its chunks are equally fast. A slower one is
 * partly elsewhere, or met the desktop's drawing; only the first lasts for this many passes. */
#define LEAST_OF_FASTEST 0.5
#define MOST_DOUBTS 12

gboolean gcz_chunk_is_given_up(const GczChunk *chunk)
{
    return chunk->doubts >= MOST_DOUBTS;
}

static double rate_of(const GczChunk *chunk)
{
    return gcz_chunk_is_given_up(chunk) ? 0 : chunk->last.bytes / chunk->last.seconds;
}

static void doubt(const GczLab *lab, GczChunk *chunk, double fastest, guint ways)
{
    double rate = rate_of(chunk);
    if (gcz_may_be_paged_out(lab->gpu, gcz_lab_device(lab)->values, rate, ways))
        chunk->doubts += MOST_DOUBTS / GCZ_PASSES_TO_GIVE_UP;
    else if (lab->gpu->is_paged && rate < LEAST_OF_FASTEST * fastest)
        chunk->doubts++;
    else
        chunk->doubts = 0;
    chunk->is_proven |= chunk->doubts == 0;
}

gboolean gcz_residence_review(GczCheck *check, GArray *chunks, guint ways, guint64 free_bytes,
                              GError **error)
{
    double fastest = 0;
    for (guint i = 0; i < chunks->len; i++)
        fastest = fmax(fastest, rate_of(&g_array_index(chunks, GczChunk, i)));
    double tested = 0;
    double lost = 0;
    gboolean any_left = FALSE;
    for (guint i = 0; i < chunks->len; i++) {
        GczChunk *chunk = &g_array_index(chunks, GczChunk, i);
        if (!gcz_chunk_is_given_up(chunk))
            doubt(check->lab, chunk, fastest, ways);
        if (gcz_chunk_is_given_up(chunk))
            lost += (double)chunk->bytes;
        else if (chunk->is_proven)
            tested += (double)chunk->bytes;
        any_left |= !gcz_chunk_is_given_up(chunk);
    }
    gcz_check_store(check, GCZ_ROW(health, memory_tested), tested);
    gcz_check_store(check, GCZ_ROW(health, memory_coverage), tested / (double)free_bytes);
    if (check->lab->gpu->is_paged)
        gcz_check_store(check, GCZ_ROW(health, memory_paged_out), lost);
    return any_left || gcz_fail(error, GCZ_ERROR_UNAVAILABLE, gcz_paged_out_message);
}
