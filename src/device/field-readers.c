#include "device/field-readers.h"

#include "config.h"
#include "model/error.h"
#include "model/text.h"

#include <glib/gi18n.h>
#include <math.h>

#define READER GCZ_FIELD_READER

#define NOT_REPORTED N_("The driver does not report it.")
#define NEW_ARCHITECTURE N_("This architecture is newer than this version of gcudaz.")
#define SHARED_MEMORY                                                                              \
    N_("An integrated GPU shares the system's memory and does not report its speed.")

GczValue *gcz_field_unknown(GError **error, const char *reason)
{
    if (*error == NULL)
        gcz_fail(error, GCZ_ERROR_UNAVAILABLE, reason);
    return NULL;
}

static GczValue *number_or(const GczField *field, double number, GError **error, const char *reason)
{
    return isnan(number) ? gcz_field_unknown(error, reason)
                         : gcz_value_new_number(field->row, number);
}

static GczValue *positive(const GczField *field, double number, GError **error)
{
    return number_or(field, number > 0 ? number : NAN, error, NOT_REPORTED);
}

/* Takes `text`, which may be NULL. */
static GczValue *take_text(const GczField *field, char *text, GError **error)
{
    g_autofree char *owned = text;
    return owned != NULL ? gcz_value_new_text(field->row, owned)
                         : gcz_field_unknown(error, NOT_REPORTED);
}

static double attribute(const GczField *field, const GczProbe *probe, guint which, GError **error)
{
    return gcz_gpu_attribute(probe->gpu, field->sources[which], error);
}

READER(count)
{
    return positive(field, attribute(field, probe, 0, error), error);
}

READER(size)
{
    return number_or(field, attribute(field, probe, 0, error), error, NOT_REPORTED);
}

READER(flag)
{
    double answer = attribute(field, probe, 0, error);
    return isnan(answer) ? NULL : gcz_value_new_boolean(field->row, answer != 0);
}

READER(sizes)
{
    g_autoptr(GczValue) value = gcz_value_new_number(field->row, NAN);
    value->kind = GCZ_KIND_SIZES;
    for (guint i = 0; i < GCZ_MAX_SIZES && field->sources[i] != 0; i++) {
        value->sizes[value->n_sizes++] = attribute(field, probe, i, error);
        if (*error != NULL)
            return NULL;
    }
    return g_steal_pointer(&value);
}

READER(clock)
{
    return positive(field, 1000 * attribute(field, probe, 0, error), error);
}

READER(reading)
{
    double answer = gcz_nvml_read(probe->nvml, (GczReading)field->sources[0], error);
    return number_or(field, answer, error, NOT_REPORTED);
}

READER(reading_flag)
{
    double answer = gcz_nvml_read(probe->nvml, (GczReading)field->sources[0], error);
    return isnan(answer) ? NULL : gcz_value_new_boolean(field->row, answer != 0);
}

READER(name)
{
    return gcz_value_new_text(field->row, probe->gpu->name);
}

READER(capability)
{
    int capability = probe->gpu->capability;
    return take_text(field, g_strdup_printf("%d.%d", capability / 10, capability % 10), error);
}

READER(architecture)
{
    const char *name = probe->gpu->arch.name;
    return name != NULL ? gcz_value_new_text(field->row, name)
                        : gcz_field_unknown(error, NEW_ARCHITECTURE);
}

READER(cuda_cores)
{
    const GczGpu *gpu = probe->gpu;
    return number_or(field, gpu->arch.cuda_cores * gpu->multiprocessors, error, NEW_ARCHITECTURE);
}

READER(cores_per_multiprocessor)
{
    return number_or(field, probe->gpu->arch.cuda_cores, error, NEW_ARCHITECTURE);
}

READER(tensor_cores)
{
    const GczGpu *gpu = probe->gpu;
    return number_or(field, gpu->arch.tensor_cores * gpu->multiprocessors, error, NEW_ARCHITECTURE);
}

READER(fp64_ratio)
{
    const GczArch *arch = &probe->gpu->arch;
    /* The driver may give the architecture's ratio for a product that is held below it. */
    if (arch->name != NULL && isnan(arch->rates[GCZ_RATE_FP64]))
        return gcz_field_unknown(error, N_("The FP64 rate of this model is not published."));
    return gcz_field_count(field, probe, error);
}

READER(nvcc_flag)
{
    return take_text(field, g_strdup_printf("-arch=sm_%d", probe->gpu->capability), error);
}

READER(pci_address)
{
    return gcz_value_new_text(field->row, probe->gpu->pci_address);
}

READER(vbios)
{
    return take_text(field, gcz_nvml_vbios_version(probe->nvml, error), error);
}

READER(compute_mode)
{
    /* 1 is the retired exclusive-thread mode, 3 exclusive-process. */
    static const char *const modes[] = {N_("Default"), N_("Compute-exclusive"),
                                        N_("Compute-prohibited"), N_("Compute-exclusive")};
    const int known = G_N_ELEMENTS(modes);
    double mode = attribute(field, probe, 0, error);
    return mode >= 0 && mode < known ? gcz_value_new_text(field->row, modes[(int)mode])
                                     : gcz_field_unknown(error, NOT_REPORTED);
}

READER(peers)
{
    g_autoptr(GString) peers = g_string_new(NULL);
    for (guint i = 0; i < probe->gpus->len; i++) {
        const GczGpu *other = probe->gpus->pdata[i];
        int reachable = 0;
        if (other != probe->gpu && gcz_cuda.DeviceCanAccessPeer(&reachable, probe->gpu->handle,
                                                                other->handle) != CUDA_SUCCESS)
            return gcz_field_unknown(error, NOT_REPORTED);
        if (reachable)
            g_string_append_printf(peers, "%s%d", peers->len > 0 ? ", " : "GPU ", other->index);
    }
    return gcz_value_new_text(field->row, peers->len > 0 ? peers->str : N_("None"));
}

READER(total_memory)
{
    size_t bytes = 0;
    gboolean known = gcz_cuda.DeviceTotalMem(&bytes, probe->gpu->handle) == CUDA_SUCCESS;
    return positive(field, known ? (double)bytes : NAN, error);
}

READER(memory_clock)
{
    return probe->gpu->integrated ? gcz_field_unknown(error, SHARED_MEMORY)
                                  : gcz_field_clock(field, probe, error);
}

READER(memory_peak)
{
    if (probe->gpu->integrated)
        return gcz_field_unknown(error, SHARED_MEMORY);
    double clock_hz = 1000 * attribute(field, probe, 0, NULL);
    return positive(field, gcz_memory_peak(clock_hz, attribute(field, probe, 1, NULL)), error);
}

READER(program)
{
    return gcz_value_new_text(field->row, "gcudaz " GCZ_VERSION);
}

READER(os)
{
    return take_text(field, gcz_platform_os_version(), error);
}

READER(driver)
{
    char *version = gcz_nvml_driver_version(probe->nvml, NULL);
    return take_text(field, version != NULL ? version : gcz_platform_module_version(probe->host),
                     error);
}

READER(driver_library)
{
    return take_text(field, gcz_cuda_library_version(), error);
}

READER(cuda_version)
{
    int version = 0;
    gboolean known = gcz_cuda.DriverGetVersion(&version) == CUDA_SUCCESS && version > 0;
    return take_text(field, known ? gcz_cuda_version_text(version) : NULL, error);
}

READER(toolkit)
{
    return gcz_value_new_text(field->row, GCZ_TOOLKIT_VERSION);
}
