/* Everything that depends on the operating system. Any thread; strings are the caller's. */
#pragma once

#include <gio/gio.h>

/* The machine that the engine runs on: its clock, and where its /proc, /sys and /dev are. */
typedef struct {
    double (*now)(void); /* seconds, monotonic */
    void (*sleep)(double seconds, GCancellable *cancellable);
    const char *root;
} GczHost;

extern const GczHost gcz_this_host;

typedef enum {
    GCZ_FACT_UNKNOWN,
    GCZ_FACT_NO,
    GCZ_FACT_YES,
} GczFact;

/* As `uname -srvm` prints it, or the release and build of Windows. */
char *gcz_platform_os_version(void);

/* Such as "580.178.04", or NULL. */
char *gcz_platform_module_version(const GczHost *host);
GczFact gcz_platform_module_is_open(const GczHost *host);

GczFact gcz_platform_is_virtual(const GczHost *host);
GczFact gcz_platform_is_laptop(const GczHost *host);
/* By SMBIOS's chassis type, where 0 is none. */
GczFact gcz_chassis_is_laptop(guint type);

/* Whether GPUs are reached through Windows, as they also are in WSL2. */
gboolean gcz_platform_has_windows_driver(void);

/* Whether a process has this name. It reads a file for each one. */
GczFact gcz_platform_is_running(const GczHost *host, const char *name);
guint gcz_platform_process_id(void);

/* -1 if the system names none for the PCI device. */
int gcz_platform_numa_node(const GczHost *host, const char *pci_address);

/* Keeps the calling thread, and the memory that it takes, as near to a PCI device as the user's
 * own bindings allow. NULL frees both again. */
void gcz_platform_run_near(const GczHost *host, const char *pci_address);

/* Whether that thread or its memory is known to be on another node than the device. */
gboolean gcz_platform_is_far(const GczHost *host, const char *pci_address);

/* The lanes that the slot of a PCI device has, or 0 if that is not known. */
guint gcz_platform_slot_width(const GczHost *host, const char *pci_address);

gboolean gcz_platform_is_asleep(const GczHost *host, const char *pci_address);
gboolean gcz_platform_on_battery(const GczHost *host);

/* Bytes that this process can still take, within any container limit. G_MAXUINT64 if unknown. */
guint64 gcz_platform_available_memory(const GczHost *host);

/* NULL for a process that cannot be seen from here. */
char *gcz_platform_process_name(const GczHost *host, guint pid);

/* Asks the system not to suspend while the result is held. NULL if it cannot be asked. */
GObject *gcz_platform_stay_awake(const char *why);

/* An NVIDIA display or 3D controller. */
typedef struct {
    char *address;
    guint device_id;      /* 0 if not known */
    char *foreign_driver; /* such as "nouveau", if that holds it */
    guint problem;        /* Device Manager's code, or 0 */
} GczPciCard;

/* What the diagnosis needs to know. */
typedef struct {
    gboolean has_pci_bus;
    GArray *cards; /* of GczPciCard */
    gboolean is_windows;
    gboolean is_tegra;
    gboolean is_wsl;
    gboolean is_container;
    char *missing_node;   /* the first device node that is absent, or NULL */
    char *forbidden_node; /* the first that this user cannot open, or NULL */
    int toolkit_version;  /* of the installed CUDA Toolkit as CUDA counts (12090), or 0 */
} GczSetup;

GczSetup gcz_platform_setup(const GczHost *host);
void gcz_setup_clear(GczSetup *setup);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GczSetup, gcz_setup_clear)
