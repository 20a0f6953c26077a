/* What the engine's threads tell the main one. Under the engine's lock. */
#pragma once

#include "engine/private.h"

/* Wakes whoever polls. */
void gcz_status_changed(GczEngine *engine);

GczStatus *gcz_status_new(const GczEngine *engine);

/* A sign of life from a thread, which goes on into the driver if `active`. */
void gcz_pulse_beat(GczEngine *engine, GczPulse *pulse, gboolean active);
gboolean gcz_pulse_is_silent(const GczEngine *engine, const GczPulse *pulse);
gboolean gcz_pulse_is_stuck(const GczEngine *engine, const GczPulse *pulse);

/* Copies `error`, which may be NULL, and names its kind. */
GczEnding gcz_ending_for(const GError *error);
