/* What Windows says of a card and its driver, in place of a kernel module. */
#pragma once

#include "doctor/chain.h"

/* What keeps the card from working and what to do about it, or NULL. Caller frees. */
char *gcz_device_manager_trouble(const GczPciCard *card);

/* Whether a card has NVIDIA's driver, and that has started. */
void gcz_chain_add_windows_driver(GczChain *chain);
