/* NVML's entry points. There is no look-up by index: the product must not rely on NVML's order.
 * OLD_DRIVER has only the older names. */
#include "nvml-fake.h"

#include <math.h>
#include <unistd.h>

static GczNvmlDevice handle_of(int gpu, gboolean is_slice)
{
    static struct nvmlDevice_st handles[GCZ_FAKE_MAX_GPUS][2];
    g_assert_cmpuint(fake_stats.nvml_handles, >, 0);
    handles[gpu][is_slice] = (struct nvmlDevice_st){gpu, is_slice};
    fake_stats.touched[gpu] = TRUE;
    fake_attend(gpu);
    return &handles[gpu][is_slice];
}

int fake_answer(double number, unsigned *result)
{
    g_assert_cmpuint(fake_stats.nvml_handles, >, 0);
    if (isnan(number))
        return GCZ_NVML_NOT_SUPPORTED;
    *result = (unsigned)number;
    return GCZ_NVML_SUCCESS;
}

int fake_answer_long(double number, unsigned long long *result)
{
    if (!isnan(number))
        *result = (unsigned long long)number;
    return isnan(number) ? GCZ_NVML_NOT_SUPPORTED : GCZ_NVML_SUCCESS;
}

int nvmlInit_v2(void)
{
    FAKE_ENTER();
    fake_stats.nvml_handles++;
    fake_log("nvml-open", 0);
    return GCZ_NVML_SUCCESS;
}

int nvmlShutdown(void)
{
    g_autoptr(GMutexLocker) locked = fake_lock();
    g_assert_cmpuint(fake_stats.nvml_handles--, >, 0);
    fake_log("nvml-close", 0);
    return fake_injected_error(__func__, &locked);
}

int nvmlSystemGetDriverVersion(char *text, unsigned size)
{
    FAKE_ENTER();
    g_strlcpy(text, fake_text(0, "driver"), size);
    return GCZ_NVML_SUCCESS;
}

int nvmlDeviceGetHandleByUUID(const char *uuid, GczNvmlDevice *device)
{
    FAKE_ENTER();
    for (int gpu = 0; gpu < fake_gpu_count(); gpu++) {
        guchar bytes[16];
        fake_uuid(gpu, bytes);
        gboolean is_slice = fake_number(gpu, "mig") > 0;
        g_autoptr(GString) own = g_string_new(is_slice ? "MIG-" : "GPU-");
        for (int i = 0; i < 16; i++)
            g_string_append_printf(own, i >= 4 && i <= 10 && i % 2 == 0 ? "-%02x" : "%02x",
                                   bytes[i]);
        if (g_str_equal(own->str, uuid) && fake_number(gpu, "nvml_uuid") > 0) {
            *device = handle_of(gpu, is_slice);
            return GCZ_NVML_SUCCESS;
        }
    }
    return GCZ_NVML_NOT_FOUND;
}

int nvmlDeviceGetHandleByPciBusId_v2(const char *address, GczNvmlDevice *device)
{
    FAKE_ENTER();
    for (int gpu = 0; gpu < fake_gpu_count(); gpu++) {
        g_autofree char *own =
            g_strdup_printf("0000:%02x:%02x.0", (guint)fake_number(gpu, "PCI_BUS_ID") + (guint)gpu,
                            (guint)fake_number(gpu, "PCI_DEVICE_ID"));
        if (g_str_equal(own, address)) {
            *device = handle_of(gpu, FALSE);
            return GCZ_NVML_SUCCESS;
        }
    }
    return GCZ_NVML_NOT_FOUND;
}

int nvmlDeviceGetDeviceHandleFromMigDeviceHandle(GczNvmlDevice slice, GczNvmlDevice *card)
{
    FAKE_ENTER();
    if (slice->is_slice)
        *card = handle_of(slice->gpu, FALSE);
    return slice->is_slice ? GCZ_NVML_SUCCESS : GCZ_NVML_NOT_SUPPORTED;
}

int nvmlDeviceGetVbiosVersion(GczNvmlDevice device, char *text, unsigned size)
{
    FAKE_ENTER();
    g_strlcpy(text, fake_text(device->gpu, "vbios"), size);
    return GCZ_NVML_SUCCESS;
}

static double number_or(int gpu, const char *key, double otherwise)
{
    return fake_text(gpu, key) != NULL ? fake_number(gpu, key) : otherwise;
}

int nvmlDeviceGetPowerManagementLimitConstraints(GczNvmlDevice device, unsigned *least,
                                                 unsigned *most)
{
    FAKE_ENTER();
    *least = 0;
    return fake_answer(1000 * number_or(device->gpu, "max_power_limit",
                                        fake_number(device->gpu, "default_power_limit")),
                       most);
}

int nvmlDeviceGetPciInfo_v3(GczNvmlDevice device, GczNvmlPci *pci)
{
    FAKE_ENTER();
    fake_answer(fake_number(device->gpu, "subsystem_ids"), &pci->subsystem_ids);
    return fake_answer(fake_number(device->gpu, "pci_ids"), &pci->ids);
}

int nvmlDeviceGetBAR1MemoryInfo(GczNvmlDevice device, GczNvmlBar *bar)
{
    FAKE_ENTER();
    return fake_answer_long(fake_number(device->gpu, "bar1_mib") * (1 << 20), &bar->total);
}

/* A slice has no sensors of its own. */
#define READING(name, expression)                                                                  \
    int nvmlDeviceGet##name(GczNvmlDevice device, unsigned *result)                                \
    {                                                                                              \
        FAKE_ENTER();                                                                              \
        int gpu = device->gpu;                                                                     \
        return fake_answer(device->is_slice ? NAN : (expression), result);                         \
    }
#define READING_OF(name, expression)                                                               \
    int nvmlDeviceGet##name(GczNvmlDevice device, unsigned which, unsigned *result)                \
    {                                                                                              \
        FAKE_ENTER();                                                                              \
        int gpu = device->gpu;                                                                     \
        return fake_answer(device->is_slice ? NAN : (expression), result);                         \
    }
#define WHILE_WORKING(working, idle) fake_number(gpu, fake_looks_busy(gpu) ? (working) : (idle))

READING(VirtualizationMode, fake_number(gpu, "virtualization"))
READING(PowerUsage, 1000 * WHILE_WORKING("watts", "idle_watts"))
READING(EnforcedPowerLimit, 1000 * fake_number(gpu, "power_limit"))
READING(PowerManagementDefaultLimit, 1000 * fake_number(gpu, "default_power_limit"))
READING(PowerSource, fake_number(gpu, "power_source"))
READING(FanSpeed, fake_number(gpu, "fan"))
READING(CurrPcieLinkGeneration, WHILE_WORKING("link_generation", "idle_link_generation"))
READING(CurrPcieLinkWidth, fake_number(gpu, "link_width"))
READING(MaxPcieLinkGeneration, fake_number(gpu, "max_link_generation"))
READING(MaxPcieLinkWidth, fake_number(gpu, "max_link_width"))
READING(PcieReplayCounter, 2 + fake_number(gpu, "replays_a_second") * fake_busy_seconds(gpu))
READING_OF(ClockInfo, which == GCZ_NVML_CLOCK_SM ? WHILE_WORKING("mhz", "idle_mhz")
                                                 : fake_number(gpu, "MEMORY_CLOCK_RATE") / 1000 *
                                                       fake_number(gpu, "memory_clock_share"))
READING_OF(MaxClockInfo, which == GCZ_NVML_CLOCK_SM
                             ? number_or(gpu, "max_mhz", fake_number(gpu, "CLOCK_RATE") / 1000)
                             : fake_number(gpu, "MEMORY_CLOCK_RATE") / 1000)
READING_OF(PcieThroughput,
           fake_number(gpu, which == GCZ_NVML_PCIE_SENT ? "sent_kbs" : "received_kbs"))

int nvmlDeviceGetUtilizationRates(GczNvmlDevice device, GczNvmlLoad *load)
{
    FAKE_ENTER();
    load->memory = 1;
    return fake_answer(device->is_slice ? NAN : fake_number(device->gpu, "load"), &load->gpu);
}

static int memory_of(int gpu, unsigned long long *total, unsigned long long *free,
                     unsigned long long *used)
{
    *total = (unsigned long long)fake_number(gpu, "total_bytes");
    *free = fake_free_bytes(gpu);
    *used = *total - *free;
    return fake_number(gpu, "INTEGRATED") > 0 ? GCZ_NVML_NOT_SUPPORTED : GCZ_NVML_SUCCESS;
}

static double limits_of(int gpu)
{
    return fake_looks_busy(gpu) ? fake_number(gpu, "limits") : GCZ_NVML_REASON_IDLE;
}

#ifdef OLD_DRIVER
READING_OF(Temperature, fake_temperature(gpu))

int nvmlDeviceGetMemoryInfo(GczNvmlDevice device, GczNvmlMemory *memory)
{
    FAKE_ENTER();
    return memory_of(device->gpu, &memory->total, &memory->free, &memory->used);
}

int nvmlDeviceGetCurrentClocksThrottleReasons(GczNvmlDevice device, unsigned long long *reasons)
{
    FAKE_ENTER();
    return fake_answer_long(limits_of(device->gpu), reasons);
}
#else
READING(GpuMaxPcieLinkGeneration, fake_number(gpu, "card_link_generation"))

int nvmlDeviceGetTemperatureV(GczNvmlDevice device, GczNvmlTemperature *temperature)
{
    FAKE_ENTER();
    g_assert_cmphex(temperature->version, ==, 0x0100000c);
    return fake_answer(fake_temperature(device->gpu), (unsigned *)&temperature->temperature);
}

int nvmlDeviceGetMemoryInfo_v2(GczNvmlDevice device, GczNvmlMemory2 *memory)
{
    FAKE_ENTER();
    g_assert_cmphex(memory->version, ==, 0x02000028);
    return memory_of(device->gpu, &memory->total, &memory->free, &memory->used);
}

int nvmlDeviceGetCurrentClocksEventReasons(GczNvmlDevice device, unsigned long long *reasons)
{
    FAKE_ENTER();
    return fake_answer_long(limits_of(device->gpu), reasons);
}
#endif

static int list_programs(double found, unsigned *count, GczNvmlProcess *programs)
{
    unsigned room = *count;
    int result = fake_answer(found, count);
    if (result == GCZ_NVML_SUCCESS && *count > room)
        return GCZ_NVML_INSUFFICIENT_SIZE;
    for (unsigned i = 0; result == GCZ_NVML_SUCCESS && i < *count; i++)
        programs[i] = (GczNvmlProcess){(unsigned)getpid() + i, 512 << 20};
    return result;
}

int nvmlDeviceGetComputeRunningProcesses_v3(GczNvmlDevice device, unsigned *count,
                                            GczNvmlProcess *programs)
{
    FAKE_ENTER();
    return list_programs(fake_number(device->gpu, "programs") +
                             MIN(1, fake_contexts_on(device->gpu)),
                         count, programs);
}

int nvmlDeviceGetGraphicsRunningProcesses_v3(GczNvmlDevice device, unsigned *count,
                                             GczNvmlProcess *programs)
{
    FAKE_ENTER();
    return list_programs(fake_number(device->gpu, "KERNEL_EXEC_TIMEOUT"), count, programs);
}

/* Whoever causes `load` is listed only if it is among `programs`. */
int nvmlDeviceGetProcessUtilization(GczNvmlDevice device, GczNvmlProcessLoad *loads,
                                    unsigned *count, unsigned long long since)
{
    FAKE_ENTER();
    int gpu = device->gpu;
    if (device->is_slice || isnan(fake_number(gpu, "load")))
        return GCZ_NVML_NOT_SUPPORTED;
    unsigned pid = (unsigned)number_or(gpu, "host_pid", getpid());
    unsigned load = (unsigned)fake_number(gpu, "load");
    gboolean is_listed = load > 0 && fake_number(gpu, "programs") > 0;
    unsigned share = is_listed && fake_looks_busy(gpu) ? MIN(load, 50) : load;
    g_assert_cmpuint(*count, >=, 2);
    *count = 0;
    if (fake_looks_busy(gpu))
        loads[(*count)++] = (GczNvmlProcessLoad){pid, since + 1, is_listed ? 100 - share : 100};
    if (is_listed)
        loads[(*count)++] = (GczNvmlProcessLoad){pid + 1, since + 1, share};
    return *count > 0 ? GCZ_NVML_SUCCESS : GCZ_NVML_NOT_FOUND;
}
