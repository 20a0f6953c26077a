/* Where the GPUs' threads wait for one another: the barrier of a job, and the queue for the host
 * link that all jobs share. Jobs use it through bench/phases.h. Any thread. */
#pragma once

#include "bench/session.h"

/* What all GPUs of the process share. It must outlive its teams. */
typedef struct GczHub GczHub;

/* The GPUs of one job, and the place of one of them. */
typedef struct GczTeam GczTeam;
typedef struct GczMember GczMember;

GczHub *gcz_hub_new(void);
void gcz_hub_free(GczHub *hub);

GczTeam *gcz_team_new(GczHub *hub, guint size);
void gcz_team_free(GczTeam *team);
GczMember *gcz_team_member(GczTeam *team, guint position);
guint gcz_member_team_size(const GczMember *member);

/* Nobody waits for the member any longer, and it gives up the link. May be repeated, and called
 * for a thread that hangs. */
void gcz_member_leave(GczMember *member);

/* Whether its thread is waiting for others, rather than for the driver. */
gboolean gcz_member_is_waiting(GczMember *member);

/* The barrier, in two halves. Waiting fails once cancelled. */
void gcz_member_arrive(GczMember *member);
gboolean gcz_member_others_arrived(GczMember *member);
gboolean gcz_member_await_others(GczMember *member, GCancellable *cancellable, GError **error);

/* The link goes to members in the order in which they ask. Those of one team that ask for it
 * `shared` get it together. It must be given back even if taking it failed. */
gboolean gcz_member_take_link(GczMember *member, gboolean shared, GCancellable *cancellable,
                              GError **error);
void gcz_member_give_link(GczMember *member);
gboolean gcz_member_link_is_taken(GczMember *member);

/* A member lends its session to the others from the offer until it is withdrawn, which waits for a
 * borrower that has not left. */
void gcz_member_offer(GczMember *member, GczSession *session);
void gcz_member_withdraw(GczMember *member);

/* What the member at `position` offers, or NULL. Only the holder of the link borrows. */
GczSession *gcz_member_borrow(GczMember *member, guint position);
void gcz_member_return(GczMember *member, GczSession *session);

/* After a crash the driver may fail every GPU of the process with the same error. Notes that GPU
 * `index` has met error `code`, and returns the GPU that met it first. */
int gcz_member_note_crash(GczMember *member, int index, int code);

/* Whether any GPU has crashed. */
gboolean gcz_member_knows_of_crash(GczMember *member);
