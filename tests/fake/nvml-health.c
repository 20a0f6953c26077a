/* NVML's entry points for the card's heat limits, its past, its NVLinks and its Xids. */
#include "nvml-fake.h"

#include <math.h>

static double per_work(int gpu, const char *key)
{
    return fake_number(gpu, key) * fake_busy_seconds(gpu);
}

static double memory_temperature(int gpu)
{
    return fake_number(gpu, "memory_temperature") + per_work(gpu, "memory_heating");
}

/* Only cards with `margins` give limits as distances from the rated temperature. */
static double margin_at(int gpu, double celsius)
{
    return fake_number(gpu, "margins") > 0 ? fake_number(gpu, "max_temperature") - celsius : NAN;
}

static double link_errors(const GczNvmlField *field, int gpu, int generation)
{
    gboolean answers = fake_number(gpu, "nvlink_generation") == generation &&
                       field->scope < fake_number(gpu, "nvlinks_up");
    return answers ? 3 + (field->scope == 0 ? per_work(gpu, "nvlink_errors_a_second") : 0) : NAN;
}

static double field_number(const GczNvmlField *field, int gpu)
{
    switch (field->id) {
    case GCZ_NVML_FIELD_RETIRED_CORRECTED:
        return fake_number(gpu, "retired_corrected");
    case GCZ_NVML_FIELD_RETIRED_UNCORRECTED:
        return fake_number(gpu, "retired_uncorrected");
    case GCZ_NVML_FIELD_RETIRE_PENDING:
        return fake_number(gpu, "retire_pending");
    case GCZ_NVML_FIELD_RECOVERY_ACTION:
        return fake_number(gpu, "recovery_action");
    case GCZ_NVML_FIELD_MEMORY_TEMPERATURE:
        /* Cards without the sensor say 0. */
        return fmax(memory_temperature(gpu), 0);
    case GCZ_NVML_FIELD_SHUTDOWN_MARGIN:
        return margin_at(gpu, fake_number(gpu, "shutdown"));
    case GCZ_NVML_FIELD_SLOWDOWN_MARGIN:
        return margin_at(gpu, fake_number(gpu, "slowdown_at"));
    case GCZ_NVML_FIELD_RATED_MARGIN:
        return margin_at(gpu, fake_number(gpu, "max_temperature"));
    case GCZ_NVML_FIELD_NVLINK_DATA_CRC:
        return link_errors(field, gpu, 3);
    case GCZ_NVML_FIELD_NVLINK4_CRC:
        return link_errors(field, gpu, 4);
    case GCZ_NVML_FIELD_NVLINK5_RECEIVE_ERRORS:
        return link_errors(field, gpu, 5);
    default:
        return NAN;
    }
}

int nvmlDeviceGetFieldValues(GczNvmlDevice device, int count, GczNvmlField *fields)
{
    FAKE_ENTER();
    for (GczNvmlField *field = fields; field < fields + count; field++) {
        double number = device->is_slice ? NAN : field_number(field, device->gpu);
        field->result = isnan(number) ? GCZ_NVML_NOT_SUPPORTED : GCZ_NVML_SUCCESS;
        /* What lies beside a value, or in place of a missing one, is undefined. */
        field->value.natural_64 = 0x7777777777777777;
        field->type = number < 0 ? GCZ_NVML_TYPE_INT : GCZ_NVML_TYPE_UNSIGNED;
        if (!isnan(number))
            field->value.integer = (int)number;
    }
    return GCZ_NVML_SUCCESS;
}

int nvmlDeviceGetTemperatureThreshold(GczNvmlDevice device, unsigned which, unsigned *result)
{
    FAKE_ENTER();
    static const char *const keys[] = {"shutdown", "slowdown_at", "memory_max_temperature",
                                       "max_temperature"};
    return fake_answer(device->is_slice ? NAN : fake_number(device->gpu, keys[which]), result);
}

#ifndef OLD_DRIVER
int nvmlDeviceGetMarginTemperature(GczNvmlDevice device, GczNvmlMargin *margin)
{
    FAKE_ENTER();
    g_assert_cmphex(margin->version, ==, 0x01000008);
    int gpu = device->gpu;
    double core = margin_at(gpu, fake_temperature(gpu));
    if (isnan(core))
        return GCZ_NVML_NOT_SUPPORTED;
    margin->degrees =
        (int)ceil(fmin(core, fake_number(gpu, "memory_max_temperature") - memory_temperature(gpu)));
    return GCZ_NVML_SUCCESS;
}

int nvmlDeviceGetSramEccErrorStatus(GczNvmlDevice device, GczNvmlSram *status)
{
    FAKE_ENTER();
    g_assert_cmphex(status->version, ==, 0x01000068);
    return fake_answer(fake_number(device->gpu, "sram_worn"), &status->threshold_exceeded);
}
#endif

int nvmlDeviceGetTotalEccErrors(GczNvmlDevice device, unsigned kind, unsigned counter,
                                unsigned long long *count)
{
    FAKE_ENTER();
    int gpu = device->gpu;
    gboolean corrected = kind == GCZ_NVML_ECC_CORRECTED;
    double errors = fake_number(gpu, corrected ? "corrected" : "uncorrected") +
                    per_work(gpu, corrected ? "corrected_a_second" : "uncorrected_a_second");
    if (counter == GCZ_NVML_ECC_AGGREGATE)
        errors += fake_number(gpu, corrected ? "earlier_corrected" : "earlier_uncorrected");
    return fake_answer_long(fake_number(gpu, "ECC_ENABLED") > 0 ? errors : NAN, count);
}

int nvmlDeviceGetRemappedRows(GczNvmlDevice device, unsigned *corrected, unsigned *uncorrected,
                              unsigned *pending, unsigned *failed)
{
    FAKE_ENTER();
    fake_answer(fake_number(device->gpu, "remapped_uncorrected"), uncorrected);
    fake_answer(fake_number(device->gpu, "remap_pending"), pending);
    fake_answer(fake_number(device->gpu, "remap_failed"), failed);
    return fake_answer(fake_number(device->gpu, "remapped_corrected"), corrected);
}

int nvmlDeviceValidateInforom(GczNvmlDevice device)
{
    FAKE_ENTER();
    double intact = fake_number(device->gpu, "inforom");
    if (isnan(intact))
        return GCZ_NVML_NOT_SUPPORTED;
    return intact > 0 ? GCZ_NVML_SUCCESS : GCZ_NVML_CORRUPTED_INFOROM;
}

int nvmlDeviceGetNvLinkState(GczNvmlDevice device, unsigned link, unsigned *is_up)
{
    FAKE_ENTER();
    *is_up = link < fake_number(device->gpu, "nvlinks_up");
    return link < fake_number(device->gpu, "nvlinks") ? GCZ_NVML_SUCCESS : GCZ_NVML_NOT_SUPPORTED;
}

struct nvmlEventSet_st {
    GczNvmlDevice device;
    guint delivered;
};

int nvmlEventSetCreate(GczNvmlEventSet *set)
{
    FAKE_ENTER();
    *set = g_new0(struct nvmlEventSet_st, 1);
    return GCZ_NVML_SUCCESS;
}

int nvmlDeviceRegisterEvents(GczNvmlDevice device, unsigned long long kinds, GczNvmlEventSet set)
{
    FAKE_ENTER();
    g_assert_cmphex(kinds, ==, GCZ_NVML_EVENT_XID);
    set->device = device;
    return GCZ_NVML_SUCCESS;
}

int nvmlEventSetWait_v2(GczNvmlEventSet set, GczNvmlEvent *event, unsigned milliseconds)
{
    FAKE_ENTER();
    g_assert_cmpuint(milliseconds, ==, 0);
    const char *list = fake_text(set->device->gpu, "xid");
    g_auto(GStrv) xids = g_strsplit(list != NULL ? list : "", ",", -1);
    if (set->delivered >= g_strv_length(xids))
        return GCZ_NVML_TIMEOUT;
    *event = (GczNvmlEvent){set->device, GCZ_NVML_EVENT_XID,
                            g_ascii_strtoull(xids[set->delivered++], NULL, 10)};
    return GCZ_NVML_SUCCESS;
}

int nvmlEventSetFree(GczNvmlEventSet set)
{
    g_free(set);
    return GCZ_NVML_SUCCESS;
}
