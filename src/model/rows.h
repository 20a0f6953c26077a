/* Every row that this version knows, from the lists in model/rows/. Code names a row through the
 * two macros, so that a misspelt id does not compile. Any thread. */
#pragma once

#include "model/row.h"

enum {
#define ROW(family, name, ...) GCZ_ROW_AT_##family##_##name,
#include "model/rows/all.h"
#undef ROW
    GCZ_N_ROWS
};

extern const GczRow gcz_rows[GCZ_N_ROWS];

/* For "core.name": GCZ_ROW(core, name) and GCZ_ID(core, name). Both are constants. */
#define GCZ_ROW(family, name) (&gcz_rows[GCZ_ROW_AT_##family##_##name])
#define GCZ_ID(family, name) _Generic(GCZ_ROW_AT_##family##_##name, default : #family "." #name)

/* Outside the lists: copies to another GPU, whose ids end in its index. */
extern const GczRow gcz_peer_row;

/* NULL for an id that this version does not know. */
const GczRow *gcz_row_find(const char *id);
/* Translated and clean; the id itself if it is not known. Caller frees. */
char *gcz_row_label(const char *id);
