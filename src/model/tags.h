/* What a value means to the rules, under names that never change. Its text is only for people. */
#pragma once

#include <glib.h>

typedef enum {
    /* Why the driver held the clock down. */
    GCZ_TAG_IDLE = 1 << 0,
    GCZ_TAG_CLOCK_SETTING = 1 << 1,
    GCZ_TAG_POWER_CAP = 1 << 2,
    GCZ_TAG_HARDWARE_SLOWDOWN = 1 << 3,
    GCZ_TAG_SYNC = 1 << 4,
    GCZ_TAG_SOFTWARE_THERMAL = 1 << 5,
    GCZ_TAG_HARDWARE_THERMAL = 1 << 6,
    GCZ_TAG_POWER_BRAKE = 1 << 7,
    GCZ_TAG_DISPLAY = 1 << 8,
    GCZ_TAG_OTHER_LIMIT = 1 << 9,

    /* Why there is no figure. */
    GCZ_TAG_WRONG_RESULT = 1 << 10,
    GCZ_TAG_CRASH = 1 << 11,
    GCZ_TAG_TOO_HOT = 1 << 12,
    GCZ_TAG_BUSY = 1 << 13,
    GCZ_TAG_LOST = 1 << 14,

    /* What the driver wants done. */
    GCZ_TAG_NEEDS_RESET = 1 << 15,
    GCZ_TAG_NEEDS_DRAIN = 1 << 16,

    /* Every SM agreed on a result that the host did not expect, in a kernel that is unproven. */
    GCZ_TAG_UNVERIFIED = 1 << 24,

    /* The buffer may have been in system RAM. */
    GCZ_TAG_PAGED_OUT = 1 << 25,
} GczTags;

typedef struct {
    GczTags tag;
    const char *name;  /* in stored reports */
    const char *limit; /* untranslated words, for a limit on the clock; otherwise NULL */
} GczTagName;

/* Ends with a NULL name. */
extern const GczTagName gcz_tag_names[];

/* 0 for a name, which may be NULL, that this version does not know. */
GczTags gcz_tag_named(const char *name);

/* The limits among `tags` as a list of untranslated words. Caller frees. */
char *gcz_tags_spell_limits(GczTags tags);

GczTags gcz_error_tags(const GError *error);
