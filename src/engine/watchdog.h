/* The thread that notices a driver which has stopped answering. */
#pragma once

#include "engine/private.h"

GThread *gcz_watchdog_start(GczEngine *engine);

/* Without the engine's lock. */
void gcz_watchdog_stop(GczEngine *engine);
