#include "engine-rig.h"

#include "bench-rig.h"

GczStatus *engine_next_status(GczEngine *engine, GczStatus *seen)
{
    GczStatus *status = gcz_engine_poll(engine, seen, TOO_LONG);
    g_assert_true(status != seen);
    gcz_status_unref(seen);
    return status;
}

GczEngine *engine_start(const char *settings, double patience)
{
    rig_reset_driver(settings);
    GczEngine *engine = gcz_engine_new(&(GczEngineSetup){&gcz_this_host, patience});
    ENGINE_AWAIT(engine, status->started);
    return engine;
}

void engine_finish(GczEngine *engine)
{
    g_assert_true(gcz_engine_stop(engine, TOO_LONG));
    GczFakeStats stats = gcz_fake_stats();
    g_assert_cmpuint(stats.contexts + stats.nvml_handles + stats.device_bytes, ==, 0);
}

GczResult *engine_wait(GczEngine *engine, guint job)
{
    GczResult *result = NULL;
    ENGINE_AWAIT(engine, (result = gcz_engine_result(engine, job)) != NULL);
    return result;
}

GczResult *engine_run(GczEngine *engine, GczJob job)
{
    return engine_wait(engine, gcz_engine_submit(engine, &job));
}

const GczValue *result_value(const GczResult *result, guint position, const char *id)
{
    return gcz_values_get(gcz_report_device(result->report, position)->values, id);
}
