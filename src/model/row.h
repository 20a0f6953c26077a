/* What a value is called and where it is shown. Front ends show rows without knowing any by name.
 */
#pragma once

#include "model/units.h"

typedef enum {
    GCZ_PAGE_CORE,
    GCZ_PAGE_MEMORY,
    GCZ_PAGE_PERFORMANCE,
    GCZ_PAGE_SENSORS,
    GCZ_PAGE_HEALTH,
    GCZ_N_PAGES,
} GczPage;

/* In the order shown. */
typedef enum {
    GCZ_GROUP_PROCESSOR,
    GCZ_GROUP_MODEL,
    GCZ_GROUP_BOARD,
    GCZ_GROUP_SOFTWARE,
    GCZ_GROUP_FEATURES,
    GCZ_GROUP_LIMITS,
    GCZ_GROUP_OTHER, /* ids that this version does not know */
    GCZ_GROUP_DEVICE_MEMORY,
    GCZ_GROUP_LINK,
    GCZ_GROUP_CACHES,
    GCZ_GROUP_HOST_ACCESS,
    GCZ_GROUP_TEXTURES,
    GCZ_GROUP_ARITHMETIC,
    GCZ_GROUP_TENSOR,
    GCZ_GROUP_BANDWIDTH,
    GCZ_GROUP_COPIES,
    GCZ_GROUP_LATENCY,
    GCZ_GROUP_CONDITIONS,
    GCZ_GROUP_SENSORS,
    GCZ_GROUP_CHECK,
    GCZ_GROUP_UNIT_TEST,
    GCZ_GROUP_MEMORY_TEST,
    GCZ_GROUP_LOAD_TEST,
    GCZ_GROUP_CHECK_CONDITIONS,
    GCZ_GROUP_HISTORY,
    GCZ_N_GROUPS,
} GczGroup;

/* The unit of the GPU that a row measures. */
typedef enum {
    GCZ_RATE_NONE, /* for rows that have no single rate */
    GCZ_RATE_FP32,
    GCZ_RATE_FP64,
    GCZ_RATE_FP16,
    GCZ_RATE_BF16,
    GCZ_RATE_INT32,
    GCZ_RATE_DP4A,
    GCZ_RATE_TENSOR_FP16_ACC16,
    GCZ_RATE_TENSOR_FP16,
    GCZ_RATE_TENSOR_BF16,
    GCZ_RATE_TENSOR_TF32,
    GCZ_RATE_TENSOR_FP8,
    GCZ_RATE_TENSOR_INT8,
    GCZ_RATE_TENSOR_FP64,
    GCZ_RATE_TENSOR_FP4,
    GCZ_RATE_SHARED,
    GCZ_RATE_TENSOR_FP16_SPARSE,
    GCZ_RATE_TENSOR_INT8_SPARSE,
    GCZ_N_RATES,
} GczRate;

/* What else limits a row. */
typedef enum {
    GCZ_BOUND_GPU, /* only the GPU itself */
    GCZ_BOUND_MEMORY,
    GCZ_BOUND_HALF_MEMORY,
    GCZ_BOUND_LINK,
    GCZ_BOUND_BOTH_WAYS,
    GCZ_BOUND_HOST, /* the computer around it, which has no known peak */
} GczBound;

/* Strings are untranslated. */
typedef struct {
    const char *id;
    GczGroup group;
    GczUnit unit;
    const char *label;
    const char *help;
    const char *column; /* heading in the default table of `watch`; NULL to leave it out */
    GczRate rate;
    GczBound bound;
} GczRow;

/* Whether the row describes the machine rather than one GPU. */
gboolean gcz_row_is_system(const GczRow *row);

GczPage gcz_group_page(GczGroup group);
const char *gcz_group_title(GczGroup group);
const char *gcz_page_title(GczPage page);

/* Whether the group's rows are benchmarks. */
gboolean gcz_group_is_measured(GczGroup group);

/* Whether `id` is one of `patterns`, or lies under one such as "tensor" or "copy.h2d_".
 * A NULL list matches everything. */
gboolean gcz_id_matches(const char *id, const char *const *patterns);
