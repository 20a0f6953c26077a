/* Small widgets and changes that the pages share. Main thread, like all of gui/. */
#pragma once

#include "chart/chart.h"
#include "model/verdict.h"

#include <gtk/gtk.h>

void gcz_add_class(GtkWidget *widget, const char *style_class);

/* Gives `widget` this class in place of the one that it was last given here, or none if NULL. */
void gcz_set_mood(GtkWidget *widget, const char *style_class);

/* Both of these are static strings. */
typedef struct {
    const char *icon, *mood;
} GczLook;

#define GCZ_LOOK_BUSY ((GczLook){"content-loading-symbolic", "running"})
GczLook gcz_verdict_look(GczVerdict verdict);
void gcz_image_set(GtkWidget *image, GczLook look);

/* Makes ui/NAME.ui the template of a widget's class, and binds one of its children. */
#define GCZ_TEMPLATE(class, name)                                                                  \
    gtk_widget_class_set_template_from_resource(GTK_WIDGET_CLASS(class),                           \
                                                "/org/gcudaz/GCudaZ/" name ".ui")
#define GCZ_CHILD(class, Type, member)                                                             \
    gtk_widget_class_bind_template_child(GTK_WIDGET_CLASS(class), Type, member)

/* Activates one of the window's actions, if `widget` is in it. Takes a floating `value`. */
void gcz_send_action(GtkWidget *widget, const char *name, GVariant *value);

/* Makes whatever the keyboard reaches in `window` scroll into view. */
void gcz_scroll_to_focus(GtkWindow *window);

/* A visible label at the start of its space. `style_class` may be NULL. */
GtkWidget *gcz_label_new(const char *text, const char *style_class);

/* One that wraps and can be selected. */
GtkWidget *gcz_paragraph_new(const char *text, const char *style_class);

/* Does nothing if the text is the same, which spares a new layout and the user's selection. */
void gcz_label_set(GtkWidget *label, const char *text);

/* Likewise, and hides the label when there is no text. */
void gcz_label_show_markup(GtkWidget *label, const char *markup);

/* These append a paragraph to `markup`: of plain text, unless that is NULL or empty, or a finding.
 */
void gcz_markup_paragraph(GString *markup, const char *text);
void gcz_markup_finding(GString *markup, const char *severity, const char *title, const char *text);

/* A visible box. */
GtkWidget *gcz_box_new(GtkOrientation orientation, int spacing);
void gcz_container_clear(GtkWidget *container);

/* Adds a heading to `parent`, a box, and under it the empty card that is returned. */
GtkWidget *gcz_add_card(GtkWidget *parent, const char *title);

/* Selects the colour that an ink has in the widget's theme. */
void gcz_use_ink(GtkWidget *widget, cairo_t *cr, GczInk ink);

/* Draws lines as the charts do. */
void gcz_stroke(GtkWidget *widget, cairo_t *cr, GczInk ink, const GczPoint *points, guint count);

/* A bar filled from 0 to 1 with `ink`; NAN leaves the space empty. */
GtkWidget *gcz_bar_new(GczInk ink);
void gcz_bar_set(GtkWidget *bar, double fraction);

/* The last few dozen numbers that it was given. */
GtkWidget *gcz_sparkline_new(void);
void gcz_sparkline_add(GtkWidget *sparkline, double number);

/* A sample of a chart's line, for a legend outside it. */
GtkWidget *gcz_swatch_new(guint line);

/* A chart with a read-out under the pointer, which the arrow keys move too. */
GtkWidget *gcz_chart_view_new(int height);

/* Takes `chart`. */
void gcz_chart_view_set(GtkWidget *view, GczChart *chart, const char *name);
