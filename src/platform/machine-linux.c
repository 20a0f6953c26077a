#include "platform/machine.h"

#include "platform/sysfs-linux.h"

#include <glib/gstdio.h>
#include <math.h>
#include <sys/utsname.h>
#include <unistd.h>

#define MODULE_VERSION "proc/driver/nvidia/version"
#define FIRMWARE "sys/class/dmi/id"

static double monotonic_seconds(void)
{
    return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}

static void sleep_until_cancelled(double seconds, GCancellable *cancellable)
{
    GPollFD wake;
    gboolean wakeable = g_cancellable_make_pollfd(cancellable, &wake);
    g_poll(&wake, wakeable ? 1 : 0, (int)ceil(CLAMP(seconds * 1000, 0, G_MAXINT)));
    if (wakeable)
        g_cancellable_release_fd(cancellable);
}

const GczHost gcz_this_host = {monotonic_seconds, sleep_until_cancelled, "/"};

char *gcz_platform_os_version(void)
{
    struct utsname name;
    uname(&name);
    return g_strjoin(" ", name.sysname, name.release, name.version, name.machine, NULL);
}

char *gcz_platform_module_version(const GczHost *host)
{
    /* The words before the number differ between the open and the proprietary module. */
    return gcz_sysfs_find(GCZ_PATH(host, MODULE_VERSION), "^NVRM.*?\\s(\\d+(?:\\.\\d+)+)");
}

/* Takes `path`. Whether the file matches `pattern`, if it can be read. */
static GczFact fact_in(char *path, const char *pattern)
{
    g_autofree char *text = gcz_sysfs_text(path);
    if (text == NULL)
        return GCZ_FACT_UNKNOWN;
    return g_regex_match_simple(pattern, text, G_REGEX_RAW, 0) ? GCZ_FACT_YES : GCZ_FACT_NO;
}

GczFact gcz_platform_module_is_open(const GczHost *host)
{
    return fact_in(GCZ_PATH(host, MODULE_VERSION), "^NVRM.* Open ");
}

GczFact gcz_platform_is_virtual(const GczHost *host)
{
    /* x86 feature 9F is the hypervisor flag. /proc/cpuinfo has it too, but asks every CPU. */
    g_autofree char *features =
        gcz_sysfs_find(GCZ_PATH(host, "sys/devices/system/cpu/modalias"), "^cpu:type:x86(.*)");
    if (features != NULL)
        return strstr(features, ",009F") != NULL ? GCZ_FACT_YES : GCZ_FACT_NO;
    return fact_in(GCZ_PATH(host, FIRMWARE, "modalias"),
                   "QEMU|KVM|VMware|Xen|VirtualMachine|CloudHypervisor|GoogleComputeEngine|"
                   "AmazonEC2(?!.*metal)");
}

GczFact gcz_platform_is_laptop(const GczHost *host)
{
    guint64 chassis = gcz_sysfs_number(gcz_sysfs_text(GCZ_PATH(host, FIRMWARE, "chassis_type")), 0);
    return gcz_chassis_is_laptop((guint)chassis);
}

static gboolean is_container(const GczHost *host)
{
    return gcz_sysfs_exists(GCZ_PATH(host, ".dockerenv")) ||
           gcz_sysfs_exists(GCZ_PATH(host, "run/.containerenv")) ||
           gcz_sysfs_exists(GCZ_PATH(host, "run/secrets/kubernetes.io"));
}

GczFact gcz_platform_is_running(const GczHost *host, const char *name)
{
    g_autoptr(GPtrArray) entries = gcz_sysfs_list(GCZ_PATH(host, "proc"));
    for (guint i = 0; i < entries->len; i++) {
        if (gcz_sysfs_starts(entries->pdata[i], "comm", name))
            return GCZ_FACT_YES;
    }
    /* Without the first process, others' are hidden too. */
    return is_container(host) || !gcz_sysfs_exists(GCZ_PATH(host, "proc/1/comm")) ? GCZ_FACT_UNKNOWN
                                                                                  : GCZ_FACT_NO;
}

guint gcz_platform_process_id(void)
{
    return (guint)getpid();
}

gboolean gcz_platform_has_windows_driver(void)
{
    return g_file_test("/dev/dxg", G_FILE_TEST_EXISTS);
}

guint gcz_platform_slot_width(const GczHost *host, const char *pci_address)
{
    /* The device's folder is a link into that of the port above it. */
    guint64 lanes = gcz_sysfs_number(
        gcz_sysfs_text(GCZ_PATH(host, GCZ_PCI_DEVICES, pci_address, "..", "max_link_width")), 0);
    /* Only emulated ports claim 32. */
    return lanes <= 16 ? (guint)lanes : 0;
}

gboolean gcz_platform_is_asleep(const GczHost *host, const char *pci_address)
{
    return gcz_sysfs_matches(GCZ_PATH(host, GCZ_PCI_DEVICES, pci_address, "power/runtime_status"),
                             "^(suspended)");
}

gboolean gcz_platform_on_battery(const GczHost *host)
{
    g_autoptr(GPtrArray) supplies = gcz_sysfs_list(GCZ_PATH(host, "sys/class/power_supply"));
    for (guint i = 0; i < supplies->len; i++) {
        const char *supply = supplies->pdata[i];
        /* A mouse has a battery too, of scope "Device". */
        if (gcz_sysfs_starts(supply, "type", "Battery") &&
            gcz_sysfs_starts(supply, "status", "Discharging") &&
            !gcz_sysfs_starts(supply, "scope", "Device"))
            return TRUE;
    }
    return FALSE;
}

/* What is left under the limit of this process's control group, which can drop its file cache. */
static guint64 room_in_container(const GczHost *host)
{
    g_autofree char *own = gcz_sysfs_find(GCZ_PATH(host, "proc/self/cgroup"), "^0::(.*)$");
    g_autofree char *group = GCZ_PATH(host, "sys/fs/cgroup", own);
    guint64 limit =
        gcz_sysfs_number(gcz_sysfs_text(g_build_filename(group, "memory.max", NULL)), G_MAXUINT64);
    guint64 used = gcz_sysfs_number(
        gcz_sysfs_find(g_build_filename(group, "memory.stat", NULL), "^anon (\\d+)"), 0);
    return limit == G_MAXUINT64 ? limit : limit - MIN(used, limit);
}

guint64 gcz_platform_available_memory(const GczHost *host)
{
    guint64 kib = gcz_sysfs_number(
        gcz_sysfs_find(GCZ_PATH(host, "proc/meminfo"), "^MemAvailable:\\s*(\\d+)"), 0);
    guint64 room = room_in_container(host);
    return kib > 0 ? MIN(kib * 1024, room) : room;
}

char *gcz_platform_process_name(const GczHost *host, guint pid)
{
    g_autofree char *number = g_strdup_printf("%u", pid);
    return gcz_sysfs_text(GCZ_PATH(host, "proc", number, "comm"));
}

GObject *gcz_platform_stay_awake(const char *why)
{
    const int timeout_ms = 1000;
    g_autoptr(GDBusConnection) bus = g_bus_get_sync(G_BUS_TYPE_SYSTEM, NULL, NULL);
    if (bus == NULL)
        return NULL;
    /* Or a restart of the bus would end the program. */
    g_dbus_connection_set_exit_on_close(bus, FALSE);
    /* logind holds the lock for as long as the descriptor in its answer is open. */
    GUnixFDList *lock = NULL;
    g_autoptr(GVariant) answer = g_dbus_connection_call_with_unix_fd_list_sync(
        bus, "org.freedesktop.login1", "/org/freedesktop/login1", "org.freedesktop.login1.Manager",
        "Inhibit", g_variant_new("(ssss)", "sleep:idle", "gcudaz", why, "block"), NULL,
        G_DBUS_CALL_FLAGS_NO_AUTO_START, timeout_ms, NULL, &lock, NULL, NULL);
    return (GObject *)lock;
}

static void find_cards(const GczHost *host, GczSetup *setup)
{
    g_autoptr(GPtrArray) devices = gcz_sysfs_list(GCZ_PATH(host, GCZ_PCI_DEVICES));
    setup->has_pci_bus = devices->len > 0;
    setup->cards = g_array_new(FALSE, FALSE, sizeof(GczPciCard));
    for (guint i = 0; i < devices->len; i++) {
        const char *device = devices->pdata[i];
        if (!gcz_sysfs_starts(device, "vendor", "0x10de") ||
            !gcz_sysfs_starts(device, "class", "0x03"))
            continue;
        g_autofree char *link = g_build_filename(device, "driver", NULL);
        g_autofree char *driver = g_file_read_link(link, NULL);
        GczPciCard card = {
            g_path_get_basename(device),
            (guint)gcz_sysfs_number(gcz_sysfs_text(g_build_filename(device, "device", NULL)), 0),
            driver != NULL && !g_str_has_suffix(driver, "/nvidia") ? g_path_get_basename(driver)
                                                                   : NULL,
        };
        g_array_append_val(setup->cards, card);
    }
}

static void check_nodes(const GczHost *host, GczSetup *setup)
{
    static const char *const usual[] = {"/dev/nvidiactl", "/dev/nvidia-uvm", NULL};
    static const char *const wsl[] = {"/dev/dxg", NULL};
    static const char *const tegra[] = {"/dev/nvmap", NULL};
    const char *const *nodes = setup->is_tegra ? tegra : usual;
    for (const char *const *node = setup->is_wsl ? wsl : nodes; *node != NULL; node++) {
        g_autofree char *path = GCZ_PATH(host, *node);
        char **fault =
            gcz_sysfs_exists(GCZ_PATH(host, *node)) ? &setup->forbidden_node : &setup->missing_node;
        if (g_access(path, R_OK | W_OK) != 0 && *fault == NULL)
            *fault = g_strdup(*node);
    }
}

static int installed_toolkit_version(const GczHost *host)
{
    static const char *const headers[] = {"usr/local/cuda/include/cuda.h",
                                          "opt/cuda/include/cuda.h", "usr/include/cuda.h"};
    guint64 version = 0;
    for (gsize i = 0; i < G_N_ELEMENTS(headers) && version == 0; i++)
        version = gcz_sysfs_number(
            gcz_sysfs_find(GCZ_PATH(host, headers[i]), "^#define CUDA_VERSION (\\d{4,5})"), 0);
    return (int)version;
}

GczSetup gcz_platform_setup(const GczHost *host)
{
    g_autofree char *wsl =
        gcz_sysfs_find(GCZ_PATH(host, "proc/sys/kernel/osrelease"), "(?i)(microsoft)");
    GczSetup setup = {
        .is_tegra = gcz_sysfs_exists(GCZ_PATH(host, "etc/nv_tegra_release")) ||
                    gcz_sysfs_exists(GCZ_PATH(host, "sys/module/tegra_fuse")),
        .is_wsl = wsl != NULL,
        .is_container = is_container(host),
        .toolkit_version = installed_toolkit_version(host),
    };
    find_cards(host, &setup);
    check_nodes(host, &setup);
    return setup;
}
