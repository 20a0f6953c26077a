/* The window's one state: what the user has chosen, and what is known. Widgets read it when it
 * emits "changed", and send actions; only actions and the window itself write to it. Main thread.
 *
 * Its other signal is "message" (GtkMessageType, translated text), for what is said once. */
#pragma once

#include "cards/expected.h"
#include "gui/settings.h"
#include "gui/verdicts.h"
#include "model/outline.h"

#include <gtk/gtk.h>

G_DECLARE_FINAL_TYPE(GczUiState, gcz_ui_state, GCZ, UI_STATE, GObject)

struct _GczUiState {
    GObject parent;

    /* Choices. Call gcz_ui_update() after changing one. */
    GczSettings settings;
    gboolean live;
    GczGpuSet heavy, forced;
    double check_seconds;
    gboolean shows_curves, shows_findings, exports_all;
    gboolean searching;
    char *search;      /* folded; never NULL */
    gboolean seen;     /* the window is on screen */
    gboolean restarts; /* the program starts again once the window has closed */

    /* Choices that have their functions below. */
    GczPage page;
    guint gpu;            /* of this computer */
    GczReport *recording; /* shown in place of this computer's GPUs, or NULL */

    /* What is shown. */
    guint position, n_devices;
    GczReport *report;       /* which has the device */
    const GczDevice *device; /* NULL while there is none */
    GczOutline outline;      /* of the device */
    GczExpected expected;    /* likewise */
    GArray *verdicts;        /* of all `n_devices`; see gui/verdicts.h */
    guint source;            /* counts the recordings opened and closed */
    guint judged;            /* counts the verdicts' changes */
    guint epoch;             /* changes with the device or the units: what was drawn is then void */

    /* This computer. */
    GczWork work;
    GArray *own_verdicts;

    /* Private. */
    char *wanted_gpu;
    guint recorded_position;
    GczGpuSet halted;  /* whose failed load has been told */
    gboolean updating; /* or closed */
};

/* Starts the driver. `wanted_gpu` is as on the command line; NULL for the one last shown. */
GczUiState *gcz_ui_state_new(const char *wanted_gpu);

/* Stores the settings and stops the engine. FALSE if a thread is still in the driver. */
gboolean gcz_ui_close(GczUiState *self);

/* Works out what is shown, emits "changed", and tells the engine what is wished of each GPU. */
void gcz_ui_update(GczUiState *self);

/* Calls `update` with `widget` and the state after every change. Returns `widget`. */
GtkWidget *gcz_ui_follow(GczUiState *self, gpointer widget, GCallback update);

/* Likewise, but only while `page` is on screen and there is a device for it to show. */
GtkWidget *gcz_ui_follow_page(GczUiState *self, gpointer page, GCallback update);

void gcz_ui_show_page(GczUiState *self, GczPage page);
void gcz_ui_show_device(GczUiState *self, guint position);

/* `report` may be NULL, to return to this computer. */
void gcz_ui_show_recording(GczUiState *self, const GczReport *report);

/* The status of the GPU on screen; NULL if that is a recording's, or there is none. */
const GczGpuStatus *gcz_ui_gpu_status(const GczUiState *self);

/* Whether a check is running on one of the `n_devices`. */
gboolean gcz_ui_is_checking(const GczUiState *self, guint position);

/* Why there is no device to show and none will come, or NULL. */
const GError *gcz_ui_problem(const GczUiState *self);

/* An array that owns the benchmarks' GczCurves of the device shown. Caller frees. */
GPtrArray *gcz_ui_curves(const GczUiState *self);

/* The name of one of the `n_devices`, cleaned for display. Caller frees. */
char *gcz_ui_device_name(const GczUiState *self, guint position);

/* `text` after the GPU's index if the computer has several. Caller frees. */
char *gcz_ui_about_gpu(const GczUiState *self, guint gpu, const char *text);

/* `message` is translated if it is one of ours. */
void gcz_ui_say(GczUiState *self, GtkMessageType type, const char *message);

/* The name of a page in the settings and in the window's stack, and the page of such a name. */
const char *gcz_page_name(GczPage page);
GczPage gcz_page_named(const char *name);
