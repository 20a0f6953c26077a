/* The optional members of a value in JSON, shared by the writer and the reader. */
#pragma once

#include "model/value.h"

#define GCZ_FORMAT_VERSION 1

typedef struct {
    const char *key;
    gsize offset; /* in GczValue; for a mark, its bit */
} GczJsonKey;

/* Each ends with a NULL key. */
extern const GczJsonKey gcz_json_numbers[];
extern const GczJsonKey gcz_json_strings[];
extern const GczJsonKey gcz_json_marks[];
