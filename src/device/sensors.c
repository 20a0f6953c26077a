#include "device/sensors.h"

#include "model/text.h"

#include <glib/gi18n.h>
#include <math.h>

#define SENSOR(id, unit, label, help) GCZ_ROW("sensor." id, SENSORS, unit, label, help)

const GczSensor gcz_sensors[] = {
    {SENSOR("load_rate", FLOP_RATE, N_("Heavy Load Rate"),
            N_("What Heavy Load achieves. It falls when the card slows down for heat or power.")),
     GCZ_READ_NOTHING, "load rate"},
    {SENSOR("load_efficiency", FLOP_PER_JOULE, N_("Work Per Watt"),
            N_("The Heavy Load rate over the power drawn: operations per joule.")),
     GCZ_READ_NOTHING, "per watt"},
    {SENSOR("sm_clock", HERTZ, N_("SM Clock"),
            N_("The clock that the driver has set for the multiprocessors. It is low at idle.")),
     GCZ_READ_SM_CLOCK, "sm clock"},
    {SENSOR("memory_clock", HERTZ, N_("Memory Clock"),
            N_("The memory's clock. GeForce cards run it slightly below its rating under CUDA.")),
     GCZ_READ_MEMORY_CLOCK, NULL},
    {SENSOR("temperature", CELSIUS, N_("Temperature"),
            N_("The chip's temperature. Most cards begin to slow down between 80 and 90 °C.")),
     GCZ_READ_TEMPERATURE, "temp"},
    {SENSOR("power", WATTS, N_("Power"),
            N_("What the whole card draws. Newer cards average it over a second.")),
     GCZ_READ_POWER, "power"},
    {SENSOR("power_limit", WATTS, N_("Power Limit"),
            N_("The card lowers its clock rather than draw more than this.")),
     GCZ_READ_POWER_LIMIT, NULL},
    {SENSOR("load", FRACTION, N_("GPU Load"),
            N_("The share of time in which any kernel was running, however small.")),
     GCZ_READ_LOAD, "load"},
    {SENSOR("memory_load", FRACTION, N_("Memory Load"),
            N_("The share of time in which device memory was being read or written.")),
     GCZ_READ_MEMORY_LOAD, NULL},
    {SENSOR("memory_used", BYTES, N_("Memory Used"),
            N_("Device memory that programs and the desktop hold.")),
     GCZ_READ_MEMORY_USED, "memory"},
    {SENSOR("fan", FRACTION, N_("Fan"),
            N_("The speed that the fan is told to run at. Server cards have no fan of their own.")),
     GCZ_READ_FAN, NULL},
    {SENSOR("link_received", BYTE_RATE, N_("PCIe to GPU"),
            N_("Traffic into the GPU, sampled for 20 ms.")),
     GCZ_READ_LINK_RECEIVED, NULL},
    {SENSOR("link_sent", BYTE_RATE, N_("PCIe from GPU"),
            N_("Traffic out of the GPU, sampled for 20 ms.")),
     GCZ_READ_LINK_SENT, NULL},
    {SENSOR("link_generation", NONE, N_("PCIe Generation"),
            N_("The link's speed now. Generation 1 is normal while the GPU is idle.")),
     GCZ_READ_LINK_GENERATION, NULL},
    {SENSOR("link_width", NONE, N_("PCIe Lanes"), N_("The lanes that the link uses now.")),
     GCZ_READ_LINK_WIDTH, NULL},
    {SENSOR("link_replays", NONE, N_("PCIe Replays"),
            N_("Packets that had to be sent again. A count that keeps growing means a poor "
               "contact.")),
     GCZ_READ_LINK_REPLAYS, NULL},
    {SENSOR("ecc_corrected", NONE, N_("Corrected ECC Errors"),
            N_("Flipped bits that were repaired since the driver was loaded.")),
     GCZ_READ_ECC_CORRECTED, NULL},
    {SENSOR("ecc_uncorrected", NONE, N_("Uncorrected ECC Errors"),
            N_("Memory errors that could not be repaired. Any at all point to a faulty card.")),
     GCZ_READ_ECC_UNCORRECTED, NULL},
    {SENSOR("programs", NONE, N_("Compute Programs"),
            N_("Programs that have a CUDA context on this GPU, this one included.")),
     GCZ_READ_COMPUTE_PROGRAMS, NULL},
    {SENSOR("limits", NONE, N_("Clock Limited By"),
            N_("Why the clock is not higher. Idle and the power limit are normal; heat and "
               "hardware slowdowns are not.")),
     GCZ_READ_LIMITS, "limited by"},
};

const gsize gcz_n_sensors = G_N_ELEMENTS(gcz_sensors);

static const struct {
    guint64 bit;
    const char *words;
} limits[] = {
    {GCZ_NVML_REASON_IDLE, N_("Idle")},
    {GCZ_NVML_REASON_APPLICATION_CLOCKS, N_("Clock setting")},
    {GCZ_NVML_REASON_POWER_CAP, N_("Power limit")},
    {GCZ_NVML_REASON_HARDWARE_SLOWDOWN, N_("Hardware slowdown")},
    {GCZ_NVML_REASON_SYNC_BOOST, N_("Sync with another GPU")},
    {GCZ_NVML_REASON_SOFTWARE_THERMAL, N_("Heat")},
    {GCZ_NVML_REASON_HARDWARE_THERMAL, N_("Overheating")},
    {GCZ_NVML_REASON_POWER_BRAKE, N_("Power supply brake")},
    {GCZ_NVML_REASON_DISPLAY_CLOCK, N_("Display setting")},
};

GczValue *gcz_limits_to_value(const GczRow *row, guint64 reasons)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(limits); i++) {
        if (reasons & limits[i].bit)
            gcz_text_append_item(text, ", ", limits[i].words);
        reasons &= ~limits[i].bit;
    }
    if (reasons != 0)
        gcz_text_append_item(text, ", ", N_("Another reason"));
    return gcz_value_new_text(row, text->len > 0 ? text->str : N_("Nothing"));
}

guint64 gcz_limits_from_text(const char *text)
{
    guint64 reasons = 0;
    for (gsize i = 0; text != NULL && i < G_N_ELEMENTS(limits); i++)
        reasons |= strstr(text, limits[i].words) != NULL ? limits[i].bit : 0;
    return reasons;
}

static GczValue *read_sensor(const GczSensor *sensor, GczNvml *nvml)
{
    g_autoptr(GError) error = NULL;
    double number = gcz_nvml_read(nvml, sensor->reading, &error);
    if (error != NULL)
        return gcz_value_new_error(&sensor->row, error);
    return sensor->reading == GCZ_READ_LIMITS ? gcz_limits_to_value(&sensor->row, (guint64)number)
                                              : gcz_value_new_number(&sensor->row, number);
}

GczValues *gcz_sensors_read(GczNvml *nvml, double load_rate)
{
    GczValues *values = gcz_values_new();
    for (gsize i = 0; i < gcz_n_sensors; i++) {
        if (gcz_sensors[i].reading != GCZ_READ_NOTHING)
            gcz_values_set(values, read_sensor(&gcz_sensors[i], nvml));
    }
    double watts = gcz_values_number(values, "sensor.power");
    for (gsize i = 0; i < gcz_n_sensors; i++) {
        const GczRow *row = &gcz_sensors[i].row;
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
        const GczRow *row = &gcz_sensors[i].row;
        if (gcz_sensors[i].reading != GCZ_READ_NOTHING)
            gcz_values_set(values,
                           gcz_value_new(row->id, row->unit, GCZ_STATE_UNAVAILABLE, reason));
    }
    return values;
}
