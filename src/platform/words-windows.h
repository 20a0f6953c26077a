/* See words.h. */
#pragma once

#define GCZ_PREFIX_FROM_PROGRAMS "."
#define GCZ_CUDA_LIBRARY "nvcuda.dll"
#define GCZ_NVML_LIBRARY "nvml.dll"

#define GCZ_SAY_NO_LIBRARY N_("NVIDIA's driver library, nvcuda.dll, was not found.")
#define GCZ_SAY_INSTALL_DRIVER                                                                     \
    N_("Install the driver from NVIDIA or from the computer's maker, then restart the computer.")
#define GCZ_SAY_REMOVE_STUB GCZ_SAY_INSTALL_DRIVER
#define GCZ_SAY_FIND_GPU                                                                           \
    N_("Check CUDA_VISIBLE_DEVICES, that Device Manager shows the GPU without an error, and that " \
       "a laptop's Eco mode is off.")
#define GCZ_SAY_UNSET_VISIBLE                                                                        \
    N_("That leaves none. Delete it under “Edit environment variables for your account” in the " \
       "Start menu, and open a new terminal.")
#define GCZ_SAY_INSTALL_COMPILER GCZ_SAY_INSTALL_DRIVER
#define GCZ_SAY_CHECK_SANDBOX N_("Close other programs to free memory, or restart the computer.")
#define GCZ_SAY_WATCHDOG N_("Windows reset the GPU because it did not answer in time.")
#define GCZ_SAY_FINISH_UPDATE N_("Restart the computer to finish the driver update.")
#define GCZ_SAY_RELOAD_DRIVER                                                                          \
    N_("Restart the computer. If it happens again, undo any overclock and look for “nvlddmkm” in " \
       "Event Viewer's System log.")
#define GCZ_SAY_STUCK                                                                               \
    N_("The NVIDIA driver has stopped answering. Look for “nvlddmkm” in Event Viewer's System " \
       "log, and restart the computer if nvidia-smi hangs too.")
#define GCZ_SAY_FIT_GPU                                                                            \
    N_("CUDA needs one. On a laptop, turn off Eco mode in the maker's app, which removes the "     \
       "GPU. Otherwise check that the card is seated, powered and enabled in the firmware.")
#define GCZ_SAY_FIND_MISSING_GPU                                                                       \
    N_("Look for “nvlddmkm” in Event Viewer's System log. Switch the computer off and on; if the " \
       "GPU stays away, check its seating and its power cables.")
