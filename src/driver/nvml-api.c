#include "driver/nvml-api.h"

#include "driver/library.h"
#include "model/error.h"

#include <glib/gi18n.h>
#include <math.h>

static struct {
    gboolean installed;
#define MEMBER(name, parameters) int(*name) parameters; // NOLINT(bugprone-macro-parentheses)
    GCZ_NVML_SYMBOLS(MEMBER)
#undef MEMBER
} api;

#define CALL(name, ...) (api.name != NULL ? api.name(__VA_ARGS__) : GCZ_NVML_FUNCTION_NOT_FOUND)

/* Beside NVML's own results. */
enum {
    NOT_INSTALLED = -1,
    NO_LINK = -2,
};

struct GczNvml {
    int started;            /* the result of nvmlInit */
    int found;              /* of the search for the device */
    GczNvmlDevice instance; /* what CUDA calls the device: a MIG slice, or the same as `card` */
    GczNvmlDevice card;
    gboolean has_link;
};

static gpointer load(gpointer unused)
{
    g_autofree char *problem = NULL;
    GModule *library = gcz_library_open("libnvidia-ml.so.1", &problem);
    api.installed = library != NULL;
    if (api.installed) {
#define SYMBOL(name, parameters) g_module_symbol(library, "nvml" #name, (gpointer *)&api.name);
        GCZ_NVML_SYMBOLS(SYMBOL)
#undef SYMBOL
    }
    return NULL;
}

static const char *reason_for(int result)
{
    switch (result) {
    case NOT_INSTALLED:
        return N_("NVML, the driver's sensor library, is not installed.");
    case NO_LINK:
        return N_("This GPU does not reach the host over PCIe.");
    case GCZ_NVML_NOT_SUPPORTED:
        return N_("This GPU does not report it.");
    case GCZ_NVML_NO_PERMISSION:
        return N_("This user is not allowed to read it.");
    case GCZ_NVML_FUNCTION_NOT_FOUND:
        return N_("The driver is too old to report it.");
    case GCZ_NVML_GPU_IS_LOST:
        return N_("The GPU was reset or removed.");
    case GCZ_NVML_VERSION_MISMATCH:
        return N_("The driver's library and its kernel module are of different versions.");
    default:
        return NULL;
    }
}

static gboolean check(int result, GError **error)
{
    if (result == GCZ_NVML_SUCCESS)
        return TRUE;
    if (reason_for(result) != NULL)
        return gcz_fail(error, GCZ_ERROR_UNAVAILABLE, reason_for(result));
    g_set_error(error, GCZ_ERROR, GCZ_ERROR_UNAVAILABLE, "%s\n(NVML: error %d)",
                N_("The driver reported an error."), result);
    return FALSE;
}

/* NVML numbers GPUs differently from CUDA, so an index is never used. */
static int find_device(GczNvml *nvml, const char *uuid, const char *pci_address)
{
    g_autofree char *slice = g_strconcat("MIG-", uuid, NULL);
    g_autofree char *whole = g_strconcat("GPU-", uuid, NULL);
    if (CALL(DeviceGetHandleByUUID, whole, &nvml->instance) != GCZ_NVML_SUCCESS &&
        CALL(DeviceGetHandleByUUID, slice, &nvml->instance) != GCZ_NVML_SUCCESS) {
        int result = CALL(DeviceGetHandleByPciBusId_v2, pci_address, &nvml->instance);
        if (result != GCZ_NVML_SUCCESS)
            return result;
    }
    if (CALL(DeviceGetDeviceHandleFromMigDeviceHandle, nvml->instance, &nvml->card) !=
        GCZ_NVML_SUCCESS)
        nvml->card = nvml->instance;
    return GCZ_NVML_SUCCESS;
}

GczNvml *gcz_nvml_open(const char *uuid, const char *pci_address, gboolean has_link)
{
    static GOnce loaded = G_ONCE_INIT;
    g_once(&loaded, load, NULL);

    GczNvml *nvml = g_new0(GczNvml, 1);
    nvml->has_link = has_link;
    nvml->started = api.installed ? CALL(Init_v2, ) : NOT_INSTALLED;
    nvml->found =
        nvml->started == GCZ_NVML_SUCCESS ? find_device(nvml, uuid, pci_address) : nvml->started;
    return nvml;
}

void gcz_nvml_close(GczNvml *nvml)
{
    if (nvml->started == GCZ_NVML_SUCCESS)
        (void)CALL(Shutdown, );
    g_free(nvml);
}

static int read_temperature(GczNvmlDevice card, unsigned *celsius)
{
    GczNvmlTemperature answer = {GCZ_NVML_STRUCT_VERSION(GczNvmlTemperature, 1),
                                 GCZ_NVML_TEMPERATURE_GPU, 0};
    if (CALL(DeviceGetTemperatureV, card, &answer) != GCZ_NVML_SUCCESS)
        return CALL(DeviceGetTemperature, card, GCZ_NVML_TEMPERATURE_GPU, celsius);
    *celsius = (unsigned)answer.temperature;
    return GCZ_NVML_SUCCESS;
}

static int read_load(GczNvmlDevice instance, gboolean of_memory, unsigned *percent)
{
    GczNvmlLoad load = {0};
    int result = CALL(DeviceGetUtilizationRates, instance, &load);
    *percent = of_memory ? load.memory : load.gpu;
    return result;
}

/* Only the second version leaves the driver's own reservation out of what is used. */
static int read_memory(GczNvmlDevice instance, gboolean used, unsigned long long *bytes)
{
    GczNvmlMemory2 newer = {.version = GCZ_NVML_STRUCT_VERSION(GczNvmlMemory2, 2)};
    if (CALL(DeviceGetMemoryInfo_v2, instance, &newer) == GCZ_NVML_SUCCESS) {
        *bytes = used ? newer.used : newer.free;
        return GCZ_NVML_SUCCESS;
    }
    GczNvmlMemory older = {0};
    int result = CALL(DeviceGetMemoryInfo, instance, &older);
    *bytes = used ? older.used : older.free;
    return result;
}

static int read_limits(GczNvmlDevice card, unsigned long long *reasons)
{
    if (api.DeviceGetCurrentClocksEventReasons != NULL)
        return api.DeviceGetCurrentClocksEventReasons(card, reasons);
    return CALL(DeviceGetCurrentClocksThrottleReasons, card, reasons);
}

/* With no room given, NVML answers with the number of programs alone. */
static int count_programs(GczNvmlDevice instance, unsigned *count)
{
    int result = CALL(DeviceGetComputeRunningProcesses_v3, instance, count, NULL);
    return result == GCZ_NVML_INSUFFICIENT_SIZE ? GCZ_NVML_SUCCESS : result;
}

/* Answers in `small` or in `large`, whichever NVML uses, and in NVML's unit. */
static int ask(GczNvml *nvml, GczReading reading, unsigned *small, unsigned long long *large)
{
    GczNvmlDevice card = nvml->card;
    switch (reading) {
    case GCZ_READ_SM_CLOCK:
        return CALL(DeviceGetClockInfo, card, GCZ_NVML_CLOCK_SM, small);
    case GCZ_READ_MEMORY_CLOCK:
        return CALL(DeviceGetClockInfo, card, GCZ_NVML_CLOCK_MEMORY, small);
    case GCZ_READ_TEMPERATURE:
        return read_temperature(card, small);
    case GCZ_READ_SLOWDOWN_TEMPERATURE:
        return CALL(DeviceGetTemperatureThreshold, card, GCZ_NVML_THRESHOLD_SLOWDOWN, small);
    case GCZ_READ_SHUTDOWN_TEMPERATURE:
        return CALL(DeviceGetTemperatureThreshold, card, GCZ_NVML_THRESHOLD_SHUTDOWN, small);
    case GCZ_READ_POWER:
        return CALL(DeviceGetPowerUsage, card, small);
    case GCZ_READ_POWER_LIMIT:
        return CALL(DeviceGetEnforcedPowerLimit, card, small);
    case GCZ_READ_DEFAULT_POWER_LIMIT:
        return CALL(DeviceGetPowerManagementDefaultLimit, card, small);
    case GCZ_READ_LOAD:
    case GCZ_READ_MEMORY_LOAD:
        return read_load(nvml->instance, reading == GCZ_READ_MEMORY_LOAD, small);
    case GCZ_READ_MEMORY_USED:
    case GCZ_READ_MEMORY_FREE:
        return read_memory(nvml->instance, reading == GCZ_READ_MEMORY_USED, large);
    case GCZ_READ_FAN:
        return CALL(DeviceGetFanSpeed, card, small);
    case GCZ_READ_LIMITS:
        return read_limits(card, large);
    case GCZ_READ_ECC_CORRECTED:
        return CALL(DeviceGetTotalEccErrors, card, GCZ_NVML_ECC_CORRECTED, GCZ_NVML_ECC_VOLATILE,
                    large);
    case GCZ_READ_ECC_UNCORRECTED:
        return CALL(DeviceGetTotalEccErrors, card, GCZ_NVML_ECC_UNCORRECTED, GCZ_NVML_ECC_VOLATILE,
                    large);
    case GCZ_READ_COMPUTE_PROGRAMS:
        return count_programs(nvml->instance, small);
    case GCZ_READ_IS_MIG:
        *small = nvml->instance != card;
        return GCZ_NVML_SUCCESS;
    case GCZ_READ_IS_VGPU:
        return CALL(DeviceGetVirtualizationMode, card, small);
    case GCZ_READ_LINK_GENERATION:
        return CALL(DeviceGetCurrPcieLinkGeneration, card, small);
    case GCZ_READ_LINK_WIDTH:
        return CALL(DeviceGetCurrPcieLinkWidth, card, small);
    case GCZ_READ_LINK_MAX_GENERATION:
        return CALL(DeviceGetMaxPcieLinkGeneration, card, small);
    case GCZ_READ_LINK_CARD_GENERATION:
        return CALL(DeviceGetGpuMaxPcieLinkGeneration, card, small);
    case GCZ_READ_LINK_MAX_WIDTH:
        return CALL(DeviceGetMaxPcieLinkWidth, card, small);
    case GCZ_READ_LINK_REPLAYS:
        return CALL(DeviceGetPcieReplayCounter, card, small);
    case GCZ_READ_LINK_RECEIVED:
        return CALL(DeviceGetPcieThroughput, card, GCZ_NVML_PCIE_RECEIVED, small);
    case GCZ_READ_LINK_SENT:
        return CALL(DeviceGetPcieThroughput, card, GCZ_NVML_PCIE_SENT, small);
    default:
        g_return_val_if_reached(GCZ_NVML_NOT_SUPPORTED);
    }
}

/* NAN for a zero that can only mean "unknown". */
static double to_base_unit(GczReading reading, double answer)
{
    double positive = answer > 0 ? answer : NAN;
    switch (reading) {
    case GCZ_READ_SM_CLOCK:
    case GCZ_READ_MEMORY_CLOCK:
        return answer * 1e6;
    case GCZ_READ_POWER:
    case GCZ_READ_POWER_LIMIT:
    case GCZ_READ_DEFAULT_POWER_LIMIT:
        return positive / 1000;
    case GCZ_READ_LOAD:
    case GCZ_READ_MEMORY_LOAD:
    case GCZ_READ_FAN:
        return answer / 100;
    case GCZ_READ_LINK_RECEIVED:
    case GCZ_READ_LINK_SENT:
        return answer * 1000;
    case GCZ_READ_IS_VGPU:
        return answer == GCZ_NVML_VIRTUALIZATION_VGPU;
    case GCZ_READ_TEMPERATURE:
    case GCZ_READ_SLOWDOWN_TEMPERATURE:
    case GCZ_READ_SHUTDOWN_TEMPERATURE:
    case GCZ_READ_LINK_GENERATION:
    case GCZ_READ_LINK_WIDTH:
    case GCZ_READ_LINK_MAX_GENERATION:
    case GCZ_READ_LINK_CARD_GENERATION:
    case GCZ_READ_LINK_MAX_WIDTH:
        return positive;
    default:
        return answer;
    }
}

double gcz_nvml_read(GczNvml *nvml, GczReading reading, GError **error)
{
    unsigned small = 0;
    unsigned long long large = 0;
    gboolean withheld = reading >= GCZ_READ_LINK_GENERATION && !nvml->has_link;
    if (!check(withheld ? NO_LINK : nvml->found, error) ||
        !check(ask(nvml, reading, &small, &large), error))
        return NAN;
    double number = to_base_unit(reading, (double)(small + large));
    if (isnan(number))
        check(GCZ_NVML_NOT_SUPPORTED, error);
    return number;
}

char *gcz_nvml_driver_version(GczNvml *nvml, GError **error)
{
    char text[96] = "";
    gboolean known = check(nvml->started, error) &&
                     check(CALL(SystemGetDriverVersion, text, sizeof text - 1), error);
    return known ? g_strdup(text) : NULL;
}

char *gcz_nvml_vbios_version(GczNvml *nvml, GError **error)
{
    char text[96] = "";
    gboolean known = check(nvml->found, error) &&
                     check(CALL(DeviceGetVbiosVersion, nvml->card, text, sizeof text - 1), error);
    return known ? g_strdup(text) : NULL;
}

GArray *gcz_nvml_programs(GczNvml *nvml, gboolean compute, GError **error)
{
    GczNvmlProcess found[256];
    unsigned count = G_N_ELEMENTS(found);
    if (!check(nvml->found, error) ||
        !check(compute ? CALL(DeviceGetComputeRunningProcesses_v3, nvml->instance, &count, found)
                       : CALL(DeviceGetGraphicsRunningProcesses_v3, nvml->instance, &count, found),
               error))
        return NULL;
    return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof found[0]), found, count);
}
