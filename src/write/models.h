/* Part of the catalogue, in any format that has tables. Any thread. */
#pragma once

#include "write/format.h"

/* `cards` holds GczCards. Fails with GCZ_ERROR_USAGE for a format without tables. Caller frees. */
char *gcz_format_models(const GczFormat *format, const GPtrArray *cards, GError **error);
