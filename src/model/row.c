#include "model/row.h"

#include <glib/gi18n.h>

static const struct {
    GczPage page;
    const char *title;
    gboolean measured;
} groups[GCZ_N_GROUPS] = {
    [GCZ_GROUP_PROCESSOR] = {GCZ_PAGE_CORE, N_("Processor")},
    [GCZ_GROUP_MODEL] = {GCZ_PAGE_CORE, N_("What This Model Should Have")},
    [GCZ_GROUP_SOFTWARE] = {GCZ_PAGE_CORE, N_("Software")},
    [GCZ_GROUP_BOARD] = {GCZ_PAGE_CORE, N_("Board")},
    [GCZ_GROUP_LIMITS] = {GCZ_PAGE_CORE, N_("Launch Limits")},
    [GCZ_GROUP_FEATURES] = {GCZ_PAGE_CORE, N_("Features")},
    [GCZ_GROUP_OTHER] = {GCZ_PAGE_CORE, N_("Other Values")},
    [GCZ_GROUP_DEVICE_MEMORY] = {GCZ_PAGE_MEMORY, N_("Device Memory")},
    [GCZ_GROUP_CACHES] = {GCZ_PAGE_MEMORY, N_("Caches")},
    [GCZ_GROUP_TEXTURES] = {GCZ_PAGE_MEMORY, N_("Textures")},
    [GCZ_GROUP_HOST_ACCESS] = {GCZ_PAGE_MEMORY, N_("Host Access")},
    [GCZ_GROUP_LINK] = {GCZ_PAGE_MEMORY, N_("PCIe Link")},
    [GCZ_GROUP_ARITHMETIC] = {GCZ_PAGE_PERFORMANCE, N_("Arithmetic"), TRUE},
    [GCZ_GROUP_TENSOR] = {GCZ_PAGE_PERFORMANCE, N_("Tensor Cores"), TRUE},
    [GCZ_GROUP_BANDWIDTH] = {GCZ_PAGE_PERFORMANCE, N_("Bandwidth"), TRUE},
    [GCZ_GROUP_COPIES] = {GCZ_PAGE_PERFORMANCE, N_("Copies"), TRUE},
    [GCZ_GROUP_LATENCY] = {GCZ_PAGE_PERFORMANCE, N_("Latency"), TRUE},
    [GCZ_GROUP_CONDITIONS] = {GCZ_PAGE_PERFORMANCE, N_("During the Run")},
    [GCZ_GROUP_SENSORS] = {GCZ_PAGE_SENSORS, N_("Sensors")},
    [GCZ_GROUP_CHECK] = {GCZ_PAGE_HEALTH, N_("Check")},
    [GCZ_GROUP_UNIT_TEST] = {GCZ_PAGE_HEALTH, N_("SMs Verified, by Unit")},
    [GCZ_GROUP_MEMORY_TEST] = {GCZ_PAGE_HEALTH, N_("Memory Test")},
    [GCZ_GROUP_LOAD_TEST] = {GCZ_PAGE_HEALTH, N_("Load Test")},
    [GCZ_GROUP_CHECK_CONDITIONS] = {GCZ_PAGE_HEALTH, N_("During the Check")},
    [GCZ_GROUP_HISTORY] = {GCZ_PAGE_HEALTH, N_("History")},
};

gboolean gcz_row_is_system(const GczRow *row)
{
    return g_str_has_prefix(row->id, "system.");
}

GczPage gcz_group_page(GczGroup group)
{
    return groups[group].page;
}

const char *gcz_group_title(GczGroup group)
{
    return groups[group].title;
}

const char *gcz_page_title(GczPage page)
{
    static const char *const titles[GCZ_N_PAGES] = {N_("Core"), N_("Memory"), N_("Performance"),
                                                    N_("Sensors"), N_("Health")};
    return titles[page];
}

gboolean gcz_group_is_measured(GczGroup group)
{
    return groups[group].measured;
}

gboolean gcz_id_matches(const char *id, const char *const *patterns)
{
    if (patterns == NULL)
        return TRUE;
    for (; *patterns != NULL; patterns++) {
        if (!g_str_has_prefix(id, *patterns))
            continue;
        char next = id[strlen(*patterns)];
        if (next == '\0' || next == '.' || g_str_has_suffix(*patterns, "_"))
            return TRUE;
    }
    return FALSE;
}
