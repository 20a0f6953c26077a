/* Small widgets and changes that the pages share. Main thread, like all of gui/. */
#pragma once

#include "chart/chart.h"

#include <gtk/gtk.h>

void gcz_add_class(GtkWidget *widget, const char *style_class);

/* A visible label at the start of its space. `style_class` may be NULL. */
GtkWidget *gcz_label_new(const char *text, const char *style_class);

/* One that wraps and can be selected. */
GtkWidget *gcz_paragraph_new(const char *text, const char *style_class);

/* Does nothing if the text is the same, which spares a new layout and the user's selection. */
void gcz_label_set(GtkWidget *label, const char *text);

/* Likewise, and hides the label when there is no text. */
void gcz_label_show_markup(GtkWidget *label, const char *markup);

/* Appends a finding as a paragraph of markup. */
void gcz_markup_finding(GString *markup, const char *severity, const char *title, const char *text);

/* A visible box. */
GtkWidget *gcz_box_new(GtkOrientation orientation, int spacing);
void gcz_container_clear(GtkWidget *container);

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
