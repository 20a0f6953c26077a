/* What is remembered from one start to the next. Heavy Load is not, on purpose. */
#pragma once

#include <gio/gio.h>

typedef struct {
    GSettings *store; /* NULL where the schema is not installed; nothing is remembered then */
    int width, height;
    gboolean maximized;
    char *page;
    char *gpu; /* a UUID, or empty */
    double interval;
    gboolean binary_units;
} GczSettings;

GczSettings gcz_settings_load(void);

/* Also frees them. */
void gcz_settings_save(GczSettings *settings);

/* Makes GTK follow the desktop's dark preference from now on, which GTK 3 does not by itself. */
void gcz_follow_dark_preference(void);
