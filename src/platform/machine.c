/* What the systems share. */
#include "platform/machine.h"

GczFact gcz_chassis_is_laptop(guint type)
{
    /* Portable, laptop, notebook, sub-notebook, tablet, convertible, detachable. */
    gboolean is_laptop = (type >= 8 && type <= 10) || type == 14 || (type >= 30 && type <= 32);
    if (type == 0)
        return GCZ_FACT_UNKNOWN;
    return is_laptop ? GCZ_FACT_YES : GCZ_FACT_NO;
}

void gcz_setup_clear(GczSetup *setup)
{
    for (guint i = 0; i < setup->cards->len; i++) {
        g_free(g_array_index(setup->cards, GczPciCard, i).address);
        g_free(g_array_index(setup->cards, GczPciCard, i).foreign_driver);
    }
    g_array_unref(setup->cards);
    g_free(setup->missing_node);
    g_free(setup->forbidden_node);
}
