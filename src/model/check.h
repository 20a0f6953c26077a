/* The health check as a report holds it: its parts, its usual lengths, its timeline and its maps.
 * Pure functions; any thread. Strings are untranslated. */
#pragma once

#include "model/report.h"

/* In the order in which they run. */
typedef enum {
    GCZ_PART_VECTOR_ADD,
    GCZ_PART_LINK,
    GCZ_PART_UNITS,
    GCZ_PART_MEMORY,
    GCZ_PART_ARITHMETIC,
    GCZ_PART_STEPS,
    GCZ_PART_TENSOR,
    GCZ_PART_RETENTION,
    GCZ_PART_COMBINED,
    GCZ_PART_UNITS_HOT,
    GCZ_N_PARTS,
} GczPart;

/* The row that holds each one's outcome. */
extern const GczRow *const gcz_part_rows[GCZ_N_PARTS];

typedef enum {
    GCZ_PART_WAITING,
    GCZ_PART_RUNNING,
    GCZ_PART_PASSED,
    GCZ_PART_FAILED,
    GCZ_PART_ABSENT,   /* the GPU has nothing for it to test */
    GCZ_PART_UNTESTED, /* it did not run in full; its value says why */
} GczPartState;

/* `activity` is that of the running check's progress, or NULL if none runs. */
GczPartState gcz_part_state(const GczDevice *device, GczPart part, const char *activity);

typedef struct {
    const char *id;
    const char *name;
    const char *purpose;
    double seconds;
} GczPreset;

enum {
    GCZ_PRESET_QUICK,
    GCZ_PRESET_STANDARD,
    GCZ_PRESET_THOROUGH,
    GCZ_N_PRESETS
};
extern const GczPreset gcz_presets[GCZ_N_PRESETS];

/* The check's curves. Their kinds, with titles and help, are in model/curve-kinds.h.
 *
 * The timeline has a series for each of GczTrace, against seconds from the start.
 *
 * A map has a cell for each point of GCZ_MAP_PASSED: an SM by its number, or a stretch of memory by
 * its offset, with the share of its tests that it has passed. A series that is named after a row
 * counts the wrong results of that part or unit in each cell that had any. For memory,
 * GCZ_MAP_FIRST and GCZ_MAP_LAST give the offsets of the first and the last wrong word in such a
 * cell.
 *
 * The curve of bits has a series for each unit that failed, and health.memory_errors for memory.
 * Its points are the bits that differed, from 0 for the lowest. */
#define GCZ_TIMELINE_ID "check_timeline"
#define GCZ_SM_MAP_ID "check_sms"
#define GCZ_MEMORY_MAP_ID "check_memory"
#define GCZ_WRONG_BITS_ID "check_bits"

#define GCZ_MAP_PASSED "passed"
#define GCZ_MAP_FIRST "first"
#define GCZ_MAP_LAST "last"

typedef enum {
    GCZ_TRACE_TEMPERATURE,
    GCZ_TRACE_MEMORY_TEMPERATURE,
    GCZ_TRACE_POWER,
    GCZ_TRACE_CLOCK,
    GCZ_TRACE_ARITHMETIC,
    GCZ_TRACE_TRAFFIC,
    GCZ_N_TRACES,
} GczTrace;

gboolean gcz_curve_is_of_check(const GczCurve *curve);
gboolean gcz_curve_is_map(const GczCurve *curve);

/* Whether any part or unit was wrong in the cell at `x`. */
gboolean gcz_map_is_wrong_at(const GczCurve *map, double x);

/* Removes all that an earlier check left. */
void gcz_device_forget_check(GczDevice *device);
