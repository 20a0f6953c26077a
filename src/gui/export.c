#include "gui/export.h"

#include "gui/compare-window.h"
#include "gui/dialogs.h"
#include "write/file.h"

#include <glib/gi18n.h>

typedef struct Export Export;

struct Export {
    GczUiState *state;
    void (*deliver)(Export *self, const GczReport *report);
    GczReport *recording; /* what to deliver, or NULL for `gpus` of this computer */
    GczGpuSet gpus;
    gboolean is_cut_short;
    const GczFormat *format;
    char *path;         /* NULL for the clipboard */
    GczEntry *baseline; /* of a comparison */
};

static Export *new_export(GczUiState *state, gboolean all,
                          void (*deliver)(Export *self, const GczReport *report))
{
    Export *self = g_new(Export, 1);
    *self = (Export){state, deliver, .gpus = all ? GCZ_EVERY_GPU : GCZ_GPU(state->gpu)};
    if (state->recording != NULL)
        self->recording =
            gcz_report_copy(state->recording, all ? GCZ_ALL_DEVICES : (int)state->position);
    return self;
}

static void free_export(Export *self)
{
    g_clear_pointer(&self->recording, gcz_report_unref);
    g_clear_pointer(&self->baseline, gcz_entry_free);
    g_free(self->path);
    g_free(self);
}

static void on_measured(const GczResult *result, gpointer data)
{
    Export *self = data;
    g_autoptr(GczReport) report = gcz_work_complete(&self->state->work, result->report);
    self->is_cut_short = result->end != GCZ_END_DONE;
    self->deliver(self, report);
    free_export(self);
}

/* Nothing waits for a check, which may take hours, or for a GPU that does not answer. */
static gboolean must_measure(const Export *self)
{
    const GczWork *work = &self->state->work;
    if (self->recording != NULL || gcz_work_find(work, GCZ_TASK_CHECK, self->gpus) != NULL)
        return FALSE;
    for (guint gpu = 0; gpu < gcz_work_count_gpus(work); gpu++) {
        const GczGpuStatus *status = &work->status->gpu[gpu];
        if ((self->gpus & GCZ_GPU(gpu)) != 0 && !status->whole && status->lost == NULL &&
            !status->silent)
            return TRUE;
    }
    return FALSE;
}

/* Takes `self`. */
static void start(Export *self)
{
    GczUiState *state = self->state;
    if (must_measure(self)) {
        gcz_work_start(&state->work,
                       &(GczTask){self->baseline != NULL ? GCZ_TASK_ONCE : GCZ_TASK_EXPORT,
                                  self->gpus, .done = on_measured, .data = self});
        gcz_ui_update(state);
        return;
    }
    g_autoptr(GczReport) report = self->recording != NULL
                                      ? gcz_report_ref(self->recording)
                                      : gcz_work_report(&state->work, self->gpus);
    self->deliver(self, report);
    free_export(self);
}

static void copy_text(const char *text)
{
    gtk_clipboard_set_text(gtk_clipboard_get(GDK_SELECTION_CLIPBOARD), text, -1);
}

void gcz_export_text(GczUiState *state, const char *text)
{
    copy_text(text);
    gcz_ui_say(state, GTK_MESSAGE_INFO, _("Copied to the clipboard."));
}

static void write_report(Export *self, const GczReport *report)
{
    g_autofree char *text = gcz_format_report(self->format, report);
    g_autoptr(GString) message = g_string_new(NULL);
    g_autoptr(GError) error = NULL;
    if (self->path == NULL) {
        copy_text(text);
        g_string_append(message, _("Copied to the clipboard."));
    } else if (gcz_file_write(self->path, text, &error)) {
        g_autofree char *name = g_filename_display_basename(self->path);
        g_string_printf(message, _("Saved as “%s”."), name);
    } else {
        gcz_ui_say(self->state, GTK_MESSAGE_ERROR, error->message);
        return;
    }
    if (self->is_cut_short)
        g_string_append_printf(message, " %s",
                               _("The measurement was cut short, so some rows are missing."));
    gcz_ui_say(self->state, self->is_cut_short ? GTK_MESSAGE_WARNING : GTK_MESSAGE_INFO,
               message->str);
}

/* An extension that the user typed overrules the menu. */
static void on_report_path(const char *path, gpointer data)
{
    Export *self = data;
    g_autoptr(GError) error = NULL;
    if (path == NULL || !gcz_file_can_write(path, &error)) {
        if (error != NULL)
            gcz_ui_say(self->state, GTK_MESSAGE_ERROR, error->message);
        free_export(self);
        return;
    }
    const GczFormat *typed = gcz_format_of_file(path);
    self->format = typed != NULL && !g_str_equal(typed->extension, self->format->extension)
                       ? typed
                       : self->format;
    self->path = g_strdup(path);
    start(self);
}

void gcz_export(GczUiState *state, const GczFormat *format, gboolean to_clipboard)
{
    Export *self = new_export(state, state->exports_all, write_report);
    self->format = format;
    if (to_clipboard) {
        start(self);
        return;
    }
    g_autofree char *model = gcz_device_name(state->device);
    g_autofree char *name = g_strdup_printf(
        "gcudaz-%.60s.%s", g_strcanon(model, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '-'),
        format->extension);
    gcz_choose_file(gcz_main_window(), _("Save Report"), name, on_report_path, self);
}

static void show_comparison(Export *self, const GczReport *report)
{
    if (self->is_cut_short) {
        gcz_ui_say(self->state, GTK_MESSAGE_WARNING,
                   _("The measurement was cut short, so nothing was compared."));
        return;
    }
    g_autoptr(GPtrArray) entries = g_ptr_array_new_with_free_func((GDestroyNotify)gcz_entry_free);
    g_ptr_array_add(entries, g_steal_pointer(&self->baseline));
    g_ptr_array_add(
        entries,
        gcz_entry_new(self->recording != NULL ? _("the open report") : _("this GPU"), report, 0));
    gcz_compare_window_show(gcz_main_window(), gcz_compare(entries, 1, NULL));
}

void gcz_export_comparison(GczUiState *state, GczEntry *baseline)
{
    Export *self = new_export(state, FALSE, show_comparison);
    self->baseline = baseline;
    if (state->device != NULL)
        start(self);
    else
        free_export(self);
}

/* The dialog has asked whether to replace a file that exists. */
static void on_log_path(const char *path, gpointer data)
{
    GczUiState *state = data;
    g_autoptr(GError) error = NULL;
    if (path == NULL)
        return;
    if (!gcz_file_write(path, "", &error) ||
        !gcz_work_log_to(&state->work, state->gpu, path, &error))
        gcz_ui_say(state, GTK_MESSAGE_ERROR, error->message);
    gcz_ui_update(state);
}

void gcz_export_log(GczUiState *state)
{
    /* A name for each GPU, so that a second log does not offer to replace the first. */
    g_autofree char *name = state->n_devices > 1
                                ? g_strdup_printf("gcudaz-sensors-%u.csv", state->gpu)
                                : g_strdup("gcudaz-sensors.csv");
    gcz_choose_file(gcz_main_window(), _("Log to CSV…"), name, on_log_path, state);
}
