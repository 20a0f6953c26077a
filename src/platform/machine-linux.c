#include "platform/machine.h"

#include <dlfcn.h>
#include <glib/gstdio.h>
#include <math.h>
#include <sched.h>
#include <sys/utsname.h>
#include <unistd.h>

#define PCI_DEVICES "sys/bus/pci/devices"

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

#define PATH(host, ...) g_build_filename((host)->root, __VA_ARGS__, NULL)

/* Takes `path`. The file's text without outer white space, or NULL. */
static char *read_text(char *path)
{
    char *text = NULL;
    g_file_get_contents(path, &text, NULL, NULL);
    g_free(path);
    return text != NULL ? g_strstrip(text) : NULL;
}

/* Takes `path`. What the one group of `pattern` matches in that file, or NULL. */
static char *find_in(char *path, const char *pattern)
{
    g_autofree char *text = read_text(path);
    if (text == NULL)
        return NULL;
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, text, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

/* Takes `text`, which may be NULL. */
static guint64 number_or(char *text, guint64 otherwise)
{
    guint64 number = otherwise;
    if (text != NULL)
        g_ascii_string_to_unsigned(text, 10, 0, G_MAXUINT64, &number, NULL);
    g_free(text);
    return number;
}

/* Takes `path`. */
static gboolean starts_with(char *path, const char *prefix)
{
    g_autofree char *text = read_text(path);
    return text != NULL && g_str_has_prefix(text, prefix);
}

static gboolean exists(const GczHost *host, const char *name)
{
    g_autofree char *path = PATH(host, name);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

char *gcz_platform_os_version(void)
{
    struct utsname name;
    uname(&name);
    return g_strjoin(" ", name.sysname, name.release, name.version, name.machine, NULL);
}

char *gcz_platform_module_version(const GczHost *host)
{
    /* The words before the number differ between the open and the proprietary module. */
    return find_in(PATH(host, "proc/driver/nvidia/version"), "^NVRM.*?\\s(\\d+(?:\\.\\d+)+)");
}

char *gcz_platform_library_of(const void *symbol)
{
    Dl_info library;
    return dladdr(symbol, &library) != 0 ? realpath(library.dli_fname, NULL) : NULL;
}

void gcz_platform_run_near(const GczHost *host, const char *pci_address)
{
    /* The main thread is never bound, so it keeps the set that the user gave the program. */
    cpu_set_t allowed;
    if (sched_getaffinity(getpid(), sizeof allowed, &allowed) != 0)
        return;
    g_autofree char *list = pci_address != NULL
                                ? read_text(PATH(host, PCI_DEVICES, pci_address, "local_cpulist"))
                                : NULL;
    cpu_set_t near;
    CPU_ZERO(&near);
    g_auto(GStrv) ranges = g_strsplit(list != NULL ? list : "", ",", -1);
    for (char **range = ranges; *range != NULL; range++) {
        char *rest = NULL;
        guint64 first = g_ascii_strtoull(*range, &rest, 10);
        guint64 last = *rest == '-' ? g_ascii_strtoull(rest + 1, NULL, 10) : first;
        for (guint64 cpu = first; cpu <= last && cpu < CPU_SETSIZE; cpu++)
            CPU_SET(cpu, &near);
    }
    CPU_AND(&near, &near, &allowed);
    sched_setaffinity(0, sizeof near, CPU_COUNT(&near) > 0 ? &near : &allowed);
}

guint gcz_platform_slot_width(const GczHost *host, const char *pci_address)
{
    /* The device's folder is a link into that of the port above it. */
    guint64 lanes =
        number_or(read_text(PATH(host, PCI_DEVICES, pci_address, "..", "max_link_width")), 0);
    return lanes <= 32 ? (guint)lanes : 0;
}

gboolean gcz_platform_is_asleep(const GczHost *host, const char *pci_address)
{
    return starts_with(PATH(host, PCI_DEVICES, pci_address, "power/runtime_status"), "suspended");
}

/* Takes `path`. The full paths of what the folder holds; NULL if there is no folder. */
static GPtrArray *list_folder(char *path)
{
    g_autofree char *folder = path;
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    if (dir == NULL)
        return NULL;
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(dir)) != NULL;)
        g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    return paths;
}

static gboolean attribute_starts(const char *folder, const char *name, const char *prefix)
{
    return starts_with(g_build_filename(folder, name, NULL), prefix);
}

gboolean gcz_platform_on_battery(const GczHost *host)
{
    g_autoptr(GPtrArray) supplies = list_folder(PATH(host, "sys/class/power_supply"));
    for (guint i = 0; supplies != NULL && i < supplies->len; i++) {
        const char *supply = supplies->pdata[i];
        /* A mouse has a battery too, of scope "Device". */
        if (attribute_starts(supply, "type", "Battery") &&
            attribute_starts(supply, "status", "Discharging") &&
            !attribute_starts(supply, "scope", "Device"))
            return TRUE;
    }
    return FALSE;
}

/* What is left under the limit of this process's control group, which can drop its file cache. */
static guint64 room_in_container(const GczHost *host)
{
    g_autofree char *own = find_in(PATH(host, "proc/self/cgroup"), "^0::(.*)$");
    g_autofree char *group = PATH(host, "sys/fs/cgroup", own);
    guint64 limit = number_or(read_text(g_build_filename(group, "memory.max", NULL)), G_MAXUINT64);
    guint64 used =
        number_or(find_in(g_build_filename(group, "memory.stat", NULL), "^anon (\\d+)"), 0);
    return limit == G_MAXUINT64 ? limit : limit - MIN(used, limit);
}

guint64 gcz_platform_available_memory(const GczHost *host)
{
    guint64 kib = number_or(find_in(PATH(host, "proc/meminfo"), "^MemAvailable:\\s*(\\d+)"), 0);
    guint64 room = room_in_container(host);
    return kib > 0 ? MIN(kib * 1024, room) : room;
}

char *gcz_platform_process_name(const GczHost *host, guint pid)
{
    g_autofree char *number = g_strdup_printf("%u", pid);
    return read_text(PATH(host, "proc", number, "comm"));
}

char *gcz_platform_executable(void)
{
    return g_file_read_link("/proc/self/exe", NULL);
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

static void find_pci_devices(const GczHost *host, GczSetup *setup)
{
    g_autoptr(GPtrArray) devices = list_folder(PATH(host, PCI_DEVICES));
    setup->has_pci_bus = devices != NULL && devices->len > 0;
    for (guint i = 0; devices != NULL && i < devices->len; i++) {
        const char *device = devices->pdata[i];
        if (!attribute_starts(device, "vendor", "0x10de") ||
            !attribute_starts(device, "class", "0x03"))
            continue;
        g_ptr_array_add(setup->pci_addresses, g_path_get_basename(device));
        g_autofree char *link = g_build_filename(device, "driver", NULL);
        g_autofree char *driver = g_file_read_link(link, NULL);
        if (driver != NULL && !g_str_has_suffix(driver, "/nvidia") && setup->foreign_driver == NULL)
            setup->foreign_driver = g_path_get_basename(driver);
    }
}

static void check_nodes(const GczHost *host, GczSetup *setup)
{
    static const char *const usual[] = {"/dev/nvidiactl", "/dev/nvidia-uvm", NULL};
    static const char *const wsl[] = {"/dev/dxg", NULL};
    static const char *const tegra[] = {"/dev/nvmap", NULL};
    const char *const *nodes = setup->is_tegra ? tegra : usual;
    for (const char *const *node = setup->is_wsl ? wsl : nodes; *node != NULL; node++) {
        g_autofree char *path = PATH(host, *node);
        char **fault = exists(host, *node) ? &setup->forbidden_node : &setup->missing_node;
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
        version = number_or(find_in(PATH(host, headers[i]), "^#define CUDA_VERSION (\\d{4,5})"), 0);
    return (int)version;
}

GczSetup gcz_platform_setup(const GczHost *host)
{
    g_autofree char *wsl = find_in(PATH(host, "proc/sys/kernel/osrelease"), "(?i)(microsoft)");
    GczSetup setup = {
        .pci_addresses = g_ptr_array_new_with_free_func(g_free),
        .is_tegra = exists(host, "etc/nv_tegra_release") || exists(host, "sys/module/tegra_fuse"),
        .is_wsl = wsl != NULL,
        .is_container = exists(host, ".dockerenv") || exists(host, "run/.containerenv"),
        .toolkit_version = installed_toolkit_version(host),
    };
    find_pci_devices(host, &setup);
    check_nodes(host, &setup);
    return setup;
}

void gcz_setup_clear(GczSetup *setup)
{
    g_ptr_array_unref(setup->pci_addresses);
    g_free(setup->foreign_driver);
    g_free(setup->missing_node);
    g_free(setup->forbidden_node);
}
