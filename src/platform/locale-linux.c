#include "platform/locale.h"

GczEnglish gcz_english_begin(void)
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    return (GczEnglish){plain, uselocale(plain)};
}

void gcz_english_end(GczEnglish *english)
{
    if (english->plain == (locale_t)0)
        return;
    uselocale(english->previous);
    freelocale(english->plain);
}
