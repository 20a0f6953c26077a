/* A thread that reads one GPU's sensors at an interval. It never touches CUDA, so it keeps reading
 * while the GPU is loaded, or lost. Under the engine's lock. */
#pragma once

#include "engine/private.h"

/* Starts the thread if the seat's wish calls for it and there is none. */
void gcz_readings_start(GczSeat *seat);

GczSensorSample *gcz_readings_take(GczSeat *seat);
