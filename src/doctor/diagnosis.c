#include "doctor/diagnosis.h"

#include "bench/vector-add.h"
#include "config.h"
#include "model/error.h"
#include "model/text.h"

#include <glib/gi18n.h>

typedef struct {
    GczLab *lab;
    GczSetup setup;
    char *module_version;
    int init_error;  /* of cuInit; 0 if it worked or was never reached */
    gboolean blind;  /* the driver sees no GPU, so anything about the machine may be the cause */
    gboolean loaded; /* libcuda is */
    GPtrArray *links;
} Chain;

#define INSTALL_DRIVER                                                                             \
    _("Install the NVIDIA driver from your distribution, then restart the computer.")

/* A link with a `remedy` is broken. Takes `evidence`. */
static void add_link(Chain *chain, const char *id, const char *title, char *evidence,
                     const char *remedy)
{
    g_autofree char *owned = evidence;
    g_autofree char *joined = g_strjoin(" ", owned, remedy, NULL);
    /* This is made to be pasted in public. */
    g_autoptr(GString) text = g_string_new(joined);
    g_autofree char *home = g_strconcat(g_get_home_dir(), "/", NULL);
    if (strlen(home) > 2)
        g_string_replace(text, home, "~/", 0);
    g_autofree char *clean = gcz_text_clean(g_strchomp(text->str));

    GczSeverity broken =
        gcz_diagnosis_fault(chain->links) == NULL ? GCZ_SEVERITY_FAULT : GCZ_SEVERITY_WARNING;
    gcz_findings_add(chain->links, id, remedy != NULL ? broken : GCZ_SEVERITY_NOTE, title, clean);
}

static void sound(Chain *chain, const char *id, const char *title, const char *evidence)
{
    add_link(chain, id, title, g_strdup(evidence), NULL);
}

/* A link that is amiss, but only because of another. Takes `evidence`. */
static void amiss(Chain *chain, const char *id, const char *title, char *evidence)
{
    add_link(chain, id, title, evidence, NULL);
    ((GczFinding *)chain->links->pdata[chain->links->len - 1])->severity = GCZ_SEVERITY_WARNING;
}

static void pci_bus(Chain *chain)
{
    const GczSetup *setup = &chain->setup;
    const char *title = _("NVIDIA hardware");
    g_autoptr(GString) addresses = g_string_new(NULL);
    for (guint i = 0; i < setup->cards->len; i++)
        gcz_text_append_item(addresses, ", ", g_array_index(setup->cards, GczPciCard, i).address);
    if (addresses->len > 0)
        add_link(chain, "pci", title, g_strdup_printf(_("On the PCI bus: %s."), addresses->str),
                 NULL);
    else if (setup->is_tegra || setup->is_wsl || !setup->has_pci_bus || !chain->blind)
        sound(chain, "pci", title, _("The GPU is not on a PCI bus that can be seen from here."));
    else
        add_link(chain, "pci", title, g_strdup(_("There is no NVIDIA GPU on the PCI bus.")),
                 _("CUDA needs one. If one is fitted, check that it is seated, powered and enabled "
                   "in the firmware; a virtual machine needs it passed through."));
}

static void kernel_module(Chain *chain)
{
    const GczSetup *setup = &chain->setup;
    const char *title = _("Kernel module");
    const char *foreign_driver =
        setup->cards->len > 0 ? g_array_index(setup->cards, GczPciCard, 0).foreign_driver : NULL;
    if (chain->module_version != NULL)
        add_link(chain, "module", title,
                 g_strdup_printf(_("Version %s is loaded."), chain->module_version), NULL);
    else if (setup->is_tegra || setup->is_wsl || !chain->blind)
        sound(chain, "module", title, _("Its version cannot be read here."));
    else if (foreign_driver != NULL)
        add_link(chain, "module", title,
                 g_strdup_printf(_("The GPU is held by the “%s” driver, which has no CUDA."),
                                 foreign_driver),
                 g_str_has_prefix(foreign_driver, "vfio")
                     ? _("It is reserved for a virtual machine; run gcudaz there.")
                     : INSTALL_DRIVER);
    else
        add_link(chain, "module", title, g_strdup(_("The nvidia module is not loaded.")),
                 chain->loaded ? _("Run “sudo modprobe nvidia”. If that fails after a kernel "
                                   "update or under Secure Boot, reinstall the driver so that its "
                                   "module is built and signed.")
                               : INSTALL_DRIVER);
}

static void device_nodes(Chain *chain)
{
    const GczSetup *setup = &chain->setup;
    const char *title = _("Device files");
    /* A working libcuda makes missing files itself, so they are to blame only if it has tried. */
    gboolean tried = chain->loaded && chain->init_error != CUDA_ERROR_STUB_LIBRARY;
    if (!chain->blind || (setup->forbidden_node == NULL && setup->missing_node == NULL))
        sound(chain, "nodes", title, _("The driver can open those that it needs."));
    else if (setup->forbidden_node != NULL)
        add_link(chain, "nodes", title,
                 g_strdup_printf(_("This user may not open %s."), setup->forbidden_node),
                 _("Join the group that owns it, usually “video”, and log in again."));
    else if (!tried || setup->is_container || setup->is_wsl)
        amiss(chain, "nodes", title, g_strdup_printf(_("%s does not exist."), setup->missing_node));
    else
        add_link(chain, "nodes", title,
                 g_strdup_printf(_("%s does not exist."), setup->missing_node),
                 _("Run “sudo nvidia-modprobe -u -c 0”, or restart the computer."));
}

static void library(Chain *chain)
{
    const char *title = _("Driver library");
    if (!chain->loaded) {
        char *evidence = g_strdup(_("NVIDIA's driver library, libcuda.so.1, was not found."));
        if (chain->setup.is_container || chain->setup.is_wsl)
            amiss(chain, "library", title, evidence);
        else
            add_link(chain, "library", title, evidence, INSTALL_DRIVER);
        return;
    }
    g_autofree char *path = gcz_platform_library_of(*(void **)&gcz_cuda.Init);
    g_autofree char *version = gcz_cuda_library_version();
    g_autofree char *loaded =
        g_strdup_printf(_("%s was loaded."), path != NULL ? path : "libcuda.so.1");
    if (chain->init_error == CUDA_ERROR_STUB_LIBRARY)
        add_link(
            chain, "library", title,
            g_strjoin(" ", loaded, _("That is the CUDA Toolkit's stub, not the driver."), NULL),
            _("Remove the “stubs” folder from LD_LIBRARY_PATH and from /etc/ld.so.conf.d."));
    else if (chain->init_error != 0 && version != NULL && chain->module_version != NULL &&
             !g_str_equal(version, chain->module_version))
        add_link(chain, "library", title,
                 g_strdup_printf(_("%s Its version is %s, but the kernel module's is %s."), loaded,
                                 version, chain->module_version),
                 _("Restart the computer to finish the driver update, and remove any stray copy of "
                   "libcuda."));
    else
        sound(chain, "library", title, loaded);
}

static void visible_devices(Chain *chain)
{
    const char *title = "CUDA_VISIBLE_DEVICES";
    const char *list = g_getenv(title);
    gboolean hides =
        chain->init_error == CUDA_ERROR_NO_DEVICE || chain->init_error == CUDA_ERROR_INVALID_DEVICE;
    if (list == NULL) {
        sound(chain, "visible", title, _("It is not set, so every GPU is visible."));
        return;
    }
    g_autoptr(GRegex) uuid = g_regex_new("(?<=GPU-|MIG-)[-0-9a-fA-F]+", G_REGEX_RAW, 0, NULL);
    g_autofree char *shown = g_regex_replace_literal(uuid, list, -1, 0, "…", 0, NULL);
    add_link(
        chain, "visible", title,
        g_strdup_printf(_("It is set to “%s”, so CUDA sees only the GPUs named there."), shown),
        hides ? _("That leaves none. Unset it with “unset CUDA_VISIBLE_DEVICES”.") : NULL);
}

static void surroundings(Chain *chain)
{
    const GczSetup *setup = &chain->setup;
    const char *title = _("Container or WSL2");
    gboolean withheld = chain->blind && (!chain->loaded || setup->missing_node != NULL);
    if (setup->is_container)
        add_link(chain, "container", title, g_strdup(_("This is a container.")),
                 withheld ? _("It was not given the GPU. Install the NVIDIA Container Toolkit on "
                              "the host, and start it with “--gpus all”.")
                          : NULL);
    else if (setup->is_wsl)
        add_link(chain, "container", title, g_strdup(_("This is WSL2.")),
                 withheld ? _("Install or update the NVIDIA driver in Windows, never in Linux, "
                              "then run “wsl --shutdown”.")
                          : NULL);
    else
        sound(chain, "container", title, _("This is neither."));
}

/* Adds the link, broken if `*problem` is set, which says its own cause and remedy. */
static gboolean attempt(Chain *chain, const char *id, const char *title, const char *evidence,
                        const GError *problem)
{
    if (problem != NULL)
        add_link(chain, id, title, gcz_translate(problem->message), "");
    else
        sound(chain, id, title, evidence);
    return problem == NULL;
}

static void try_gpu(Chain *chain, guint index, GError **problem)
{
    GczLab *lab = chain->lab;
    const GczGpu *gpu = lab->gpus->pdata[index];
    g_autofree char *made = g_strdup_printf(_("One was made on GPU %u, %s."), index, gpu->name);
    g_autoptr(GczSession) session = gcz_session_open(gpu, lab->host, lab->cancellable, problem);
    if (!attempt(chain, "context", _("CUDA context"), made, *problem))
        return;
    g_autofree char *built =
        g_strdup_printf(_("They loaded; CUDA %s built them."), GCZ_TOOLKIT_VERSION);
    gcz_session_kernel(session, GCZ_MODULE_MEMORY, "vector_add", problem);
    if (!attempt(chain, "kernels", _("Kernels"), built, *problem))
        return;
    gcz_vector_add(session, problem);
    attempt(chain, "addition", _("Vector Addition"), _("Every sum was right."), *problem);
}

static void toolkit(Chain *chain, int driver_version)
{
    int installed = chain->setup.toolkit_version;
    const char *title = _("Installed CUDA Toolkit");
    if (installed == 0) {
        sound(chain, "toolkit", title,
              _("None was found. Only compiling CUDA programs needs one."));
        return;
    }
    g_autofree char *has = gcz_cuda_version_text(installed);
    g_autofree char *supports = gcz_cuda_version_text(driver_version);
    g_autofree char *text = g_strdup_printf(
        _("Version %s is installed, and the driver supports up to %s."), has, supports);
    if (installed / 1000 <= driver_version / 1000) {
        sound(chain, "toolkit", title, text);
        return;
    }
    g_autofree char *warning = g_strjoin(
        " ", text,
        _("Programs built with it stop with “CUDA driver version is insufficient”. Update "
          "the driver, or install an older toolkit."),
        NULL);
    gcz_findings_add(chain->links, "toolkit", GCZ_SEVERITY_WARNING, title, warning);
}

static gboolean sees_no_gpu(int init_error)
{
    return init_error == CUDA_ERROR_NO_DEVICE || init_error == CUDA_ERROR_UNKNOWN ||
           init_error == CUDA_ERROR_NOT_INITIALIZED || init_error == CUDA_ERROR_OPERATING_SYSTEM ||
           init_error == CUDA_ERROR_STUB_LIBRARY;
}

gboolean gcz_job_diagnose(GczLab *lab, const GczJob *job, GError **error)
{
    g_autofree char *module_version = gcz_platform_module_version(lab->host);
    g_auto(GczSetup) setup = gcz_platform_setup(lab->host);
    const GError *start_problem = lab->gpus == NULL ? lab->fatal : NULL;
    Chain chain = {lab, setup, module_version, .loaded = gcz_cuda.Init != NULL,
                   .links = gcz_findings_new()};
    if (start_problem != NULL && start_problem->domain == GCZ_CUDA_ERROR)
        chain.init_error = start_problem->code;
    chain.blind = !chain.loaded || sees_no_gpu(chain.init_error);

    pci_bus(&chain);
    kernel_module(&chain);
    device_nodes(&chain);
    library(&chain);
    visible_devices(&chain);
    surroundings(&chain);

    g_autoptr(GError) problem = NULL;
    g_autofree char *found =
        g_strdup_printf(_("GPUs found: %u."), lab->gpus != NULL ? lab->gpus->len : 0);
    if (chain.loaded && attempt(&chain, "init", _("Starting CUDA"), found, start_problem))
        try_gpu(&chain, job->gpus != 0 ? (guint)__builtin_ctzll(job->gpus) : 0, &problem);
    int version = 0;
    if (chain.loaded && chain.init_error != CUDA_ERROR_STUB_LIBRARY &&
        gcz_cuda.DriverGetVersion != NULL && gcz_cuda.DriverGetVersion(&version) == CUDA_SUCCESS)
        toolkit(&chain, version);

    g_clear_pointer(&lab->diagnosis, g_ptr_array_unref);
    lab->diagnosis = chain.links;
    return gcz_pass_on_if_fatal(&problem, error);
}

const GczFinding *gcz_diagnosis_fault(const GPtrArray *diagnosis)
{
    for (guint i = 0; i < diagnosis->len; i++) {
        const GczFinding *link = diagnosis->pdata[i];
        if (link->severity == GCZ_SEVERITY_FAULT)
            return link;
    }
    return NULL;
}

char *gcz_diagnosis_to_text(const GPtrArray *diagnosis)
{
    static const char *const tags[GCZ_N_SEVERITIES] = {"[ ok ]", "[warn]", "[FAIL]"};
    g_autofree char *os = gcz_platform_os_version();
    GString *text = g_string_new(NULL);
    g_string_append_printf(text, "gcudaz %s, %s\n\n", GCZ_VERSION, os);
    for (guint i = 0; i < diagnosis->len; i++) {
        const GczFinding *link = diagnosis->pdata[i];
        g_string_append_printf(text, "%s %s: %s\n", tags[link->severity], link->title, link->text);
    }
    const GczFinding *fault = gcz_diagnosis_fault(diagnosis);
    g_string_append_c(text, '\n');
    if (fault != NULL)
        g_string_append_printf(text, _("The first broken link: %s. %s"), fault->title, fault->text);
    else
        g_string_append(text, _("CUDA works here."));
    g_string_append_c(text, '\n');
    return g_string_free(text, FALSE);
}
