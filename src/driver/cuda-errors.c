/* What each of the driver's errors means, and what to do about it. */
#include "driver/cuda-api.h"

#include "model/error.h"
#include "platform/words.h"

#include <glib/gi18n.h>

GQuark gcz_cuda_error_quark(void)
{
    return g_quark_from_static_string("gcz_cuda_error");
}

typedef enum {
    PASSES,
    STICKS,  /* CUDA needs a new process, but the card may be sound */
    CRASHED, /* likewise, and it counts against the card */
} Aftermath;

typedef struct {
    int code; /* as numbers, since older headers lack the newer names */
    Aftermath aftermath;
    const char *cause;
    const char *remedy;
} Meaning;

#define UPDATE N_("Update the NVIDIA driver.")
#define RESTART                                                                                    \
    N_("Restart gcudaz. If it happens again, undo any overclock and run the health check.")
#define KERNEL_FAULT(code)                                                                         \
    {                                                                                              \
        code, CRASHED, N_("A kernel crashed on the GPU."), RESTART                                 \
    }

static const Meaning meanings[] = {
    {2, PASSES, N_("There is not enough free memory."),
     N_("Close other programs that use the GPU.")},
    {3, PASSES, N_("The driver could not be initialised."),
     N_("Check that nvidia-smi works, and restart the computer if it does not.")},
    {34, PASSES, N_("The CUDA Toolkit's stub library was loaded in place of the driver."),
     GCZ_SAY_REMOVE_STUB},
    {35, PASSES, N_("The driver is older than the CUDA runtime."), UPDATE},
    {36, PASSES, N_("A CUDA function needs a newer driver."), UPDATE},
    {46, PASSES,
     N_("The GPU is unavailable, usually because another program holds it exclusively."),
     N_("Stop that program, or allow sharing with “nvidia-smi -c DEFAULT”.")},
    {100, PASSES, N_("The driver found no CUDA GPU."), GCZ_SAY_FIND_GPU},
    {101, PASSES, N_("The driver was asked for a GPU that does not exist."),
     N_("Correct CUDA_VISIBLE_DEVICES: it must name each GPU at most once.")},
    {102, PASSES, N_("This virtual GPU has no licence."),
     N_("Ask the administrator to license the vGPU.")},
    {200, PASSES, N_("The driver cannot read the kernels of this build."),
     N_("Update the driver, or build gcudaz with an older CUDA Toolkit.")},
    {209, PASSES, N_("This build has no kernels for this GPU."),
     N_("CUDA 13 builds need Turing or later. Build with CUDA 12.9 for Maxwell, Pascal and "
        "Volta.")},
    {214, CRASHED, N_("The GPU's memory had an error that ECC could not correct."),
     N_("Restart the computer. If it happens again, the card is faulty.")},
    {221, PASSES, N_("The driver's PTX compiler is missing."), GCZ_SAY_INSTALL_COMPILER},
    {222, PASSES, N_("The kernels were built by a CUDA Toolkit that is newer than the driver."),
     N_("Update the driver, or build gcudaz with an older CUDA Toolkit.")},
    {223, PASSES, N_("Compiling kernels for this GPU has been switched off."),
     N_("Unset CUDA_DISABLE_PTX_JIT and CUDA_DISABLE_JIT.")},
    {226, CRASHED, N_("The GPU isolated a memory or interconnect error."), RESTART},
    {304, PASSES, N_("The operating system refused the driver's request."), GCZ_SAY_CHECK_SANDBOX},
    KERNEL_FAULT(700),
    {702, STICKS, GCZ_SAY_WATCHDOG,
     N_("Close other programs that use the GPU, then restart gcudaz.")},
    {709, CRASHED, N_("The GPU was reset or removed."),
     N_("Restart gcudaz, or the computer if the GPU is gone.")},
    KERNEL_FAULT(714),
    KERNEL_FAULT(715),
    KERNEL_FAULT(716),
    KERNEL_FAULT(717),
    KERNEL_FAULT(718),
    KERNEL_FAULT(719),
    KERNEL_FAULT(721),
    {802, PASSES, N_("The system is not ready for CUDA."),
     N_("On a server with NVSwitch, start the nvidia-fabricmanager service.")},
    {803, PASSES, N_("The driver's library and its kernel module are of different versions."),
     GCZ_SAY_FINISH_UPDATE},
    {804, PASSES, N_("A forward-compatibility library is installed that this GPU cannot use."),
     N_("Remove the cuda-compat package, or update the driver.")},
    {805, PASSES, N_("The Multi-Process Service cannot be reached."),
     N_("Start nvidia-cuda-mps-control, or unset CUDA_MPS_PIPE_DIRECTORY.")},
    {810, STICKS, N_("The Multi-Process Service ended this program's connection."),
     N_("Check its log, then restart gcudaz.")},
    {911, CRASHED, N_("Another device that works with the GPU reported an error."), RESTART},
    {999, STICKS, N_("The driver reported an unknown error, as it often does after a suspend."),
     GCZ_SAY_RELOAD_DRIVER},
};

static const Meaning *meaning_of(int code)
{
    static const Meaning other = {0, PASSES, N_("The driver reported an error."),
                                  N_("Run “gcudaz-cli doctor” to look for the cause.")};
    for (gsize i = 0; i < G_N_ELEMENTS(meanings); i++) {
        if (meanings[i].code == code)
            return &meanings[i];
    }
    return &other;
}

gboolean gcz_cuda_check(CUresult result, const char *call, GError **error)
{
    if (result == CUDA_SUCCESS)
        return TRUE;
    const Meaning *meaning = meaning_of((int)result);
    const char *name = NULL;
    gboolean named = gcz_cuda.GetErrorName(result, &name) == CUDA_SUCCESS && name != NULL;
    g_set_error(error, meaning->aftermath == CRASHED ? GCZ_CRASH_ERROR : GCZ_CUDA_ERROR,
                (int)result, "%s\n%s\n(%s: error %d%s%s)", meaning->cause, meaning->remedy, call,
                (int)result, named ? ", " : "", named ? name : "");
    return FALSE;
}

gboolean gcz_cuda_error_is_sticky(const GError *error)
{
    return error != NULL && (error->domain == GCZ_CUDA_ERROR || error->domain == GCZ_CRASH_ERROR) &&
           meaning_of(error->code)->aftermath != PASSES;
}
