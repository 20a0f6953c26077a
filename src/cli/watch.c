/* `gcudaz-cli watch`: a line of sensors and rates at every interval. */
#include "cli/commands.h"

#include "bench/benchmark.h"
#include "bench/jobs.h"
#include "device/monitor.h"
#include "device/sensors.h"
#include "model/error.h"
#include "model/text.h"
#include "write/log.h"

#include <glib/gi18n.h>
#include <math.h>

typedef struct {
    GczTerminal terminal;
    GPtrArray *ids;   /* of the columns, ending with NULL */
    GPtrArray *rates; /* the benchmarks among them, likewise */
    GPtrArray *logs;  /* of GczLog */
    GPtrArray *monitors;
    guint job; /* that measures the rates, or 0 */
    gboolean failed;
    gboolean ended;
} Watch;

static gboolean is_chosen(const GczOptions *options, const char *id, gboolean by_default)
{
    return options->only != NULL ? gcz_id_matches(id, (const char *const *)options->only)
                                 : by_default;
}

/* A table has room for a few columns; the machine formats take every sensor. */
static void choose_columns(Watch *watch, const GczOptions *options)
{
    gboolean table = FALSE;
    for (guint i = 0; i < options->outputs->len; i++)
        table |=
            g_array_index(options->outputs, GczOutput, i).format == &gcz_formats[GCZ_FORMAT_TEXT];
    for (gsize i = 0; i < gcz_n_sensors; i++) {
        const GczSensor *sensor = &gcz_sensors[i];
        if ((options->heavy || sensor->reading != GCZ_READ_NOTHING) &&
            is_chosen(options, sensor->row->id, !table || sensor->row->column != NULL))
            g_ptr_array_add(watch->ids, (gpointer)sensor->row->id);
    }
    gboolean one = watch->terminal.device != GCZ_ALL_DEVICES;
    for (gsize i = 0; i < gcz_n_benchmarks; i++) {
        const GczBenchmark *benchmark = &gcz_benchmarks[i];
        if (is_chosen(options, benchmark->row->id,
                      one && !options->heavy && benchmark->row->column != NULL)) {
            g_ptr_array_add(watch->ids, (gpointer)benchmark->row->id);
            g_ptr_array_add(watch->rates, (gpointer)benchmark->row->id);
        }
    }
    g_ptr_array_add(watch->ids, NULL);
    g_ptr_array_add(watch->rates, NULL);
}

static gboolean open_logs(Watch *watch, const GczOptions *options, GError **error)
{
    for (guint i = 0; i < options->outputs->len; i++) {
        const GczOutput *output = &g_array_index(options->outputs, GczOutput, i);
        if (!gcz_log_has_format(output->format))
            return gcz_usage_error(error, "%s", _("“watch” writes text, csv or json."));
        GczLog *log = gcz_log_open(output->path, output->format,
                                   (const char *const *)watch->ids->pdata, error);
        if (log == NULL)
            return FALSE;
        g_ptr_array_add(watch->logs, log);
    }
    return TRUE;
}

/* Says why some columns are empty: one reason a call, and each column once. */
static gboolean explain_gap(const Watch *watch, const GczValues *values, GHashTable *explained)
{
    const char *reason = NULL;
    g_autoptr(GString) ids = g_string_new(NULL);
    for (guint i = 0; watch->ids->pdata[i] != NULL; i++) {
        const GczValue *value = gcz_values_get(values, watch->ids->pdata[i]);
        if (value == NULL || value->state == GCZ_STATE_OK || value->reason == NULL ||
            (reason != NULL && !g_str_equal(reason, value->reason)) ||
            !g_hash_table_add(explained, watch->ids->pdata[i]))
            continue;
        reason = value->reason;
        gcz_text_append_item(ids, ", ", value->id);
    }
    if (reason == NULL)
        return FALSE;
    g_string_append_printf(ids, ":\n%s", reason);
    gcz_complain(ids->str);
    return TRUE;
}

static void write_sample(Watch *watch, int device, GczSensorSample *sample, GHashTable *explained)
{
    const GczValues *measured = gcz_report_device(watch->terminal.status->report, device)->values;
    for (guint i = 0; watch->job != 0 && watch->rates->pdata[i] != NULL; i++) {
        const GczValue *rate = gcz_values_get(measured, watch->rates->pdata[i]);
        if (rate != NULL)
            gcz_values_set(sample->values, gcz_value_ref(rate));
        watch->failed |= rate != NULL && rate->state == GCZ_STATE_FAILED;
    }
    while (explain_gap(watch, sample->values, explained)) {
    }
    for (guint i = 0; i < watch->logs->len && !watch->ended; i++) {
        g_autoptr(GError) error = NULL;
        watch->ended = !gcz_log_write(watch->logs->pdata[i], sample->wall_time, device,
                                      sample->values, &error);
        if (watch->ended && !g_error_matches(error, G_FILE_ERROR, G_FILE_ERROR_PIPE)) {
            gcz_complain(error->message);
            watch->failed = TRUE;
        }
    }
}

/* Rates that are declined leave the sensors to go on; a load that was asked for does not. */
static void notice_end_of_job(Watch *watch)
{
    const GczTerminal *terminal = &watch->terminal;
    if (watch->job == 0 || terminal->interrupted ||
        !gcz_status_is_past(terminal->status, watch->job))
        return;
    const GError *outcome = terminal->status->outcome;
    gboolean declined = g_error_matches(outcome, GCZ_ERROR, GCZ_ERROR_BUSY);
    g_autofree char *message =
        g_strjoin("\n", outcome->message, N_("No rates are measured."),
                  declined ? N_("“--force” goes ahead anyway.") : NULL, NULL);
    gcz_complain(message);
    watch->job = 0;
    watch->ended = terminal->options->heavy;
    watch->failed |= !declined || terminal->options->heavy;
}

/* Waits for the first pass, so that the first line is whole. */
static void start_rates(Watch *watch, const GczOptions *options)
{
    GczTerminal *terminal = &watch->terminal;
    watch->job = gcz_worker_submit(
        terminal->worker, &(GczJob){options->heavy ? gcz_job_heavy : gcz_job_live, terminal->device,
                                    (const char *const *)watch->rates->pdata,
                                    .force = options->force, .seconds = options->interval});
    while (!gcz_status_is_past(terminal->status, watch->job) &&
           terminal->status->progress.fraction < 1 && isnan(terminal->status->progress.load_rate))
        gcz_terminal_poll(terminal, 0.1);
}

static void follow(Watch *watch, const GczOptions *options)
{
    GczTerminal *terminal = &watch->terminal;
    int first = MAX(terminal->device, 0);
    guint count = terminal->device == GCZ_ALL_DEVICES ? terminal->status->gpus->len : 1;
    g_assert(count > 0);
    for (guint i = 0; i < count; i++)
        g_ptr_array_add(watch->monitors,
                        gcz_monitor_start(&gcz_this_host, terminal->status->gpus->pdata[first + i],
                                          options->interval, terminal->status->progress.load_rate));

    g_autoptr(GHashTable) explained = g_hash_table_new(NULL, NULL);
    double last_sample = gcz_this_host.now();
    for (guint64 lines = 0; options->count == 0 || lines < (guint64)options->count * count;) {
        GczMonitor *monitor = watch->monitors->pdata[lines % count];
        g_autoptr(GczSensorSample) sample = gcz_monitor_take(monitor, 0.1);
        gcz_terminal_poll(terminal, 0);
        notice_end_of_job(watch);
        if (terminal->interrupted || watch->ended)
            break;
        gcz_monitor_set_load_rate(monitor, terminal->status->progress.load_rate);
        if (sample != NULL) {
            write_sample(watch, first + (int)(lines++ % count), sample, explained);
            last_sample = gcz_this_host.now();
        }
        gcz_terminal_give_up_after(terminal, gcz_this_host.now() - last_sample - options->interval);
    }
}

static GczExit run(Watch *watch, const GczOptions *options)
{
    GczExit opened = gcz_terminal_open(&watch->terminal, options, FALSE);
    if (opened != GCZ_EXIT_OK)
        return opened;
    choose_columns(watch, options);
    gboolean measures = options->heavy || watch->rates->len > 1;
    g_autoptr(GError) error = NULL;
    if (measures && watch->terminal.device == GCZ_ALL_DEVICES)
        gcz_usage_error(&error, "%s", _("Rates are measured on one GPU at a time."));
    if (error != NULL || !open_logs(watch, options, &error))
        return gcz_exit_for(error);

    if (measures)
        start_rates(watch, options);
    follow(watch, options);
    return watch->failed ? GCZ_EXIT_FAILED : GCZ_EXIT_OK;
}

static void stop_monitor(gpointer monitor)
{
    gcz_monitor_stop(monitor, 1);
}

GczExit gcz_command_watch(const GczOptions *options)
{
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    g_autoptr(GPtrArray) rates = g_ptr_array_new();
    g_autoptr(GPtrArray) logs = g_ptr_array_new_with_free_func((GDestroyNotify)gcz_log_close);
    g_autoptr(GPtrArray) monitors = g_ptr_array_new_with_free_func(stop_monitor);
    Watch watch = {{0}, ids, rates, logs, monitors};
    GczExit result = run(&watch, options);
    gcz_terminal_close(&watch.terminal);
    return result;
}
