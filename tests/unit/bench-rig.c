#include "bench-rig.h"

#include "model/text.h"

#include <ftw.h>
#include <glib/gstdio.h>
#include <unistd.h>

static void on_publish(gpointer data)
{
    Rig *rig = data;
    if (rig->watch != NULL)
        rig->watch(rig);
    if (rig->stop_at > 0 && rig->host.now() >= rig->stop_at)
        g_cancellable_cancel(rig->lab.cancellable);
}

Rig *rig_new(const char *settings)
{
    gcz_fake_reset(settings);
    Rig *rig = g_new0(Rig, 1);
    rig->host = gcz_fake_host;
    gcz_lab_init(&rig->lab, &rig->host, g_cancellable_new());
    rig->lab.publish = on_publish;
    rig->lab.publish_data = rig;
    gcz_lab_find_gpus(&rig->lab);
    return rig;
}

static int remove_file(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    return g_remove(path);
}

void rig_free(Rig *rig)
{
    gcz_lab_clear(&rig->lab);
    g_object_unref(rig->lab.cancellable);
    g_clear_error(&rig->error);
    if (rig->host.root != gcz_fake_host.root) {
        g_assert_cmpint(nftw(rig->host.root, remove_file, 8, FTW_DEPTH | FTW_PHYS), ==, 0);
        g_free((char *)rig->host.root);
    }
    g_free(rig);
    GczFakeStats stats = gcz_fake_stats();
    g_assert_cmpuint(stats.contexts + stats.nvml_handles + stats.device_bytes, ==, 0);
}

gboolean rig_run(Rig *rig, GczJob job)
{
    g_clear_error(&rig->error);
    g_cancellable_reset(rig->lab.cancellable);
    return gcz_lab_run(&rig->lab, &job, &rig->error);
}

const GczDevice *rig_device(const Rig *rig)
{
    return gcz_report_device(rig->lab.report, 0);
}

const GczValue *rig_value(const Rig *rig, const char *id)
{
    return gcz_values_get(rig_device(rig)->values, id);
}

double rig_number(const Rig *rig, const char *id)
{
    return gcz_values_number(rig_device(rig)->values, id);
}

char *rig_findings(const Rig *rig, GczSeverity severity)
{
    g_autoptr(GczJudgement) judgement = gcz_judge(rig->lab.report, rig_device(rig));
    const GPtrArray *findings = judgement->findings;
    GString *ids = g_string_new(NULL);
    for (guint i = 0; i < findings->len; i++) {
        const GczFinding *finding = findings->pdata[i];
        if (finding->severity >= severity || finding->is_gap)
            gcz_text_append_item(ids, " ", finding->id);
    }
    return g_string_free(ids, FALSE);
}

GczVerdict rig_check_verdict(const Rig *rig, guint position)
{
    const GczReport *report = rig->lab.report;
    g_autoptr(GczJudgement) judgement = gcz_judge(report, gcz_report_device(report, position));
    return judgement->check;
}

void rig_put(Rig *rig, const char *path, const char *text)
{
    if (rig->host.root == gcz_fake_host.root)
        rig->host.root = g_dir_make_tmp("gcudaz-machine-XXXXXX", NULL);
    g_autofree char *file = g_build_filename(rig->host.root, path, NULL);
    g_autofree char *folder = g_path_get_dirname(file);
    g_assert_cmpint(g_mkdir_with_parents(folder, 0755), ==, 0);
    g_assert_true(g_str_has_prefix(text, "->")
                      ? symlink(text + 2, file) == 0
                      : g_file_set_contents_full(file, text, -1, 0, 0644, NULL));
}
