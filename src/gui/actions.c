#include "gui/actions.h"

#include "config.h"
#include "doctor/diagnosis.h"
#include "gui/dialogs.h"
#include "gui/export.h"
#include "gui/leave.h"
#include "gui/open.h"
#include "gui/shortcuts.h"
#include "read/load.h"

#include <glib/gi18n.h>

#define HANDLER(name) static void name(GczUiState *state, GVariant *value)

HANDLER(on_page)
{
    gcz_ui_show_page(state, (GczPage)CLAMP(g_variant_get_int32(value), 0, GCZ_N_PAGES - 1));
}

HANDLER(on_gpu)
{
    gcz_ui_show_device(state, g_variant_get_uint32(value));
}

HANDLER(on_next_gpu)
{
    gcz_ui_show_device(state, (state->position + 1) % state->n_devices);
}

HANDLER(on_live)
{
    state->live = !state->live;
}

HANDLER(on_heavy)
{
    state->heavy ^= GCZ_GPU(state->gpu);
}

HANDLER(on_force)
{
    state->forced |= GCZ_GPU(state->gpu);
}

/* Live would overwrite a run's results at once, and Heavy Load would come back unasked. */
static void start(GczUiState *state, GczTaskKind kind, GczGpuSet gpus, gboolean force)
{
    state->live &= kind != GCZ_TASK_ONCE;
    state->heavy &= ~gpus;
    gcz_work_start(&state->work, &(GczTask){kind, gpus, force, state->check_seconds});
    gcz_ui_show_page(state, kind == GCZ_TASK_CHECK ? GCZ_PAGE_HEALTH : GCZ_PAGE_PERFORMANCE);
}

static GczTaskKind kind_of_run(const GczUiState *state)
{
    return state->shows_curves ? GCZ_TASK_CURVES : GCZ_TASK_ONCE;
}

HANDLER(on_run_once)
{
    start(state, kind_of_run(state), GCZ_GPU(state->gpu), FALSE);
}

HANDLER(on_run_all)
{
    start(state, kind_of_run(state), GCZ_EVERY_GPU, FALSE);
}

/* Whether the GPU on screen is this computer's, and can be given work. */
static gboolean is_usable(const GczUiState *state)
{
    const GczGpuStatus *own = gcz_ui_gpu_status(state);
    return own != NULL && state->device != NULL && own->lost == NULL && !own->stuck;
}

static gboolean can_start(const GczUiState *state, GczTaskKind kind)
{
    return is_usable(state) && gcz_work_find(&state->work, kind, GCZ_GPU(state->gpu)) == NULL;
}

HANDLER(on_curves)
{
    g_autoptr(GPtrArray) curves = gcz_ui_curves(state);
    state->shows_curves = !state->shows_curves;
    if (state->shows_curves && curves->len == 0 && can_start(state, GCZ_TASK_CURVES))
        start(state, GCZ_TASK_CURVES, GCZ_GPU(state->gpu), FALSE);
    gcz_ui_show_page(state, GCZ_PAGE_PERFORMANCE);
}

/* Forcing it also takes in the other GPUs that have just refused. */
HANDLER(on_check)
{
    gboolean force = g_variant_get_boolean(value);
    gboolean was_refused = (state->work.refused & GCZ_GPU(state->gpu)) != 0;
    start(state, GCZ_TASK_CHECK, force && was_refused ? state->work.refused : GCZ_GPU(state->gpu),
          force);
}

HANDLER(on_check_all)
{
    start(state, GCZ_TASK_CHECK, GCZ_EVERY_GPU, FALSE);
}

HANDLER(on_duration)
{
    state->check_seconds = g_variant_get_double(value);
}

/* The value is a job's number, or 0 for the oldest on the GPU on screen. */
HANDLER(on_stop)
{
    const GczTask *task = gcz_work_find(&state->work, GCZ_TASK_ANY, GCZ_GPU(state->gpu));
    guint job = g_variant_get_uint32(value);
    if (job != 0 || task != NULL)
        gcz_engine_cancel(state->work.engine, job != 0 ? job : task->job);
}

/* The value is a GPU whose Heavy Load and log are to end. */
HANDLER(on_rest)
{
    guint gpu = MIN(g_variant_get_uint32(value), GCZ_MAX_GPUS - 1);
    state->heavy &= ~GCZ_GPU(gpu);
    gcz_work_log_to(&state->work, gpu, NULL, NULL);
}

HANDLER(on_log)
{
    if (state->work.trails[state->gpu].log == NULL)
        gcz_export_log(state);
    else
        gcz_work_log_to(&state->work, state->gpu, NULL, NULL);
}

HANDLER(on_interval)
{
    state->settings.interval = CLAMP(g_variant_get_double(value), 0.5, 60);
}

HANDLER(on_binary_units)
{
    state->settings.binary_units = !state->settings.binary_units;
    gcz_units_set_binary(state->settings.binary_units);
    state->epoch++;
}

HANDLER(on_findings)
{
    state->shows_findings = !state->shows_findings;
}

HANDLER(on_search)
{
    state->searching = !state->searching;
    *state->search = '\0';
}

HANDLER(on_export_all)
{
    state->exports_all = !state->exports_all;
}

HANDLER(on_export)
{
    const GczFormat *format = gcz_format_named(g_variant_get_string(value, NULL));
    if (format != NULL)
        gcz_export(state, format, FALSE);
}

HANDLER(on_copy)
{
    const GczFormat *format = gcz_format_named(g_variant_get_string(value, NULL));
    if (format != NULL)
        gcz_export(state, format, TRUE);
}

HANDLER(on_open)
{
    gcz_open(state, NULL, FALSE);
}

HANDLER(on_paste)
{
    gcz_open_pasted(state);
}

HANDLER(on_sample)
{
    gcz_open(state, GCZ_SAMPLE, FALSE);
}

/* The value is the name of a reference report, or empty to choose a file. */
HANDLER(on_compare)
{
    const char *name = g_variant_get_string(value, NULL);
    g_autofree char *path = *name != '\0' ? g_strconcat(GCZ_REFERENCE_PREFIX, name, NULL) : NULL;
    gcz_open(state, path, TRUE);
}

HANDLER(on_close_recording)
{
    gcz_ui_show_recording(state, NULL);
}

HANDLER(on_copy_diagnosis)
{
    g_autofree char *text = gcz_diagnosis_to_text(state->work.diagnosis);
    gcz_export_text(state, text);
}

HANDLER(on_restart)
{
    gcz_leave(state, TRUE);
}

HANDLER(on_quit)
{
    gcz_leave(state, FALSE);
}

HANDLER(on_shortcuts)
{
    gcz_shortcuts_show(gcz_main_window());
}

HANDLER(on_about)
{
    g_autofree char *comments = g_strconcat(
        _("What your CUDA GPU is, how fast it really runs, and whether that is normal."),
        "\n\nCUDA ", GCZ_TOOLKIT_VERSION, NULL);
    gtk_show_about_dialog(gcz_main_window(), "program-name", "gcudaz", "version", GCZ_VERSION,
                          "comments", comments, "logo-icon-name", GCZ_APP_ID, "license-type",
                          GTK_LICENSE_MIT_X11, "translator-credits", _("translator-credits"), NULL);
}

static const struct {
    const char *name;
    void (*handle)(GczUiState *state, GVariant *value);
    const char *parameter_type;
    const char *first_state;
} handlers[] = {
    {"page", on_page, "i"},
    {"gpu", on_gpu, "u", "uint32 0"},
    {"next-gpu", on_next_gpu},
    {"live", on_live, NULL, "true"},
    {"heavy", on_heavy, NULL, "false"},
    {"force", on_force},
    {"run-once", on_run_once},
    {"run-all", on_run_all},
    {"curves", on_curves, NULL, "false"},
    {"check", on_check, "b"},
    {"check-all", on_check_all},
    {"duration", on_duration, "d", "0.0"},
    {"stop", on_stop, "u"},
    {"rest", on_rest, "u"},
    {"log", on_log, NULL, "false"},
    {"interval", on_interval, "d", "1.0"},
    {"binary-units", on_binary_units, NULL, "false"},
    {"findings", on_findings, NULL, "false"},
    {"search", on_search, NULL, "false"},
    {"export-all", on_export_all, NULL, "false"},
    {"export", on_export, "s"},
    {"copy", on_copy, "s"},
    {"open", on_open},
    {"paste", on_paste},
    {"sample", on_sample},
    {"compare", on_compare, "s"},
    {"close-recording", on_close_recording},
    {"copy-diagnosis", on_copy_diagnosis},
    {"restart", on_restart},
    {"quit", on_quit},
    {"shortcuts", on_shortcuts},
    {"about", on_about},
};

static void on_activate(GSimpleAction *action, GVariant *value, gpointer state)
{
    gsize i = 0;
    while (!g_str_equal(handlers[i].name, g_action_get_name(G_ACTION(action))))
        i++;
    handlers[i].handle(state, value);
    gcz_ui_update(state);
}

static gboolean needs_restart(const GczWork *work)
{
    gboolean needed = work->status->problem != NULL || work->status->silent;
    for (guint gpu = 0; gpu < gcz_work_count_gpus(work); gpu++)
        needed |= work->status->gpu[gpu].lost != NULL || work->status->gpu[gpu].silent;
    return needed;
}

static void update(GActionMap *map, const GczUiState *state)
{
    const GczWork *work = &state->work;
    gboolean shown = state->device != NULL;
    gboolean several = state->n_devices > 1;
    gboolean own = shown && state->recording == NULL;
    gboolean heavy = (state->heavy & GCZ_GPU(state->gpu)) != 0;
    gboolean logging = work->trails[state->gpu].log != NULL;
    gboolean can_check = can_start(state, GCZ_TASK_CHECK);
    const struct {
        const char *name;
        gboolean enabled;
        GVariant *state;
    } actions[] = {
        {"page", state->n_devices > 0},
        {"gpu", several, g_variant_new_uint32(state->position)},
        {"next-gpu", several},
        {"live", is_usable(state), g_variant_new_boolean(state->live)},
        {"heavy", can_check || heavy, g_variant_new_boolean(heavy)},
        {"force", is_usable(state) && gcz_ui_gpu_status(state)->halt.error != NULL},
        {"run-once", can_start(state, kind_of_run(state))},
        {"run-all", own && several && !gcz_work_find(work, kind_of_run(state), GCZ_EVERY_GPU)},
        {"curves", shown, g_variant_new_boolean(state->shows_curves)},
        {"check", can_check},
        {"check-all", own && several && !gcz_work_find(work, GCZ_TASK_CHECK, GCZ_EVERY_GPU)},
        {"duration", TRUE, g_variant_new_double(state->check_seconds)},
        {"log", own || logging, g_variant_new_boolean(logging)},
        {"interval", TRUE, g_variant_new_double(state->settings.interval)},
        {"binary-units", TRUE, g_variant_new_boolean(state->settings.binary_units)},
        {"findings", shown, g_variant_new_boolean(state->shows_findings)},
        {"search", shown, g_variant_new_boolean(state->searching)},
        {"export-all", several, g_variant_new_boolean(state->exports_all)},
        {"export", shown},
        {"copy", shown},
        {"compare", shown},
        {"close-recording", state->recording != NULL},
        {"copy-diagnosis", work->diagnosis != NULL},
        {"restart", needs_restart(work)},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(actions); i++) {
        GSimpleAction *action = G_SIMPLE_ACTION(g_action_map_lookup_action(map, actions[i].name));
        g_simple_action_set_enabled(action, actions[i].enabled);
        if (actions[i].state != NULL)
            g_simple_action_set_state(action, actions[i].state);
    }
}

void gcz_actions_install(GczUiState *state, GtkApplicationWindow *window)
{
    GActionMap *map = G_ACTION_MAP(window);
    for (gsize i = 0; i < G_N_ELEMENTS(handlers); i++) {
        GActionEntry entry = {handlers[i].name, on_activate, handlers[i].parameter_type,
                              handlers[i].first_state};
        g_action_map_add_action_entries(map, &entry, 1, state);
    }
    gcz_ui_follow(state, window, G_CALLBACK(update));
}
