/* The properties on Core and Memory. A new one is one row of the table in fields.c. */
#pragma once

#include "device/gpu.h"
#include "model/value.h"
#include "platform/machine.h"

typedef struct {
    const GczHost *host;
    const GPtrArray *gpus; /* all of them */
    const GczGpu *gpu;
    GczNvml *nvml;
} GczProbe;

typedef struct GczField GczField;

/* Returns NULL, with `error` set, for a value that is not known. */
typedef GczValue *GczFieldReader(const GczField *field, const GczProbe *probe, GError **error);

struct GczField {
    const GczRow *row;
    GczFieldReader *read;
    int sources[GCZ_MAX_SIZES]; /* driver attributes or a GczReading, as the reader takes them */
};

extern const GczField gcz_fields[];
extern const gsize gcz_n_fields;

/* Reads every field into `device` or `system`. Worker thread; needs no context. */
void gcz_fields_read(const GczProbe *probe, GczValues *device, GczValues *system);
