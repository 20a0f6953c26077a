/* Copies to each other GPU. The benchmark times them and looks at samples; here every word of a
 * further copy is compared. */
#include "check/parts.h"

#include "bench/pattern.h"
#include "bench/peers.h"
#include "bench/phases.h"

#define LARGEST_COPY (64 * GCZ_MIB)

static gboolean send_pattern(GczSession *from, GczSession *to, GError **error)
{
    const GczBuffer *source = &from->buffers[GCZ_BUFFER_TARGET];
    const GczBuffer *target = &to->buffers[GCZ_BUFFER_TARGET];
    gsize bytes = MIN(LARGEST_COPY, MIN(source->bytes, target->bytes));
    GczKernelArgs pattern = gcz_session_args(from);
    double seconds = 0;
    if (!gcz_session_begin(from, FALSE, error) ||
        !gcz_pattern_write(from, pattern, source->device, bytes, 1, error) ||
        !GCZ_CUDA(error, MemcpyPeerAsync, target->device, to->context, source->device,
                  from->context, bytes, from->stream) ||
        !gcz_session_end(from, &seconds, NULL, error))
        return FALSE;
    pattern.tally = to->tally;
    gboolean arrived = gcz_session_activate(to, error) &&
                       gcz_pattern_verify(to, pattern, target->device, bytes, error);
    return gcz_session_activate(from, arrived ? error : NULL) && arrived;
}

static gboolean verify_pair(GczLab *lab, GczSession *peer, gpointer data, GError **error)
{
    g_autofree char *id = g_strdup_printf("%s%d", gcz_peer_row.id, peer->gpu->index);
    GczRow row = gcz_peer_row;
    row.id = id;
    const GczValue *timed = gcz_values_get(gcz_lab_device(lab)->values, id);
    g_autoptr(GError) problem = NULL;
    return timed == NULL || timed->state != GCZ_STATE_OK ||
           send_pattern(lab->session, peer, &problem) ||
           gcz_lab_store_outcome(lab, &row, NULL, &problem, error);
}

gboolean gcz_part_peers(GczCheck *check, GError **error)
{
    GczLab *lab = check->lab;
    /* The copies need room on every GPU. */
    return gcz_phase_size(lab) == 1 ||
           (gcz_phase_gather(lab, error) && gcz_peers_measure(lab, error) &&
            gcz_phase_pairs(lab, verify_pair, NULL, error));
}
