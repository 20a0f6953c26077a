/* Text from drivers, files and users. Any thread; returned strings are the caller's. */
#pragma once

#include <glib.h>

/* Valid UTF-8 on one line, with nothing that would steer a terminal or reorder its neighbours. */
char *gcz_text_clean(const char *text);

/* Valid UTF-8 of at most `most` characters, the last of them an ellipsis if it was cut. NULL stays
 * NULL. */
char *gcz_text_cap(const char *text, guint most);

/* Splits `text` at `separator`, translates and cleans each part, and joins them with `joiner`. */
char *gcz_text_translate_parts(const char *text, const char *separator, const char *joiner);

/* Appends `joiner`, unless `list` is empty, then `item`. */
void gcz_text_append_item(GString *list, const char *joiner, const char *item);

/* The width of valid UTF-8 in a terminal. */
gsize gcz_text_columns(const char *text);

/* Appends `text` as lines that fit a terminal, each after `indent`. */
void gcz_text_append_wrapped(GString *out, const char *indent, const char *text);
