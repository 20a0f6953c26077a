/* The program's own errors, and how their messages reach a reader.
 *
 * A message that can end up in a stored report is English: whole sentences marked with N_(), one
 * to a line, perhaps followed by a line of technical detail. gcz_translate() renders it. */
#pragma once

#include <glib.h>

#define GCZ_ERROR (gcz_error_quark())
GQuark gcz_error_quark(void);

/* The GPU crashed or vanished under a kernel of ours. The codes are the driver's. */
#define GCZ_CRASH_ERROR (gcz_crash_error_quark())
GQuark gcz_crash_error_quark(void);

typedef enum {
    GCZ_ERROR_UNSUPPORTED,  /* the hardware lacks it */
    GCZ_ERROR_UNAVAILABLE,  /* it cannot be known or done here */
    GCZ_ERROR_FAILED,       /* it should have worked */
    GCZ_ERROR_WRONG_RESULT, /* the GPU's answer did not verify */
    GCZ_ERROR_BUSY,         /* declined, to leave the GPU or the battery to others */
    GCZ_ERROR_TOO_HOT,
    GCZ_ERROR_UNGUARDED, /* the temperature can no longer be read */
    GCZ_ERROR_LOST,      /* NVML says that the GPU is gone */
    GCZ_ERROR_STUCK,     /* the driver does not answer */
    GCZ_ERROR_BYSTANDER, /* another GPU's crash has ended CUDA for this one */
    GCZ_ERROR_NO_GPU,
    GCZ_ERROR_USAGE,
    GCZ_ERROR_BAD_REPORT,
} GczErrorCode;

/* Sets `error` and returns FALSE. */
gboolean gcz_fail(GError **error, GczErrorCode code, const char *message);

/* Likewise, for a message that quotes a file or a user: control characters become spaces. */
gboolean gcz_fail_with(GError **error, GczErrorCode code, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

gboolean gcz_error_is_cancelled(const GError *error);

/* Each line of `message` in the user's language, joined by spaces. Caller frees. */
char *gcz_translate(const char *message);
