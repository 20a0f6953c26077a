#include "app/devices.h"

#include "model/error.h"

#include <glib/gi18n.h>

static gboolean uuid_begins(const GczGpu *gpu, const char *name)
{
    const gsize shortest = 8;
    gboolean prefixed = g_str_has_prefix(name, "GPU-") || g_str_has_prefix(name, "MIG-");
    const char *digits = prefixed ? name + strlen("GPU-") : name;
    return strlen(digits) >= (prefixed ? 1 : shortest) &&
           g_ascii_strncasecmp(gpu->uuid, digits, strlen(digits)) == 0;
}

/* Nothing, unless `name` is clear. */
static GczGpuSet gpus_named(const GPtrArray *gpus, const char *name)
{
    guint64 index = 0;
    if (g_ascii_string_to_unsigned(name, 10, 0, gpus->len - 1, &index, NULL))
        return GCZ_GPU(index);
    if (g_str_equal(name, "all"))
        return GCZ_EVERY_GPU >> (GCZ_MAX_GPUS - gpus->len);
    GczGpuSet found = 0;
    guint matches = 0;
    for (guint i = 0; i < gpus->len; i++) {
        if (uuid_begins(gpus->pdata[i], name) && matches++ == 0)
            found = GCZ_GPU(i);
    }
    return matches == 1 ? found : 0;
}

gboolean gcz_app_choose_gpus(const GPtrArray *gpus, const char *names, GczGpuSet *chosen,
                             GError **error)
{
    /* An empty list splits into no names, and a comma into empty ones. */
    g_auto(GStrv) list = g_strsplit(names == NULL ? "0" : (*names != '\0' ? names : ","), ",", -1);
    *chosen = 0;
    for (char **name = list; *name != NULL; name++) {
        GczGpuSet named = gpus_named(gpus, g_strstrip(*name));
        if (named == 0)
            return gcz_fail_with(error, GCZ_ERROR_USAGE,
                                 _("“%s” does not name one GPU. “gcudaz-cli list” shows them."),
                                 *name);
        *chosen |= named;
    }
    return TRUE;
}
