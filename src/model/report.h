/* The one report that the window, the terminal and every export show.
 * Its maker may change it; once shared by reference, nobody may. */
#pragma once

#include "model/curve.h"
#include "model/value.h"
#include "model/verdict.h"

#define GCZ_ALL_DEVICES (-1)

typedef struct {
    int index; /* CUDA's */
    GczValues *values;
    GPtrArray *curves;          /* of GczCurve */
    GPtrArray *stored_findings; /* of GczFinding, as read from a file; otherwise NULL */
    GczVerdict stored_verdict;  /* likewise */
} GczDevice;

typedef struct {
    char *generated; /* ISO 8601, or NULL for a report that does not say */
    GczValues *system;
    GPtrArray *devices; /* of GczDevice */
    /* The JSON that it was read from, or NULL. Written back in its place, so that whatever a newer
     * version put there survives. */
    GBytes *stored;
} GczReport;

GczReport *gcz_report_new(void);
GczReport *gcz_report_ref(const GczReport *report);
void gcz_report_unref(GczReport *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GczReport, gcz_report_unref)

/* A copy with only the device at `position`, or with GCZ_ALL_DEVICES. */
GczReport *gcz_report_copy(const GczReport *report, int position);

/* Adds copies of the devices of `from`, and what it knows of the system that `report` does not. */
void gcz_report_take_in(GczReport *report, const GczReport *from);

/* The report owns the result. */
GczDevice *gcz_report_add_device(GczReport *report, int index);

#define gcz_report_device(report, position) ((GczDevice *)(report)->devices->pdata[position])

/* Such a copy of a report that is still being measured, fit to be stored: dated now, and without
 * the values that were taken before the clock settled. */
GczReport *gcz_report_freeze(const GczReport *report, int position);

/* What `system.program` says of reports that are not ours. */
#define GCZ_CUDAZ "CUDA-Z"
#define GCZ_DEVICE_QUERY "deviceQuery"
#define GCZ_BANDWIDTH_TEST "bandwidthTest"
#define GCZ_DATASHEET "datasheet"
gboolean gcz_report_is_datasheet(const GczReport *report);
gboolean gcz_report_is_from_cudaz(const GczReport *report);
gboolean gcz_report_is_from_bandwidth_test(const GczReport *report);

/* The date as stored, or NULL. Caller frees. */
GDateTime *gcz_report_date(const GczReport *report);

/* A date for people, or the translated word for an unknown one. Caller frees. */
char *gcz_report_display_date(const GczReport *report);

/* Which program made it and when, for people. Caller frees. */
char *gcz_report_describe_origin(const GczReport *report);

/* A sentence saying that this is a recording, of which card and when. Caller frees. */
char *gcz_report_describe_recording(const GczReport *report, guint position);

/* The device's name, cleaned for display. Caller frees. */
char *gcz_device_name(const GczDevice *device);

/* Remembers that the row or curve `id` failed to verify, so that no later success hides it. */
void gcz_device_note_wrong_result(GczDevice *device, const char *id);
/* Those ids. Caller frees. */
GStrv gcz_device_wrong_results(const GczDevice *device);

/* Takes `curve`, replacing any with its id. */
void gcz_device_set_curve(GczDevice *device, GczCurve *curve);
const GczCurve *gcz_device_curve(const GczDevice *device, const char *id);
