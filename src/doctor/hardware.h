/* The links between the cards on the PCI bus and the driver. */
#pragma once

#include "doctor/chain.h"

/* Whether there is a card, and a kernel module that suits it. */
void gcz_chain_add_hardware(GczChain *chain);

/* Once CUDA has started: a link for each card that it does not offer. */
void gcz_chain_add_missing_cards(GczChain *chain);
