/* Where a command writes, and in which format. Errors are GCZ_ERROR_USAGE. */
#pragma once

#include "write/format.h"

typedef struct {
    const GczFormat *format;
    char *path; /* NULL for standard output */
} GczOutput;

/* An array of GczOutput. */
GArray *gcz_outputs_new(void);

#define gcz_output_at(outputs, i) (&g_array_index(outputs, GczOutput, i))

/* Adds `paths`, which may be NULL, and among which "-" is standard output. Without a `format`, each
 * gets that of its extension. A file that is there already is refused. */
gboolean gcz_outputs_add(GArray *outputs, char *const *paths, const GczFormat *format,
                         GError **error);

/* Fails if one of them would replace one of `inputs`. */
gboolean gcz_outputs_spare(const GArray *outputs, char *const *inputs, GError **error);

/* Whether it is text on standard output, which a person is taken to read. */
gboolean gcz_output_is_screen(const GczOutput *output);
