/* A chart on Cairo and Pango. */
#include "gui/widgets.h"

#include <math.h>

#define KEY_STEP 12
#define MAX_LAYOUTS 64

typedef struct {
    GczCanvas canvas;
    GtkWidget *area;
    cairo_t *cr; /* while it is drawn */
    GczChart *chart;
    double pointer_x;
    GHashTable *layouts; /* by text: shaping the same ticks again would be most of a redraw */
} View;

static void free_view(gpointer data)
{
    View *view = data;
    g_clear_pointer(&view->chart, gcz_chart_free);
    g_hash_table_unref(view->layouts);
    g_free(view);
}

static PangoLayout *layout_of(View *view, const char *text)
{
    PangoLayout *layout = g_hash_table_lookup(view->layouts, text);
    if (layout != NULL)
        return layout;
    if (g_hash_table_size(view->layouts) == MAX_LAYOUTS)
        g_hash_table_remove_all(view->layouts);
    layout = gtk_widget_create_pango_layout(view->area, text);
    g_hash_table_insert(view->layouts, g_strdup(text), layout);
    return layout;
}

static GczPoint size_of_text(View *view, const char *text)
{
    int width = 0;
    int height = 0;
    pango_layout_get_pixel_size(layout_of(view, text), &width, &height);
    return (GczPoint){width, height};
}

static void stroke(GczCanvas *canvas, GczInk ink, const GczPoint *points, guint count)
{
    View *view = (View *)canvas;
    gcz_stroke(view->area, view->cr, ink, points, count);
}

static void fill(GczCanvas *canvas, GczInk ink, GczPoint corner, GczPoint size)
{
    View *view = (View *)canvas;
    gcz_use_ink(view->area, view->cr, ink);
    cairo_rectangle(view->cr, corner.x, corner.y, size.x, size.y);
    cairo_fill(view->cr);
}

static void text(GczCanvas *canvas, GczInk ink, GczPoint at, double align, const char *words)
{
    View *view = (View *)canvas;
    GczPoint size = size_of_text(view, words);
    gcz_use_ink(view->area, view->cr, ink);
    cairo_move_to(view->cr, round(at.x - align * size.x), round(at.y - size.y / 2));
    pango_cairo_show_layout(view->cr, layout_of(view, words));
    cairo_new_path(view->cr);
}

static double text_width(GczCanvas *canvas, const char *words)
{
    return size_of_text((View *)canvas, words).x;
}

static gboolean on_draw(GtkWidget *area, cairo_t *cr, View *view)
{
    GczPoint size = {gtk_widget_get_allocated_width(area), gtk_widget_get_allocated_height(area)};
    view->cr = cr;
    view->canvas.line_height = size_of_text(view, "0").y;
    if (view->chart != NULL)
        gcz_chart_paint(view->chart, &view->canvas, size, view->pointer_x);
    if (gtk_widget_has_visible_focus(area))
        gtk_render_focus(gtk_widget_get_style_context(area), cr, 0, 0, size.x, size.y);
    return FALSE;
}

static gboolean on_event(GtkWidget *area, GdkEvent *event, View *view)
{
    double width = gtk_widget_get_allocated_width(area);
    guint key = event->type == GDK_KEY_PRESS ? event->key.keyval : 0;
    gboolean arrow = key == GDK_KEY_Left || key == GDK_KEY_Right;
    if (event->type == GDK_MOTION_NOTIFY || event->type == GDK_ENTER_NOTIFY)
        gdk_event_get_coords(event, &view->pointer_x, NULL);
    else if (arrow)
        view->pointer_x =
            fmax(0, fmin(view->pointer_x + (key == GDK_KEY_Left ? -KEY_STEP : KEY_STEP), width));
    else if (event->type == GDK_LEAVE_NOTIFY || event->type == GDK_FOCUS_CHANGE)
        view->pointer_x = NAN;
    else
        return GDK_EVENT_PROPAGATE;
    gtk_widget_queue_draw(area);
    return arrow;
}

GtkWidget *gcz_chart_view_new(int height)
{
    GtkWidget *area = g_object_new(GTK_TYPE_DRAWING_AREA, "height-request", height, "hexpand", TRUE,
                                   "can-focus", TRUE, "visible", TRUE, NULL);
    View *view = g_new(View, 1);
    *view =
        (View){{stroke, fill, text, text_width},
               area,
               .pointer_x = NAN,
               .layouts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref)};
    g_object_set_data_full(G_OBJECT(area), "view", view, free_view);
    gcz_add_class(area, "small");
    atk_object_set_role(gtk_widget_get_accessible(area), ATK_ROLE_CHART);
    gtk_widget_add_events(area,
                          GDK_POINTER_MOTION_MASK | GDK_ENTER_NOTIFY_MASK | GDK_LEAVE_NOTIFY_MASK);
    g_signal_connect(area, "draw", G_CALLBACK(on_draw), view);
    g_signal_connect(area, "event", G_CALLBACK(on_event), view);
    return area;
}

void gcz_chart_view_set(GtkWidget *view, GczChart *chart, const char *name)
{
    View *own = g_object_get_data(G_OBJECT(view), "view");
    g_clear_pointer(&own->chart, gcz_chart_free);
    own->chart = chart;
    g_autofree char *description = gcz_chart_describe(chart);
    AtkObject *accessible = gtk_widget_get_accessible(view);
    if (g_strcmp0(atk_object_get_name(accessible), name) != 0)
        atk_object_set_name(accessible, name);
    if (g_strcmp0(atk_object_get_description(accessible), description) != 0)
        atk_object_set_description(accessible, description);
    gtk_widget_queue_draw(view);
}
