/* What a value is called and where it is shown. Fields, sensors and benchmarks each begin with a
 * GczRow, so that front ends can show them without knowing any by name. */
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
    GCZ_GROUP_MEMORY_TEST,
    GCZ_GROUP_LOAD_TEST,
    GCZ_GROUP_CHECK_CONDITIONS,
    GCZ_N_GROUPS,
} GczGroup;

/* Strings are untranslated. */
typedef struct {
    const char *id;
    GczGroup group;
    GczUnit unit;
    const char *label;
    const char *help;
} GczRow;

#define GCZ_ROW(id, group, unit, label, help)                                                      \
    {                                                                                              \
        id, GCZ_GROUP_##group, GCZ_UNIT_##unit, label, help                                        \
    }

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
