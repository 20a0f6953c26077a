/* The user's language and encoding, and output that is the same in every language. */
#pragma once

#include <glib.h>

/* Adopts the user's locale, with messages from the folder `translations`. Call first. */
void gcz_platform_adopt_locale(const char *translations);

/* UTF-8 `text` in the locale's encoding, with look-alikes for what that lacks. The plain C locale,
 * which says nothing of the terminal, gets UTF-8. Caller frees. */
char *gcz_platform_to_terminal(const char *text);

/* While one of these is in scope, the calling thread writes English and decimal points:
 *     g_auto(GczEnglish) english = gcz_english_begin(); */
typedef struct {
    gpointer plain, previous;
} GczEnglish;

GczEnglish gcz_english_begin(void);
void gcz_english_end(GczEnglish *english);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GczEnglish, gcz_english_end)
