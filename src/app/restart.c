#include "app/restart.h"

#include "platform/process.h"
#include "read/load.h"
#include "write/file.h"
#include "write/format.h"

#include <glib/gstdio.h>

#define CARRIED_PREFIX "gcudaz-carried-"

static char *leave_report(const GczReport *report, GError **error)
{
    g_autofree char *path = NULL;
    int file = g_file_open_tmp(CARRIED_PREFIX "XXXXXX.json", &path, error);
    if (file < 0)
        return NULL;
    g_close(file, NULL);
    g_autofree char *text = gcz_format_report(&gcz_formats[GCZ_FORMAT_JSON], report);
    if (gcz_file_write(path, text, error))
        return g_steal_pointer(&path);
    (void)g_unlink(path);
    return NULL;
}

void gcz_app_restart(const char *executable, const GczReport *report, GError **error)
{
    g_autofree char *path = report != NULL ? leave_report(report, error) : NULL;
    if (report != NULL && path == NULL)
        return;
    const char *argv[] = {executable, path != NULL ? "--" GCZ_CARRY_OPTION : NULL, path, NULL};
    gcz_platform_execute((char *const *)argv, error);
    /* The results stay where they are, for whoever starts the program by hand. */
    g_prefix_error(error, "%s%s", path != NULL ? path : "", path != NULL ? ": " : "");
}

GczReport *gcz_app_take_carried(const char *path)
{
    g_autoptr(GPtrArray) reports = gcz_reports_load(path, NULL);
    if (reports == NULL)
        return NULL;
    g_autofree char *name = g_path_get_basename(path);
    if (g_str_has_prefix(name, CARRIED_PREFIX))
        (void)g_unlink(path);
    return gcz_report_ref(reports->pdata[0]);
}
