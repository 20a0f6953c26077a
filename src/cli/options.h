/* The command line's arguments, checked. */
#pragma once

#include "cards/search.h"
#include "cli/outputs.h"
#include "model/error.h"

typedef enum {
    GCZ_EXIT_OK,
    GCZ_EXIT_FAILED,
    GCZ_EXIT_USAGE,
    GCZ_EXIT_NO_GPU,
} GczExit;

typedef struct GczOptions GczOptions;

typedef struct {
    const char *name;
    const char *operands; /* for the help */
    const char *summary;
    GczExit (*run)(const GczOptions *options);
    const char *options; /* those that it takes, each between spaces */
} GczCommand;

struct GczOptions {
    const GczCommand *command; /* or NULL */
    char *answer;              /* in its place: the help or the version */
    GStrv operands;
    GArray *outputs;            /* of GczOutput, at least one */
    GStrv only;                 /* or NULL */
    char *device;               /* or NULL */
    char *expect;               /* or NULL */
    GczExpectation expectation; /* what that says */
    gboolean as_cudaz;          /* -list, whose output old scripts read */
    gboolean curves, force, heavy, sample, strict;
    double interval, duration, timeout, fail_below; /* fail_below is 0 if not given */
    int count, pick;                                /* likewise */
};

/* `commands` begins with the default and ends with a NULL name. Fails with GCZ_ERROR_USAGE.
 * `options` must be cleared either way. */
gboolean gcz_options_parse(GczOptions *options, const GczCommand *commands, char *const *arguments,
                           GError **error);
void gcz_options_clear(GczOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GczOptions, gcz_options_clear)

/* Sets a GCZ_ERROR_USAGE and returns FALSE. */
#define gcz_usage_error(error, ...) gcz_fail_with(error, GCZ_ERROR_USAGE, __VA_ARGS__)
