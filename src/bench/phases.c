#include "bench/phases.h"

guint gcz_phase_size(const GczLab *lab)
{
    return gcz_member_team_size(lab->member);
}

gboolean gcz_phase_gather(GczLab *lab, GError **error)
{
    gcz_member_arrive(lab->member);
    return gcz_member_await_others(lab->member, lab->cancellable, error);
}

gboolean gcz_phase_alone(GczLab *lab, GczStep *step, gpointer data, GError **error)
{
    gboolean done =
        gcz_member_take_link(lab->member, FALSE, lab->cancellable, error) && step(lab, data, error);
    gcz_member_give_link(lab->member);
    return done;
}

gboolean gcz_phase_link_is_taken(const GczLab *lab)
{
    return gcz_member_link_is_taken(lab->member);
}

gboolean gcz_phase_together(GczLab *lab, GczStep *step, GczStep *filler, gpointer data,
                            GError **error)
{
    gboolean done = gcz_phase_gather(lab, error) &&
                    gcz_member_take_link(lab->member, TRUE, lab->cancellable, error) &&
                    gcz_phase_gather(lab, error) && step(lab, data, error);
    gcz_member_arrive(lab->member);
    while (done && !gcz_member_others_arrived(lab->member)) {
        done = filler(lab, data, error);
        gcz_lab_publish(lab);
    }
    gcz_member_give_link(lab->member);
    return done;
}

typedef struct {
    GczPairStep *step;
    gpointer data;
} Visit;

static gboolean visit_peers(GczLab *lab, gpointer data, GError **error)
{
    const Visit *visit = data;
    gboolean done = TRUE;
    for (guint i = 0; done && i < gcz_phase_size(lab); i++) {
        GczSession *peer = gcz_member_borrow(lab->member, i);
        if (peer == NULL)
            continue;
        done = visit->step(lab, peer, visit->data, error);
        /* A step that failed may have left the peer's context current. */
        gcz_session_activate(lab->session, NULL);
        gcz_member_return(lab->member, peer);
        gcz_lab_publish(lab);
    }
    return done;
}

gboolean gcz_phase_pairs(GczLab *lab, GczPairStep *step, gpointer data, GError **error)
{
    Visit visit = {step, data};
    gcz_member_offer(lab->member, lab->session);
    gboolean done = gcz_phase_gather(lab, error) &&
                    (lab->session == NULL || gcz_phase_alone(lab, visit_peers, &visit, error)) &&
                    gcz_phase_gather(lab, error);
    gcz_member_withdraw(lab->member);
    return done;
}
