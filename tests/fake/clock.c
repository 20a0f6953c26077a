/* Each GPU's virtual clock, the work that it has done, and the host link that all of them share. */
#include "state.h"

#include <math.h>

/* A card that has had no work for this long is idle again. */
#define IDLE_AFTER 2.0

static struct {
    double now;
    double last_work, awake_since, busy;
    guint32 draws;
    gboolean on_link, holds_batch;
} gpus[GCZ_FAKE_MAX_GPUS];

void fake_reset_clocks(void)
{
    memset(gpus, 0, sizeof gpus);
}

double fake_now(int gpu)
{
    return gpus[gpu].now;
}

void fake_pass_time(int gpu, double seconds)
{
    gpus[gpu].now += fmax(seconds, 0);
}

double fake_busy_seconds(int gpu)
{
    return gpus[gpu].busy;
}

double fake_noise(int gpu)
{
    return fake_number(gpu, "noise") * (gcz_hash(7, gpus[gpu].draws++) / 4294967296.0);
}

double fake_join_link(int gpu)
{
    guint users = 0;
    gpus[gpu].on_link = TRUE;
    for (int other = 0; other < fake_gpu_count(); other++)
        users += gpus[other].on_link ? 1 : 0;
    fake_stats.shared_copies += users > 1;
    return users > 1 ? fake_number(gpu, "host_gbs") / users : INFINITY;
}

void fake_leave_link(int gpu)
{
    gpus[gpu].on_link = FALSE;
}

gboolean fake_is_working(int gpu)
{
    return gpus[gpu].last_work > 0 && gpus[gpu].now - gpus[gpu].last_work < IDLE_AFTER;
}

void fake_hold_batch(int gpu, gboolean held)
{
    gpus[gpu].holds_batch = held;
}

gboolean fake_looks_busy(int gpu)
{
    return fake_is_working(gpu) && !gpus[gpu].holds_batch;
}

double fake_clock_hz(int gpu)
{
    double awake = fake_is_working(gpu) ? gpus[gpu].now - gpus[gpu].awake_since : 0;
    double sustained = gpus[gpu].busy > 2 ? fake_number(gpu, "sustained") : 1;
    double surging = gpus[gpu].busy - fake_number(gpu, "surge_at");
    double surge = surging >= 0 && surging < 0.02 ? 1.045 : 1;
    return 1e6 * (awake < fake_number(gpu, "wake_seconds")
                      ? fake_number(gpu, "idle_mhz")
                      : sustained * surge * fake_number(gpu, "mhz"));
}

double fake_temperature(int gpu)
{
    return fake_number(gpu, "temperature") + fake_number(gpu, "heating") * gpus[gpu].busy;
}

void fake_add_work(int gpu, double seconds)
{
    if (!fake_is_working(gpu))
        gpus[gpu].awake_since = gpus[gpu].now;
    gpus[gpu].last_work = gpus[gpu].now + seconds;
    gpus[gpu].busy += seconds;
    fake_stats.busy_seconds += seconds;
    fake_stats.longest_launch = fmax(fake_stats.longest_launch, seconds);
}

/* A thread lives by the clock of the GPU that it attends. */
static double virtual_now(void)
{
    g_autoptr(GMutexLocker) locked = fake_lock();
    return fake_now(fake_attended() % FAKE_NO_GPU);
}

static void virtual_sleep(double seconds, GCancellable *cancellable)
{
    g_autoptr(GMutexLocker) locked = fake_lock();
    int gpu = fake_attended() % FAKE_NO_GPU;
    double tick = fake_number(gpu, "timer_tick");
    if (!g_cancellable_is_cancelled(cancellable))
        fake_pass_time(gpu, tick > 0 ? ceil(seconds / tick) * tick : seconds);
}

const GczHost gcz_fake_host = {virtual_now, virtual_sleep, "/nonexistent"};
