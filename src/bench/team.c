#include "bench/team.h"

struct GczHub {
    GMutex lock; /* of the hub and of all its teams */
    GCond changed;
    GQueue link; /* of GczMember: those that hold it, then those that wait */
    int first_crashed, first_code;
};

struct GczMember {
    GczTeam *team;
    gboolean left, waiting;
    gboolean shares_link;
    guint arrivals;
    GczSession *offered, *borrowed;
};

struct GczTeam {
    GczHub *hub;
    guint size;
    GczMember members[];
};

#define LOCK_HUB(member)                                                                           \
    GczHub *hub = (member)->team->hub;                                                             \
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&hub->lock)

GczHub *gcz_hub_new(void)
{
    GczHub *hub = g_new0(GczHub, 1);
    g_mutex_init(&hub->lock);
    g_cond_init(&hub->changed);
    return hub;
}

void gcz_hub_free(GczHub *hub)
{
    g_mutex_clear(&hub->lock);
    g_cond_clear(&hub->changed);
    g_free(hub);
}

GczTeam *gcz_team_new(GczHub *hub, guint size)
{
    GczTeam *team = g_malloc0(sizeof *team + size * sizeof(GczMember));
    team->hub = hub;
    team->size = size;
    for (guint i = 0; i < size; i++)
        team->members[i].team = team;
    return team;
}

void gcz_team_free(GczTeam *team)
{
    g_free(team);
}

GczMember *gcz_team_member(GczTeam *team, guint position)
{
    return &team->members[position];
}

guint gcz_member_team_size(const GczMember *member)
{
    return member->team->size;
}

void gcz_member_leave(GczMember *member)
{
    LOCK_HUB(member);
    member->left = TRUE;
    g_queue_remove(&hub->link, member);
    g_cond_broadcast(&hub->changed);
}

gboolean gcz_member_is_waiting(GczMember *member)
{
    LOCK_HUB(member);
    return member->waiting;
}

static void wake_waiters(GCancellable *cancellable, gpointer member)
{
    LOCK_HUB((GczMember *)member);
    g_cond_broadcast(&hub->changed);
}

/* `may_go_on` runs under the lock. */
static gboolean wait_until(GczMember *member, gboolean (*may_go_on)(GczMember *member),
                           GCancellable *cancellable, GError **error)
{
    GczHub *hub = member->team->hub;
    gulong handler =
        cancellable != NULL
            ? g_cancellable_connect(cancellable, G_CALLBACK(wake_waiters), member, NULL)
            : 0;
    g_mutex_lock(&hub->lock);
    member->waiting = TRUE;
    while (!member->left && !may_go_on(member) && !g_cancellable_is_cancelled(cancellable))
        g_cond_wait(&hub->changed, &hub->lock);
    member->waiting = FALSE;
    g_mutex_unlock(&hub->lock);
    g_cancellable_disconnect(cancellable, handler);
    return !g_cancellable_set_error_if_cancelled(cancellable, error);
}

void gcz_member_arrive(GczMember *member)
{
    LOCK_HUB(member);
    member->arrivals++;
    g_cond_broadcast(&hub->changed);
}

static gboolean others_arrived(GczMember *member)
{
    const GczTeam *team = member->team;
    for (guint i = 0; i < team->size; i++) {
        if (!team->members[i].left && team->members[i].arrivals < member->arrivals)
            return FALSE;
    }
    return TRUE;
}

gboolean gcz_member_others_arrived(GczMember *member)
{
    LOCK_HUB(member);
    return others_arrived(member);
}

gboolean gcz_member_await_others(GczMember *member, GCancellable *cancellable, GError **error)
{
    return wait_until(member, others_arrived, cancellable, error);
}

static gboolean gets_link(GczMember *member)
{
    GQueue *link = &member->team->hub->link;
    const GczMember *holder = g_queue_peek_head(link);
    if (holder == member)
        return TRUE;
    if (!member->shares_link || !holder->shares_link || holder->team != member->team)
        return FALSE;
    /* Ahead of those that wait, so that the link stays the team's until its last member is done. */
    g_queue_remove(link, member);
    g_queue_push_head(link, member);
    return TRUE;
}

static void ask_for_link(GczMember *member, gboolean shared)
{
    LOCK_HUB(member);
    member->shares_link = shared;
    if (!member->left)
        g_queue_push_tail(&hub->link, member);
}

gboolean gcz_member_take_link(GczMember *member, gboolean shared, GCancellable *cancellable,
                              GError **error)
{
    ask_for_link(member, shared);
    return wait_until(member, gets_link, cancellable, error);
}

void gcz_member_give_link(GczMember *member)
{
    LOCK_HUB(member);
    g_queue_remove(&hub->link, member);
    g_cond_broadcast(&hub->changed);
}

gboolean gcz_member_link_is_taken(GczMember *member)
{
    LOCK_HUB(member);
    return !g_queue_is_empty(&hub->link);
}

void gcz_member_offer(GczMember *member, GczSession *session)
{
    LOCK_HUB(member);
    member->offered = session;
}

static gboolean takes_offer_back(GczMember *member)
{
    const GczTeam *team = member->team;
    for (guint i = 0; member->offered != NULL && i < team->size; i++) {
        if (!team->members[i].left && team->members[i].borrowed == member->offered)
            return FALSE;
    }
    member->offered = NULL;
    return TRUE;
}

void gcz_member_withdraw(GczMember *member)
{
    wait_until(member, takes_offer_back, NULL, NULL);
}

GczSession *gcz_member_borrow(GczMember *member, guint position)
{
    LOCK_HUB(member);
    const GczMember *lender = &member->team->members[position];
    if (lender == member || lender->left || member->left || lender->offered == NULL)
        return NULL;
    /* With a reference, since the lender will not wait for a borrower that hangs. */
    member->borrowed = gcz_session_ref(lender->offered);
    return member->borrowed;
}

void gcz_member_return(GczMember *member, GczSession *session)
{
    gcz_session_close(session);
    LOCK_HUB(member);
    member->borrowed = NULL;
    g_cond_broadcast(&hub->changed);
}

int gcz_member_note_crash(GczMember *member, int index, int code)
{
    LOCK_HUB(member);
    if (hub->first_code == 0) {
        hub->first_crashed = index;
        hub->first_code = code;
    }
    return hub->first_code == code ? hub->first_crashed : index;
}

gboolean gcz_member_knows_of_crash(GczMember *member)
{
    LOCK_HUB(member);
    return hub->first_code != 0;
}
