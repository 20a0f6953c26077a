#include "driver/nvml-api.h"

#include <math.h>

#define MAX_PROGRAMS 256
/* A failing GPU can log Xids without end. */
#define MAX_EVENTS_AT_ONCE 256

typedef struct {
    gboolean is_known;
    gboolean is_final; /* asking again would give the same */
    int result;
    double number;
} Answer;

struct GczNvml {
    int started; /* the result of nvmlInit */
    int found;   /* of the search for the device */
    GczNvmlTarget target;
    gboolean has_link;
    Answer answers[GCZ_N_READINGS];
    struct {
        const GczNvmlSource *source;
        int result;
        double numbers[GCZ_NVML_MAX_ANSWERS];
    } last_call;

    GczNvmlEventSet events;
    int watching; /* the result of registering for them */
    GArray *xids;
};

/* NVML numbers GPUs differently from CUDA, so an index is never used. */
static int find_device(GczNvmlTarget *target, const char *uuid, const char *pci_address)
{
    g_autofree char *slice = g_strconcat("MIG-", uuid, NULL);
    g_autofree char *whole = g_strconcat("GPU-", uuid, NULL);
    if (GCZ_NVML(DeviceGetHandleByUUID, whole, &target->instance) != GCZ_NVML_SUCCESS &&
        GCZ_NVML(DeviceGetHandleByUUID, slice, &target->instance) != GCZ_NVML_SUCCESS) {
        int result = GCZ_NVML(DeviceGetHandleByPciBusId_v2, pci_address, &target->instance);
        if (result != GCZ_NVML_SUCCESS)
            return result;
    }
    if (GCZ_NVML(DeviceGetDeviceHandleFromMigDeviceHandle, target->instance, &target->card) !=
        GCZ_NVML_SUCCESS)
        target->card = target->instance;
    return GCZ_NVML_SUCCESS;
}

GczNvml *gcz_nvml_open(const char *uuid, const char *pci_address, gboolean has_link)
{
    GczNvml *nvml = g_new0(GczNvml, 1);
    nvml->has_link = has_link;
    nvml->started = gcz_nvml_load() ? GCZ_NVML(Init_v2, ) : GCZ_NVML_NOT_INSTALLED;
    nvml->found = nvml->started == GCZ_NVML_SUCCESS ? find_device(&nvml->target, uuid, pci_address)
                                                    : nvml->started;
    return nvml;
}

void gcz_nvml_close(GczNvml *nvml)
{
    if (nvml->events != NULL)
        (void)GCZ_NVML(EventSetFree, nvml->events);
    if (nvml->started == GCZ_NVML_SUCCESS)
        (void)GCZ_NVML(Shutdown, );
    g_clear_pointer(&nvml->xids, g_array_unref);
    g_free(nvml);
}

static int call(GczNvml *nvml, const GczNvmlSource *source, double *number)
{
    const GczNvmlSource *last = nvml->last_call.source;
    if (last == NULL || last->call != source->call || last->place >= source->place) {
        memset(nvml->last_call.numbers, 0, sizeof nvml->last_call.numbers);
        nvml->last_call.result =
            source->call(&nvml->target, source->argument, nvml->last_call.numbers);
    }
    nvml->last_call.source = source;
    *number = nvml->last_call.numbers[source->place];
    return nvml->last_call.result;
}

/* Some errors, from whichever call, answer a question. */
static const struct {
    int result;
    GczReading reading;
    double number;
} telling_errors[] = {
    {GCZ_NVML_INSUFFICIENT_POWER, GCZ_READ_UNDERPOWERED, TRUE},
    {GCZ_NVML_CORRUPTED_INFOROM, GCZ_READ_INFOROM_IS_INTACT, FALSE},
    {GCZ_NVML_RESET_REQUIRED, GCZ_READ_RECOVERY_ACTION, GCZ_NVML_RECOVERY_RESET},
};

static int ask(GczNvml *nvml, GczReading reading, double *number)
{
    const GczNvmlSource *source = &gcz_nvml_sources[reading];
    if ((source->traits & GCZ_SOURCE_PCIE) && !nvml->has_link)
        return GCZ_NVML_NO_LINK;
    int result = nvml->found == GCZ_NVML_SUCCESS ? call(nvml, source, number) : nvml->found;
    for (gsize i = 0; i < G_N_ELEMENTS(telling_errors); i++) {
        if (telling_errors[i].result == result && telling_errors[i].reading == reading) {
            *number = telling_errors[i].number;
            return GCZ_NVML_SUCCESS;
        }
    }
    if (result != GCZ_NVML_SUCCESS)
        return result;
    if (isnan(*number) || ((source->traits & GCZ_SOURCE_POSITIVE) && *number <= 0))
        return GCZ_NVML_NOT_SUPPORTED;
    /* Dividing keeps 35% at exactly 0.35. */
    double factor = pow(10, abs(source->exponent));
    *number = source->exponent < 0 ? *number / factor : *number * factor;
    return result;
}

static double give(const Answer *answer, GError **error)
{
    return gcz_nvml_check(answer->result, error) ? answer->number : NAN;
}

double gcz_nvml_read(GczNvml *nvml, GczReading reading, GError **error)
{
    g_return_val_if_fail(gcz_nvml_sources[reading].call != NULL, NAN);
    Answer *answer = &nvml->answers[reading];
    if (!answer->is_final) {
        answer->result = ask(nvml, reading, &answer->number);
        /* A sensor that has answered before may come back. */
        answer->is_final = answer->result == GCZ_NVML_SUCCESS
                               ? (gcz_nvml_sources[reading].traits & GCZ_SOURCE_FIXED) != 0
                               : answer->result == GCZ_NVML_NOT_SUPPORTED && !answer->is_known;
        answer->is_known = TRUE;
    }
    return give(answer, error);
}

double gcz_nvml_last_full(GczNvml *nvml, GczReading reading, GError **error)
{
    const Answer *answer = &nvml->answers[reading];
    return answer->is_known ? give(answer, error) : gcz_nvml_read(nvml, reading, error);
}

double gcz_nvml_last(GczNvml *nvml, GczReading reading)
{
    return gcz_nvml_last_full(nvml, reading, NULL);
}

char *gcz_nvml_driver_version(GczNvml *nvml, GError **error)
{
    char text[96] = "";
    gboolean known = gcz_nvml_check(nvml->started, error) &&
                     gcz_nvml_check(GCZ_NVML(SystemGetDriverVersion, text, sizeof text - 1), error);
    return known ? g_strdup(text) : NULL;
}

char *gcz_nvml_vbios_version(GczNvml *nvml, GError **error)
{
    char text[96] = "";
    gboolean known =
        gcz_nvml_check(nvml->found, error) &&
        gcz_nvml_check(GCZ_NVML(DeviceGetVbiosVersion, nvml->target.card, text, sizeof text - 1),
                       error);
    return known ? g_strdup(text) : NULL;
}

GArray *gcz_nvml_programs(GczNvml *nvml, gboolean compute, GError **error)
{
    GczNvmlProcess found[MAX_PROGRAMS];
    unsigned count = G_N_ELEMENTS(found);
    GczNvmlDevice device = nvml->target.instance;
    if (!gcz_nvml_check(nvml->found, error) ||
        !gcz_nvml_check(compute
                            ? GCZ_NVML(DeviceGetComputeRunningProcesses_v3, device, &count, found)
                            : GCZ_NVML(DeviceGetGraphicsRunningProcesses_v3, device, &count, found),
                        error))
        return NULL;
    return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof found[0]), found, count);
}

GArray *gcz_nvml_program_loads(GczNvml *nvml, gint64 since)
{
    GczNvmlProcessLoad found[MAX_PROGRAMS] = {0};
    unsigned count = G_N_ELEMENTS(found);
    if (nvml->found != GCZ_NVML_SUCCESS ||
        GCZ_NVML(DeviceGetProcessUtilization, nvml->target.instance, found, &count,
                 (unsigned long long)since) != GCZ_NVML_SUCCESS)
        return NULL;
    return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof found[0]), found, count);
}

static int register_for_xids(GczNvml *nvml)
{
    if (nvml->found != GCZ_NVML_SUCCESS)
        return nvml->found;
    int result = GCZ_NVML(EventSetCreate, &nvml->events);
    if (result != GCZ_NVML_SUCCESS)
        return result;
    return GCZ_NVML(DeviceRegisterEvents, nvml->target.card, GCZ_NVML_EVENT_XID, nvml->events);
}

static void add_once(GArray *xids, guint xid)
{
    for (guint i = 0; i < xids->len; i++) {
        if (g_array_index(xids, guint, i) == xid)
            return;
    }
    g_array_append_val(xids, xid);
}

/* Success once the queue is empty. */
static int collect_xids(GczNvml *nvml)
{
    for (int i = 0; i < MAX_EVENTS_AT_ONCE; i++) {
        GczNvmlEvent event = {0};
        int result = GCZ_NVML(EventSetWait_v2, nvml->events, &event, 0);
        if (result != GCZ_NVML_SUCCESS)
            return result == GCZ_NVML_TIMEOUT ? GCZ_NVML_SUCCESS : result;
        add_once(nvml->xids, (guint)event.data);
    }
    return GCZ_NVML_SUCCESS;
}

const GArray *gcz_nvml_xids(GczNvml *nvml, GError **error)
{
    int result = nvml->watching;
    if (nvml->xids == NULL) {
        nvml->xids = g_array_new(FALSE, FALSE, sizeof(guint));
        result = nvml->watching = register_for_xids(nvml);
    } else if (result == GCZ_NVML_SUCCESS) {
        result = collect_xids(nvml);
    }
    return nvml->xids->len > 0 || gcz_nvml_check(result, error) ? nvml->xids : NULL;
}
