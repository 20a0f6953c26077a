/* The links between the kernel module and a CUDA program. */
#pragma once

#include "doctor/chain.h"

/* Device files, the driver's library, CUDA_VISIBLE_DEVICES, and a container or WSL2. */
void gcz_chain_add_installation(GczChain *chain);

/* The installed toolkit against the newest CUDA that the driver supports. */
void gcz_chain_add_toolkit(GczChain *chain, int driver_version);
