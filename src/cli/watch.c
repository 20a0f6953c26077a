/* `gcudaz-cli watch`: a line of sensors and rates for each GPU at every interval. */
#include "cli/commands.h"

#include "bench/benchmark.h"
#include "cli/terminal.h"
#include "device/sensors.h"
#include "model/text.h"
#include "write/log.h"

#include <glib/gi18n.h>
#include <math.h>

typedef struct {
    guint index;
    GczWish wish; /* without sensors once it is no longer followed */
    int lines;
    GHashTable *explained; /* the ids of the empty columns whose reason has been said */
} Followed;

typedef struct {
    GczTerminal *terminal;
    GPtrArray *ids;   /* of the columns, ending with NULL */
    GPtrArray *rates; /* the benchmarks among them, likewise */
    GPtrArray *logs;  /* a GczLog for each output, or NULL once it has ended */
    guint n_open;
    GArray *gpus; /* of Followed */
    gboolean failed;
} Watch;

#define followed_at(watch, i) (&g_array_index((watch)->gpus, Followed, i))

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
        table |= gcz_output_at(options->outputs, i)->format == &gcz_formats[GCZ_FORMAT_TEXT];
    for (gsize i = 0; i < gcz_n_sensors; i++) {
        const GczSensor *sensor = &gcz_sensors[i];
        if ((options->heavy || sensor->reading != GCZ_READ_NOTHING) &&
            is_chosen(options, sensor->row->id, !table || sensor->row->column != NULL))
            g_ptr_array_add(watch->ids, (gpointer)sensor->row->id);
    }
    /* A whole node is watched without a context unless rates are asked for. */
    gboolean one = options->device == NULL ||
                   (!g_str_equal(options->device, "all") && strchr(options->device, ',') == NULL);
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
        const GczOutput *output = gcz_output_at(options->outputs, i);
        GczLog *log = gcz_log_open(output->path, output->format,
                                   (const char *const *)watch->ids->pdata, error);
        if (log == NULL)
            return FALSE;
        g_ptr_array_add(watch->logs, log);
        watch->n_open++;
    }
    return TRUE;
}

static const GczGpuStatus *status_of(const Watch *watch, const Followed *gpu)
{
    return &watch->terminal->status->gpu[gpu->index];
}

static void make_wish(const Watch *watch, const Followed *gpu)
{
    gcz_engine_set_background(watch->terminal->engine, gpu->index, &gpu->wish);
}

static void stop_following(const Watch *watch, Followed *gpu)
{
    gpu->wish = (GczWish){0};
    make_wish(watch, gpu);
}

/* Says why some columns are empty: one reason a call, and each column once. */
static gboolean explain_gap(const Watch *watch, const Followed *gpu, const GczValues *values)
{
    const char *reason = NULL;
    g_autoptr(GString) ids = g_string_new(NULL);
    for (guint i = 0; watch->ids->pdata[i] != NULL; i++) {
        const GczValue *value = gcz_values_get(values, watch->ids->pdata[i]);
        if (value == NULL || value->state == GCZ_STATE_OK || value->reason == NULL ||
            (reason != NULL && !g_str_equal(reason, value->reason)) ||
            !g_hash_table_add(gpu->explained, watch->ids->pdata[i]))
            continue;
        reason = value->reason;
        gcz_text_append_item(ids, ", ", value->id);
    }
    if (reason == NULL)
        return FALSE;
    g_string_append_printf(ids, ":\n%s", reason);
    gcz_terminal_complain(watch->terminal, gpu->index, ids->str);
    return TRUE;
}

/* A log that fails ends alone. A pipeline whose reader has seen enough ends the whole command. */
static void write_line(Watch *watch, const Followed *gpu, const GczSensorSample *sample)
{
    gboolean pipeline_ended = FALSE;
    for (guint i = 0; i < watch->logs->len; i++) {
        g_autoptr(GError) error = NULL;
        GczLog **log = (GczLog **)&watch->logs->pdata[i];
        if (*log == NULL ||
            gcz_log_write(*log, sample->wall_time, (int)gpu->index, sample->values, &error))
            continue;
        g_clear_pointer(log, gcz_log_close);
        watch->n_open--;
        if (g_error_matches(error, G_FILE_ERROR, G_FILE_ERROR_PIPE)) {
            pipeline_ended |= gcz_output_at(watch->terminal->options->outputs, i)->path == NULL;
        } else if (!g_error_matches(error, G_FILE_ERROR, G_FILE_ERROR_INTR)) {
            gcz_complain(error->message);
            watch->failed = TRUE;
        }
    }
    if (pipeline_ended)
        watch->n_open = 0;
}

static void add_rates(Watch *watch, const Followed *gpu, GczValues *values)
{
    const GczValues *measured = gcz_report_device(status_of(watch, gpu)->report, 0)->values;
    for (guint i = 0; watch->rates->pdata[i] != NULL; i++) {
        const GczValue *rate = gcz_values_get(measured, watch->rates->pdata[i]);
        if (rate == NULL)
            continue;
        gcz_values_set(values, gcz_value_ref(rate));
        watch->failed |= rate->state == GCZ_STATE_FAILED;
    }
}

/* Why the GPU is gone, or NULL. */
static const char *loss_in(const GczValues *values)
{
    for (guint i = 0; i < values->list->len; i++) {
        const GczValue *value = values->list->pdata[i];
        if (value->tags & GCZ_TAG_LOST)
            return value->reason;
    }
    return NULL;
}

static void give_up_on(Watch *watch, Followed *gpu, const char *reason)
{
    gcz_terminal_complain(watch->terminal, gpu->index, reason);
    watch->failed = TRUE;
    stop_following(watch, gpu);
}

static void record(Watch *watch, Followed *gpu, GczSensorSample *sample)
{
    const char *loss = loss_in(sample->values);
    if (loss != NULL) {
        give_up_on(watch, gpu, loss);
        return;
    }
    if (gpu->wish.load != GCZ_BACKGROUND_NONE)
        add_rates(watch, gpu, sample->values);
    while (explain_gap(watch, gpu, sample->values)) {
    }
    write_line(watch, gpu, sample);
    if (++gpu->lines == watch->terminal->options->count)
        stop_following(watch, gpu);
}

/* Rates that are declined leave the sensors to go on, and are no failure unless they are the load
 * that was asked for. */
static void notice_trouble(Watch *watch, Followed *gpu)
{
    const GczGpuStatus *status = status_of(watch, gpu);
    if (status->stuck && gpu->wish.sensors)
        give_up_on(watch, gpu, gcz_stuck_message);
    if (status->halt.error == NULL || gpu->wish.load == GCZ_BACKGROUND_NONE)
        return;
    gboolean declined = status->halt.end == GCZ_END_BUSY;
    g_autofree char *message =
        g_strjoin("\n", status->halt.error->message, N_("No rates are measured."),
                  declined ? N_("“--force” goes ahead anyway.") : NULL, NULL);
    gcz_terminal_complain(watch->terminal, gpu->index, message);
    watch->failed |= !declined || watch->terminal->options->heavy;
    gpu->wish.load = GCZ_BACKGROUND_NONE;
}

/* With --heavy, the sensors of a GPU whose load has ended are kept while another's goes on. */
static gboolean goes_on(Watch *watch)
{
    gboolean any = FALSE;
    for (guint i = 0; i < watch->gpus->len; i++) {
        Followed *gpu = followed_at(watch, i);
        notice_trouble(watch, gpu);
        any |= watch->terminal->options->heavy ? gpu->wish.load != GCZ_BACKGROUND_NONE
                                               : gpu->wish.sensors;
    }
    return any && watch->n_open > 0 && !watch->terminal->interrupted;
}

static gboolean has_first_figures(const Watch *watch, const Followed *gpu)
{
    const GczGpuStatus *status = status_of(watch, gpu);
    return gpu->wish.load == GCZ_BACKGROUND_NONE || status->halt.error != NULL ||
           status->passes > 0 || (watch->rates->len == 1 && !isnan(status->progress.load_rate));
}

static void clear_followed(gpointer gpu)
{
    g_hash_table_unref(((Followed *)gpu)->explained);
}

/* The sensors start after the first pass, so that the first line is whole. */
static void start(Watch *watch, const GczOptions *options)
{
    GczTerminal *terminal = watch->terminal;
    GczWish wish = {.force = options->force,
                    .interval = options->interval,
                    .only = (const char *const *)watch->rates->pdata};
    if (options->heavy || watch->rates->len > 1)
        wish.load = options->heavy ? GCZ_BACKGROUND_HEAVY : GCZ_BACKGROUND_LIVE;
    for (guint i = 0; i < terminal->status->gpus->len; i++) {
        if (!(terminal->gpus & GCZ_GPU(i)))
            continue;
        Followed gpu = {i, wish, .explained = g_hash_table_new(NULL, NULL)};
        g_array_append_val(watch->gpus, gpu);
        make_wish(watch, &gpu);
    }
    for (guint i = 0; i < watch->gpus->len; i++) {
        const Followed *gpu = followed_at(watch, i);
        while (!terminal->interrupted && !has_first_figures(watch, gpu))
            gcz_terminal_poll(terminal, TRUE);
    }
    for (guint i = 0; i < watch->gpus->len; i++) {
        followed_at(watch, i)->wish.sensors = TRUE;
        make_wish(watch, followed_at(watch, i));
    }
}

/* The GPUs take turns, so that their lines keep their order, but none waits for a silent one. */
static void follow(Watch *watch)
{
    for (guint turn = 0; goes_on(watch);) {
        Followed *gpu = followed_at(watch, turn);
        g_autoptr(GczSensorSample) sample =
            gpu->wish.sensors ? gcz_engine_take_sample(watch->terminal->engine, gpu->index) : NULL;
        gcz_terminal_poll(watch->terminal, sample == NULL && gpu->wish.sensors);
        if (sample != NULL)
            record(watch, gpu, sample);
        if (sample != NULL || !gpu->wish.sensors || status_of(watch, gpu)->silent)
            turn = (turn + 1) % watch->gpus->len;
    }
}

static void close_log(gpointer log)
{
    if (log != NULL)
        gcz_log_close(log);
}

static GczExit run(GczTerminal *terminal)
{
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    g_autoptr(GPtrArray) rates = g_ptr_array_new();
    g_autoptr(GPtrArray) logs = g_ptr_array_new_with_free_func(close_log);
    g_autoptr(GArray) gpus = g_array_new(FALSE, FALSE, sizeof(Followed));
    g_array_set_clear_func(gpus, clear_followed);
    Watch watch = {terminal, ids, rates, logs, .gpus = gpus};
    choose_columns(&watch, terminal->options);
    g_autoptr(GError) error = NULL;
    if (!open_logs(&watch, terminal->options, &error))
        return g_error_matches(error, G_FILE_ERROR, G_FILE_ERROR_INTR) ? GCZ_EXIT_OK
                                                                       : gcz_exit_for(error);
    start(&watch, terminal->options);
    follow(&watch);
    return watch.failed ? GCZ_EXIT_FAILED : GCZ_EXIT_OK;
}

GczExit gcz_command_watch(const GczOptions *options)
{
    g_autoptr(GError) error = NULL;
    for (guint i = 0; error == NULL && i < options->outputs->len; i++) {
        if (!gcz_log_has_format(gcz_output_at(options->outputs, i)->format))
            gcz_usage_error(&error, "%s", _("“watch” writes text, csv or json."));
    }
    return error != NULL ? gcz_exit_for(error) : gcz_terminal_serve(options, FALSE, run);
}
