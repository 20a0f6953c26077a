/* The engine on a real driver, with one card listed twice: two threads and two contexts take every
 * path of two cards, all but the link between them. */
#include "bench/jobs.h"
#include "engine/engine.h"
#include "model/error.h"

#include <stdio.h>

#define EXIT_SKIPPED 77
#define TWINS 2

static GPtrArray *find_one_twice(GError **error)
{
    g_autoptr(GPtrArray) found = gcz_gpus_find(error);
    if (found == NULL)
        return NULL;
    GPtrArray *twins = g_ptr_array_new_with_free_func(g_free);
    for (int i = 0; i < TWINS; i++) {
        GczGpu *twin = g_new(GczGpu, 1);
        *twin = *(GczGpu *)found->pdata[0];
        twin->index = i;
        g_ptr_array_add(twins, twin);
    }
    return twins;
}

static GczEngine *engine;
static GczStatus *status;

static void wait_for_news(void)
{
    g_autoptr(GczStatus) seen = status;
    status = gcz_engine_poll(engine, seen, GCZ_PATIENCE);
}

static void test_two_threads_give_verified_results(void)
{
    guint job = gcz_engine_submit(engine, &(GczJob){gcz_job_once, GCZ_EVERY_GPU});
    g_autoptr(GczResult) result = NULL;
    while ((result = gcz_engine_result(engine, job)) == NULL)
        wait_for_news();
    g_assert_no_error(result->error);
    g_assert_cmpuint(result->report->devices->len, ==, TWINS);
    for (int twin = 0; twin < TWINS; twin++) {
        const GczValues *values = gcz_report_device(result->report, twin)->values;
        for (guint i = 0; i < values->list->len; i++) {
            const GczValue *value = values->list->pdata[i];
            if (value->state == GCZ_STATE_FAILED)
                g_error("%s: %s", value->id, value->reason);
        }
        const GczRow peer = {twin == 0 ? "copy.peer_1" : "copy.peer_0"};
        const GczRow *const rows[] = {GCZ_ROW(compute, fp32), GCZ_ROW(bandwidth, read),
                                      GCZ_ROW(copy, h2d_pinned), GCZ_ROW(copy, h2d_together),
                                      &peer};
        for (gsize i = 0; i < G_N_ELEMENTS(rows); i++) {
            const GczValue *value = gcz_values_get(values, rows[i]->id);
            g_assert_cmpfloat(value->number, >, 0);
            g_test_message("thread %d, %s: %.4g", twin, rows[i]->id, value->number);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    engine = gcz_engine_new(
        &(GczEngineSetup){&gcz_this_host, GCZ_PATIENCE, .find_gpus = find_one_twice});
    while (status == NULL || !status->started)
        wait_for_news();
    int result = EXIT_SKIPPED;
    if (status->gpus != NULL) {
        g_test_add_func("/gpu/two-threads", test_two_threads_give_verified_results);
        result = g_test_run();
    } else {
        g_autofree char *why = gcz_translate(status->problem->message);
        printf("SKIPPED, since there is no GPU: %s\n", why);
    }
    gcz_status_unref(status);
    g_assert_true(gcz_engine_stop(engine, GCZ_PATIENCE));
    return result;
}
