#include "platform/machine.h"

#include "platform/handles-windows.h"
#include "platform/registry-windows.h"

#include <tlhelp32.h>

#define TICKS_A_SECOND 1e7
#define HIGH_RESOLUTION 2 /* CREATE_WAITABLE_TIMER_HIGH_RESOLUTION, from Windows 10 1803 on */
#define FIRST_BUILD_OF_11 22000
#define VERSION_KEY L"SOFTWARE\\Microsoft\\Windows NT\\CurrentVersion"
#define BIOS_KEY L"HARDWARE\\DESCRIPTION\\System\\BIOS"

static double monotonic_seconds(void)
{
    return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}

/* An ordinary wait ends on a tick of 15.6 ms, in which a GPU begins to lower its clock. */
static void sleep_until_cancelled(double seconds, GCancellable *cancellable)
{
    HANDLE timer = CreateWaitableTimerExW(NULL, NULL, HIGH_RESOLUTION, TIMER_ALL_ACCESS);
    if (timer == NULL)
        timer = CreateWaitableTimerW(NULL, FALSE, NULL);
    LARGE_INTEGER due = {.QuadPart = -(gint64)(CLAMP(seconds, 0, G_MAXINT) * TICKS_A_SECOND)};
    SetWaitableTimer(timer, &due, 0, NULL, NULL, FALSE);
    GPollFD wake = {0};
    gboolean wakeable = g_cancellable_make_pollfd(cancellable, &wake);
    WaitForMultipleObjects(wakeable ? 2 : 1, (HANDLE[]){timer, (HANDLE)wake.fd}, FALSE, INFINITE);
    if (wakeable)
        g_cancellable_release_fd(cancellable);
    CloseHandle(timer);
}

const GczHost gcz_this_host = {monotonic_seconds, sleep_until_cancelled, ""};

/* Windows 11 calls itself 10 everywhere but in its build number. */
char *gcz_platform_os_version(void)
{
    OSVERSIONINFOEXW version = {sizeof version};
    GetVersionExW((OSVERSIONINFOW *)&version);
    const char *name = version.dwBuildNumber >= FIRST_BUILD_OF_11 ? "11" : "10";
    return g_strdup_printf("Windows %s x86_64 %lu.%lu.%lu.%lu",
                           version.wProductType == VER_NT_WORKSTATION ? name : "Server",
                           version.dwMajorVersion, version.dwMinorVersion, version.dwBuildNumber,
                           gcz_registry_number(HKEY_LOCAL_MACHINE, VERSION_KEY, L"UBR", 0));
}

GczFact gcz_platform_module_is_open(const GczHost *host)
{
    return GCZ_FACT_UNKNOWN;
}

/* The processor's hypervisor bit says nothing here, since Windows runs on Hyper-V by default. */
GczFact gcz_platform_is_virtual(const GczHost *host)
{
    g_autofree char *maker = gcz_registry_text(HKEY_LOCAL_MACHINE, BIOS_KEY, L"SystemManufacturer");
    g_autofree char *model = gcz_registry_text(HKEY_LOCAL_MACHINE, BIOS_KEY, L"SystemProductName");
    g_autofree char *both = g_strconcat(maker != NULL ? maker : "", " ", model, NULL);
    return g_regex_match_simple("Virtual|VMware|QEMU|KVM|Xen|Parallels|Google Compute", both, 0, 0)
               ? GCZ_FACT_YES
               : GCZ_FACT_UNKNOWN;
}

/* By the chassis type in the firmware's tables: a desktop can have a battery too. */
GczFact gcz_platform_is_laptop(const GczHost *host)
{
    enum {
        HEADER = 8,
        CHASSIS = 3,
        TYPE_AT = 5
    };
    const DWORD smbios = 0x52534d42; /* "RSMB" */
    guint size = GetSystemFirmwareTable(smbios, 0, NULL, 0);
    g_autofree guint8 *tables = g_malloc0(size + 1);
    if (GetSystemFirmwareTable(smbios, 0, tables, size) != size)
        return GCZ_FACT_UNKNOWN;
    for (guint at = HEADER; at + TYPE_AT < size; at += 2) {
        if (tables[at] == CHASSIS)
            return gcz_chassis_is_laptop(tables[at + TYPE_AT] & 0x7f);
        /* Strings follow each entry, up to two zeros. */
        for (at += tables[at + 1]; at < size && (tables[at] != 0 || tables[at + 1] != 0);)
            at++;
    }
    return GCZ_FACT_UNKNOWN;
}

/* Only Linux's services are asked for. */
GczFact gcz_platform_is_running(const GczHost *host, const char *name)
{
    return GCZ_FACT_UNKNOWN;
}

/* Unlike opening a process, the list needs no rights. */
char *gcz_platform_process_name(const GczHost *host, guint pid)
{
    g_auto(GczHandle) list = CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0);
    PROCESSENTRY32W process = {sizeof process};
    for (BOOL more = Process32FirstW(list, &process); more; more = Process32NextW(list, &process)) {
        if (process.th32ProcessID == pid)
            return gcz_narrow(process.szExeFile);
    }
    return NULL;
}

gboolean gcz_platform_has_windows_driver(void)
{
    return TRUE;
}

guint gcz_platform_process_id(void)
{
    return GetCurrentProcessId();
}

/* The GPU's NUMA node is not looked up, so nothing is bound and nothing counts as far. */
int gcz_platform_numa_node(const GczHost *host, const char *pci_address)
{
    return -1;
}

void gcz_platform_run_near(const GczHost *host, const char *pci_address)
{
}

gboolean gcz_platform_is_far(const GczHost *host, const char *pci_address)
{
    return FALSE;
}

gboolean gcz_platform_on_battery(const GczHost *host)
{
    SYSTEM_POWER_STATUS power;
    return GetSystemPowerStatus(&power) && power.ACLineStatus == 0;
}

guint64 gcz_platform_available_memory(const GczHost *host)
{
    MEMORYSTATUSEX memory = {sizeof memory};
    return GlobalMemoryStatusEx(&memory) ? MIN(memory.ullAvailPhys, memory.ullAvailPageFile)
                                         : G_MAXUINT64;
}

static void allow_sleep(gpointer request)
{
    PowerClearRequest(request, PowerRequestSystemRequired);
    PowerClearRequest(request, PowerRequestExecutionRequired);
    CloseHandle(request);
}

GObject *gcz_platform_stay_awake(const char *why)
{
    g_autofree wchar_t *text = gcz_wide(why);
    REASON_CONTEXT reason = {POWER_REQUEST_CONTEXT_VERSION, POWER_REQUEST_CONTEXT_SIMPLE_STRING,
                             .Reason.SimpleReasonString = text};
    HANDLE request = PowerCreateRequest(&reason);
    if (request == INVALID_HANDLE_VALUE)
        return NULL;
    PowerSetRequest(request, PowerRequestSystemRequired);
    /* Modern Standby would otherwise freeze the process once the screen is off. */
    PowerSetRequest(request, PowerRequestExecutionRequired);
    GObject *holder = g_object_new(G_TYPE_OBJECT, NULL);
    g_object_set_data_full(holder, "request", request, allow_sleep);
    return holder;
}
