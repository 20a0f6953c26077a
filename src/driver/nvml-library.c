#include "driver/nvml-library.h"

#include "model/error.h"
#include "platform/libraries.h"
#include "platform/words.h"

#include <glib/gi18n.h>

GczNvmlSymbols gcz_nvml;

static gpointer load(gpointer unused)
{
    g_autofree char *problem = NULL;
    GModule *library = gcz_platform_open_library(GCZ_NVML_LIBRARY, &problem);
    if (library != NULL) {
#define SYMBOL(name, parameters) g_module_symbol(library, "nvml" #name, (gpointer *)&gcz_nvml.name);
        GCZ_NVML_SYMBOLS(SYMBOL)
#undef SYMBOL
    }
    return library;
}

gboolean gcz_nvml_load(void)
{
    static GOnce loaded = G_ONCE_INIT;
    return g_once(&loaded, load, NULL) != NULL;
}

static const struct {
    int result;
    const char *reason;
} reasons[] = {
    {GCZ_NVML_NOT_INSTALLED, N_("NVML, the driver's sensor library, is not installed.")},
    {GCZ_NVML_NO_LINK, N_("This GPU does not reach the host over PCIe.")},
    {GCZ_NVML_IMPLAUSIBLE, N_("The driver's reading is more than this card can draw.")},
    {GCZ_NVML_NOT_SUPPORTED, N_("This GPU does not report it.")},
    {GCZ_NVML_NO_PERMISSION, N_("This user is not allowed to read it.")},
    {GCZ_NVML_INSUFFICIENT_POWER, N_("The card's power cables are not properly attached.")},
    {GCZ_NVML_DRIVER_NOT_LOADED, N_("NVML cannot reach the driver's kernel module.")},
    {GCZ_NVML_FUNCTION_NOT_FOUND, N_("The driver is too old to report it.")},
    {GCZ_NVML_CORRUPTED_INFOROM, N_("The card's InfoROM is corrupted.")},
    {GCZ_NVML_GPU_IS_LOST, N_("The GPU was reset or removed.")},
    {GCZ_NVML_RESET_REQUIRED, N_("The GPU must be reset before it can be used again.")},
    {GCZ_NVML_VERSION_MISMATCH,
     N_("The driver's library and its kernel module are of different versions.")},
};

gboolean gcz_nvml_check(int result, GError **error)
{
    if (result == GCZ_NVML_SUCCESS)
        return TRUE;
    GczErrorCode code = result == GCZ_NVML_GPU_IS_LOST ? GCZ_ERROR_LOST : GCZ_ERROR_UNAVAILABLE;
    for (gsize i = 0; i < G_N_ELEMENTS(reasons); i++) {
        if (reasons[i].result == result)
            return gcz_fail(error, code, reasons[i].reason);
    }
    g_set_error(error, GCZ_ERROR, (int)code, "%s\n(NVML: error %d)",
                N_("The driver reported an error."), result);
    return FALSE;
}
