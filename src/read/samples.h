/* The stages of reading what deviceQuery and bandwidthTest, two of the CUDA samples, print. */
#pragma once

#include "model/report.h"

typedef struct {
    GPtrArray *reports;
    GczDevice *device;    /* of the last report, while its lines go on; otherwise NULL */
    const char *at, *end; /* in text whose white space is single spaces */
    GHashTable *regexes;  /* by the address of their pattern */
} GczSampleReader;

/* If the static `pattern` matches at `at`, moves past it and returns its groups, from 1. Caller
 * frees. */
GStrv gcz_sample_take(GczSampleReader *reader, const char *pattern);

/* The last of the reports. */
GczReport *gcz_sample_report(const GczSampleReader *reader);

/* Begins a GPU, in a new report if `afresh`. */
void gcz_sample_add_device(GczSampleReader *reader, int index, gboolean afresh);

/* Begins a GPU that the text neither names nor numbers. */
void gcz_sample_begin_unnamed(GczSampleReader *reader);

/* Fails, for the value at `at`. */
gboolean gcz_sample_refuse(const GczSampleReader *reader, const char *label, GError **error);

/* Each reads the line of its program that begins at `at`, if one does. */
gboolean gcz_device_query_read(GczSampleReader *reader, GError **error);
gboolean gcz_bandwidth_test_read(GczSampleReader *reader, GError **error);

/* Each adds what follows from its program's values, and marks those that mislead. */
void gcz_device_query_review(GczValues *values);
void gcz_bandwidth_test_review(GczValues *values);
