/* The first sign of life: two lists go to the GPU, and their sums come back. */
#pragma once

#include "bench/session.h"

/* Fails with GCZ_ERROR_WRONG_RESULT if any sum is wrong. */
gboolean gcz_vector_add(GczSession *session, GError **error);
