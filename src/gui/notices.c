/* The bars that tell what the user should know, and the messages that are said once. */
#include "gui/pages.h"

#include "gui/widgets.h"
#include "model/error.h"
#include "model/text.h"

#include <glib/gi18n.h>

#define MAX_TROUBLES 3

G_DECLARE_FINAL_TYPE(GczNotices, gcz_notices, GCZ, NOTICES, GtkBox)

struct _GczNotices {
    GtkBox parent;
    GtkWidget *recording_bar, *recording, *fatal_bar, *fatal, *declined_bar, *declined;
    GtkWidget *notice_bar, *notice, *message_bar, *message;
    GPtrArray *troubles; /* the errors in the message bar */
    guint source;
};

G_DEFINE_TYPE(GczNotices, gcz_notices, GTK_TYPE_BOX)

static void show(GtkWidget *bar, GtkWidget *label, const char *text)
{
    gcz_label_set(label, text);
    gtk_widget_set_visible(bar, *text != '\0');
}

/* A recording must not hide a fault that is found meanwhile. */
static void update_recording(GczNotices *self, const GczUiState *state)
{
    g_autoptr(GString) text = g_string_new(NULL);
    if (state->recording != NULL) {
        g_autofree char *sentence =
            gcz_report_describe_recording(state->recording, state->position);
        g_string_append(text, sentence);
    }
    for (guint gpu = 0; state->recording != NULL && gpu < state->own_verdicts->len; gpu++) {
        if (gcz_verdicts_at(state->own_verdicts, gpu)->verdict == GCZ_VERDICT_FAULT) {
            g_string_append_c(text, ' ');
            g_string_append_printf(text, _("GPU %u of this computer has a fault."), gpu);
        }
    }
    show(self->recording_bar, self->recording, text->str);
}

/* The trouble of the GPU shown, or else of the first that has any. Caller frees. */
static char *describe_fatal(const GczUiState *state)
{
    guint count = gcz_work_count_gpus(&state->work);
    for (guint i = 0; i < count; i++) {
        guint gpu = (state->gpu + i) % count;
        const GczGpuStatus *status = &state->work.status->gpu[gpu];
        if (status->lost == NULL && !status->silent)
            continue;
        g_autofree char *cause =
            gcz_translate(status->lost != NULL ? status->lost->message : gcz_stuck_message);
        return gcz_ui_about_gpu(state, gpu, cause);
    }
    return g_strdup(state->work.status->silent ? _(gcz_stuck_message) : "");
}

static void update(GczNotices *self, const GczUiState *state)
{
    /* What was said of one view would mislead over another. */
    if (self->source != state->source && self->troubles->len == 0)
        gtk_widget_hide(self->message_bar);
    self->source = state->source;
    update_recording(self, state);

    g_autofree char *fatal = describe_fatal(state);
    show(self->fatal_bar, self->fatal, fatal);

    const GczGpuStatus *own = gcz_ui_gpu_status(state);
    gboolean declined = own != NULL && own->halt.error != NULL && own->halt.end == GCZ_END_BUSY;
    g_autofree char *why = declined ? gcz_translate(own->halt.error->message) : NULL;
    g_autofree char *text =
        declined ? g_strjoin(" ", why, _("Nothing is being measured."), NULL) : g_strdup("");
    show(self->declined_bar, self->declined, text);
    show(self->notice_bar, self->notice,
         own != NULL && own->progress.notice != NULL ? _(own->progress.notice) : "");
}

/* An error stays until it is dismissed, whatever is said after it. */
static void on_message(GczNotices *self, GtkMessageType type, const char *message)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < self->troubles->len; i++) {
        if (!g_str_equal(self->troubles->pdata[i], message))
            gcz_text_append_item(text, "\n", self->troubles->pdata[i]);
    }
    gtk_info_bar_set_message_type(GTK_INFO_BAR(self->message_bar),
                                  text->len > 0 ? GTK_MESSAGE_ERROR : type);
    gcz_text_append_item(text, "\n", message);
    show(self->message_bar, self->message, text->str);
    if (type != GTK_MESSAGE_ERROR ||
        g_ptr_array_find_with_equal_func(self->troubles, message, g_str_equal, NULL))
        return;
    g_ptr_array_add(self->troubles, g_strdup(message));
    if (self->troubles->len > MAX_TROUBLES)
        g_ptr_array_remove_index(self->troubles, 0);
}

static void on_dismissed(GczNotices *self)
{
    g_ptr_array_set_size(self->troubles, 0);
    gtk_widget_hide(self->message_bar);
}

static void finalize(GObject *object)
{
    g_ptr_array_unref(GCZ_NOTICES(object)->troubles);
    G_OBJECT_CLASS(gcz_notices_parent_class)->finalize(object);
}

static void gcz_notices_class_init(GczNoticesClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    GCZ_TEMPLATE(class, "notices");
    GCZ_CHILD(class, GczNotices, recording_bar);
    GCZ_CHILD(class, GczNotices, recording);
    GCZ_CHILD(class, GczNotices, fatal_bar);
    GCZ_CHILD(class, GczNotices, fatal);
    GCZ_CHILD(class, GczNotices, declined_bar);
    GCZ_CHILD(class, GczNotices, declined);
    GCZ_CHILD(class, GczNotices, notice_bar);
    GCZ_CHILD(class, GczNotices, notice);
    GCZ_CHILD(class, GczNotices, message_bar);
    GCZ_CHILD(class, GczNotices, message);
    gtk_widget_class_bind_template_callback(GTK_WIDGET_CLASS(class), on_dismissed);
}

static void gcz_notices_init(GczNotices *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->troubles = g_ptr_array_new_with_free_func(g_free);
}

GtkWidget *gcz_notices_new(GczUiState *state)
{
    gpointer self = g_object_new(gcz_notices_get_type(), NULL);
    g_signal_connect_object(state, "message", G_CALLBACK(on_message), self, G_CONNECT_SWAPPED);
    return gcz_ui_follow(state, self, G_CALLBACK(update));
}
