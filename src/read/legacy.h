/* What a report says only in English: all text reports, and the JSON of 0.1.0. */
#pragma once

#include "model/report.h"

/* Gives a device that has just been read the tags and the stored verdict that its words imply. */
void gcz_legacy_interpret(GczDevice *device);
