/* The properties on Core and Memory. A new one is one row of the table in fields.c. */
#pragma once

#include "device/field-readers.h"

/* Reads every field but the InfoROM's into `device` or `system`. Worker thread; needs no context.
 */
void gcz_fields_read(const GczProbe *probe, GczValues *device, GczValues *system);

/* The driver takes 70 ms over this one on an H200, so the caller chooses whether. */
GczValue *gcz_fields_read_inforom(GczNvml *nvml);
