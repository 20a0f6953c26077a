#include "bench/peers.h"

#include "bench/phases.h"
#include "bench/runner.h"

#include <glib/gi18n.h>

static gboolean measure_pair(GczLab *lab, GczSession *peer, gpointer data, GError **error)
{
    g_autofree char *id = g_strdup_printf("%s%d", gcz_peer_row.id, peer->gpu->index);
    GczRow row = gcz_peer_row;
    row.id = id;
    GczTrial trial = {&gcz_peer_copy, lab->session, peer};
    g_autoptr(GError) problem = NULL;
    GczValue *value = gcz_runner_prepare(&trial, &problem)
                          ? gcz_runner_measure(&trial, &row, GCZ_EFFORT_PAIR, &problem)
                          : NULL;
    return gcz_lab_store_outcome(lab, &row, value, &problem, error);
}

gboolean gcz_peers_measure(GczLab *lab, GError **error)
{
    if (gcz_phase_size(lab) == 1)
        return TRUE;
    gcz_lab_report_progress(lab, lab->progress.fraction, N_("Copies between GPUs"));
    /* The others copy into it. If it cannot be had, their rows say so. */
    gcz_session_buffer(lab->session, GCZ_BUFFER_TARGET, 0, NULL);
    return gcz_phase_pairs(lab, measure_pair, NULL, error);
}

typedef struct {
    GczTrial trial;
    const GczRow *row;
    GczValue *value;
    GError *problem;
} Share;

/* A problem is kept for the row rather than raised, so that the GPU stays in step. */
static gboolean measure_share(GczLab *lab, gpointer data, GError **error)
{
    Share *share = data;
    if (share->problem == NULL)
        share->value =
            gcz_runner_measure(&share->trial, share->row, GCZ_EFFORT_FULL, &share->problem);
    return share->value != NULL;
}

static gboolean keep_copying(GczLab *lab, gpointer data, GError **error)
{
    Share *share = data;
    g_autoptr(GczValue) unused =
        gcz_runner_measure(&share->trial, share->row, GCZ_EFFORT_LIVE, error);
    return unused != NULL;
}

static gboolean share_link(GczLab *lab, const GczRow *row, const char *copy, GError **error)
{
    gcz_lab_report_progress(lab, lab->progress.fraction, row->label);
    Share share = {{gcz_benchmark_find(copy), lab->session}, row};
    gcz_runner_prepare(&share.trial, &share.problem);
    g_autoptr(GError) problem = NULL;
    if (!gcz_phase_together(lab, measure_share, keep_copying, &share, &problem))
        g_clear_pointer(&share.value, gcz_value_unref);
    if (problem == NULL)
        problem = g_steal_pointer(&share.problem);
    g_clear_error(&share.problem);
    return gcz_lab_store_outcome(lab, row, share.value, &problem, error);
}

gboolean gcz_peers_share_link(GczLab *lab, const char *const *only, GError **error)
{
    static const struct {
        const GczRow *row;
        const char *copy;
    } shares[] = {
        {GCZ_ROW(copy, h2d_together), GCZ_ID(copy, h2d_pinned)},
        {GCZ_ROW(copy, d2h_together), GCZ_ID(copy, d2h_pinned)},
    };
    for (gsize i = 0; gcz_phase_size(lab) > 1 && i < G_N_ELEMENTS(shares); i++) {
        if (gcz_id_matches(shares[i].row->id, only) &&
            !share_link(lab, shares[i].row, shares[i].copy, error))
            return FALSE;
    }
    return TRUE;
}
