/* The values that the health check leaves in a report. */
#pragma once

#include "model/row.h"

typedef enum {
    GCZ_CHECK_VERDICT,
    GCZ_CHECK_DURATION,
    /* The parts, in the order run. */
    GCZ_CHECK_VECTOR_ADD,
    GCZ_CHECK_MEMORY,
    GCZ_CHECK_LINK,
    GCZ_CHECK_ARITHMETIC,
    GCZ_CHECK_TENSOR,
    /* Their evidence. */
    GCZ_CHECK_MEMORY_TESTED,
    GCZ_CHECK_MEMORY_COVERAGE,
    GCZ_CHECK_MEMORY_PATTERNS,
    GCZ_CHECK_MEMORY_RATE,
    GCZ_CHECK_LINK_RATE,
    GCZ_CHECK_ARITHMETIC_BURST,
    GCZ_CHECK_ARITHMETIC_SUSTAINED,
    GCZ_CHECK_TENSOR_BURST,
    GCZ_CHECK_TENSOR_SUSTAINED,
    GCZ_N_CHECK_ROWS,

    GCZ_CHECK_FIRST_PART = GCZ_CHECK_VECTOR_ADD,
    GCZ_CHECK_LAST_PART = GCZ_CHECK_TENSOR,
} GczCheckRow;

extern const GczRow gcz_check_rows[GCZ_N_CHECK_ROWS];
