#include "platform/locale.h"

#include "config.h"

#include <glib/gi18n.h>
#include <locale.h>

void gcz_platform_adopt_locale(const char *translations)
{
    (void)setlocale(LC_ALL, "");
    bindtextdomain(GETTEXT_PACKAGE, translations);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    textdomain(GETTEXT_PACKAGE);
}

char *gcz_platform_to_terminal(const char *text)
{
    const char *charset = NULL;
    if (g_get_charset(&charset) || g_str_equal(charset, "ANSI_X3.4-1968") ||
        g_str_has_suffix(charset, "ASCII"))
        return g_strdup(text);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *lenient = g_strconcat(charset, "//TRANSLIT", NULL);
    /* g_convert() would take a look-alike for a failure. */
    GIConv converter = g_iconv_open(lenient, "UTF-8");
    if ((gintptr)converter == -1)
        return g_steal_pointer(&valid);
    const gsize longest_look_alike = 8;
    gsize unread = strlen(valid);
    gsize room = longest_look_alike * unread;
    char *converted = g_malloc0(room + 1);
    char *from = valid;
    char *to = converted;
    g_iconv(converter, &from, &unread, &to, &room);
    g_iconv_close(converter);
    return converted;
}

GczEnglish gcz_english_begin(void)
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    return (GczEnglish){plain, uselocale(plain)};
}

void gcz_english_end(GczEnglish *english)
{
    if (english->plain == NULL)
        return;
    uselocale(english->previous);
    freelocale(english->plain);
}
