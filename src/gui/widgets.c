#include "gui/widgets.h"

#include "model/text.h"

#include <math.h>

#define SPARK_POINTS 30
#define PARAGRAPH_BREAK "\n<span size=\"30%\">\n</span>"

void gcz_add_class(GtkWidget *widget, const char *style_class)
{
    if (style_class != NULL)
        gtk_style_context_add_class(gtk_widget_get_style_context(widget), style_class);
}

void gcz_set_mood(GtkWidget *widget, const char *style_class)
{
    const char *before = g_object_get_data(G_OBJECT(widget), "mood");
    if (g_strcmp0(before, style_class) == 0)
        return;
    if (before != NULL)
        gtk_style_context_remove_class(gtk_widget_get_style_context(widget), before);
    gcz_add_class(widget, style_class);
    g_object_set_data(G_OBJECT(widget), "mood", (gpointer)style_class);
}

GczLook gcz_verdict_look(GczVerdict verdict)
{
    static const GczLook looks[GCZ_N_VERDICTS] = {
        [GCZ_VERDICT_NONE] = {"dialog-question-symbolic", "unknown"},
        [GCZ_VERDICT_NORMAL] = {"object-select-symbolic", "sound"},
        [GCZ_VERDICT_UNJUDGED] = {"dialog-question-symbolic", "unknown"},
        [GCZ_VERDICT_WARNING] = {"dialog-warning-symbolic", "doubtful"},
        [GCZ_VERDICT_FAULT] = {"dialog-error-symbolic", "fault"},
    };
    return looks[verdict];
}

void gcz_image_set(GtkWidget *image, GczLook look)
{
    const char *before = NULL;
    if (gtk_image_get_storage_type(GTK_IMAGE(image)) == GTK_IMAGE_ICON_NAME)
        gtk_image_get_icon_name(GTK_IMAGE(image), &before, NULL);
    if (g_strcmp0(before, look.icon) != 0)
        g_object_set(image, "icon-name", look.icon, NULL);
    gcz_set_mood(image, look.mood);
    /* A word beside it says the same; the icon's own name, such as "Play", would mislead. */
    if (before == NULL)
        atk_object_set_name(gtk_widget_get_accessible(image), "");
}

void gcz_send_action(GtkWidget *widget, const char *name, GVariant *value)
{
    g_autoptr(GVariant) held = value != NULL ? g_variant_ref_sink(value) : NULL;
    GtkWidget *window = gtk_widget_get_toplevel(widget);
    if (G_IS_ACTION_GROUP(window))
        g_action_group_activate_action(G_ACTION_GROUP(window), name, held);
}

static void on_focus_moved(GtkWindow *window, GtkWidget *focus)
{
    GtkWidget *viewport = focus != NULL ? gtk_widget_get_ancestor(focus, GTK_TYPE_VIEWPORT) : NULL;
    int x = 0;
    int y = 0;
    if (viewport == NULL || !gtk_window_get_focus_visible(window) ||
        !gtk_widget_translate_coordinates(focus, gtk_bin_get_child(GTK_BIN(viewport)), 0, 0, &x,
                                          &y))
        return;
    gtk_adjustment_clamp_page(gtk_scrollable_get_hadjustment(GTK_SCROLLABLE(viewport)), x,
                              x + gtk_widget_get_allocated_width(focus));
    gtk_adjustment_clamp_page(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(viewport)), y,
                              y + gtk_widget_get_allocated_height(focus));
}

void gcz_scroll_to_focus(GtkWindow *window)
{
    g_signal_connect_after(window, "set-focus", G_CALLBACK(on_focus_moved), NULL);
}

GtkWidget *gcz_label_new(const char *text, const char *style_class)
{
    GtkWidget *label =
        g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "visible", TRUE, NULL);
    gcz_add_class(label, style_class);
    return label;
}

GtkWidget *gcz_paragraph_new(const char *text, const char *style_class)
{
    GtkWidget *label = gcz_label_new(text, style_class);
    g_object_set(label, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "selectable", TRUE, NULL);
    return label;
}

void gcz_label_set(GtkWidget *label, const char *text)
{
    if (!g_str_equal(gtk_label_get_label(GTK_LABEL(label)), text))
        gtk_label_set_label(GTK_LABEL(label), text);
}

void gcz_label_show_markup(GtkWidget *label, const char *markup)
{
    gtk_label_set_use_markup(GTK_LABEL(label), TRUE);
    gcz_label_set(label, markup);
    gtk_widget_set_visible(label, *markup != '\0');
}

void gcz_markup_paragraph(GString *markup, const char *text)
{
    g_autofree char *paragraph = g_markup_escape_text(text != NULL ? text : "", -1);
    if (*paragraph != '\0')
        gcz_text_append_item(markup, PARAGRAPH_BREAK, paragraph);
}

void gcz_markup_finding(GString *markup, const char *severity, const char *title, const char *text)
{
    g_autofree char *paragraph =
        g_markup_printf_escaped("<b>%s: %s.</b> %s", severity, title, text);
    gcz_text_append_item(markup, PARAGRAPH_BREAK, paragraph);
}

GtkWidget *gcz_box_new(GtkOrientation orientation, int spacing)
{
    return g_object_new(GTK_TYPE_BOX, "orientation", orientation, "spacing", spacing, "visible",
                        TRUE, NULL);
}

static void destroy_child(GtkWidget *child, gpointer unused)
{
    gtk_widget_destroy(child);
}

void gcz_container_clear(GtkWidget *container)
{
    gtk_container_foreach(GTK_CONTAINER(container), destroy_child, NULL);
}

GtkWidget *gcz_add_card(GtkWidget *parent, const char *title)
{
    GtkWidget *card = gcz_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gcz_add_class(card, "card");
    atk_object_set_name(gtk_widget_get_accessible(card), title);
    atk_object_set_role(gtk_widget_get_accessible(card), ATK_ROLE_PANEL);
    gtk_container_add(GTK_CONTAINER(parent), gcz_label_new(title, "heading"));
    gtk_container_add(GTK_CONTAINER(parent), card);
    return card;
}

static GdkRGBA ink_colour(GtkWidget *widget, GczInk ink)
{
    /* From GCZ_INK_LINE on, for a light theme and for a dark one. */
    static const char *const inks[2][GCZ_INK_WRONG + 1 - GCZ_INK_LINE] = {
        {"#1c71d8", "#c64600", "#1b8553", "#9141ac", "#57c48b", "#c01c28"},
        {"#62a0ea", "#ffa348", "#57e389", "#dc8add", "#26845a", "#ff6b66"}};
    GtkStyleContext *style = gtk_widget_get_style_context(widget);
    GdkRGBA colour;
    gtk_style_context_get_color(style, gtk_style_context_get_state(style), &colour);
    gboolean dark_theme = colour.red + colour.green + colour.blue > 1.5;
    if (ink >= GCZ_INK_LINE)
        gdk_rgba_parse(&colour, inks[dark_theme][ink - GCZ_INK_LINE]);
    else if (ink == GCZ_INK_PAPER)
        gtk_style_context_lookup_color(style, "theme_base_color", &colour);
    else if (ink != GCZ_INK_TEXT)
        colour.alpha *= ink == GCZ_INK_DIM ? 0.7 : 0.13;
    return colour;
}

void gcz_use_ink(GtkWidget *widget, cairo_t *cr, GczInk ink)
{
    GdkRGBA colour = ink_colour(widget, ink);
    gdk_cairo_set_source_rgba(cr, &colour);
}

void gcz_stroke(GtkWidget *widget, cairo_t *cr, GczInk ink, const GczPoint *points, guint count)
{
    const double *dashes = ink > GCZ_INK_LINE ? gcz_line_dashes[ink - GCZ_INK_LINE] : NULL;
    gcz_use_ink(widget, cr, ink);
    cairo_set_line_width(cr, ink >= GCZ_INK_LINE ? 1.75 : 1);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_BEVEL);
    cairo_set_dash(cr, dashes, dashes != NULL ? 2 : 0, 0);
    cairo_new_path(cr);
    for (guint i = 0; i < count; i++)
        cairo_line_to(cr, points[i].x, points[i].y);
    cairo_stroke(cr);
}

typedef struct {
    GczInk ink;
    double numbers[SPARK_POINTS];
    guint count;
} Drawing;

static Drawing *drawing_of(GtkWidget *widget)
{
    return g_object_get_data(G_OBJECT(widget), "drawing");
}

/* These only repeat what a label beside them says, so a screen reader is told to skip them. */
static GtkWidget *new_drawing(GCallback draw, GczInk ink, int width, int height)
{
    GtkWidget *area = g_object_new(GTK_TYPE_DRAWING_AREA, "width-request", width, "height-request",
                                   height, "valign", GTK_ALIGN_CENTER, "visible", TRUE, NULL);
    Drawing *drawing = g_new(Drawing, 1);
    *drawing = (Drawing){ink, {NAN}};
    g_object_set_data_full(G_OBJECT(area), "drawing", drawing, g_free);
    g_signal_connect(area, "draw", draw, drawing);
    gtk_widget_set_has_window(area, FALSE);
    atk_object_set_role(gtk_widget_get_accessible(area), ATK_ROLE_FILLER);
    return area;
}

static gboolean draw_bar(GtkWidget *area, cairo_t *cr, const Drawing *drawing)
{
    double width = gtk_widget_get_allocated_width(area);
    double height = gtk_widget_get_allocated_height(area);
    for (int layer = 0; layer < 2 && !isnan(drawing->numbers[0]); layer++) {
        gcz_use_ink(area, cr, layer == 0 ? GCZ_INK_GRID : drawing->ink);
        cairo_rectangle(
            cr, 0, 0, layer == 0 ? width : round(width * CLAMP(drawing->numbers[0], 0, 1)), height);
        cairo_fill(cr);
    }
    return FALSE;
}

GtkWidget *gcz_bar_new(GczInk ink)
{
    return new_drawing(G_CALLBACK(draw_bar), ink, 56, 6);
}

void gcz_bar_set(GtkWidget *bar, double fraction)
{
    double *shown = &drawing_of(bar)->numbers[0];
    if (isnan(fraction) ? isnan(*shown) : fabs(fraction - *shown) < 0.002)
        return;
    *shown = fraction;
    gtk_widget_queue_draw(bar);
}

/* The scale is never finer than a tenth of the value, so that a steady rate looks steady. */
static gboolean draw_sparkline(GtkWidget *area, cairo_t *cr, const Drawing *drawing)
{
    double least = NAN;
    double most = NAN;
    for (guint i = 0; i < drawing->count; i++) {
        least = fmin(least, drawing->numbers[i]);
        most = fmax(most, drawing->numbers[i]);
    }
    double range = fmax(most - least, 0.1 * most);
    double step = (gtk_widget_get_allocated_width(area) - 1.0) / (SPARK_POINTS - 1);
    double height = gtk_widget_get_allocated_height(area);
    GczPoint points[SPARK_POINTS];
    for (guint i = 0; i < drawing->count; i++)
        points[i] = (GczPoint){step * (SPARK_POINTS - drawing->count + i),
                               height / 2 - (height - 3) *
                                                (drawing->numbers[i] - (least + most) / 2) / range};
    if (drawing->count > 1 && range > 0)
        gcz_stroke(area, cr, drawing->ink, points, drawing->count);
    return FALSE;
}

GtkWidget *gcz_sparkline_new(void)
{
    return new_drawing(G_CALLBACK(draw_sparkline), GCZ_INK_DIM, 52, 16);
}

void gcz_sparkline_add(GtkWidget *sparkline, double number)
{
    Drawing *drawing = drawing_of(sparkline);
    if (drawing->count == SPARK_POINTS)
        memmove(drawing->numbers, drawing->numbers + 1, --drawing->count * sizeof number);
    drawing->numbers[drawing->count++] = number;
    gtk_widget_queue_draw(sparkline);
}

static gboolean draw_swatch(GtkWidget *area, cairo_t *cr, const Drawing *drawing)
{
    gcz_stroke(area, cr, drawing->ink,
               (GczPoint[]){{0, 2}, {gtk_widget_get_allocated_width(area), 2}}, 2);
    return FALSE;
}

GtkWidget *gcz_swatch_new(guint line)
{
    return new_drawing(G_CALLBACK(draw_swatch), GCZ_INK_LINE + line, 18, 4);
}
