/* A device's values in the groups and the order in which they are shown. Front ends and formats
 * walk what it gives them. Any thread. */
#pragma once

#include "model/report.h"

typedef struct {
    const char *id;
    char *label;           /* translated */
    const char *help;      /* translated */
    const GczValue *value; /* NULL for a benchmark that has not run */
} GczLine;

typedef struct {
    GArray *groups[GCZ_N_GROUPS]; /* of GczLine */
} GczOutline;

/* Borrows from `report`. With `all_benchmarks`, those without a value are listed too. */
GczOutline gcz_outline(const GczReport *report, const GczDevice *device, gboolean all_benchmarks);
void gcz_outline_clear(GczOutline *outline);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GczOutline, gcz_outline_clear)

#define gcz_outline_line(outline, group, i) (&g_array_index((outline)->groups[group], GczLine, i))

/* The value with this id, whether it is the system's or the device's. */
const GczValue *gcz_report_value(const GczReport *report, const GczDevice *device, const char *id);

/* What an identity card shows beside the name, ending with NULL. */
extern const char *const gcz_identity_ids[];
