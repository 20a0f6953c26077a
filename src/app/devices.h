/* The GPUs that a user names. */
#pragma once

#include "bench/lab.h"

/* `names` is "all", or indices and UUIDs (or their beginnings) between commas; NULL is the first
 * GPU. Fails with GCZ_ERROR_USAGE. */
gboolean gcz_app_choose_gpus(const GPtrArray *gpus, const char *names, GczGpuSet *chosen,
                             GError **error);
