/* The commands that work on saved reports, and need no GPU. */
#include "cli/commands.h"

#include "model/error.h"
#include "model/outline.h"
#include "read/load.h"

#include <glib/gi18n.h>
#include <math.h>
#include <stdio.h>

/* The position of the device with the chosen index; GCZ_ALL_DEVICES if none was chosen. */
static gboolean choose_position(const GczReport *report, const char *name, int *position,
                                GError **error)
{
    guint64 index = 0;
    *position = GCZ_ALL_DEVICES;
    if (name == NULL || g_str_equal(name, "all"))
        return TRUE;
    for (guint i = 0; i < report->devices->len; i++) {
        if (g_ascii_string_to_unsigned(name, 10, 0, G_MAXINT, &index, NULL) &&
            gcz_report_device(report, i)->index == (int)index)
            *position = (int)i;
    }
    return *position != GCZ_ALL_DEVICES ||
           gcz_usage_error(error, _("The report has no GPU “%s”."), name);
}

static const GczReport *pick_report(const GPtrArray *reports, int pick, GError **error)
{
    if (pick > 0 ? (guint)pick <= reports->len : reports->len == 1)
        return reports->pdata[MAX(pick, 1) - 1];
    for (guint i = 0; i < reports->len; i++) {
        g_autofree char *name =
            gcz_device_name(gcz_report_device((GczReport *)reports->pdata[i], 0));
        g_autofree char *date = gcz_report_display_date(reports->pdata[i]);
        (void)fprintf(stderr, "  %u: %s, %s\n", i + 1, name, date);
    }
    gcz_usage_error(error, _("Choose one of the file's reports with --pick, from 1 to %u."),
                    reports->len);
    return NULL;
}

GczExit gcz_command_show(const GczOptions *options)
{
    g_autoptr(GError) error = NULL;
    if (g_strv_length(options->operands) != (options->sample ? 0 : 1)) {
        gcz_usage_error(&error, "%s", _("“show” takes one report, or --sample."));
        return gcz_exit_for(error);
    }
    g_autoptr(GPtrArray) reports =
        gcz_reports_load(options->sample ? GCZ_SAMPLE : options->operands[0], &error);
    const GczReport *report = reports != NULL ? pick_report(reports, options->pick, &error) : NULL;
    int position = 0;
    if (report == NULL || !choose_position(report, options->device, &position, &error))
        return gcz_exit_for(error);

    if (options->sample) {
        g_autofree char *note = gcz_report_describe_recording(report, 0);
        gcz_complain(note);
    }
    g_autoptr(GczReport) chosen = gcz_report_copy(report, position);
    return gcz_deliver_report(options, chosen) ? GCZ_EXIT_OK : GCZ_EXIT_FAILED;
}

typedef struct {
    const char *path;
    const char *label;
    GPtrArray *reports;
    GError *error;
} Load;

/* Keeps only what a comparison looks at, since there may be thousands. */
static void load_file(gpointer data, gpointer unused)
{
    Load *load = data;
    load->reports = gcz_reports_load(load->path, &load->error);
    for (guint i = 0; load->reports != NULL && i < load->reports->len; i++) {
        GczReport *report = load->reports->pdata[i];
        g_clear_pointer(&report->stored, g_bytes_unref);
        for (guint d = 0; d < report->devices->len; d++)
            g_ptr_array_set_size(gcz_report_device(report, d)->curves, 0);
    }
}

static gboolean add_entries(GPtrArray *entries, const Load *load, const char *device,
                            GError **error)
{
    if (load->error != NULL) {
        g_propagate_error(error, g_error_copy(load->error));
        return FALSE;
    }
    for (guint r = 0; r < load->reports->len; r++) {
        const GczReport *report = load->reports->pdata[r];
        int position = 0;
        if (!choose_position(report, device, &position, error))
            return FALSE;
        for (guint d = 0; d < report->devices->len; d++) {
            g_autoptr(GString) label = g_string_new(load->label);
            if (load->reports->len > 1)
                g_string_append_printf(label, " #%u", r + 1);
            if (report->devices->len > 1)
                g_string_append_printf(label, " GPU %d", gcz_report_device(report, d)->index);
            if (position == GCZ_ALL_DEVICES || position == (int)d)
                g_ptr_array_add(entries, gcz_entry_new(label->str, report, d));
        }
    }
    return TRUE;
}

/* The folders that all paths share say nothing, and may hold a user's name. */
static gsize shared_folders(char *const *paths)
{
    gsize shared = G_MAXSIZE;
    const char *first = NULL;
    for (; *paths != NULL; paths++) {
        if (strchr(*paths, '/') == NULL)
            continue;
        first = first != NULL ? first : *paths;
        gsize own = 0;
        for (gsize i = 0; (*paths)[i] != '\0' && (*paths)[i] == first[i]; i++)
            own = first[i] == '/' ? i + 1 : own;
        shared = MIN(shared, own);
    }
    return shared;
}

static gboolean load_entries(GPtrArray *entries, const GczOptions *options, GError **error)
{
    guint count = g_strv_length(options->operands);
    gsize shared = shared_folders(options->operands);
    g_autofree char *home = g_strconcat(g_get_home_dir(), "/", NULL);
    g_autofree Load *loads = g_new0(Load, count);
    GThreadPool *pool =
        g_thread_pool_new(load_file, NULL, (gint)MIN(g_get_num_processors(), 8), FALSE, NULL);
    for (guint i = 0; i < count; i++) {
        const char *path = options->operands[i];
        gsize hidden = MAX(strchr(path, '/') != NULL ? shared : 0,
                           g_str_has_prefix(path, home) ? strlen(home) : 0);
        loads[i] = (Load){path, path + hidden};
        g_thread_pool_push(pool, &loads[i], NULL);
    }
    g_thread_pool_free(pool, FALSE, TRUE);

    gboolean loaded = TRUE;
    for (guint i = 0; i < count; i++) {
        loaded = loaded && add_entries(entries, &loads[i], options->device, error);
        g_clear_pointer(&loads[i].reports, g_ptr_array_unref);
        g_clear_error(&loads[i].error);
    }
    return loaded && (entries->len >= 2 ||
                      gcz_usage_error(error, "%s", _("“compare” takes at least two reports.")));
}

static gboolean passes_row(const GczDifference *row, double percent)
{
    double speed = 100 * gcz_difference_speed(row);
    if (row->outcome != GCZ_OUTCOME_LOST && !(row->outcome == GCZ_OUTCOME_WORSE && speed < percent))
        return TRUE;
    g_autofree char *message =
        row->outcome == GCZ_OUTCOME_LOST
            ? g_strdup_printf(_("%s has no figure for %s."), row->entry->label, row->id)
            : g_strdup_printf(_("%s is at %.1f%% for %s."), row->entry->label, speed, row->id);
    gcz_complain(message);
    return FALSE;
}

/* A gate that could compare nothing does not pass. */
static gboolean passes_gate(const GczComparison *comparison, double percent)
{
    gboolean passed = TRUE;
    gboolean compared = FALSE;
    for (guint g = 0; g < comparison->groups->len; g++) {
        const GczCohort *cohort = comparison->groups->pdata[g];
        compared |= cohort->entries->len >= GCZ_MIN_COHORT && cohort->medians->list->len > 0;
        for (guint i = 0; i < cohort->rows->len; i++) {
            const GczDifference *row = &g_array_index(cohort->rows, GczDifference, i);
            compared |= !isnan(row->ratio);
            passed &= passes_row(row, percent);
        }
    }
    if (!compared)
        gcz_complain(N_("These reports have no figures that can be compared."));
    return passed && compared;
}

GczExit gcz_command_compare(const GczOptions *options)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) entries = g_ptr_array_new_with_free_func((GDestroyNotify)gcz_entry_free);
    if (!load_entries(entries, options, &error))
        return gcz_exit_for(error);

    g_autoptr(GczComparison) comparison = gcz_compare(entries, (const char *const *)options->only);
    gboolean passed = TRUE;
    for (guint i = 0; i < options->outputs->len; i++) {
        const GczOutput *output = &g_array_index(options->outputs, GczOutput, i);
        passed &= gcz_deliver(output, gcz_format_comparison(output->format, comparison));
    }
    if (options->fail_below > 0)
        passed &= passes_gate(comparison, options->fail_below);
    return passed ? GCZ_EXIT_OK : GCZ_EXIT_FAILED;
}
