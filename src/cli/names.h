/* What a comparison calls its files. */
#pragma once

#include <glib.h>

/* For each path, the shortest ending that tells it from the others. Folders say little, and may
 * hold a user's name. Caller frees. */
GStrv gcz_shortest_names(char *const *paths);
