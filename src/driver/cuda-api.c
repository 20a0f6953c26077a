#include "driver/cuda-api.h"

#include "model/error.h"
#include "platform/libraries.h"
#include "platform/words.h"

#include <glib/gi18n.h>

GczCuda gcz_cuda;

gboolean gcz_cuda_load(GError **error)
{
    g_autofree char *problem = NULL;
    GModule *library = gcz_platform_open_library(GCZ_CUDA_LIBRARY, &problem);
    if (library == NULL) {
        g_set_error(error, GCZ_ERROR, GCZ_ERROR_NO_GPU, "%s\n%s\n(%s)", GCZ_SAY_NO_LIBRARY,
                    GCZ_SAY_INSTALL_DRIVER, problem);
        return FALSE;
    }

    const struct {
        const char *name;
        gpointer *slot;
    } symbols[] = {
#define SYMBOL(name, suffix, version) {"cu" #name suffix, (gpointer *)&gcz_cuda.name},
        GCZ_CUDA_SYMBOLS(SYMBOL)
#undef SYMBOL
    };
    for (gsize i = 0; i < G_N_ELEMENTS(symbols); i++) {
        if (!g_module_symbol(library, symbols[i].name, symbols[i].slot)) {
            g_set_error(error, GCZ_ERROR, GCZ_ERROR_NO_GPU, "%s\n%s\n(%s)",
                        N_("The NVIDIA driver is older than CUDA 9.2 and lacks a function that "
                           "gcudaz needs."),
                        N_("Update the NVIDIA driver."), symbols[i].name);
            return FALSE;
        }
    }

    /* From CUDA 11.4, a successor with the same parameters tells MIG instances apart. */
    gpointer newer = NULL;
    if (g_module_symbol(library, "cuDeviceGetUuid_v2", &newer))
        *(gpointer *)&gcz_cuda.DeviceGetUuid = newer;
    return TRUE;
}
