/* Thousands of random actions and faults against the engine; also built with ThreadSanitizer.
 * GPU 0 is spared every fault, so it must lose nothing to its neighbours. */
#include "check/check.h"
#include "doctor/diagnosis.h"
#include "engine-rig.h"
#include "write/format.h"

#define N_GPUS 4
#define ROUNDS 4
#define ACTIONS 600
#define MOST_WAITING 6
#define PATIENCE 3

static const char *const row_sets[][4] = {
    {"compute.fp32", "compute.int32"},
    {"compute.int32", "copy.h2d_pinned", "copy.peer_"},
    {"bandwidth.read", "copy.d2h_together", "latency.host"},
};

typedef struct {
    guint number;
    GczJob job;
    gboolean cancelled;
} Order;

typedef struct {
    GczEngine *engine;
    GRand *random;
    GArray *waiting; /* of Order */
    guint submitted;
    guint wrong_since[N_GPUS]; /* the first job that showed a wrong result, or 0 */
    double last_sample[N_GPUS];
    guint samples;
    int hung; /* the GPU that was told to hang, or 0 */
    guint *ends;
} Play;

#define PICK(play, n) ((guint)g_rand_int_range((play)->random, 0, (int)(n)))

static void submit(Play *play)
{
    static GczJobFunc *const jobs[] = {gcz_job_describe, gcz_job_once,    gcz_job_once,
                                       gcz_job_once,     gcz_job_once,    gcz_job_once,
                                       gcz_job_check,    gcz_job_diagnose};
    Order order = {.job = {jobs[PICK(play, G_N_ELEMENTS(jobs))],
                           1 + PICK(play, GCZ_GPU(N_GPUS) - 1),
                           row_sets[PICK(play, G_N_ELEMENTS(row_sets))], .seconds = 0.05}};
    if (order.job.run == gcz_job_diagnose)
        order.job.gpus = GCZ_GPU(0);
    order.number = gcz_engine_submit(play->engine, &order.job);
    g_assert_cmpuint(order.number, ==, ++play->submitted);
    g_array_append_val(play->waiting, order);
}

static void cancel(Play *play)
{
    /* Now and then one that has ended. */
    guint number = play->submitted - PICK(play, MIN(play->submitted, 2 * MOST_WAITING) + 1);
    for (guint i = 0; i < play->waiting->len; i++) {
        Order *order = &g_array_index(play->waiting, Order, i);
        order->cancelled |= order->number == number;
    }
    gcz_engine_cancel(play->engine, number);
}

static void wish(Play *play)
{
    GczWish wish = {(gboolean)PICK(play, 2), (GczBackground)PICK(play, 3), (gboolean)PICK(play, 2),
                    0.02 * (1 + PICK(play, 3)), row_sets[PICK(play, G_N_ELEMENTS(row_sets))]};
    gcz_engine_set_background(play->engine, PICK(play, N_GPUS), &wish);
}

static void set_on(int gpu, const char *setting)
{
    g_autofree char *own = g_strdup_printf("%d.%s", gpu, setting);
    gcz_fake_set(own);
}

static void inject(Play *play)
{
    static const char *const faults[] = {
        "corrupt=int32",  "corrupt=copy",      "corrupt=none",
        "corrupt=none",   "load=100",          "load=0",
        "load=0",         "temperature=97",    "temperature=45",
        "temperature=45", "fail=cuMemAlloc:2", "fail=cuCtxCreate:46",
        "fail=none",      "fail=none",         "fail=none",
    };
    set_on(1 + (int)PICK(play, N_GPUS - 1), faults[PICK(play, G_N_ELEMENTS(faults))]);
}

static void check_rows(const Order *order, const GczDevice *device)
{
    for (const char *const *id = order->job.only; *id != NULL; id++) {
        const GczValue *value = gcz_values_get(device->values, *id);
        if (strstr(*id, "peer") != NULL || strstr(*id, "together") != NULL)
            continue;
        g_assert_nonnull(value);
        if (device->index == 0)
            g_assert_cmpint(value->state, ==, GCZ_STATE_OK);
    }
}

static void check_verdict(Play *play, const Order *order, const GczResult *result,
                          const GczDevice *device)
{
    guint *since = &play->wrong_since[device->index];
    const GczValue *value = gcz_values_get(device->values, "compute.int32");
    if (*since == 0 && value != NULL && (value->tags & GCZ_TAG_WRONG_RESULT))
        *since = order->number;
    g_autoptr(GczJudgement) judgement = gcz_judge(result->report, device);
    if (*since != 0 && order->number >= *since)
        g_assert_cmpint(judgement->verdict, ==, GCZ_VERDICT_FAULT);
    if (order->job.run == gcz_job_check && device->index == 0)
        g_assert_cmpint(judgement->check, !=, GCZ_VERDICT_NONE);
}

static void check_result(Play *play, const Order *order, const GczResult *result)
{
    if (order->job.run == gcz_job_diagnose) {
        g_assert_true(order->cancelled || result->diagnosis != NULL);
        return;
    }
    GczGpuSet reported = 0;
    g_assert_cmpuint(result->n_endings, ==, result->report->devices->len);
    for (guint i = 0; i < result->n_endings; i++) {
        const GczDevice *device = gcz_report_device(result->report, i);
        GczEnd end = result->endings[i].end;
        reported |= GCZ_GPU(device->index);
        play->ends[end]++;
        g_assert_true((end == GCZ_END_DONE) == (result->endings[i].error == NULL));
        g_assert_true(end != GCZ_END_CANCELLED || order->cancelled);
        if (end == GCZ_END_CANCELLED)
            continue;
        if (device->index == 0)
            g_assert_no_error(result->endings[i].error);
        if (order->job.run == gcz_job_once)
            check_rows(order, device);
        check_verdict(play, order, result, device);
    }
    g_assert_cmpuint(reported, ==, order->job.gpus);
    if (order->number % 16 == 0)
        g_free(gcz_format_report(&gcz_formats[order->number / 16 % GCZ_N_FORMATS], result->report));
}

static void take_samples(Play *play, guint gpu)
{
    for (GczSensorSample *sample; (sample = gcz_engine_take_sample(play->engine, gpu)) != NULL;) {
        g_assert_cmpfloat(sample->time, >, play->last_sample[gpu]);
        play->last_sample[gpu] = sample->time;
        play->samples++;
        gcz_sensor_sample_free(sample);
    }
}

/* Takes what has come, and says how many jobs are still out. */
static guint collect(Play *play, const GczStatus *status)
{
    for (guint i = 0; i < play->waiting->len;) {
        const Order *order = &g_array_index(play->waiting, Order, i);
        g_autoptr(GczResult) result = gcz_engine_result(play->engine, order->number);
        if (result == NULL) {
            i++;
            continue;
        }
        check_result(play, order, result);
        g_assert_null(gcz_engine_result(play->engine, order->number));
        g_array_remove_index(play->waiting, i);
    }
    take_samples(play, PICK(play, N_GPUS));
    if (play->hung != 0 && status->gpu[play->hung].stuck)
        set_on(play->hung, "hang=none");
    return play->waiting->len;
}

static void act(Play *play)
{
    static void (*const actions[])(Play * play) = {submit, cancel, wish, wish, inject};
    actions[PICK(play, G_N_ELEMENTS(actions))](play);
    g_usleep(PICK(play, 2000));
    ENGINE_AWAIT(play->engine, collect(play, status) < MOST_WAITING);
}

static void wind_up(Play *play)
{
    ENGINE_AWAIT(play->engine, collect(play, status) == 0);
    set_on(play->hung, "hang=none");
    for (guint gpu = 0; gpu < N_GPUS; gpu++)
        gcz_engine_set_background(play->engine, gpu, &(GczWish){0});
    ENGINE_AWAIT(play->engine, status->idle && !status->gpu[play->hung].stuck);
    for (guint gpu = 0; gpu < N_GPUS; gpu++)
        take_samples(play, gpu);
    /* Only a reading of the sensors asks for the link's traffic, once each way. */
    g_assert_cmpuint(play->samples, >, 0);
    g_assert_cmpuint(2 * play->samples, ==, gcz_fake_count("nvmlDeviceGetPcieThroughput"));
    engine_finish(play->engine);
}

static void play_round(GRand *random, guint *ends)
{
    g_autoptr(GArray) waiting = g_array_new(FALSE, FALSE, sizeof(Order));
    Play play = {
        engine_start(SMALL_GPUS "gpus=h100,a100,gtx1050ti,h100;3.fail=cuCtxCreate:46", PATIENCE),
        random, waiting, .ends = ends};
    for (int step = 0; step < ACTIONS; step++) {
        if (step == ACTIONS / 3) {
            play.hung = 1 + (int)PICK(&play, N_GPUS - 1);
            set_on(play.hung, PICK(&play, 2) ? "hang=cuLaunchKernel" : "hang=cuEventSynchronize");
        }
        if (step >= 2 * ACTIONS / 3 && step % 40 == 0)
            set_on(2, "fail=cuLaunchKernel:700");
        act(&play);
    }
    wind_up(&play);
}

static void test_random_actions(void)
{
    /* GCZ_SEED plays another sequence. */
    const char *seed = g_getenv("GCZ_SEED");
    g_autoptr(GRand) random =
        g_rand_new_with_seed(seed != NULL ? (guint32)g_ascii_strtoull(seed, NULL, 10) : 1);
    guint ends[GCZ_END_STUCK + 1] = {0};
    for (int round = 0; round < ROUNDS; round++)
        play_round(random, ends);
    for (gsize end = 0; end < G_N_ELEMENTS(ends); end++) {
        g_test_message("ends of kind %zu: %u", end, ends[end]);
        g_assert_cmpuint(ends[end], >, 0);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    /* A check asks the system not to suspend. */
    g_setenv("DBUS_SYSTEM_BUS_ADDRESS", "unix:path=/nonexistent", TRUE);
    g_test_add_func("/engine/random", test_random_actions);
    return g_test_run();
}
