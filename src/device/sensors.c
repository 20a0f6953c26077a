#include "device/sensors.h"

#include <math.h>

const GczSensor gcz_sensors[] = {
    {GCZ_ROW(sensor, load_rate), GCZ_READ_NOTHING},
    {GCZ_ROW(sensor, load_efficiency), GCZ_READ_NOTHING},
    {GCZ_ROW(sensor, sm_clock), GCZ_READ_SM_CLOCK},
    {GCZ_ROW(sensor, memory_clock), GCZ_READ_MEMORY_CLOCK},
    {GCZ_ROW(sensor, temperature), GCZ_READ_TEMPERATURE},
    {GCZ_ROW(sensor, memory_temperature), GCZ_READ_MEMORY_TEMPERATURE},
    {GCZ_ROW(sensor, power), GCZ_READ_POWER},
    {GCZ_ROW(sensor, power_limit), GCZ_READ_POWER_LIMIT},
    {GCZ_ROW(sensor, load), GCZ_READ_LOAD},
    {GCZ_ROW(sensor, memory_load), GCZ_READ_MEMORY_LOAD},
    {GCZ_ROW(sensor, memory_used), GCZ_READ_MEMORY_USED},
    {GCZ_ROW(sensor, fan), GCZ_READ_FAN},
    {GCZ_ROW(sensor, link_received), GCZ_READ_LINK_RECEIVED},
    {GCZ_ROW(sensor, link_sent), GCZ_READ_LINK_SENT},
    {GCZ_ROW(sensor, link_generation), GCZ_READ_LINK_GENERATION},
    {GCZ_ROW(sensor, link_width), GCZ_READ_LINK_WIDTH},
    {GCZ_ROW(sensor, link_replays), GCZ_READ_LINK_REPLAYS},
    {GCZ_ROW(sensor, ecc_corrected), GCZ_READ_ECC_CORRECTED},
    {GCZ_ROW(sensor, ecc_uncorrected), GCZ_READ_ECC_UNCORRECTED},
    {GCZ_ROW(sensor, programs), GCZ_READ_COMPUTE_PROGRAMS},
    {GCZ_ROW(sensor, limits), GCZ_READ_LIMITS},
};

const gsize gcz_n_sensors = G_N_ELEMENTS(gcz_sensors);

static const struct {
    guint64 bit;
    GczTags tag;
} limits[] = {
    {GCZ_NVML_REASON_IDLE, GCZ_TAG_IDLE},
    {GCZ_NVML_REASON_APPLICATION_CLOCKS, GCZ_TAG_CLOCK_SETTING},
    {GCZ_NVML_REASON_POWER_CAP, GCZ_TAG_POWER_CAP},
    {GCZ_NVML_REASON_HARDWARE_SLOWDOWN, GCZ_TAG_HARDWARE_SLOWDOWN},
    {GCZ_NVML_REASON_SYNC_BOOST, GCZ_TAG_SYNC},
    {GCZ_NVML_REASON_SOFTWARE_THERMAL, GCZ_TAG_SOFTWARE_THERMAL},
    {GCZ_NVML_REASON_HARDWARE_THERMAL, GCZ_TAG_HARDWARE_THERMAL},
    {GCZ_NVML_REASON_POWER_BRAKE, GCZ_TAG_POWER_BRAKE},
    {GCZ_NVML_REASON_DISPLAY_CLOCK, GCZ_TAG_DISPLAY},
};

GczValue *gcz_limits_to_value(const GczRow *row, guint64 reasons)
{
    GczTags tags = 0;
    for (gsize i = 0; i < G_N_ELEMENTS(limits); i++) {
        tags |= reasons & limits[i].bit ? limits[i].tag : 0;
        reasons &= ~limits[i].bit;
    }
    return gcz_value_new_limits(row, tags | (reasons != 0 ? GCZ_TAG_OTHER_LIMIT : 0));
}

static GczValue *read_sensor(const GczSensor *sensor, GczNvml *nvml)
{
    g_autoptr(GError) error = NULL;
    double number = gcz_nvml_read(nvml, sensor->reading, &error);
    if (error != NULL)
        return gcz_value_new_error(sensor->row, error);
    return sensor->reading == GCZ_READ_LIMITS ? gcz_limits_to_value(sensor->row, (guint64)number)
                                              : gcz_value_new_number(sensor->row, number);
}

GczValues *gcz_sensors_read(GczNvml *nvml, double load_rate)
{
    GczValues *values = gcz_values_new();
    for (gsize i = 0; i < gcz_n_sensors; i++) {
        if (gcz_sensors[i].reading != GCZ_READ_NOTHING)
            gcz_values_set(values, read_sensor(&gcz_sensors[i], nvml));
    }
    double watts = gcz_values_number(values, GCZ_ID(sensor, power));
    for (gsize i = 0; i < gcz_n_sensors; i++) {
        const GczRow *row = gcz_sensors[i].row;
        double number = row->unit == GCZ_UNIT_FLOP_PER_JOULE ? load_rate / watts : load_rate;
        if (gcz_sensors[i].reading == GCZ_READ_NOTHING && !isnan(number))
            gcz_values_set(values, gcz_value_new_number(row, number));
    }
    return values;
}

GczValues *gcz_sensors_withheld(const char *reason)
{
    GczValues *values = gcz_values_new();
    for (gsize i = 0; i < gcz_n_sensors; i++) {
        const GczRow *row = gcz_sensors[i].row;
        if (gcz_sensors[i].reading != GCZ_READ_NOTHING)
            gcz_values_set(values,
                           gcz_value_new(row->id, row->unit, GCZ_STATE_UNAVAILABLE, reason));
    }
    return values;
}
