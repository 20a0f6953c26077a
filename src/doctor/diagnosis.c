#include "doctor/diagnosis.h"

#include "bench/vector-add.h"
#include "config.h"
#include "doctor/hardware.h"
#include "doctor/installation.h"
#include "model/error.h"

#include <glib/gi18n.h>

/* Adds the link, broken if `*problem` is set, which says its own cause and remedy. */
static gboolean attempt(GczChain *chain, const char *id, const char *title, const char *evidence,
                        const GError *problem)
{
    if (problem != NULL)
        gcz_chain_add(chain, id, title, gcz_translate(problem->message), "");
    else
        gcz_chain_sound(chain, id, title, evidence);
    return problem == NULL;
}

/* With several GPUs, each title says which one it is about. */
static gboolean attempt_on(GczChain *chain, const GczGpu *gpu, const char *id, const char *title,
                           const char *evidence, const GError *problem)
{
    g_autofree char *numbered = g_strdup_printf(_("%s, GPU %d"), title, gpu->index);
    return attempt(chain, id, chain->gpus->len > 1 ? numbered : title, evidence, problem);
}

static void try_gpu(GczChain *chain, const GczLab *lab, const GczGpu *gpu, GError **problem)
{
    g_autofree char *made =
        g_strdup_printf(_("One was made on GPU %u, %s."), (guint)gpu->index, gpu->name);
    g_autoptr(GczSession) session = gcz_session_open(gpu, lab->host, lab->cancellable, problem);
    if (!attempt_on(chain, gpu, "context", _("CUDA context"), made, *problem))
        return;
    g_autofree char *built =
        g_strdup_printf(_("They loaded; CUDA %s built them."), GCZ_TOOLKIT_VERSION);
    gcz_session_kernel(session, GCZ_MODULE_MEMORY, "vector_add", problem);
    if (!attempt_on(chain, gpu, "kernels", _("Kernels"), built, *problem))
        return;
    gcz_vector_add(session, problem);
    attempt_on(chain, gpu, "addition", _("Vector Addition"), _("Every sum was right."), *problem);
}

/* Goes on after a GPU that fails. `fatal` gets the first error that the lab must know of. */
static void try_gpus(GczChain *chain, GczLab *lab, GczGpuSet chosen, GError **fatal)
{
    for (guint i = 0; i < MIN(chain->gpus->len, GCZ_MAX_GPUS) && !gcz_error_is_cancelled(*fatal);
         i++) {
        if (chosen != 0 && !(chosen & GCZ_GPU(i)))
            continue;
        g_autoptr(GError) problem = NULL;
        try_gpu(chain, lab, chain->gpus->pdata[i], &problem);
        if (*fatal == NULL)
            gcz_pass_on_if_fatal(&problem, fatal);
        gcz_lab_publish(lab);
    }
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
    GczChain chain = {lab->gpus,
                      setup,
                      module_version,
                      gcz_platform_module_is_open(lab->host),
                      .loaded = gcz_cuda.Init != NULL,
                      .links = gcz_findings_new()};
    if (start_problem != NULL && start_problem->domain == GCZ_CUDA_ERROR)
        chain.init_error = start_problem->code;
    chain.blind = !chain.loaded || sees_no_gpu(chain.init_error);

    gcz_chain_add_hardware(&chain);
    gcz_chain_add_installation(&chain);

    g_autoptr(GError) problem = NULL;
    g_autofree char *found =
        g_strdup_printf(_("GPUs found: %u."), lab->gpus != NULL ? lab->gpus->len : 0);
    if (chain.loaded && attempt(&chain, "init", _("Starting CUDA"), found, start_problem) &&
        lab->gpus != NULL) {
        gcz_chain_add_missing_cards(&chain);
        try_gpus(&chain, lab, job->gpus, &problem);
    }
    int version = 0;
    if (chain.loaded && chain.init_error != CUDA_ERROR_STUB_LIBRARY &&
        gcz_cuda.DriverGetVersion != NULL && gcz_cuda.DriverGetVersion(&version) == CUDA_SUCCESS)
        gcz_chain_add_toolkit(&chain, version);

    g_clear_pointer(&lab->diagnosis, g_ptr_array_unref);
    lab->diagnosis = chain.links;
    return gcz_pass_on_if_fatal(&problem, error);
}

static gboolean lacks_a_gpu(const GPtrArray *diagnosis)
{
    for (guint i = 0; i < diagnosis->len; i++) {
        const GczFinding *link = diagnosis->pdata[i];
        if (link->severity == GCZ_SEVERITY_WARNING && g_str_equal(link->id, "missing"))
            return TRUE;
    }
    return FALSE;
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
    else if (lacks_a_gpu(diagnosis))
        g_string_append(text, _("CUDA works here, but not on every GPU of this computer."));
    else
        g_string_append(text, _("CUDA works here."));
    g_string_append_c(text, '\n');
    return g_string_free(text, FALSE);
}
