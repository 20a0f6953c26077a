/* Windows, and so WSL2, can keep a GPU's allocation in system RAM without a word, and no call
 * tells. Speed does: what moves faster than PCIe can carry is on the card. */
#pragma once

#include "device/gpu.h"
#include "model/value.h"

/* Untranslated. */
extern const char gcz_paged_out_message[];

/* Whether traffic to the GPU's memory at that rate can have crossed the link instead. `ways` is 2
 * if it both reads and writes. `facts` are the device's values. */
gboolean gcz_may_be_paged_out(const GczGpu *gpu, const GczValues *facts, double bytes_a_second,
                              guint ways);

/* Takes a benchmark's `value`, and returns it or one that says why it is not the card's. */
GczValue *gcz_unless_paged_out(const GczGpu *gpu, const GczValues *facts, GczValue *value);
