#include "app/start.h"

#include "config.h"
#include "gcz-resources.h"
#include "platform/libraries.h"
#include "platform/locale.h"
#include "platform/machine.h"
#include "platform/process.h"
#include "platform/words.h"

#include <glib/gi18n.h>

char *gcz_app_find_data(const char *installed, const char *built)
{
    g_autofree char *program = gcz_platform_executable();
    g_autofree char *folder = g_path_get_dirname(program != NULL ? program : GCZ_BINDIR "/gcudaz");
    g_autofree char *marker = g_build_filename(folder, "meson-info", NULL);
    return g_file_test(marker, G_FILE_TEST_IS_DIR)
               ? g_build_filename(folder, built, NULL)
               : g_build_filename(folder, GCZ_PREFIX_FROM_PROGRAMS, installed, NULL);
}

GStrv gcz_app_init(char *const *argv)
{
    GStrv arguments = gcz_platform_start(argv);
    g_autofree char *translations = gcz_app_find_data("share/locale", "po");
    gcz_platform_adopt_locale(translations);
    /* GLib unpacks it on first use, and gives NULL to a second thread that asks meanwhile. */
    gcz_get_resource();
    return arguments;
}

void gcz_app_be_verbose(void)
{
    g_setenv("G_MESSAGES_DEBUG", G_LOG_DOMAIN, TRUE);
}

char *gcz_app_version(void)
{
    g_autofree char *built =
        g_strdup_printf(_("Kernels built with CUDA %s for compute capabilities %s.\n"),
                        GCZ_TOOLKIT_VERSION, GCZ_ARCHITECTURES);
    return g_strconcat("gcudaz " GCZ_VERSION "\n", built, NULL);
}
