/* The words here are those of stored reports, and stay as they are when the program's change. */
#include "read/legacy.h"

#include "model/finding.h"

typedef struct {
    const char *words;
    GczTags tag;
} Phrase;

static const Phrase limits[] = {
    {"Idle", GCZ_TAG_IDLE},
    {"Clock setting", GCZ_TAG_CLOCK_SETTING},
    {"Power limit", GCZ_TAG_POWER_CAP},
    {"Hardware slowdown", GCZ_TAG_HARDWARE_SLOWDOWN},
    {"Sync with another GPU", GCZ_TAG_SYNC},
    {"Heat", GCZ_TAG_SOFTWARE_THERMAL},
    {"Overheating", GCZ_TAG_HARDWARE_THERMAL},
    {"Power supply brake", GCZ_TAG_POWER_BRAKE},
    {"Display setting", GCZ_TAG_DISPLAY},
    {"Another reason", GCZ_TAG_OTHER_LIMIT},
    {NULL},
};

static const Phrase failures[] = {
    {"returned a wrong result", GCZ_TAG_WRONG_RESULT},
    {"Data changed on its way", GCZ_TAG_WRONG_RESULT},
    {"(offset 0x", GCZ_TAG_WRONG_RESULT},
    {"A kernel crashed on the GPU.", GCZ_TAG_CRASH},
    {"ECC could not correct", GCZ_TAG_CRASH},
    {"The GPU isolated a memory", GCZ_TAG_CRASH},
    {"The GPU was reset or removed.", GCZ_TAG_CRASH},
    {"Another device that works with the GPU", GCZ_TAG_CRASH},
    {"near its shutdown temperature", GCZ_TAG_TOO_HOT},
    {"Another program is working on this GPU.", GCZ_TAG_BUSY},
    {NULL},
};

static GczTags tags_in(const char *text, const Phrase *phrase)
{
    GczTags tags = 0;
    for (; text != NULL && phrase->words != NULL; phrase++)
        tags |= strstr(text, phrase->words) != NULL ? phrase->tag : 0;
    return tags;
}

GczVerdict gcz_legacy_verdict(const char *words)
{
    static const char *const beginnings[GCZ_N_VERDICTS] = {"", "Normal", "Not", "Needs", "Faulty"};
    GczVerdict verdict = GCZ_VERDICT_FAULT;
    while (!g_str_has_prefix(words, beginnings[verdict]))
        verdict--;
    return verdict;
}

static GczVerdict implied_verdict(const GczDevice *device)
{
    static const char *const of_check[GCZ_N_VERDICTS] = {"", "Pass", "Incomplete", "Warning",
                                                         "Fail"};
    const char *word = gcz_values_text(device->values, GCZ_ID(health, verdict));
    GczVerdict verdict = GCZ_VERDICT_FAULT;
    while (verdict > GCZ_VERDICT_NONE && g_strcmp0(word, of_check[verdict]) != 0)
        verdict--;

    const GPtrArray *findings = device->stored_findings;
    for (guint i = 0; findings != NULL && i < findings->len; i++) {
        const GczFinding *finding = findings->pdata[i];
        if (finding->severity == GCZ_SEVERITY_FAULT)
            verdict = GCZ_VERDICT_FAULT;
        else if (finding->severity == GCZ_SEVERITY_WARNING && g_str_has_prefix(finding->id, "run."))
            verdict = MAX(verdict, GCZ_VERDICT_WARNING);
    }
    return verdict;
}

void gcz_legacy_interpret(GczDevice *device)
{
    for (guint i = 0; i < device->values->list->len; i++) {
        GczValue *value = device->values->list->pdata[i];
        if (value->tags == 0 && value->state != GCZ_STATE_OK)
            value->tags = tags_in(value->reason, failures);
        else if (value->tags == 0 && g_str_has_suffix(value->id, ".limits"))
            value->tags = tags_in(value->text, limits);
    }
    if (device->stored_verdict == GCZ_VERDICT_NONE)
        device->stored_verdict = implied_verdict(device);
}
