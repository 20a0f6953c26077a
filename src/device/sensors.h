/* The rows of Sensors and of `gcudaz-cli watch`. A new one is one row of the table in sensors.c. */
#pragma once

#include "driver/nvml-api.h"
#include "model/value.h"

typedef struct {
    const GczRow *row;
    GczReading reading; /* GCZ_READ_NOTHING for the two that Heavy Load supplies */
} GczSensor;

extern const GczSensor gcz_sensors[];
extern const gsize gcz_n_sensors;

/* Reads every sensor, which blocks for about 50 ms. `load_rate` is what Heavy Load is achieving,
 * or NAN. Caller frees. */
GczValues *gcz_sensors_read(GczNvml *nvml, double load_rate);

/* Every sensor as unavailable for one reason. Caller frees. */
GczValues *gcz_sensors_withheld(const char *reason);

/* A value for `row` that spells out GCZ_NVML_REASON_* bits. */
GczValue *gcz_limits_to_value(const GczRow *row, guint64 reasons);
