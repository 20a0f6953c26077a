#include "bench/conditions.h"

#include "device/sensors.h"

#include <glib/gi18n.h>
#include <math.h>

/* Healthy cards reach more than these shares of their peaks. */
#define LOW_ARITHMETIC 0.85
#define LOW_BANDWIDTH 0.65

/* A change of clock alone can raise these for a moment. */
#define FLEETING_REASONS (GCZ_NVML_REASON_HARDWARE_SLOWDOWN | GCZ_NVML_REASON_SOFTWARE_THERMAL)

typedef enum {
    HIGHEST,
    LEAST,
    MEAN,
    GROWTH,
    GROWTH_OF_FIELD, /* from what the job's fields read when it began */
} Summary;

typedef struct {
    const GczRow *rows[2]; /* by GczConditionsKind */
    GczReading reading;
    Summary summary;
    gboolean is_slow;   /* it barely moves within a pass of the benchmarks, which reads it once */
    GczReading ceiling; /* once it is seen there, no later reading can matter */
} Condition;

#define BOTH(name)                                                                                 \
    {                                                                                              \
        GCZ_ROW(run, name), GCZ_ROW(health, name)                                                  \
    }
#define ROW_OF(conditions, name) ((const GczRow *[])BOTH(name))[(conditions)->kind]

static const Condition table[] = {
    {BOTH(link_generation), GCZ_READ_LINK_GENERATION, HIGHEST,
     .ceiling = GCZ_READ_LINK_MAX_GENERATION},
    {BOTH(link_width), GCZ_READ_LINK_WIDTH, HIGHEST, .ceiling = GCZ_READ_LINK_MAX_WIDTH},
    {BOTH(sm_clock), GCZ_READ_SM_CLOCK, MEAN},
    {BOTH(memory_clock), GCZ_READ_MEMORY_CLOCK, HIGHEST, .ceiling = GCZ_READ_MAX_MEMORY_CLOCK},
    {BOTH(temperature), GCZ_READ_TEMPERATURE, HIGHEST},
    {BOTH(memory_temperature), GCZ_READ_MEMORY_TEMPERATURE, HIGHEST, .is_slow = TRUE},
    {BOTH(temperature_margin), GCZ_READ_MARGIN, LEAST, .is_slow = TRUE},
    {BOTH(fan), GCZ_READ_FAN, HIGHEST, .is_slow = TRUE},
    {BOTH(power), GCZ_READ_POWER, HIGHEST},
    {BOTH(other_programs), GCZ_READ_COMPUTE_PROGRAMS, HIGHEST},
    {BOTH(ecc_corrected), GCZ_READ_ECC_CORRECTED, GROWTH_OF_FIELD},
    {BOTH(ecc_uncorrected), GCZ_READ_ECC_UNCORRECTED, GROWTH_OF_FIELD},
    {BOTH(link_replays), GCZ_READ_LINK_REPLAYS, GROWTH},
    {BOTH(nvlink_errors), GCZ_READ_NVLINK_ERRORS, GROWTH},
};

#define FOR_EACH(condition)                                                                        \
    for (const Condition *condition = table; condition < table + G_N_ELEMENTS(table); condition++)

static void forget(GczConditions *conditions)
{
    for (int i = 0; i < GCZ_N_READINGS; i++) {
        conditions->seen[i] = NAN;
        conditions->samples[i] = 0;
    }
    conditions->limits_once = conditions->limits_again = 0;
    conditions->foreign_load = NAN;
}

static gboolean is_counter(const Condition *condition)
{
    return condition->summary == GROWTH || condition->summary == GROWTH_OF_FIELD;
}

static gboolean applies(const GczConditions *conditions, const Condition *condition)
{
    return condition->reading != GCZ_READ_NVLINK_ERRORS || conditions->has_nvlinks;
}

GczConditions gcz_conditions_begin(GczConditionsKind kind, const GczGpu *gpu, GczActivity *activity)
{
    GczNvml *nvml = activity->nvml;
    GczConditions conditions = {kind, gpu, activity, activity->host->now(),
                                .has_nvlinks = gcz_nvml_last(nvml, GCZ_READ_NVLINKS_UP) > 0};
    forget(&conditions);
    FOR_EACH (condition) {
        if (condition->summary == GROWTH_OF_FIELD)
            conditions.first[condition->reading] = gcz_nvml_last(nvml, condition->reading);
        else if (condition->summary == GROWTH && applies(&conditions, condition))
            conditions.first[condition->reading] = gcz_nvml_read(nvml, condition->reading, NULL);
    }
    gcz_nvml_xids(nvml, NULL);
    return conditions;
}

static gboolean is_due(const GczConditions *conditions, const Condition *condition)
{
    double seen = conditions->seen[condition->reading];
    if (condition->ceiling != GCZ_READ_NOTHING)
        return !(seen >= gcz_nvml_last(conditions->activity->nvml, condition->ceiling));
    if (condition->is_slow)
        return conditions->kind == GCZ_CONDITIONS_OF_CHECK || isnan(seen);
    return !is_counter(condition);
}

static void sample(GczConditions *conditions, const Condition *condition)
{
    double now = gcz_nvml_read(conditions->activity->nvml, condition->reading, NULL);
    if (isnan(now))
        return;
    if (condition->reading == GCZ_READ_COMPUTE_PROGRAMS && now > 0)
        now--;
    double *seen = &conditions->seen[condition->reading];
    if (++conditions->samples[condition->reading] == 1)
        *seen = now;
    else if (condition->summary == MEAN)
        *seen += (now - *seen) / conditions->samples[condition->reading];
    else
        *seen = condition->summary == LEAST ? fmin(*seen, now) : fmax(*seen, now);
}

/* Whether the driver saw the GPU at work, as far as it tells. */
static gboolean sample_limits(GczConditions *conditions)
{
    double now = gcz_nvml_read(conditions->activity->nvml, GCZ_READ_LIMITS, NULL);
    if (isnan(now))
        return TRUE;
    guint64 reasons = (guint64)now;
    /* Idle laptops claim heat and the power limit. Only the hardware's own alarms count then. */
    gboolean is_idle = (reasons & GCZ_NVML_REASON_IDLE) != 0;
    if (is_idle)
        reasons &= GCZ_NVML_REASON_HARDWARE_THERMAL | GCZ_NVML_REASON_POWER_BRAKE;
    conditions->limits_again |= conditions->limits_once & reasons;
    conditions->limits_once |= reasons;
    conditions->samples[GCZ_READ_LIMITS] += !is_idle;
    conditions->seen[GCZ_READ_LIMITS] = 0;
    return !is_idle;
}

static void note_foreign_load(GczConditions *conditions)
{
    conditions->foreign_load = fmax(conditions->foreign_load, conditions->activity->foreign_load);
}

void gcz_conditions_observe(GczConditions *conditions)
{
    gboolean is_loaded = sample_limits(conditions);
    FOR_EACH (condition) {
        if (is_due(conditions, condition) && (is_loaded || condition->summary != MEAN))
            sample(conditions, condition);
    }
    note_foreign_load(conditions);
    GczActivity *activity = conditions->activity;
    gcz_activity_glance(activity, gcz_nvml_last(activity->nvml, GCZ_READ_COMPUTE_PROGRAMS) - 1);
    note_foreign_load(conditions);
}

static gboolean is_figure_of(const GczConditions *conditions, const GczValue *value)
{
    return !isnan(value->samples) &&
           g_str_has_prefix(value->id, "health.") == (conditions->kind == GCZ_CONDITIONS_OF_CHECK);
}

static gboolean is_low(const GczConditions *conditions, const GczValue *value)
{
    const GczRow *row = gcz_row_find(value->id);
    /* Heavy Load must not pause. */
    if (row == NULL ||
        (conditions->kind == GCZ_CONDITIONS_OF_RUN && (value->marks & GCZ_MARK_SUSTAINED)))
        return FALSE;
    double share = gcz_value_share(value);
    return (row->rate != GCZ_RATE_NONE && share < LOW_ARITHMETIC) ||
           (row->bound == GCZ_BOUND_MEMORY && share < LOW_BANDWIDTH);
}

/* The driver's list misses programs in other containers, and only a pause shows those. */
static void look_behind_low_figures(GczConditions *conditions, const GczValues *values)
{
    for (guint i = 0; !(conditions->foreign_load > GCZ_BUSY_LOAD) && i < values->list->len; i++) {
        if (is_figure_of(conditions, values->list->pdata[i]) &&
            is_low(conditions, values->list->pdata[i])) {
            gcz_activity_look(conditions->activity);
            note_foreign_load(conditions);
            return;
        }
    }
}

/* A newcomer is noticed late, so the figures from before that cannot be trusted either. */
static void mark_disturbed(const GczConditions *conditions, GczValues *values)
{
    for (guint i = 0; i < values->list->len; i++) {
        const GczValue *value = values->list->pdata[i];
        if (is_figure_of(conditions, value) && !(value->marks & GCZ_MARK_DISTURBED)) {
            GczValue *marked = gcz_value_copy(value);
            marked->marks |= GCZ_MARK_DISTURBED;
            gcz_values_set(values, marked);
        }
    }
}

/* For a row without a number: the driver's reason, if it has one. */
static GczValue *missing(const GczConditions *conditions, const GczRow *row, GczReading reading)
{
    g_autoptr(GError) error = NULL;
    gcz_nvml_last_full(conditions->activity->nvml, reading, &error);
    return error != NULL ? gcz_value_new_error(row, error)
                         : gcz_value_new(row->id, row->unit, GCZ_STATE_NOT_RUN, NULL);
}

static GczValue *conclude(const GczConditions *conditions, const Condition *condition)
{
    const GczRow *row = condition->rows[conditions->kind];
    GczReading reading = condition->reading;
    double number = conditions->seen[reading];
    if (is_counter(condition)) {
        number =
            gcz_nvml_read(conditions->activity->nvml, reading, NULL) - conditions->first[reading];
        /* Somebody has reset the counter. */
        number = number < 0 ? NAN : number;
    }
    return isnan(number) ? missing(conditions, row, reading)
                         : gcz_value_new_number(row, round(number * 1000) / 1000);
}

static GczValue *conclude_limits(const GczConditions *conditions)
{
    const GczRow *row = ROW_OF(conditions, limits);
    if (isnan(conditions->seen[GCZ_READ_LIMITS]))
        return missing(conditions, row, GCZ_READ_LIMITS);
    guint64 doubted = conditions->samples[GCZ_READ_LIMITS] > 1 ? FLEETING_REASONS : 0;
    return gcz_limits_to_value(row,
                               (conditions->limits_once & ~doubted) | conditions->limits_again);
}

static GczValue *conclude_xids(const GczConditions *conditions)
{
    const GczRow *row = ROW_OF(conditions, xids);
    g_autoptr(GError) error = NULL;
    const GArray *xids = gcz_nvml_xids(conditions->activity->nvml, &error);
    if (xids == NULL)
        return gcz_value_new_error(row, error);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < xids->len; i++)
        g_string_append_printf(text, i > 0 ? ", Xid %u" : "Xid %u", g_array_index(xids, guint, i));
    return gcz_value_new_text(row, xids->len > 0 ? text->str : N_("None"));
}

static void store_surroundings(const GczConditions *conditions, GczValues *values)
{
    const GczActivity *activity = conditions->activity;
    const GczRow *load = ROW_OF(conditions, foreign_load);
    gcz_values_set(values, isnan(conditions->foreign_load)
                               ? missing(conditions, load, GCZ_READ_LOAD)
                               : gcz_value_new_number(load, conditions->foreign_load));
    gboolean on_battery = gcz_nvml_read(activity->nvml, GCZ_READ_ON_BATTERY, NULL) > 0 ||
                          gcz_platform_on_battery(activity->host);
    gcz_values_set(values, gcz_value_new_boolean(ROW_OF(conditions, on_battery), on_battery));

    const GczRow *numa = ROW_OF(conditions, numa_remote);
    const char *address = conditions->gpu->pci_address;
    gcz_values_set(values,
                   gcz_platform_numa_node(activity->host, address) >= 0
                       ? gcz_value_new_boolean(numa, gcz_platform_is_far(activity->host, address))
                       : gcz_value_new(numa->id, numa->unit, GCZ_STATE_UNAVAILABLE,
                                       N_("The system names no NUMA node for this GPU.")));
}

void gcz_conditions_store(GczConditions *conditions, GczValues *values)
{
    GczActivity *activity = conditions->activity;
    note_foreign_load(conditions);
    look_behind_low_figures(conditions, values);
    if (conditions->foreign_load > GCZ_BUSY_LOAD)
        mark_disturbed(conditions, values);
    FOR_EACH (condition) {
        if (applies(conditions, condition))
            gcz_values_set(values, conclude(conditions, condition));
    }
    gcz_values_set(values, conclude_limits(conditions));
    gcz_values_set(values, conclude_xids(conditions));
    store_surroundings(conditions, values);
    if (conditions->kind == GCZ_CONDITIONS_OF_RUN)
        gcz_values_set(values, gcz_value_new_number(GCZ_ROW(run, duration),
                                                    activity->host->now() - conditions->began));
    forget(conditions);
}
