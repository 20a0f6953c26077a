/* What a report says only in English: all text reports, and the JSON of 0.1.0. */
#pragma once

#include "model/report.h"

/* The verdict whose label in a text report `words` begin with, or GCZ_VERDICT_NONE. */
GczVerdict gcz_legacy_verdict(const char *words);

/* Gives a device that has just been read the tags and the stored verdict that its words imply. */
void gcz_legacy_interpret(GczDevice *device);
