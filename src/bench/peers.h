/* The copies that need several GPUs. Both are phases: see bench/phases.h. They need the lab's
 * session, do nothing in a job with one GPU, and fail only when cancelled or lost. */
#pragma once

#include "bench/lab.h"

/* Times and verifies a copy to each other GPU, and stores it as "copy.peer_N". Peer access that is
 * advertised but cannot be enabled fails the row with the driver's error. */
gboolean gcz_peers_measure(GczLab *lab, GError **error);

/* This GPU's share of the host's bandwidth while all copy at once, for the rows among `only`. */
gboolean gcz_peers_share_link(GczLab *lab, const char *const *only, GError **error);
