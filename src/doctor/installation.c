#include "doctor/installation.h"

#include "device/gpu.h"
#include "platform/libraries.h"
#include "platform/words.h"

#include <glib/gi18n.h>

static void device_nodes(GczChain *chain)
{
    const GczSetup *setup = &chain->setup;
    const char *title = _("Device files");
    /* A working libcuda makes missing files itself, so they are to blame only if it has tried. */
    gboolean tried = chain->loaded && chain->init_error != CUDA_ERROR_STUB_LIBRARY;
    if (!chain->blind || (setup->forbidden_node == NULL && setup->missing_node == NULL))
        gcz_chain_sound(chain, "nodes", title, _("The driver can open those that it needs."));
    else if (setup->forbidden_node != NULL)
        gcz_chain_add(chain, "nodes", title,
                      g_strdup_printf(_("This user may not open %s."), setup->forbidden_node),
                      _("Join the group that owns it, usually “video”, and log in again."));
    else if (!tried || setup->is_container || setup->is_wsl)
        gcz_chain_amiss(chain, "nodes", title,
                        g_strdup_printf(_("%s does not exist."), setup->missing_node));
    else
        gcz_chain_add(chain, "nodes", title,
                      g_strdup_printf(_("%s does not exist."), setup->missing_node),
                      _("Run “sudo nvidia-modprobe -u -c 0”, or restart the computer."));
}

/* The diagnosis is made to be pasted in public, and any folder but the system's own may name a
 * person or a project. Caller frees. */
static char *public_library_path(void)
{
    g_autofree char *path = gcz_platform_library_of(*(void **)&gcz_cuda.Init);
    if (path == NULL)
        return g_strdup(GCZ_CUDA_LIBRARY);
    if (gcz_platform_is_system_library(path))
        return g_steal_pointer(&path);
    g_autofree char *name = g_path_get_basename(path);
    return g_strconcat("…" G_DIR_SEPARATOR_S, name, NULL);
}

static void library(GczChain *chain)
{
    const char *title = _("Driver library");
    if (!chain->loaded) {
        char *evidence = g_strdup(_(GCZ_SAY_NO_LIBRARY));
        if (chain->setup.is_container || chain->setup.is_wsl)
            gcz_chain_amiss(chain, "library", title, evidence);
        else
            gcz_chain_add(chain, "library", title, evidence, _(GCZ_SAY_INSTALL_DRIVER));
        return;
    }
    g_autofree char *path = public_library_path();
    g_autofree char *version = gcz_cuda_library_version();
    g_autofree char *loaded = g_strdup_printf(_("%s was loaded."), path);
    if (chain->init_error == CUDA_ERROR_STUB_LIBRARY)
        gcz_chain_add(
            chain, "library", title,
            g_strjoin(" ", loaded, _("That is the CUDA Toolkit's stub, not the driver."), NULL),
            _(GCZ_SAY_REMOVE_STUB));
    else if (chain->init_error != 0 && version != NULL && chain->module_version != NULL &&
             !g_str_equal(version, chain->module_version))
        gcz_chain_add(chain, "library", title,
                      g_strdup_printf(_("%s Its version is %s, but the kernel module's is %s."),
                                      loaded, version, chain->module_version),
                      _(GCZ_SAY_FINISH_UPDATE));
    else
        gcz_chain_sound(chain, "library", title, loaded);
}

static void visible_devices(GczChain *chain)
{
    const char *title = "CUDA_VISIBLE_DEVICES";
    const char *list = g_getenv(title);
    gboolean hides =
        chain->init_error == CUDA_ERROR_NO_DEVICE || chain->init_error == CUDA_ERROR_INVALID_DEVICE;
    if (list == NULL) {
        gcz_chain_sound(chain, "visible", title, _("It is not set, so every GPU is visible."));
        return;
    }
    g_autoptr(GRegex) uuid = g_regex_new("(?<=GPU-|MIG-)[-0-9a-fA-F]+", G_REGEX_RAW, 0, NULL);
    g_autofree char *shown = g_regex_replace_literal(uuid, list, -1, 0, "…", 0, NULL);
    gcz_chain_add(
        chain, "visible", title,
        g_strdup_printf(_("It is set to “%s”, so CUDA sees only the GPUs named there."), shown),
        hides ? _(GCZ_SAY_UNSET_VISIBLE) : NULL);
}

static void surroundings(GczChain *chain)
{
    const GczSetup *setup = &chain->setup;
    const char *title = _("Container or WSL2");
    gboolean withheld = chain->blind && (!chain->loaded || setup->missing_node != NULL);
    if (setup->is_container)
        gcz_chain_add(chain, "container", title, g_strdup(_("This is a container.")),
                      withheld
                          ? _("It was not given the GPU. Install the NVIDIA Container Toolkit on "
                              "the host, and start it with “--gpus all”.")
                          : NULL);
    else if (setup->is_wsl)
        gcz_chain_add(chain, "container", title, g_strdup(_("This is WSL2.")),
                      withheld
                          ? _("Install or update the NVIDIA driver in Windows, never in Linux, "
                              "then run “wsl --shutdown”.")
                          : NULL);
    else
        gcz_chain_sound(chain, "container", title, _("This is neither."));
}

void gcz_chain_add_installation(GczChain *chain)
{
    if (!chain->setup.is_windows)
        device_nodes(chain);
    library(chain);
    visible_devices(chain);
    if (!chain->setup.is_windows)
        surroundings(chain);
}

void gcz_chain_add_toolkit(GczChain *chain, int driver_version)
{
    int installed = chain->setup.toolkit_version;
    const char *title = _("Installed CUDA Toolkit");
    if (installed == 0) {
        gcz_chain_sound(chain, "toolkit", title,
                        _("None was found. Only compiling CUDA programs needs one."));
        return;
    }
    g_autofree char *has = gcz_cuda_version_text(installed);
    g_autofree char *supports = gcz_cuda_version_text(driver_version);
    g_autofree char *text = g_strdup_printf(
        _("Version %s is installed, and the driver supports up to %s."), has, supports);
    if (installed / 1000 <= driver_version / 1000) {
        gcz_chain_sound(chain, "toolkit", title, text);
        return;
    }
    gcz_chain_amiss(
        chain, "toolkit", title,
        g_strjoin(
            " ", text,
            _("Programs built with it stop with “CUDA driver version is insufficient”. Update "
              "the driver, or install an older toolkit."),
            NULL));
}
