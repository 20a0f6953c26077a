/* Health: the check's parts, timeline and maps as it runs, then its figures. */
#include "gui/pages.h"

#include "gui/explain.h"
#include "gui/rows-view.h"
#include "gui/strips-view.h"
#include "gui/widgets.h"
#include "model/check.h"
#include "model/text.h"
#include "write/charts.h"

#include <glib/gi18n.h>

#define STRIP_HEIGHT 46
#define MAP_HEIGHT 76

static const char *const map_ids[] = {GCZ_SM_MAP_ID, GCZ_MEMORY_MAP_ID};

typedef struct {
    GtkWidget *row, *icon, *word;
} Part;

typedef struct {
    GtkWidget *box, *title, *view, *caption;
    const GczCurve *curve; /* which the view holds */
} Map;

G_DECLARE_FINAL_TYPE(GczHealthPage, gcz_health_page, GCZ, HEALTH_PAGE, GtkBox)

struct _GczHealthPage {
    GtkBox parent;
    GtkWidget *verdict_icon, *verdict, *meaning, *untested, *parts, *introduction, *maps,
        *units_expander;
    GczStripsView *timeline;
    GczRowsView *rows, *units;
    Part part[GCZ_N_PARTS];
    Map map[G_N_ELEMENTS(map_ids)];
};

G_DEFINE_TYPE(GczHealthPage, gcz_health_page, GTK_TYPE_BOX)

static Part add_part(GtkWidget *card, const GczRow *row)
{
    GtkWidget *box = gcz_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
    GtkWidget *name = gcz_label_new(_(row->label), NULL);
    Part part = {.icon = gtk_image_new(), .word = gcz_label_new("", "caption")};
    part.row = gcz_explained_new(box, part.word, _(row->label), _(row->help));
    gcz_add_class(box, "row");
    g_object_set(part.word, "selectable", TRUE, NULL);
    g_object_set(name, "ellipsize", PANGO_ELLIPSIZE_END, "mnemonic-widget", part.word, NULL);
    gtk_container_add(GTK_CONTAINER(box), part.icon);
    gtk_box_pack_start(GTK_BOX(box), name, TRUE, TRUE, 0);
    gtk_container_add(GTK_CONTAINER(box), part.word);
    gtk_box_pack_start(GTK_BOX(card), part.row, TRUE, TRUE, 0);
    return part;
}

static Map add_map(GtkWidget *parent)
{
    Map map = {gcz_box_new(GTK_ORIENTATION_VERTICAL, 6), gcz_label_new("", "fact"),
               gcz_chart_view_new(MAP_HEIGHT), gcz_paragraph_new("", "caption")};
    gcz_add_class(map.box, "card");
    gcz_add_class(map.box, "padded");
    gtk_label_set_max_width_chars(GTK_LABEL(map.caption), 1);
    gtk_container_add(GTK_CONTAINER(map.box), map.title);
    gtk_container_add(GTK_CONTAINER(map.box), map.view);
    gtk_container_add(GTK_CONTAINER(map.box), map.caption);
    gtk_container_add(GTK_CONTAINER(parent), map.box);
    return map;
}

static void update_parts(GczHealthPage *self, const GczUiState *state, gboolean checking)
{
    static const struct {
        GczLook look;
        const char *word;
    } looks[] = {
        [GCZ_PART_WAITING] = {{"radio-symbolic", "unknown"}},
        [GCZ_PART_RUNNING] = {{"media-playback-start-symbolic", "running"}, N_("Running")},
        [GCZ_PART_PASSED] = {{"object-select-symbolic", "sound"}, N_("Passed")},
        [GCZ_PART_FAILED] = {{"dialog-error-symbolic", "fault"}, N_("Failed")},
        [GCZ_PART_ABSENT] = {{"list-remove-symbolic", "unknown"}, N_("Not supported")},
        [GCZ_PART_UNTESTED] = {{"dialog-question-symbolic", "doubtful"}, N_("Incomplete")},
    };
    const char *activity = checking ? gcz_ui_gpu_status(state)->progress.activity : NULL;
    for (GczPart i = 0; i < GCZ_N_PARTS; i++) {
        const Part *part = &self->part[i];
        GczPartState now = gcz_part_state(state->device, i, activity);
        const char *waiting = checking ? _("Waiting") : _("Not run");
        gcz_image_set(part->icon, looks[now].look);
        gcz_label_set(part->word, looks[now].word != NULL ? _(looks[now].word) : waiting);
        gcz_explained_set_value(part->row,
                                gcz_values_get(state->device->values, gcz_part_rows[i]->id),
                                &state->expected);
    }
}

static void update_map(Map *map, const GczCurve *curve, const GczDevice *device)
{
    if (curve != NULL && curve == map->curve)
        return;
    g_autoptr(GPtrArray) charts = curve != NULL ? gcz_curve_charts(curve) : g_ptr_array_new();
    map->curve = charts->len > 0 ? curve : NULL;
    gtk_widget_set_visible(map->box, charts->len > 0);
    if (charts->len == 0)
        return;
    g_autofree char *title = gcz_curve_title(curve);
    g_autofree char *caption = gcz_curve_caption(curve, device);
    gcz_label_set(map->title, title);
    gcz_label_set(map->caption, caption);
    gcz_chart_view_set(map->view, g_ptr_array_steal_index(charts, 0), title);
}

static void update_verdict(GczHealthPage *self, const GczUiState *state, gboolean checking)
{
    GczVerdict verdict = gcz_verdicts_at(state->verdicts, state->position)->check;
    gboolean is_open = checking && verdict != GCZ_VERDICT_FAULT;
    gcz_image_set(self->verdict_icon, is_open ? GCZ_LOOK_BUSY : gcz_verdict_look(verdict));
    gcz_label_set(self->verdict, is_open ? _("Checking…") : _(gcz_verdict_check_label(verdict)));
    gcz_label_set(self->meaning,
                  is_open ? _("No result has been wrong so far.") : _(gcz_check_meaning(verdict)));

    g_autoptr(GString) others = g_string_new(NULL);
    for (guint i = 0; state->recording == NULL && i < state->n_devices; i++) {
        if (i != state->position && gcz_verdicts_at(state->verdicts, i)->check == GCZ_VERDICT_NONE)
            g_string_append_printf(others, others->len > 0 ? ", %u" : "GPU %u", i);
    }
    g_autofree char *text = g_strdup_printf(_("Not tested: %s."), others->str);
    gcz_label_set(self->untested, text);
    gtk_widget_set_visible(self->untested, others->len > 0 && verdict != GCZ_VERDICT_NONE);
}

static gboolean is_unit(const GczUiState *state, GczGroup group, const GczLine *line)
{
    return group == GCZ_GROUP_UNIT_TEST;
}

/* Leaves out what has a place of its own. */
static gboolean is_figure(const GczUiState *state, GczGroup group, const GczLine *line)
{
    for (GczPart i = 0; i < GCZ_N_PARTS; i++) {
        if (g_str_equal(line->id, gcz_part_rows[i]->id))
            return FALSE;
    }
    return !is_unit(state, group, line) && !g_str_equal(line->id, GCZ_ID(health, verdict));
}

static void update(GczHealthPage *self, const GczUiState *state)
{
    gboolean checking = gcz_ui_is_checking(state, state->position);
    const GczCurve *timeline = gcz_device_curve(state->device, GCZ_TIMELINE_ID);
    update_verdict(self, state, checking);
    update_parts(self, state, checking);
    gcz_strips_view_show(self->timeline, state, timeline,
                         checking ? GCZ_FIGURE_NOW : GCZ_FIGURE_MOST, STRIP_HEIGHT);
    gtk_widget_set_visible(self->introduction, !gtk_widget_get_visible(GTK_WIDGET(self->timeline)));
    for (gsize i = 0; i < G_N_ELEMENTS(map_ids); i++)
        update_map(&self->map[i], gcz_device_curve(state->device, map_ids[i]), state->device);
    /* The figures come and go while it runs, and building their rows would cost every repaint. */
    gtk_widget_set_visible(GTK_WIDGET(self->rows), !checking);
    if (!checking)
        gcz_rows_view_show(self->rows, state, GCZ_PAGE_HEALTH, is_figure);
    gtk_widget_set_visible(
        self->units_expander,
        !checking && gcz_rows_view_show(self->units, state, GCZ_PAGE_HEALTH, is_unit) > 0);
}

static void gcz_health_page_class_init(GczHealthPageClass *class)
{
    g_type_ensure(gcz_rows_view_get_type());
    g_type_ensure(gcz_strips_view_get_type());
    GCZ_TEMPLATE(class, "page-health");
    GCZ_CHILD(class, GczHealthPage, verdict_icon);
    GCZ_CHILD(class, GczHealthPage, verdict);
    GCZ_CHILD(class, GczHealthPage, meaning);
    GCZ_CHILD(class, GczHealthPage, untested);
    GCZ_CHILD(class, GczHealthPage, parts);
    GCZ_CHILD(class, GczHealthPage, introduction);
    GCZ_CHILD(class, GczHealthPage, maps);
    GCZ_CHILD(class, GczHealthPage, units_expander);
    GCZ_CHILD(class, GczHealthPage, timeline);
    GCZ_CHILD(class, GczHealthPage, rows);
    GCZ_CHILD(class, GczHealthPage, units);
}

static void gcz_health_page_init(GczHealthPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    for (GczPart i = 0; i < GCZ_N_PARTS; i++)
        self->part[i] = add_part(self->parts, gcz_part_rows[i]);
    for (gsize i = 0; i < G_N_ELEMENTS(map_ids); i++)
        self->map[i] = add_map(self->maps);
}

GtkWidget *gcz_health_page_new(GczUiState *state)
{
    gpointer self = g_object_new(gcz_health_page_get_type(), NULL);
    gtk_container_add_with_properties(self, gcz_check_controls_new(state), "position", 0, NULL);
    return gcz_ui_follow_page(state, self, G_CALLBACK(update));
}
