/* See words.h. */
#pragma once

#define GCZ_PREFIX_FROM_PROGRAMS ".."
#define GCZ_CUDA_LIBRARY "libcuda.so.1"
#define GCZ_NVML_LIBRARY "libnvidia-ml.so.1"

#define GCZ_SAY_NO_LIBRARY N_("NVIDIA's driver library, libcuda.so.1, was not found.")
#define GCZ_SAY_INSTALL_DRIVER                                                                     \
    N_("Install the NVIDIA driver from your distribution, then restart the computer.")
#define GCZ_SAY_REMOVE_STUB                                                                        \
    N_("Remove the “stubs” folder from LD_LIBRARY_PATH and from /etc/ld.so.conf.d.")
#define GCZ_SAY_FIND_GPU                                                                           \
    N_("Check CUDA_VISIBLE_DEVICES, that the nvidia kernel module is loaded, and that a "          \
       "container was given the GPU.")
#define GCZ_SAY_UNSET_VISIBLE N_("That leaves none. Unset it with “unset CUDA_VISIBLE_DEVICES”.")
#define GCZ_SAY_INSTALL_COMPILER                                                                   \
    N_("Install the driver package that contains libnvidia-ptxjitcompiler.")
#define GCZ_SAY_CHECK_SANDBOX N_("Check the sandbox or container, and its limit on locked memory.")
#define GCZ_SAY_WATCHDOG N_("The display watchdog stopped a kernel that ran too long.")
#define GCZ_SAY_FINISH_UPDATE                                                                      \
    N_("Restart the computer to finish the driver update, and remove any stray copy of libcuda.")
#define GCZ_SAY_RELOAD_DRIVER                                                                        \
    N_("Close all CUDA programs, then run “sudo rmmod nvidia_uvm && sudo modprobe nvidia_uvm”, " \
       "or restart the computer.")
#define GCZ_SAY_STUCK                                                                                \
    N_("The NVIDIA driver has stopped answering. Look for “Xid” in the kernel log, and restart " \
       "the computer if nvidia-smi hangs too.")
#define GCZ_SAY_FIT_GPU                                                                            \
    N_("CUDA needs one. If one is fitted, check that it is seated, powered and enabled in the "    \
       "firmware; a virtual machine needs it passed through.")
#define GCZ_SAY_FIND_MISSING_GPU                                                                            \
    N_("Look for “Xid” or “RmInitAdapter” in “sudo dmesg”. Switch the computer off and on; if " \
       "the GPU stays away, check its seating and its power cables.")
