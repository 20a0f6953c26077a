/* What Device Manager knows of NVIDIA's cards. Asking it wakes none of them. */
#include "platform/machine.h"

#include "platform/handles-windows.h"
#include "platform/registry-windows.h"

#include <cfgmgr32.h>
#include <setupapi.h>

#define NVIDIA_SERVICE "nvlddmkm"
#define DRIVERS_KEY "SYSTEM\\CurrentControlSet\\Control\\Class\\"

typedef struct {
    HDEVINFO list;
    DWORD next;
    SP_DEVINFO_DATA device;
    guint device_id;
} Search;

static Search search_begin(void)
{
    return (Search){SetupDiGetClassDevsW(NULL, L"PCI", NULL, DIGCF_ALLCLASSES | DIGCF_PRESENT),
                    .device = {sizeof(SP_DEVINFO_DATA)}};
}

static void search_end(Search *search)
{
    if (search->list != INVALID_HANDLE_VALUE)
        SetupDiDestroyDeviceInfoList(search->list);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, search_end)

static gboolean read_property(Search *search, DWORD property, void *value, DWORD size)
{
    return SetupDiGetDeviceRegistryPropertyW(search->list, &search->device, property, NULL, value,
                                             size, NULL);
}

/* A list of strings comes with spaces between them. NULL if there is none. */
static char *text_property(Search *search, DWORD property)
{
    wchar_t text[1024] = {0};
    if (!read_property(search, property, text, sizeof text - 2 * sizeof text[0]))
        return NULL;
    for (wchar_t *end = text + wcslen(text); end[1] != 0; end += wcslen(end))
        *end = L' ';
    return gcz_narrow(text);
}

/* The ids tell a card from its audio device even while it has no driver. */
static gboolean next_card(Search *search)
{
    static const char prefix[] = "PCI\\VEN_10DE&DEV_";
    while (SetupDiEnumDeviceInfo(search->list, search->next++, &search->device)) {
        g_autofree char *ids = text_property(search, SPDRP_HARDWAREID);
        if (ids != NULL && g_str_has_prefix(ids, prefix) && strstr(ids, "&CC_03") != NULL) {
            search->device_id = (guint)g_ascii_strtoull(ids + strlen(prefix), NULL, 16);
            return TRUE;
        }
    }
    return FALSE;
}

static char *address_of(Search *search)
{
    DWORD bus = 0;
    DWORD place = 0;
    read_property(search, SPDRP_BUSNUMBER, &bus, sizeof bus);
    read_property(search, SPDRP_ADDRESS, &place, sizeof place);
    return g_strdup_printf("%04lx:%02lx:%02lx.%lx", bus >> 8, bus & 0xff, place >> 16, place & 7);
}

/* NULL for NVIDIA's. */
static char *foreign_driver(Search *search)
{
    g_autofree char *service = text_property(search, SPDRP_SERVICE);
    if (service != NULL && g_ascii_strcasecmp(service, NVIDIA_SERVICE) == 0)
        return NULL;
    return g_strdup(service != NULL ? service : "");
}

char *gcz_platform_module_version(const GczHost *host)
{
    g_auto(Search) search = search_begin();
    while (next_card(&search)) {
        g_autofree char *foreign = foreign_driver(&search);
        g_autofree char *driver = text_property(&search, SPDRP_DRIVER);
        if (foreign != NULL || driver == NULL)
            continue;
        g_autofree char *path = g_strconcat(DRIVERS_KEY, driver, NULL);
        g_autofree wchar_t *key = gcz_wide(path);
        g_autofree char *version = gcz_registry_text(HKEY_LOCAL_MACHINE, key, L"DriverVersion");
        g_auto(GStrv) parts = g_strsplit(version != NULL ? version : "", ".", -1);
        if (g_strv_length(parts) == 4)
            return gcz_driver_release((guint)g_ascii_strtoull(parts[2], NULL, 10),
                                      (guint)g_ascii_strtoull(parts[3], NULL, 10));
    }
    return NULL;
}

/* Windows does not tell the lanes of a port. */
guint gcz_platform_slot_width(const GczHost *host, const char *pci_address)
{
    return 0;
}

gboolean gcz_platform_is_asleep(const GczHost *host, const char *pci_address)
{
    g_auto(Search) search = search_begin();
    while (next_card(&search)) {
        g_autofree char *address = address_of(&search);
        CM_POWER_DATA power;
        if (g_str_equal(address, pci_address))
            return read_property(&search, SPDRP_DEVICE_POWER_DATA, &power, sizeof power) &&
                   power.PD_MostRecentPowerState == PowerDeviceD3;
    }
    return FALSE;
}

static int installed_toolkit_version(void)
{
    const char *folder = g_getenv("CUDA_PATH");
    g_autofree char *header = g_build_filename(folder, "include", "cuda.h", NULL);
    g_autofree char *text = NULL;
    static const char definition[] = "#define CUDA_VERSION ";
    const char *found = folder != NULL && g_file_get_contents(header, &text, NULL, NULL)
                            ? strstr(text, definition)
                            : NULL;
    return found != NULL ? (int)g_ascii_strtoll(found + strlen(definition), NULL, 10) : 0;
}

GczSetup gcz_platform_setup(const GczHost *host)
{
    GczSetup setup = {
        .cards = g_array_new(FALSE, FALSE, sizeof(GczPciCard)),
        .is_windows = TRUE,
        .toolkit_version = installed_toolkit_version(),
    };
    g_auto(Search) search = search_begin();
    while (next_card(&search)) {
        ULONG status = 0;
        ULONG problem = 0;
        CM_Get_DevNode_Status(&status, &problem, search.device.DevInst, 0);
        GczPciCard card = {address_of(&search), search.device_id, foreign_driver(&search),
                           status & DN_HAS_PROBLEM ? problem : 0};
        g_array_append_val(setup.cards, card);
    }
    setup.has_pci_bus = search.next > 1;
    return setup;
}
