/* Output that is the same in every language. */
#pragma once

#include <glib.h>
#include <locale.h>

/* While one of these is in scope, the calling thread writes English and decimal points:
 *     g_auto(GczEnglish) english = gcz_english_begin(); */
typedef struct {
    locale_t plain, previous;
} GczEnglish;

GczEnglish gcz_english_begin(void);
void gcz_english_end(GczEnglish *english);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GczEnglish, gcz_english_end)
