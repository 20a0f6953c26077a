/* The engine on the fake driver, with real threads and the real clock. */
#pragma once

#include "bench-rig.h"
#include "engine/engine.h"

/* Little cache and memory and slow launches, so that a run makes fewer calls. */
#define SMALL_GPUS "free_mib=200;launch_us=100;L2_CACHE_SIZE=1048576;thaw=1;"

/* After which a test that waits has failed. */
#define TOO_LONG 240

/* Has started when it is returned. */
GczEngine *engine_start(const char *settings, double patience);

/* Asserts that nothing is left open in the driver. */
void engine_finish(GczEngine *engine);

GczResult *engine_wait(GczEngine *engine, guint job);
GczResult *engine_run(GczEngine *engine, GczJob job);

/* Polls until `condition` holds of `status`. */
#define ENGINE_AWAIT(engine, condition)                                                            \
    for (GczStatus *status = gcz_engine_poll(engine, NULL, 0);                                     \
         !(condition) || (gcz_status_unref(status), FALSE);)                                       \
    status = engine_next_status(engine, status)

/* Takes `seen`. */
GczStatus *engine_next_status(GczEngine *engine, GczStatus *seen);

const GczValue *result_value(const GczResult *result, guint position, const char *id);
