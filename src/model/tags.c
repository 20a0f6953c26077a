#include "model/tags.h"

#include "model/error.h"
#include "model/text.h"

#include <glib/gi18n.h>

const GczTagName gcz_tag_names[] = {
    {GCZ_TAG_IDLE, "idle", N_("Idle")},
    {GCZ_TAG_CLOCK_SETTING, "clock_setting", N_("Clock setting")},
    {GCZ_TAG_POWER_CAP, "power_cap", N_("Power limit")},
    {GCZ_TAG_HARDWARE_SLOWDOWN, "hardware_slowdown", N_("Hardware slowdown")},
    {GCZ_TAG_SYNC, "sync", N_("Sync with another GPU")},
    {GCZ_TAG_SOFTWARE_THERMAL, "software_thermal", N_("Heat")},
    {GCZ_TAG_HARDWARE_THERMAL, "hardware_thermal", N_("Overheating")},
    {GCZ_TAG_POWER_BRAKE, "power_brake", N_("Power supply brake")},
    {GCZ_TAG_DISPLAY, "display", N_("Display setting")},
    {GCZ_TAG_OTHER_LIMIT, "other_limit", N_("Another reason")},
    {GCZ_TAG_WRONG_RESULT, "wrong_result"},
    {GCZ_TAG_CRASH, "crash"},
    {GCZ_TAG_TOO_HOT, "too_hot"},
    {GCZ_TAG_BUSY, "busy"},
    {GCZ_TAG_LOST, "lost"},
    {GCZ_TAG_NEEDS_RESET, "needs_reset"},
    {GCZ_TAG_NEEDS_DRAIN, "needs_drain"},
    {GCZ_TAG_UNVERIFIED, "unverified"},
    {GCZ_TAG_PAGED_OUT, "paged_out"},
    {0},
};

GczTags gcz_tag_named(const char *name)
{
    const GczTagName *known = gcz_tag_names;
    while (known->name != NULL && g_strcmp0(known->name, name) != 0)
        known++;
    return known->tag;
}

char *gcz_tags_spell_limits(GczTags tags)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (const GczTagName *known = gcz_tag_names; known->name != NULL; known++) {
        if ((tags & known->tag) && known->limit != NULL)
            gcz_text_append_item(text, ", ", known->limit);
    }
    return g_strdup(text->len > 0 ? text->str : N_("Nothing"));
}

GczTags gcz_error_tags(const GError *error)
{
    if (error->domain == GCZ_CRASH_ERROR)
        return GCZ_TAG_CRASH;
    if (g_error_matches(error, GCZ_ERROR, GCZ_ERROR_WRONG_RESULT))
        return GCZ_TAG_WRONG_RESULT;
    if (g_error_matches(error, GCZ_ERROR, GCZ_ERROR_LOST))
        return GCZ_TAG_LOST;
    if (g_error_matches(error, GCZ_ERROR, GCZ_ERROR_TOO_HOT))
        return GCZ_TAG_TOO_HOT;
    return g_error_matches(error, GCZ_ERROR, GCZ_ERROR_BUSY) ? GCZ_TAG_BUSY : 0;
}
