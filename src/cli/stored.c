/* The commands that work on saved reports, and need no GPU. */
#include "cli/commands.h"

#include "cli/names.h"
#include "judge/gate.h"
#include "model/error.h"
#include "model/text.h"
#include "read/load.h"

#include <glib/gi18n.h>
#include <stdio.h>

/* Whether --device, a list of indices, takes in this GPU of a report. */
static gboolean is_chosen(const char *list, const GczDevice *device)
{
    if (list == NULL || g_str_equal(list, "all"))
        return TRUE;
    g_auto(GStrv) names = g_strsplit(list, ",", -1);
    for (char **name = names; *name != NULL; name++) {
        guint64 index = 0;
        if (g_ascii_string_to_unsigned(g_strstrip(*name), 10, 0, G_MAXINT, &index, NULL) &&
            device->index == (int)index)
            return TRUE;
    }
    return FALSE;
}

/* Each GPU on the list must be in one of `reports`. */
static gboolean check_choice(const char *list, const GPtrArray *reports, GError **error)
{
    g_auto(GStrv) names = g_strsplit(list == NULL ? "all" : (*list != '\0' ? list : ","), ",", -1);
    for (char **name = names; *name != NULL; name++) {
        gboolean found = FALSE;
        for (guint r = 0; r < reports->len; r++) {
            const GczReport *report = reports->pdata[r];
            for (guint d = 0; d < report->devices->len; d++)
                found |= is_chosen(*name, gcz_report_device(report, d));
        }
        if (!found)
            return gcz_usage_error(error, _("The report has no GPU “%s”."), *name);
    }
    return TRUE;
}

static GczReport *pick_report(const GPtrArray *reports, guint pick, GError **error)
{
    /* Text has a CUDA-Z report for each GPU, and --pick counts those. */
    const GczReport *first = reports->pdata[0];
    if (reports->len == 1 && first->stored == NULL && pick > 0 && pick <= first->devices->len)
        return gcz_report_copy(first, (int)pick - 1);
    if (pick > 0 ? pick <= reports->len : reports->len == 1)
        return gcz_report_copy(reports->pdata[MAX(pick, 1) - 1], GCZ_ALL_DEVICES);
    for (guint i = 0; i < reports->len; i++) {
        g_autofree char *name =
            gcz_device_name(gcz_report_device((GczReport *)reports->pdata[i], 0));
        g_autofree char *date = gcz_report_display_date(reports->pdata[i]);
        g_autofree char *choice = g_strdup_printf("%u: %s, %s", i + 1, name, date);
        gcz_complain(choice);
    }
    gcz_usage_error(error, _("Choose one of the file's reports with --pick, from 1 to %u."),
                    reports->len);
    return NULL;
}

static gboolean keep_chosen(GczReport *report, const char *list, GError **error)
{
    g_autoptr(GPtrArray) alone = g_ptr_array_new();
    g_ptr_array_add(alone, report);
    if (!check_choice(list, alone, error))
        return FALSE;
    for (guint d = report->devices->len; d-- > 0;) {
        if (!is_chosen(list, gcz_report_device(report, d)))
            g_ptr_array_remove_index(report->devices, d);
    }
    return TRUE;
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
    g_autoptr(GczReport) report =
        reports != NULL ? pick_report(reports, (guint)options->pick, &error) : NULL;
    if (report == NULL || !keep_chosen(report, options->device, &error))
        return gcz_exit_for(error);

    if (options->sample) {
        g_autofree char *note = gcz_report_describe_recording(report, 0);
        gcz_complain(note);
    }
    return gcz_deliver_report(options, report) ? GCZ_EXIT_OK : GCZ_EXIT_FAILED;
}

typedef struct {
    const char *path, *name;
    GPtrArray *reports; /* NULL after an error */
    GError *error;
} Load;

static void clear_load(gpointer data)
{
    Load *load = data;
    g_clear_pointer(&load->reports, g_ptr_array_unref);
    g_clear_error(&load->error);
}

/* Drops the text of each report, since there may be thousands. */
static void load_file(gpointer data, gpointer unused)
{
    Load *load = data;
    load->reports = gcz_reports_load(load->path, &load->error);
    for (guint i = 0; load->reports != NULL && i < load->reports->len; i++)
        g_clear_pointer(&((GczReport *)load->reports->pdata[i])->stored, g_bytes_unref);
}

static GArray *load_files(char *const *paths, char *const *names)
{
    GArray *loads = g_array_new(FALSE, TRUE, sizeof(Load));
    g_array_set_clear_func(loads, clear_load);
    g_array_set_size(loads, g_strv_length((char **)paths));
    GThreadPool *pool =
        g_thread_pool_new(load_file, NULL, (gint)MIN(g_get_num_processors(), 8), FALSE, NULL);
    for (guint i = 0; i < loads->len; i++) {
        g_array_index(loads, Load, i) = (Load){paths[i], names[i]};
        g_thread_pool_push(pool, &g_array_index(loads, Load, i), NULL);
    }
    g_thread_pool_free(pool, FALSE, TRUE);
    return loads;
}

static gboolean is_datasheet(const Load *load)
{
    return load->reports != NULL && gcz_report_is_datasheet(load->reports->pdata[0]);
}

/* A fleet has no place for a datasheet, so the first becomes the baseline of all the rest. */
static void lead_with_datasheet(GArray *loads)
{
    Load *all = (Load *)(gpointer)loads->data;
    for (guint i = 0; loads->len > 2 && i < loads->len; i++) {
        if (is_datasheet(&all[i])) {
            Load first = all[i];
            memmove(all + 1, all, i * sizeof *all);
            all[0] = first;
            return;
        }
    }
}

static gboolean add_entries(GPtrArray *entries, const Load *load, gboolean is_baseline,
                            const char *list, GError **error)
{
    const GPtrArray *reports = load->reports;
    gboolean is_reference =
        g_str_has_prefix(load->path, GCZ_REFERENCE_PREFIX) || is_datasheet(load);
    /* One GPU that others are held against need not have their index. */
    if (is_reference ||
        (is_baseline && reports->len == 1 && ((GczReport *)reports->pdata[0])->devices->len == 1))
        list = NULL;
    for (guint r = 0; r < reports->len; r++) {
        const GczReport *report = reports->pdata[r];
        g_autofree char *name =
            reports->len > 1 ? g_strdup_printf("%s #%u", load->name, r + 1) : g_strdup(load->name);
        for (guint d = 0; d < report->devices->len; d++) {
            if (!is_chosen(list, gcz_report_device(report, d)))
                continue;
            GczEntry *entry = gcz_entry_new(name, report, d);
            entry->is_reference = is_reference;
            g_ptr_array_add(entries, entry);
        }
    }
    return check_choice(list, reports, error);
}

/* Two files are a baseline and its candidate, as are two GPUs in one file; more are a fleet.
 * NULL without an error if too few could be read. */
static GczComparison *compare_loads(const GArray *loads, const GczOptions *options, GError **error)
{
    g_autoptr(GPtrArray) entries = g_ptr_array_new_with_free_func((GDestroyNotify)gcz_entry_free);
    g_autoptr(GPtrArray) unreadable = g_ptr_array_new_with_free_func(g_free);
    guint n_baselines = 0;
    for (guint i = 0; i < loads->len; i++) {
        const Load *load = &g_array_index(loads, Load, i);
        gboolean is_baseline = i == 0 && (loads->len == 2 || is_datasheet(load));
        if (load->error != NULL) {
            gcz_complain(load->error->message);
            g_ptr_array_add(unreadable, gcz_text_clean(load->name));
        } else if (!add_entries(entries, load, is_baseline, options->device, error)) {
            return NULL;
        }
        n_baselines = is_baseline ? entries->len : n_baselines;
    }
    if (unreadable->len > 0 && (entries->len < 2 || loads->len == 2))
        return NULL;
    if (entries->len < 2) {
        gcz_usage_error(error, "%s", _("“compare” takes at least two reports."));
        return NULL;
    }
    GczComparison *comparison =
        gcz_compare(entries, loads->len == 1 && entries->len == 2 ? 1 : n_baselines,
                    (const char *const *)options->only);
    g_ptr_array_extend_and_steal(comparison->unreadable, g_steal_pointer(&unreadable));
    return comparison;
}

GczExit gcz_command_compare(const GczOptions *options)
{
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) names = gcz_shortest_names(options->operands);
    g_autoptr(GArray) loads = load_files(options->operands, names);
    lead_with_datasheet(loads);
    g_autoptr(GczComparison) comparison = compare_loads(loads, options, &error);
    if (comparison == NULL)
        return error != NULL ? gcz_exit_for(error) : GCZ_EXIT_FAILED;

    gboolean passed = comparison->unreadable->len == 0;
    for (guint i = 0; i < options->outputs->len; i++) {
        const GczOutput *output = &g_array_index(options->outputs, GczOutput, i);
        passed &= gcz_deliver(output, gcz_format_comparison(output->format, comparison));
    }
    g_autoptr(GPtrArray) objections =
        gcz_gate_objections((GczGate){options->fail_below, options->strict}, comparison);
    for (guint i = 0; i < objections->len; i++)
        gcz_complain(objections->pdata[i]);
    return passed && objections->len == 0 ? GCZ_EXIT_OK : GCZ_EXIT_FAILED;
}
