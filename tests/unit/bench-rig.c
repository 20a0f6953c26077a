#include "bench-rig.h"

#include "doctor/diagnosis.h"
#include "model/text.h"

#include <ftw.h>
#include <glib/gstdio.h>
#include <unistd.h>

static guint count_labs(const Rig *rig)
{
    return rig->gpus != NULL ? rig->gpus->len : 1;
}

GczLab *rig_lab(Rig *rig, guint gpu)
{
    return gpu == 0 ? &rig->lab : &rig->others[gpu - 1];
}

GczReport *rig_report(const Rig *rig)
{
    GczReport *report = gcz_report_copy(rig->lab.report, GCZ_ALL_DEVICES);
    for (guint i = 1; i < count_labs(rig); i++)
        gcz_report_take_in(report, rig->others[i - 1].report);
    return report;
}

/* On each GPU's own thread and clock. */
static void stop_if_due(gpointer data)
{
    const Rig *rig = data;
    if (rig->stop_at > 0 && rig->host.now() >= rig->stop_at)
        g_cancellable_cancel(rig->lab.cancellable);
}

static void on_publish(gpointer data)
{
    Rig *rig = data;
    if (rig->watch != NULL)
        rig->watch(rig);
    stop_if_due(rig);
}

static void ignore(const char *domain, GLogLevelFlags level, const char *message, gpointer data)
{
}

void rig_reset_driver(const char *settings)
{
    /* GLib's tests would print a line for every sample. */
    static guint handler;
    if (handler == 0 && !g_test_verbose())
        handler = g_log_set_handler(G_LOG_DOMAIN, G_LOG_LEVEL_DEBUG, ignore, NULL);
    gcz_fake_reset(settings);
    /* So that Windows treats the GPU as Linux does. test-wddm.c has the rest. */
    gcz_fake_set("TCC_DRIVER=1");
}

Rig *rig_new(const char *settings)
{
    rig_reset_driver(settings);
    Rig *rig = g_new0(Rig, 1);
    rig->host = gcz_fake_host;
    rig->hub = gcz_hub_new();
    GError *problem = NULL;
    rig->gpus = gcz_gpus_find(&problem);
    GCancellable *cancellable = g_cancellable_new();
    for (guint i = 0; i < count_labs(rig); i++) {
        GczLab *lab = rig_lab(rig, i);
        gcz_lab_init(lab, &rig->host, rig->gpus, rig->gpus != NULL ? rig->gpus->pdata[i] : NULL,
                     cancellable);
        lab->publish = i == 0 ? on_publish : stop_if_due;
        lab->publish_data = rig;
    }
    rig->lab.fatal = problem;
    return rig;
}

static int remove_file(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    return g_remove(path);
}

void rig_free(Rig *rig)
{
    for (guint i = 0; i < count_labs(rig); i++)
        gcz_lab_clear(rig_lab(rig, i));
    g_clear_pointer(&rig->gpus, g_ptr_array_unref);
    gcz_hub_free(rig->hub);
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

typedef struct {
    GczLab *lab;
    const GczJob *job;
    GThread *thread;
    GError *error;
} Part;

static gpointer run_part(gpointer data)
{
    Part *part = data;
    /* The context may have been made on another thread. */
    if (part->lab->session != NULL)
        gcz_session_activate(part->lab->session, NULL);
    gcz_job_run(part->lab, part->job, &part->error);
    return NULL;
}

gboolean rig_run(Rig *rig, GczJob job)
{
    g_clear_error(&rig->error);
    g_cancellable_reset(rig->lab.cancellable);
    Part parts[GCZ_FAKE_MAX_GPUS] = {{&rig->lab, &job}};
    guint count = 0;
    for (guint i = 0; job.run != gcz_job_diagnose && i < count_labs(rig); i++) {
        if (job.gpus & GCZ_GPU(i))
            parts[count++] = (Part){rig_lab(rig, i), &job};
    }
    count = MAX(count, 1);
    GczTeam *team = gcz_team_new(rig->hub, count);
    for (guint i = 0; i < count; i++) {
        parts[i].lab->member = gcz_team_member(team, i);
        parts[i].thread = i > 0 ? g_thread_new("gpu", run_part, &parts[i]) : NULL;
    }
    run_part(&parts[0]);
    for (guint i = 0; i < count; i++) {
        g_clear_pointer(&parts[i].thread, g_thread_join);
        if (rig->error == NULL)
            rig->error = g_steal_pointer(&parts[i].error);
        g_clear_error(&parts[i].error);
    }
    gcz_team_free(team);
    return rig->error == NULL;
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
    g_autoptr(GczReport) report = rig_report(rig);
    g_autoptr(GczJudgement) judgement = gcz_judge(report, gcz_report_device(report, position));
    return judgement->check;
}

#ifdef G_OS_UNIX
void rig_put(Rig *rig, const char *path, const char *text)
{
    if (rig->host.root == gcz_fake_host.root)
        rig->host.root = g_dir_make_tmp("gcudaz-machine-XXXXXX", NULL);
    g_autofree char *file = g_build_filename(rig->host.root, path, NULL);
    g_autofree char *folder = g_path_get_dirname(file);
    g_assert_cmpint(g_mkdir_with_parents(folder, 0755), ==, 0);
    g_assert_true(
        g_str_has_prefix(text, "->")
            ? symlink(text + 2, file) == 0
            : g_file_set_contents_full(file, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0644, NULL));
}
#endif
