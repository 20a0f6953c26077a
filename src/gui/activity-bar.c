/* A line for each job, and for each load or log that goes on out of sight, with its Stop button. */
#include "gui/pages.h"

#include "gui/widgets.h"

#include <glib/gi18n.h>
#include <math.h>

enum {
    TITLE,
    STEP,
    PROGRESS,
    STOP,
};

G_DECLARE_FINAL_TYPE(GczActivityBar, gcz_activity_bar, GCZ, ACTIVITY_BAR, GtkScrolledWindow)

struct _GczActivityBar {
    GtkScrolledWindow parent;
    GtkGrid *grid;
    int n_lines;
};

G_DEFINE_TYPE(GczActivityBar, gcz_activity_bar, GTK_TYPE_SCROLLED_WINDOW)

static void add_line(GczActivityBar *self)
{
    GtkWidget *title = gcz_label_new("", "fact");
    GtkWidget *step = gcz_label_new("", NULL);
    GtkWidget *progress =
        g_object_new(GTK_TYPE_PROGRESS_BAR, "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, NULL);
    GtkWidget *stop =
        g_object_new(GTK_TYPE_BUTTON, "label", _("Stop"), "hexpand", FALSE, "visible", TRUE, NULL);
    g_object_set(step, "width-chars", 24, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    gtk_label_set_mnemonic_widget(GTK_LABEL(title), stop);
    atk_object_set_name(gtk_widget_get_accessible(progress), _("Progress"));
    GtkWidget *const cells[] = {title, step, progress, stop};
    for (int column = TITLE; column <= STOP; column++)
        gtk_grid_attach(self->grid, cells[column], column, self->n_lines, 1, 1);
    self->n_lines++;
}

/* Stop sends `action` with `target`. `fraction` is NAN for what has no end. */
static void show_line(GczActivityBar *self, int line, const char *title, const char *step,
                      double fraction, const char *action, guint target)
{
    if (line == self->n_lines)
        add_line(self);
    GtkWidget *progress = gtk_grid_get_child_at(self->grid, PROGRESS, line);
    GtkActionable *stop = GTK_ACTIONABLE(gtk_grid_get_child_at(self->grid, STOP, line));
    gcz_label_set(gtk_grid_get_child_at(self->grid, TITLE, line), title);
    gcz_label_set(gtk_grid_get_child_at(self->grid, STEP, line), step);
    gtk_widget_show(progress);
    gtk_widget_set_child_visible(progress, !isnan(fraction));
    if (!isnan(fraction))
        gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(progress), fraction);
    gtk_actionable_set_action_target(stop, "u", target);
    gtk_actionable_set_action_name(stop, action);
}

static void show_task(GczActivityBar *self, int line, const GczUiState *state, const GczTask *task)
{
    const GczStatus *status = state->work.status;
    guint first = __builtin_ctzll(task->gpus);
    gboolean is_running = gcz_work_is_running(&state->work, task);
    g_autofree char *title =
        task->gpus == GCZ_GPU(first)
            ? gcz_ui_about_gpu(state, first, _(gcz_task_title(task)))
            : g_strdup_printf("%s: %s",
                              task->gpus == GCZ_EVERY_GPU ? _("All GPUs") : _("Several GPUs"),
                              _(gcz_task_title(task)));
    GczProgress progress = gcz_status_progress(status, task->job);
    const char *step = progress.activity != NULL ? _(progress.activity) : _("Starting");
    show_line(self, line, title, is_running ? step : _("Waiting"),
              is_running ? progress.fraction : 0, "win.stop", task->job);
}

static void update(GczActivityBar *self, const GczUiState *state)
{
    const GczWork *work = &state->work;
    int line = 0;
    for (guint i = 0; i < work->tasks->len; i++) {
        if (gcz_task_title(work->tasks->pdata[i]) != NULL)
            show_task(self, line++, state, work->tasks->pdata[i]);
    }
    for (guint gpu = 0; gpu < gcz_work_count_gpus(work); gpu++) {
        gboolean heavy = (state->heavy & GCZ_GPU(gpu)) != 0;
        gboolean logging = work->trails[gpu].log != NULL;
        if ((!heavy && !logging) || (gpu == state->gpu && state->recording == NULL))
            continue;
        g_autofree char *title =
            gcz_ui_about_gpu(state, gpu, heavy ? _("Heavy Load") : _("Sensors"));
        show_line(self, line++, title, logging ? _("Writing a log") : "", NAN, "win.rest", gpu);
    }
    while (self->n_lines > line)
        gtk_grid_remove_row(self->grid, --self->n_lines);
    gtk_widget_set_visible(GTK_WIDGET(self), line > 0);
}

static void gcz_activity_bar_class_init(GczActivityBarClass *class)
{
    GCZ_TEMPLATE(class, "activity-bar");
    GCZ_CHILD(class, GczActivityBar, grid);
}

static void gcz_activity_bar_init(GczActivityBar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *gcz_activity_bar_new(GczUiState *state)
{
    return gcz_ui_follow(state, g_object_new(gcz_activity_bar_get_type(), NULL),
                         G_CALLBACK(update));
}
