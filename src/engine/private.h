/* What the engine's files share. Everything here is behind the engine's lock unless it says
 * otherwise, and every function expects that lock to be held. */
#pragma once

#include "engine/engine.h"

#define LOCK_ENGINE(engine) g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&(engine)->lock)

/* How long a thread has been inside the driver. */
typedef struct {
    gboolean active;
    gboolean fresh; /* it has shown a sign of life since the watchdog last looked */
    double silence;
} GczPulse;

typedef struct GczTicket GczTicket;
typedef struct GczSeat GczSeat;

/* One seat's share of a job. */
typedef struct {
    GczTicket *ticket;
    GczSeat *seat;
    GczMember *member;
    GczReport *report; /* NULL until it has ended */
    GczEnding ending;
} GczPart;

/* A job from its submission on. The thread that runs a part holds a reference, since it may still
 * be in the driver when the result has been taken. */
struct GczTicket {
    guint number;
    GczJob job; /* never changes */
    GczTeam *team;
    GPtrArray *diagnosis;
    guint n_parts, n_ended;
    GczPart parts[];
};

/* A GPU's thread and its sensors' thread, both started on demand. One more seat, without a GPU,
 * starts the driver and runs diagnoses. */
struct GczSeat {
    GczEngine *engine;
    const GczGpu *gpu;
    GCancellable *cancellable; /* of the part or the load that is running */
    GCond wake;                /* of both threads */
    GczWish wish;
    GczGpuStatus shown; /* but for `silent` and `stuck`, which come from the pulses */

    GThread *thread;
    GczPulse pulse;
    GQueue parts;      /* that wait */
    GczPart *part;     /* that is running */
    GczMember *member; /* of that part, or of the load */

    GThread *sensor_thread;
    GczPulse sensor_pulse;
    GQueue samples;

    /* The thread's own, and not behind the lock. */
    GczLab lab;
    GczReport *published;
};

struct GczEngine {
    GczEngineSetup setup; /* only `notify` ever changes */
    GczHub *hub;
    GMutex lock;

    gboolean started, quitting;
    GPtrArray *gpus;
    GError *problem;
    GPtrArray *seats; /* the one without a GPU, then one for each */
    guint n_threads;  /* of the seats, that have not ended */
    GHashTable *tickets;
    guint n_submitted;

    GczStatus *status; /* NULL once it is out of date */
    gboolean notified;
    GCond news;

    GThread *watchdog;
    gboolean watchdog_sleeps, watchdog_quits;
    GCond watchdog_wake;
};

static inline gint64 gcz_deadline_in(double seconds)
{
    return g_get_monotonic_time() + (gint64)(seconds * G_USEC_PER_SEC);
}

static inline gboolean gcz_load_is_due(const GczSeat *seat)
{
    return seat->wish.load != GCZ_BACKGROUND_NONE && seat->shown.halt.error == NULL;
}
