#include "gui/state.h"

#include "app/devices.h"
#include "model/check.h"
#include "model/error.h"
#include "model/text.h"

#include <glib/gi18n.h>

G_DEFINE_TYPE(GczUiState, gcz_ui_state, G_TYPE_OBJECT)

static guint changed_signal, message_signal;

const char *gcz_page_name(GczPage page)
{
    static const char *const names[GCZ_N_PAGES] = {"core", "memory", "performance", "sensors",
                                                   "health"};
    return names[page];
}

GczPage gcz_page_named(const char *name)
{
    GczPage page = GCZ_N_PAGES - 1;
    while (page > GCZ_PAGE_CORE && g_strcmp0(gcz_page_name(page), name) != 0)
        page--;
    return page;
}

void gcz_ui_say(GczUiState *self, GtkMessageType type, const char *message)
{
    g_autofree char *text = gcz_translate(message);
    g_signal_emit(self, message_signal, 0, type, text);
}

char *gcz_ui_about_gpu(const GczUiState *self, guint gpu, const char *text)
{
    return gcz_work_count_gpus(&self->work) > 1 ? g_strdup_printf("GPU %u: %s", gpu, text)
                                                : g_strdup(text);
}

static void on_failure(gpointer data, guint gpu, const GError *error)
{
    g_autofree char *cause = gcz_translate(error->message);
    g_autofree char *text = gcz_ui_about_gpu(data, gpu, cause);
    gboolean declined = g_error_matches(error, GCZ_ERROR, GCZ_ERROR_BUSY);
    gcz_ui_say(data, declined ? GTK_MESSAGE_WARNING : GTK_MESSAGE_ERROR, text);
}

const GczGpuStatus *gcz_ui_gpu_status(const GczUiState *self)
{
    return self->recording == NULL && self->n_devices > 0 ? &self->work.status->gpu[self->gpu]
                                                          : NULL;
}

gboolean gcz_ui_is_checking(const GczUiState *self, guint position)
{
    return self->recording == NULL && gcz_work_is_checking(&self->work, position);
}

const GError *gcz_ui_problem(const GczUiState *self)
{
    const GczGpuStatus *own = gcz_ui_gpu_status(self);
    if (self->device != NULL)
        return NULL;
    if (own != NULL)
        return own->lost;
    gboolean is_diagnosing = gcz_work_find(&self->work, GCZ_TASK_DIAGNOSE, GCZ_EVERY_GPU) != NULL;
    return is_diagnosing ? NULL : self->work.status->problem;
}

GPtrArray *gcz_ui_curves(const GczUiState *self)
{
    GPtrArray *curves = g_ptr_array_new_with_free_func((GDestroyNotify)gcz_curve_unref);
    for (guint i = 0; i < self->device->curves->len; i++) {
        const GczCurve *curve = self->device->curves->pdata[i];
        if (!g_str_equal(curve->id, GCZ_HISTORY_ID) && !gcz_curve_is_of_check(curve))
            g_ptr_array_add(curves, gcz_curve_ref(curve));
    }
    return curves;
}

char *gcz_ui_device_name(const GczUiState *self, guint position)
{
    if (self->recording != NULL)
        return gcz_device_name(gcz_report_device(self->recording, position));
    return gcz_text_clean(((const GczGpu *)self->work.status->gpus->pdata[position])->name);
}

/* Takes `report`, which may be NULL. */
static void show(GczUiState *self, GczReport *report, guint position)
{
    g_autoptr(GczReport) before = self->report;
    const GczDevice *device = report != NULL ? gcz_report_device(report, position) : NULL;
    self->report = report;
    if (device != NULL && self->recording == NULL && device->values->list->len == 0)
        device = NULL;
    if (device == self->device)
        return;
    if (self->device != NULL)
        gcz_outline_clear(&self->outline);
    self->device = device;
    if (device == NULL)
        return;
    self->outline = gcz_outline(report, device, self->recording == NULL);
    self->expected = gcz_expected_of(device->values, report->system);
}

static void work_out_view(GczUiState *self)
{
    self->judged += gcz_verdicts_follow(self->own_verdicts, &self->work);
    self->n_devices = self->verdicts->len;
    self->position = self->recording != NULL ? self->recorded_position : self->gpu;
    const GczGpuStatus *own = gcz_ui_gpu_status(self);
    if (own == NULL)
        show(self, self->recording != NULL ? gcz_report_ref(self->recording) : NULL,
             self->position);
    else if (self->page == GCZ_PAGE_SENSORS || *self->search != '\0')
        show(self, gcz_work_complete(&self->work, own->report), 0);
    else
        show(self, gcz_report_ref(own->report), 0);
}

/* A load that has failed is switched off, so that its button can start it again. */
static void notice_halts(GczUiState *self)
{
    for (guint gpu = 0; gpu < gcz_work_count_gpus(&self->work); gpu++) {
        const GczEnding *halt = &self->work.status->gpu[gpu].halt;
        gboolean has_failed = halt->error != NULL && halt->end == GCZ_END_FAILED;
        gboolean is_new = has_failed && (self->halted & GCZ_GPU(gpu)) == 0;
        self->halted = has_failed ? self->halted | GCZ_GPU(gpu) : self->halted & ~GCZ_GPU(gpu);
        if (!is_new)
            continue;
        self->live &= gpu != self->gpu;
        self->heavy &= ~GCZ_GPU(gpu);
        on_failure(self, gpu, halt->error);
    }
}

/* Live and the sensors serve the screen alone; Heavy Load and a log go on unseen. */
static void send_wishes(GczUiState *self)
{
    for (guint gpu = 0; gpu < gcz_work_count_gpus(&self->work); gpu++) {
        gboolean watched =
            self->seen && self->recording == NULL && gpu == self->gpu && *self->search == '\0';
        gboolean heavy = (self->heavy & GCZ_GPU(gpu)) != 0;
        GczWish wish = {.sensors = heavy || self->work.trails[gpu].log != NULL ||
                                   (watched && self->page == GCZ_PAGE_SENSORS),
                        .force = (self->forced & GCZ_GPU(gpu)) != 0,
                        .interval = self->settings.interval};
        if (heavy)
            wish.load = GCZ_BACKGROUND_HEAVY;
        else if (watched && self->live && self->page == GCZ_PAGE_PERFORMANCE && !self->shows_curves)
            wish.load = GCZ_BACKGROUND_LIVE;
        gcz_work_wish(&self->work, gpu, &wish);
    }
}

void gcz_ui_update(GczUiState *self)
{
    if (self->updating)
        return;
    self->updating = TRUE;
    work_out_view(self);
    g_signal_emit(self, changed_signal, 0);
    send_wishes(self);
    self->updating = FALSE;
}

/* A remembered GPU that is gone is no error. */
static void choose_first_gpu(GczUiState *self)
{
    g_autofree char *wanted = g_steal_pointer(&self->wanted_gpu);
    g_autoptr(GError) error = NULL;
    GczGpuSet chosen = 0;
    if (gcz_app_choose_gpus(self->work.status->gpus, *wanted != '\0' ? wanted : self->settings.gpu,
                            &chosen, &error))
        self->gpu = __builtin_ctzll(chosen);
    else if (*wanted != '\0')
        gcz_ui_say(self, GTK_MESSAGE_WARNING, error->message);
}

static void on_news(gpointer data)
{
    GczUiState *self = data;
    if (self->work.status->gpus != NULL && self->wanted_gpu != NULL)
        choose_first_gpu(self);
    notice_halts(self);
    gcz_ui_update(self);
}

void gcz_ui_show_page(GczUiState *self, GczPage page)
{
    self->page = page;
    self->searching = FALSE;
    *self->search = '\0';
    /* Memory use and the link change, so they are read again for whoever comes to look. */
    const GczGpuStatus *own = gcz_ui_gpu_status(self);
    if (page == GCZ_PAGE_MEMORY && own != NULL && own->lost == NULL && own->job == 0 &&
        own->load != GCZ_BACKGROUND_HEAVY)
        gcz_work_start(&self->work, &(GczTask){GCZ_TASK_DESCRIBE, GCZ_GPU(self->gpu)});
    gcz_ui_update(self);
}

void gcz_ui_show_device(GczUiState *self, guint position)
{
    if (position == self->position || position >= self->n_devices)
        return;
    *(self->recording != NULL ? &self->recorded_position : &self->gpu) = position;
    self->shows_curves &= self->recording != NULL;
    self->epoch++;
    gcz_ui_update(self);
}

void gcz_ui_show_recording(GczUiState *self, const GczReport *report)
{
    g_autoptr(GczReport) before = self->recording;
    g_array_unref(self->verdicts);
    self->recording = report != NULL ? gcz_report_ref(report) : NULL;
    self->verdicts = report != NULL ? gcz_verdicts_new(report) : g_array_ref(self->own_verdicts);
    self->recorded_position = 0;
    for (guint i = 1; report != NULL && i < self->verdicts->len; i++) {
        if (gcz_verdicts_at(self->verdicts, i)->verdict >
            gcz_verdicts_at(self->verdicts, self->recorded_position)->verdict)
            self->recorded_position = i;
    }
    self->shows_curves = FALSE;
    self->source++;
    self->judged++;
    self->epoch++;
    gcz_ui_update(self);
}

GtkWidget *gcz_ui_follow(GczUiState *self, gpointer widget, GCallback update)
{
    g_signal_connect_object(self, "changed", update, widget, G_CONNECT_SWAPPED);
    return widget;
}

/* The window follows the state first, so a page is mapped by the time that it is asked. */
static void update_page(GtkWidget *page, const GczUiState *self)
{
    void (*update)(GtkWidget *, const GczUiState *) = g_object_get_data(G_OBJECT(page), "update");
    if (self->seen && self->device != NULL && gtk_widget_get_mapped(page))
        update(page, self);
}

GtkWidget *gcz_ui_follow_page(GczUiState *self, gpointer page, GCallback update)
{
    g_object_set_data(page, "update", update);
    return gcz_ui_follow(self, page, G_CALLBACK(update_page));
}

static void finalize(GObject *object)
{
    GczUiState *self = GCZ_UI_STATE(object);
    show(self, NULL, 0);
    g_clear_pointer(&self->recording, gcz_report_unref);
    g_array_unref(self->verdicts);
    g_array_unref(self->own_verdicts);
    g_free(self->search);
    g_free(self->wanted_gpu);
    G_OBJECT_CLASS(gcz_ui_state_parent_class)->finalize(object);
}

static void gcz_ui_state_class_init(GczUiStateClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    GType type = G_TYPE_FROM_CLASS(class);
    changed_signal =
        g_signal_new("changed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    message_signal = g_signal_new("message", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 2, GTK_TYPE_MESSAGE_TYPE, G_TYPE_STRING);
}

static void gcz_ui_state_init(GczUiState *self)
{
    gcz_work_init(&self->work, (GczWorkListener){on_news, on_failure, self});
    self->settings = gcz_settings_load();
    gcz_units_set_binary(self->settings.binary_units);
    self->page = gcz_page_named(self->settings.page);
    self->live = self->seen = TRUE;
    self->check_seconds = gcz_presets[GCZ_PRESET_STANDARD].seconds;
    self->search = g_strdup("");
    self->own_verdicts = gcz_verdicts_new(NULL);
    self->verdicts = g_array_ref(self->own_verdicts);
}

GczUiState *gcz_ui_state_new(const char *wanted_gpu)
{
    GczUiState *self = g_object_new(gcz_ui_state_get_type(), NULL);
    self->wanted_gpu = g_strdup(wanted_gpu != NULL ? wanted_gpu : "");
    return self;
}

gboolean gcz_ui_close(GczUiState *self)
{
    self->updating = TRUE;
    GczSettings *settings = &self->settings;
    const GPtrArray *gpus = self->work.status->gpus;
    g_free(settings->page);
    settings->page = g_strdup(gcz_page_name(self->page));
    if (gpus != NULL) {
        g_free(settings->gpu);
        settings->gpu = g_strdup(((const GczGpu *)gpus->pdata[self->gpu])->uuid);
    }
    gcz_settings_save(settings);
    return gcz_work_clear(&self->work);
}
