#include "gui/shortcuts.h"

#include <glib/gi18n.h>

/* A row without an action starts a group. */
static const struct {
    const char *title;
    const char *action;
    const char *keys;
} shortcuts[] = {
    {N_("View")},
    {N_("Core"), "win.page(0)", "<Alt>1"},
    {N_("Memory"), "win.page(1)", "<Alt>2"},
    {N_("Performance"), "win.page(2)", "<Alt>3"},
    {N_("Sensors"), "win.page(3)", "<Alt>4"},
    {N_("Health"), "win.page(4)", "<Alt>5"},
    {N_("Next GPU"), "win.next-gpu", "<Primary>g"},
    {N_("Search"), "win.search", "<Primary>f"},
    {N_("Details"), "win.findings", "<Primary>n"},
    {N_("Binary Units"), "win.binary-units", "<Primary>b"},
    {N_("Measure")},
    {N_("Live"), "win.live", "<Primary>l"},
    {N_("Heavy Load"), "win.heavy", "<Primary>h"},
    {N_("Run Once"), "win.run-once", "<Primary>r"},
    {N_("Run on All GPUs"), "win.run-all", "<Primary><Shift>a"},
    {N_("Curves"), "win.curves", "<Primary>u"},
    {N_("Measure Anyway"), "win.force", "<Primary><Shift>l"},
    {N_("Start Check"), "win.check(false)", "<Primary>k"},
    {N_("Check Anyway"), "win.check(true)", "<Primary><Shift>k"},
    {N_("Check All GPUs"), "win.check-all", "<Primary><Shift>h"},
    {N_("Stop"), "win.stop(uint32 0)", "<Primary>period"},
    {N_("Log to CSV…"), "win.log", "<Primary><Shift>g"},
    {N_("Reports")},
    {N_("Export"), "win.export-menu", "<Primary>e"},
    {N_("Save Report"), "win.export::html", "<Primary>s"},
    {N_("Copy as Text"), "win.copy::text", "<Primary><Shift>c"},
    {N_("Copy as Markdown"), "win.copy::markdown", "<Primary><Shift>m"},
    {N_("Open Report…"), "win.open", "<Primary>o"},
    {N_("Paste Report"), "win.paste", "<Primary>v"},
    {N_("View Sample"), "win.sample", "<Primary><Shift>o"},
    {N_("Compare with a File…"), "win.compare('')", "<Primary>d"},
    {N_("Close Report"), "win.close-recording", "<Primary>w"},
    {N_("General")},
    {N_("Menu"), "win.main-menu", "F10"},
    {N_("Copy Diagnosis"), "win.copy-diagnosis", "<Primary><Shift>d"},
    {N_("Restart"), "win.restart", "<Primary><Shift>r"},
    {N_("Keyboard Shortcuts"), "win.shortcuts", "<Primary>question"},
    {N_("About gcudaz"), "win.about", "F1"},
    {N_("Quit"), "win.quit", "<Primary>q"},
};

void gcz_shortcuts_install(GtkApplication *application)
{
    for (gsize i = 0; i < G_N_ELEMENTS(shortcuts); i++) {
        if (shortcuts[i].action != NULL)
            gtk_application_set_accels_for_action(application, shortcuts[i].action,
                                                  (const char *const[]){shortcuts[i].keys, NULL});
    }
}

void gcz_shortcuts_show(GtkWindow *parent)
{
    GtkWidget *section =
        g_object_new(GTK_TYPE_SHORTCUTS_SECTION, "max-height", 12, "visible", TRUE, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(shortcuts);) {
        GtkWidget *group = g_object_new(GTK_TYPE_SHORTCUTS_GROUP, "title", _(shortcuts[i].title),
                                        "visible", TRUE, NULL);
        for (i++; i < G_N_ELEMENTS(shortcuts) && shortcuts[i].action != NULL; i++)
            gtk_container_add(GTK_CONTAINER(group),
                              g_object_new(GTK_TYPE_SHORTCUTS_SHORTCUT, "title",
                                           _(shortcuts[i].title), "accelerator", shortcuts[i].keys,
                                           "visible", TRUE, NULL));
        gtk_container_add(GTK_CONTAINER(section), group);
    }
    GtkWidget *window = g_object_new(GTK_TYPE_SHORTCUTS_WINDOW, "transient-for", parent, "modal",
                                     TRUE, "destroy-with-parent", TRUE, NULL);
    gtk_container_add(GTK_CONTAINER(window), section);
    gtk_widget_show_all(window);
}
