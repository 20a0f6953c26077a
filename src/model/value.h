/* One fact or measurement, and an ordered set of them.
 *
 * A value is filled in by whoever made it and never changes once it is in a set, so threads share
 * values by reference. A set belongs to one thread until it is published. */
#pragma once

#include "model/rows.h"
#include "model/tags.h"

typedef enum {
    GCZ_STATE_OK,
    GCZ_STATE_UNSUPPORTED,
    GCZ_STATE_UNAVAILABLE,
    GCZ_STATE_NOT_RUN,
    GCZ_STATE_FAILED,
    GCZ_N_STATES,
} GczState;

typedef enum {
    GCZ_KIND_NUMBER,
    GCZ_KIND_BOOLEAN,
    GCZ_KIND_TEXT,
    GCZ_KIND_SIZES,
} GczKind;

typedef enum {
    GCZ_MARK_UNSETTLED = 1 << 0, /* taken while the clock was still rising; never stored */
    GCZ_MARK_DISTURBED = 1 << 1, /* another program was using the GPU */
    GCZ_MARK_SUSTAINED = 1 << 2, /* taken under continuous load, not in a burst */
    GCZ_MARK_SUSPECT = 1 << 3,   /* the program that wrote it is known to get it wrong */
    GCZ_MARK_DATASHEET = 1 << 4, /* a model's rating, which nobody measured */
} GczMarks;

/* Other programs disturb a GPU above this share of its time. A desktop takes less. */
#define GCZ_BUSY_LOAD 0.2

#define GCZ_MAX_SIZES 3

typedef struct {
    char *id;
    GczState state;
    GczKind kind;
    GczUnit unit;
    double number; /* for a boolean, 0 or 1 */
    char *text;
    double sizes[GCZ_MAX_SIZES];
    guint n_sizes;
    char *reason; /* why there is no value, or a caveat on it; see gcz_translate() */
    GczMarks marks;
    GczTags tags;

    /* How it was measured; NAN or NULL where that does not apply or is not known. */
    double peak;
    double spread; /* robust standard deviation over the median */
    double samples;
    double clock_hz;
    double buffer_bytes;
    char *instruction;
    char *operands;
} GczValue;

GczValue *gcz_value_new(const char *id, GczUnit unit, GczState state, const char *reason);
GczValue *gcz_value_new_number(const GczRow *row, double number);
GczValue *gcz_value_new_boolean(const GczRow *row, gboolean yes);
GczValue *gcz_value_new_text(const GczRow *row, const char *text);
GczValue *gcz_value_new_limits(const GczRow *row, GczTags limits);
/* Unsupported, unavailable or failed, as `error` says. */
GczValue *gcz_value_new_error(const GczRow *row, const GError *error);
/* One that may be changed. */
GczValue *gcz_value_copy(const GczValue *value);
GczValue *gcz_value_ref(const GczValue *value);
void gcz_value_unref(GczValue *value);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GczValue, gcz_value_unref)

const char *gcz_state_name(GczState state);

/* GCZ_N_STATES if `name`, which may be NULL, is none. */
GczState gcz_state_named(const char *name);

/* Whether `value`, which may be NULL, holds something that conclusions can rest on. */
gboolean gcz_value_is_trusted(const GczValue *value);

/* The number over its peak, or NAN. */
double gcz_value_share(const GczValue *value);

typedef struct {
    GPtrArray *list; /* of GczValue, in the order first set */
    GHashTable *positions;
} GczValues;

GczValues *gcz_values_new(void);
GczValues *gcz_values_copy(const GczValues *values);
void gcz_values_free(GczValues *values);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GczValues, gcz_values_free)

/* Takes `value`, replacing any with its id. */
void gcz_values_set(GczValues *values, GczValue *value);
void gcz_values_remove(GczValues *values, const char *prefix);
const GczValue *gcz_values_get(const GczValues *values, const char *id);

/* The trusted number or boolean with this id, or NAN. */
double gcz_values_number(const GczValues *values, const char *id);

/* The trusted value with this id, unless it is disturbed or a datasheet's; otherwise NULL. */
const GczValue *gcz_values_undisturbed(const GczValues *values, const char *id);

/* The tags of the value with this id, or none. */
GczTags gcz_values_tags(const GczValues *values, const char *id);

/* The trusted text with this id, or NULL. */
const char *gcz_values_text(const GczValues *values, const char *id);
