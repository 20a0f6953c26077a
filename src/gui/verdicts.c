#include "gui/verdicts.h"

static void clear_entry(gpointer data)
{
    GczVerdictEntry *entry = data;
    g_clear_pointer(&entry->judgement, gcz_judgement_free);
    g_clear_pointer(&entry->report, gcz_report_unref);
    g_clear_pointer(&entry->seen, gcz_report_unref);
}

static GczVerdictEntry *judge(GArray *verdicts, const GczReport *report, guint position)
{
    g_array_set_size(verdicts, report->devices->len);
    GczVerdictEntry *entry = &g_array_index(verdicts, GczVerdictEntry, position);
    clear_entry(entry);
    entry->judgement = gcz_judge(report, gcz_report_device(report, position));
    entry->report = gcz_report_ref(report);
    return entry;
}

GArray *gcz_verdicts_new(const GczReport *recording)
{
    GArray *verdicts = g_array_new(FALSE, TRUE, sizeof(GczVerdictEntry));
    g_array_set_clear_func(verdicts, clear_entry);
    for (guint i = 0; recording != NULL && i < recording->devices->len; i++)
        judge(verdicts, recording, i);
    return verdicts;
}

/* In the middle of a pass, old conditions would be held against new figures. A check starts from a
 * clean slate, and what it finds must show at once. */
static gboolean can_judge(const GczVerdictEntry *entry, const GczWork *work, guint gpu)
{
    const GczGpuStatus *status = &work->status->gpu[gpu];
    return entry->seen == NULL || gcz_report_device(entry->seen, 0)->values->list->len == 0 ||
           status->progress.activity == NULL || status->passes != entry->passes ||
           gcz_work_is_checking(work, gpu);
}

gboolean gcz_verdicts_follow(GArray *verdicts, const GczWork *work)
{
    const GczGpuStatus *gpus = work->status->gpu;
    g_array_set_size(verdicts, gcz_work_count_gpus(work));
    GczGpuSet ready = 0;
    gboolean has_news = FALSE;
    for (guint gpu = 0; gpu < verdicts->len; gpu++) {
        const GczVerdictEntry *entry = &g_array_index(verdicts, GczVerdictEntry, gpu);
        if (can_judge(entry, work, gpu)) {
            ready |= GCZ_GPU(gpu);
            has_news |= entry->seen != gpus[gpu].report;
        }
    }
    if (!has_news)
        return FALSE;

    /* GPUs of one model are held against each other, so news of one concerns them all. */
    g_autoptr(GczReport) report = gcz_status_report(work->status, GCZ_EVERY_GPU);
    for (guint gpu = 0; gpu < verdicts->len; gpu++) {
        if ((ready & GCZ_GPU(gpu)) == 0)
            continue;
        GczVerdictEntry *entry = judge(verdicts, report, gpu);
        entry->seen = gcz_report_ref(gpus[gpu].report);
        entry->passes = gpus[gpu].passes;
    }
    return TRUE;
}
